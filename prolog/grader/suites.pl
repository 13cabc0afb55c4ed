:- module(grader_suites,
          [ emit_suite/2                % +Name, +Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, foldl/5, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(plunit), [current_test/5]).
:- use_module(calls).
:- use_module(channel, [emit/1]).
:- use_module(given, [exercise_file/1, given_body/1, load_given/1]).
:- use_module(loading, [noting_messages/1, numbered_text/2]).
:- use_module(notation, [emit_indicator/2, term_text/2, term_text/3]).
:- use_module(planning, [emit_operators/1]).
:- use_module(reading, [file_stem/2, place/4, read_program/3]).
:- use_module(unit_tests, []).

/** <module> List the tests of a plunit file, before any submission is in sight

The file is rewritten so that each test can be run alone and means the same
in every version: units and tests get unique names, the directives that load
the solution or start the tests go, and the options that versions disagree on
are dealt with here. All else is left to plunit.
*/

:- dynamic listed/4.                    % Unit, Id, Fields, Body

%!  emit_suite(+Name, +Text) is det.
%
%   The files that it loads from the working folder are the given code.

emit_suite(Name, Text) :-
    noting_messages(read_program([Name-Text], [Name], Items)),
    index_clauses(Items),
    foldl(rewrite, Items, Rewritten, none, _),
    findall(Id-Term, member(Id-[Term], Rewritten), Terms),
    numbered_text(Terms, Suite),
    forall(exercise_file(File), emit_given(File)),
    forall(member(item(Id, _, _, _), Items),
           ( place(Id, _, Line, _), emit([line, Id, Line]) )),
    emit([text, Suite]),
    emit_operators(grader_syntax),
    emit_targets(Items),
    (   ( member(item(_, _, Term, _), Items) ; given_body(Term) ),
        name_in(Term, Used),
        leaves_traces(Used)
    ->  emit([stateful])
    ;   true
    ),
    setup_call_cleanup(open('puzzlog-suite.pl', write, Out, [encoding(utf8)]),
                       write(Out, Suite),
                       close(Out)),
    noting_messages(load_given(['puzzlog-suite.pl'])),
    forall(current_test(Unit, Test, _, _, _), emit_test(Unit, Test)).

emit_given(Path) :-
    working_directory(Folder, Folder),
    atom_concat(Folder, File, Path),
    (   source_file_property(Path, load_context(_, _:_, _))
    ->  emit([given, File, indirectly])
    ;   emit([given, File, directly])
    ).

%   rewrite(+Item, -Id-Terms, +Unit0, -Unit): Unit is `none` outside a unit.

rewrite(item(Id, _, Term0, Bindings), Id-Terms, Unit0, Unit) :-
    (   nonvar(Term0), Term0 = (:- Directive)
    ->  directive(Directive, Id, Terms, Unit0, Unit)
    ;   Unit = Unit0,
        (   Unit \== none,
            clause_parts(Term0, Head, Body),
            Head =.. [test, Name|Rest],
            ( Rest = [] -> Options = [] ; Rest = [Options] )
        ->  Terms = [Term],
            test(Name, Options, Body, Id, Bindings, Unit, Term)
        ;   Terms = [Term0]
        )
    ).

directive(Begin, Id, [(:- begin_tests(Unique, Options))], _, unit(Unique, Name, Options0)) :-
    ( Begin = begin_tests(Name), Options0 = [] ; Begin = begin_tests(Name, Options0) ),
    !,
    (   listed(Name, _, _, _)
    ->  atomic_list_concat([Name, Id], '_', Unique)
    ;   Unique = Name
    ),
    portable_options(Options0, Options).
directive(end_tests(_), _, [(:- end_tests(Unique))], unit(Unique, _, _), none) :-
    !.
directive(load_other(Spec), _, [], Unit, Unit) :-
    !,
    file_stem(Spec, Stem),
    emit([wants, Stem]).
directive(module(_, Exports), _, [(:- forall(lists:member(op(P, T, N), Exports), op(P, T, user:N)))],
          Unit, Unit) :-
    !.
directive(Directive, _, Terms, Unit, Unit) :-
    findall(Name, name_in(Directive, Name), Names),
    reachable(Names, Reached),
    (   member(Name, [run_tests, halt, set_test_options, load_test_files, encoding]),
        trie_lookup(Reached, Name, _)
    ->  Terms = []
    ;   Terms = [(:- Directive)]
    ).

test(Name, Options0, Body, Id, Bindings, unit(Unit, UnitName, UnitOptions),
     (test(Id, Options) :- Body)) :-
    ( is_list(Options0) -> Options1 = Options0 ; Options1 = [Options0] ),
    portable_options(Options1, Options),
    append(Options1, UnitOptions, All),
    (   ( memberchk(blocked(Why), All) ; memberchk(fixme(Why), All) )
    ->  format(string(Skip), 'skip ~w', [Why])
    ;   Skip = run
    ),
    ( memberchk(timeout(Seconds), All), number(Seconds) -> true ; Seconds = 0 ),
    term_text(Body, Bindings, Query),
    assertz(listed(Unit, Id, [UnitName, Name, Skip, Seconds, Query], Body)).

%   Version 9.0 looks at one comparison only, and knows no timeout.

portable_options(Options0, Options) :-
    convlist(portable_option, Options0, Options1),
    partition(is_comparison, Options1, Comparisons, Others),
    (   Comparisons = [_, _|_]
    ->  conjunction(Comparisons, Goal),
        Options = [true(Goal)|Others]
    ;   Options = Options1
    ).

portable_option(Option0, Option) :-
    (   var(Option0)
    ->  Option = Option0
    ;   memberchk(Option0, [timeout(_), concurrent(_), blocked(_), fixme(_), sto(_)])
    ->  fail
    ;   Option0 = condition(Goal)
    ->  Option = condition(( Goal -> true ; grader_unit_tests:left_out ))
    ;   indicator(Option0, Name/2), memberchk(Name, [==, =, =@=, =:=])
    ->  Option = true(Option0)
    ;   Option = Option0
    ).

is_comparison(Option) :-
    subsumes_term(true(_), Option).

conjunction([true(Goal)], Goal) :-
    !.
conjunction([true(First)|Comparisons], (First, Rest)) :-
    conjunction(Comparisons, Rest).

emit_test(Unit, Test) :-
    term_text(Unit:Test, Spec),
    (   listed(Unit, Test, Fields, Body)
    ->  emit([test, Spec|Fields]),
        emit_candidates(Body)
    ;   emit([test, Spec, Unit, Test, run, 0, ''])    % made by term expansion
    ).

		 /*******************************
		 *            TARGETS           *
		 *******************************/

%   The targets are the predicates that the file calls and nobody defines. What
%   it borrows from a library may be a target too, under a name that is taken.

emit_targets(Items) :-
    findall(Kind-Indicator, needed(Items, Kind, Indicator), All),
    sort(All, Needed),
    forall(member(Kind-Indicator, Needed), emit_indicator([Kind], Indicator)).

needed(Items, Kind, Indicator) :-
    member(item(_, _, Term, _), Items),
    clause_goals(Term, Goals),
    calls(Goals, Indicator),
    (   unresolved(Indicator)
    ->  Kind = target
    ;   replaceable(Indicator),
        Kind = borrowed
    ).
needed(_, target, Indicator) :-
    given_body(Module:Goals),
    calls(Goals, Indicator),
    unresolved(Indicator),
    \+ current_predicate(Module:Indicator).

clause_goals(Term, Goals) :-
    clause_parts(Term, Head, Body),
    (   Goals = Body
    ;   Head = test(_, Options),
        ( is_list(Options) -> member(Option, Options) ; Option = Options ),
        nonvar(Option),
        memberchk(Option, [true(Goals), setup(Goals), cleanup(Goals), forall(Goals)])
    ).

calls(Goals, Indicator) :-
    called(Goals, Goal),
    nonvar(Goal),
    (   Goal = clause(Head, _), callable(Head)
    ->  strip_module(Head, _, Plain),
        indicator(Plain, Indicator)
    ;   indicator(Goal, Indicator)
    ).

unresolved(Indicator) :-
    \+ own(Indicator),
    \+ in_library(Indicator),
    indicator(Goal, Indicator),
    \+ predicate_property(grader_syntax:Goal, defined).

%   A test that calls library predicates alone must be about one of them, as
%   when students write their own last/2.

emit_candidates(Body) :-
    findall(Indicator, reached(Body, [], Indicator), All),
    sort(All, Called),
    (   member(Indicator, Called), unresolved(Indicator)
    ->  true
    ;   forall(( member(Indicator, Called), replaceable(Indicator) ),
               emit_indicator([candidate], Indicator))
    ).

reached(Goals, Through, Indicator) :-
    calls(Goals, Called),
    (   Indicator = Called
    ;   own(Called),
        \+ memberchk(Called, Through),
        length(Through, Depth), Depth < 3,
        indicator(Head, Called),
        current_predicate(_, Module:Head),
        module_property(Module, class(Class)), memberchk(Class, [user, test]),
        \+ predicate_property(Module:Head, imported_from(_)),
        clause(Module:Head, Body),
        reached(Body, [Called|Through], Indicator)
    ).

replaceable(Indicator) :-
    \+ own(Indicator),
    in_library(Indicator),
    indicator(Goal, Indicator),
    \+ ( current_predicate(system:Indicator), predicate_property(system:Goal, iso) ),
    \+ memberchk(Indicator, [assertion/1, forall/2, not/1, (*->)/2]).
