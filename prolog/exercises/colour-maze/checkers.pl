% Any route will do that is as short as the reference's.
shortest(way_out(Rows, Pattern, Route), way_out(_, _, Model)) :-
    same_length(Model, Route),
    from_bottom_to_top(Rows, Route),
    is_connected(Route),
    follows(Route, Pattern, Rows).

from_bottom_to_top(Rows, [Bottom/Col|Rest]) :-
    length(Rows, Height),
    Bottom =:= Height - 1,
    last([Bottom/Col|Rest], 0/_).

is_connected(Route) :-
    forall(nextto(From, To, Route),
           ( From = Row1/Col1, To = Row2/Col2, abs(Row1 - Row2) + abs(Col1 - Col2) =:= 1 )).

follows([], _, _).
follows([Row/Col|Route], [Colour|Colours], Rows) :-
    min(Row, Col) >= 0,
    nth0(Row, Rows, Circles),
    nth0(Col, Circles, Colour),
    append(Colours, [Colour], Pattern),
    follows(Route, Pattern, Rows).
