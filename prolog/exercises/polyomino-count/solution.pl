%!  polyominoes(+Size, -Count) is det.
%
%   A shape is a sorted list of X-Y. Of its four turns, the least stands for all.

polyominoes(Size, Count) :-
    shapes(Size, Shapes),
    length(Shapes, Count).

shapes(1, [[0-0]]).
shapes(Size, Shapes) :-
    Size > 1,
    Smaller is Size - 1,
    shapes(Smaller, Seeds),
    findall(Shape, ( member(Seed, Seeds), grown(Seed, Cells), least_turn(Cells, Shape) ), All),
    sort(All, Shapes).

grown(Cells, [X-Y|Cells]) :-
    member(X0-Y0, Cells),
    member(Right-Up, [1-0, 0-1, (-1)-0, 0-(-1)]),
    X is X0 + Right,
    Y is Y0 + Up,
    \+ memberchk(X-Y, Cells).

least_turn(Cells0, Shape) :-
    maplist(turned, Cells0, Cells1),
    maplist(turned, Cells1, Cells2),
    maplist(turned, Cells2, Cells3),
    maplist(at_origin, [Cells0, Cells1, Cells2, Cells3], Turns),
    min_member(Shape, Turns).

turned(X-Y, Y-MinusX) :-
    MinusX is -X.

at_origin(Cells, Shape) :-
    sort(Cells, [First|Rest]),
    maplist(relative_to(First), [First|Rest], Shape).

relative_to(X0-Y0, X1-Y1, X-Y) :-
    X is X1 - X0,
    Y is Y1 - Y0.
