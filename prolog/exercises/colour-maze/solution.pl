%!  way_out(+Rows, +Pattern, -Route) is semidet.
%
%   Breadth-first search. A state is a position, with the colours that come next.

way_out(Rows, Pattern, Route) :-
    length(Rows, Height),
    Bottom is Height - 1,
    findall([State], enter(Rows, Bottom/_, Pattern, State), Paths),
    search(Paths, [], Rows, Path),
    pairs_keys(Path, Backwards),
    reverse(Backwards, Route).

search([[State|States]|Queue0], Seen, Rows, Path) :-
    (   State = 0/_-_
    ->  Path = [State|States]
    ;   memberchk(State, Seen)
    ->  search(Queue0, Seen, Rows, Path)
    ;   findall([Next, State|States], step(Rows, State, Next), Longer),
        append(Queue0, Longer, Queue),
        search(Queue, [State|Seen], Rows, Path)
    ).

step(Rows, Row0/Col0-Pattern, State) :-
    member(Down/Across, [-1/0, 0/1, 1/0, 0/(-1)]),
    Row is Row0 + Down,
    Col is Col0 + Across,
    min(Row, Col) >= 0,
    enter(Rows, Row/Col, Pattern, State).

enter(Rows, Row/Col, [Colour|Colours], Row/Col-Pattern) :-
    nth0(Row, Rows, Circles),
    nth0(Col, Circles, Colour),
    append(Colours, [Colour], Pattern).
