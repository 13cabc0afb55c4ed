:- module(puzzlog_json_terms,
          [ term_json/2,                % +Term, -JSON
            json_term/2                 % +JSON, -Term
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(error), [must_be/2]).

/** <module> Terms as JSON, without loss

Lists, text and ordinary numbers stand for themselves. Anything else is an object, whose keys say
what it is. `python/puzzlog/swipl/_terms.py` is the other side.
*/

%!  term_json(+Term, -JSON) is det.

term_json(Term, JSON) :-
    must_be(acyclic, Term),
    copy_term(Term, Copy, _Constraints),
    term_variables(Copy, Variables),
    encode(Copy, JSON),
    foldl(number_variable, Variables, 0, _).

number_variable(Number, Number, Next) :-
    Next is Number + 1.

encode(Term, JSON) :-
    (   var(Term)
    ->  JSON = json([variable=Term])
    ;   is_list(Term)
    ->  maplist(encode, Term, JSON)
    ;   integer(Term), abs(Term) < 1 << 62
    ->  JSON = Term
    ;   rational(Term, Numerator, Denominator)
    ->  format(string(Text), "~16r/~16r", [Numerator, Denominator]),
        JSON = json([ratio=Text])
    ;   float(Term)
    ->  float_text(Term, Text),
        JSON = json([float=Text])
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        format(string(Text), "~w", [Name]),
        maplist(encode, Arguments, Encoded),
        JSON = json([name=Text, arguments=Encoded])
    ;   format(string(JSON), "~w", [Term])
    ).

float_text(Float, Text) :-
    (   float_class(Float, nan)
    ->  Text = "nan"
    ;   float_class(Float, infinite)
    ->  ( Float > 0 -> Text = "inf" ; Text = "-inf" )
    ;   number_string(Float, Text)
    ).

%!  json_term(+JSON, -Term) is det.

json_term(JSON, Term) :-
    (   is_list(JSON)
    ->  maplist(json_term, JSON, Term)
    ;   atomic(JSON)
    ->  Term = JSON
    ;   get_dict(number, JSON, Text)
    ->  atom_number(Text, Term)
    ;   _{name: Name, arguments: Encoded} :< JSON,
        maplist(json_term, Encoded, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ).
