:- module(puzzlog_jobs,
          [ serve/2                     % +Request, -Reply
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(http/json), [atom_json_dict/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(json_terms, [json_term/2, term_json/2]).

/** <module> Queries from Python

Each query is a _job_ with a thread of its own. Python only starts it, waits a moment at a time, and
ends it, so Python stays free to notice Ctrl-C and timeouts.
*/

:- dynamic job/3.                       % Id, Thread, Queue
:- thread_local in_job/0, load_error/1.

% Queries run in a module that does not inherit from `user`, which belongs to the program's own use
% of pyswip.
:- set_module(puzzlog_query:base(system)).

% halt/1 would end Python too.
:- wrap_predicate(system:halt(Status), puzzlog_jobs, Halt,
                  (   puzzlog_jobs:in_job
                  ->  throw(error(permission_error(call, procedure, halt(Status)), _))
                  ;   Halt
                  )).

%!  serve(+Request, -Reply) is det.
%
%   Request and Reply are JSON texts. Reply is empty until a job has a result.

serve(Text, Reply) :-
    atom_json_dict(Text, Request, [value_string_as(atom)]),
    get_dict(do, Request, Action),
    get_dict(id, Request, Id),
    serve(Action, Id, Request, Reply).

serve(start, Id, Request, "") :-
    message_queue_create(Queue),
    thread_create(work(Request, Queue), Thread, []),
    assertz(job(Id, Thread, Queue)).
serve(wait, Id, _, Reply) :-
    job(Id, Thread, Queue),
    thread_property(Thread, status(Status)),
    (   thread_get_message(Queue, Reply, [timeout(0.05)])
    ->  true
    ;   Status == running
    ->  Reply = ""
    ;   json_text(_{error: "The query was aborted.", resource: false}, Reply)
    ).
serve(end, Id, _, "") :-
    forall(retract(job(Id, Thread, _)), end_thread(Thread)).
serve(flush, _, _, "") :-
    forall(stream_property(Stream, output), catch(flush_output(Stream), _, true)).

%   A query may catch an abort and loop in its recovery goal, so abort until it is gone.

end_thread(Thread) :-
    (   between(1, 1000, _),
        \+ still_running_after_abort(Thread)
    ->  thread_join(Thread, _)
    ;   thread_detach(Thread)
    ).

still_running_after_abort(Thread) :-
    thread_property(Thread, status(running)),
    catch(thread_signal(Thread, abort_job), _, true),
    sleep(0.001).

abort_job :-
    (   in_job
    ->  abort
    ;   true
    ).

work(Request, Queue) :-
    assertz(in_job),
    asserta((user:thread_message_hook(_, error, Lines) :- puzzlog_jobs:note_error(Lines))),
    catch(answer(Request, Result), Error, error_result(Error, Result)),
    flush_output,
    json_text(Result, Reply),
    retractall(in_job),
    thread_send_message(Queue, Reply).

json_text(Dict, Text) :-
    atom_json_dict(Text, Dict, [as(string), width(0)]).

answer(Request, _{answers: Answers, seconds: Seconds}) :-
    _{text: Text, values: Values, limit: Limit} :< Request,
    read_query(Text, Goal, Variables),
    dict_pairs(Values, _, Pairs),
    maplist(bind(Variables), Pairs),
    exclude(unreported(Values), Variables, Reported),
    get_time(Start),
    findall(Reported, at_most(Limit, puzzlog_query:Goal), Bindings),
    get_time(End),
    Seconds is End - Start,
    forall(load_error(Message), throw(load_error(Message))),
    maplist(bindings_json, Bindings, Answers).

read_query(Text, Goal, Variables) :-
    term_string(Goal, Text, [variable_names(Variables), module(puzzlog_query),
                             subterm_positions(Layout)]),
    arg(2, Layout, End),
    (   sub_atom(Text, End, _, 0, Rest),
        normalize_space(codes([0'., _|_]), Rest),
        \+ sub_atom(Rest, _, _, _, '%')
    ->  throw(message("The query goes on after its full stop. Join goals with a comma."))
    ;   true
    ).

bind(Variables, Name-JSON) :-
    (   memberchk(Name=Value, Variables)
    ->  json_term(JSON, Value)
    ;   format(string(Message), "The query has no variable ~w.", [Name]),
        throw(message(Message))
    ).

unreported(Values, Name=_) :-
    (   get_dict(Name, Values, _)
    ->  true
    ;   sub_atom(Name, 0, 1, _, '_')
    ).

at_most(Limit, Goal) :-
    (   Limit == null
    ->  call(Goal)
    ;   limit(Limit, Goal)
    ).

bindings_json(Bindings, JSON) :-
    findall(Name, member(Name=_, Bindings), Names),
    maplist(arg(2), Bindings, Values),
    term_json([Names, Values], JSON).

%   While loading, Prolog prints an error and goes on. Such a load must not pass for a good one.

note_error(Lines) :-
    lines_text(Lines, Text),
    (   source_location(File, Line),
        \+ sub_string(Text, _, _, _, File)
    ->  format(string(Message), "~w:~d: ~w", [File, Line, Text])
    ;   Message = Text
    ),
    assertz(load_error(Message)).

error_result(Error, _{error: Message, resource: Resource}) :-
    (   subsumes_term(error(resource_error(_), _), Error)
    ->  Resource = true,
        Message = "Prolog ran out of memory."
    ;   Resource = false,
        error_text(Error, Message)
    ).

error_text(Error, Text) :-
    (   ( Error = message(Text) ; Error = load_error(Text) )
    ->  true
    ;   Error = error(existence_error(procedure, puzzlog_query:Indicator), _)
    ->  format(string(Text), "Unknown procedure: ~q", [Indicator])
    ;   Error = error(_, _)
    ->  phrase(prolog:translate_message(Error), Lines),
        lines_text(Lines, Text)
    ;   format(string(Text), "Unhandled exception: ~q", [Error])
    ).

lines_text(Lines, Text) :-
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n ", [Text]).
