% Counts each turn of a shape apart.
polyominoes(Size, Count) :-
    shapes(Size, Shapes),
    length(Shapes, Count).

shapes(1, [[0-0]]) :-
    !.
shapes(Size, Shapes) :-
    Smaller is Size - 1,
    shapes(Smaller, Seeds),
    setof(Shape, Seed^( member(Seed, Seeds), grown(Seed, Shape) ), Shapes).

grown(Seed, Shape) :-
    member(X0-Y0, Seed),
    member(Right-Up, [1-0, 0-1, (-1)-0, 0-(-1)]),
    X is X0 + Right,
    Y is Y0 + Up,
    \+ memberchk(X-Y, Seed),
    sort([X-Y|Seed], Cells),
    Cells = [Left-Low|_],
    findall(A-B, ( member(P-Q, Cells), A is P - Left, B is Q - Low ), Shape).
