% A random maze that has a way out, and not a straight one.
maze(Height, Width, Pattern, Query) :-
    winding(Height, Width, Pattern, Rows, _),
    maze_query(Rows, Pattern, Query).

% Its way out passes some circle twice.
maze_with_return(Height, Width, Pattern, Query) :-
    winding(Height, Width, Pattern, Rows, Route),
    \+ is_set(Route),
    maze_query(Rows, Pattern, Query).

maze_query(Rows, Pattern, Query) :-
    format(string(Query), "way_out(~q, ~q, Route)", [Rows, Pattern]).

winding(Height, Width, Pattern, Rows, Route) :-
    repeat,
    length(Rows, Height),
    maplist(has_length(Width), Rows),
    Bottom is Height - 1,
    random_between(1, Width, Place),
    Col is Place - 1,
    once(call_with_inference_limit(paint(Rows, Pattern, Bottom/Col), 10_000, _)),
    term_variables(Rows, Blank),
    maplist(one_of([y|Pattern]), Blank),
    way_out(Rows, Pattern, Route),
    length(Route, Length),
    Length > Height + 1.

% Paint the pattern along a random walk to the top row.
paint(Rows, [Colour|Colours], Row/Col) :-
    nth0(Row, Rows, Circles),
    nth0(Col, Circles, Colour),
    (   Row =:= 0
    ->  true
    ;   random_permutation([-1/0, -1/0, 0/1, 0/1, 0/(-1), 0/(-1), 1/0], Steps),
        member(Down/Across, Steps),
        NextRow is Row + Down,
        NextCol is Col + Across,
        NextCol >= 0,
        append(Colours, [Colour], Pattern),
        paint(Rows, Pattern, NextRow/NextCol)
    ).

has_length(Length, List) :-
    length(List, Length).

one_of(Colours, Colour) :-
    random_member(Colour, Colours).
