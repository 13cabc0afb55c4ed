% Finds a way out, but not the shortest.
way_out(Rows, Pattern, Route) :-
    length(Rows, Height),
    Bottom is Height - 1,
    Route = [Bottom/_|_],
    walk(Route, Rows, Pattern, []).

walk([Row/Col|Route], Rows, [Colour|Colours], Seen) :-
    nth0(Row, Rows, Circles),
    nth0(Col, Circles, Colour),
    \+ memberchk(Row/Col-Colours, Seen),
    (   Row =:= 0
    ->  Route = []
    ;   member(Down/Across, [0/1, 0/(-1), 1/0, -1/0]),
        NextRow is Row + Down,
        NextCol is Col + Across,
        NextCol >= 0,
        Route = [NextRow/NextCol|_],
        append(Colours, [Colour], Pattern),
        walk(Route, Rows, Pattern, [Row/Col-Colours|Seen])
    ).
