% Each generator gives its queries on backtracking.

% Every board size, with the gap on every cell.
all_moves(Sides, Query) :-
    member(Side, Sides),
    cell(Side, Gap),
    board(Side, Gap, State),
    moves_query(State, Query).

moves_query(State, Query) :-
    format(string(Query), "successor(~q, Next)", [State]).

% Both states are given: real moves, and pairs that are nearly one.
pairs(Gaps, successor(State, Next)) :-
    member(Side-Gap, Gaps),
    board(Side, Gap, State),
    (   successor(State, Next)
    ;   near_miss(State, Next)
    ).

near_miss(State, State).                                % nothing moves
near_miss([Gap|Tiles0], [Tile|Tiles]) :-                % a tile jumps
    member(Far, [1-1, 0-2, 2-0, 1-2, 1-3]),
    once(( select(Tile, Tiles0, Gap, Tiles), offset(Gap, Tile, Far) )).
near_miss([Gap|Tiles0], Next) :-
    findall(Moved, successor([Gap|Tiles0], Moved), Moves),
    random_member([Tile|Tiles], Moves),
    spoilt(Gap, Tiles0, Tile, Tiles, Next).

spoilt(_, Tiles0, Tile, _, [Tile|Tiles0]).              % only the gap moves
spoilt(Gap, _, _, Tiles, [Gap|Tiles]).                  % only the tile moves
spoilt(_, _, Tile, [A, B|Rest], [Tile, B, A|Rest]).     % two tiles also trade places
spoilt(_, _, Tile, Tiles, [Tile|Swapped]) :-
    append(Front, [A, B], Tiles),
    append(Front, [B, A], Swapped).
spoilt(Gap, _, Tile, Tiles, Further) :-                 % two moves at once
    once(( successor([Tile|Tiles], Further), Further \= [Gap|_] )).

offset(Row1/Col1, Row2/Col2, Down-Across) :-
    Down =:= abs(Row1 - Row2),
    Across =:= abs(Col1 - Col2).

% The gap trades places with the tile on each of these cells, be it a move or not.
swaps(Side, Gap, Cells, successor([Gap|Tiles0], [Tile|Tiles])) :-
    board(Side, Gap, [Gap|Tiles0]),
    member(Tile, Cells),
    once(select(Tile, Tiles0, Gap, Tiles)).

given_pairs(Query) :-
    pairs([2-1/1, 3-2/2, 3-1/3, 3-3/1], Query).
given_pairs(successor([1/1, 1/2, 2/1, 2/2], Next)) :-
    member(Next, [ [0/1, 1/2, 2/1, 2/2], [1/0, 1/2, 2/1, 2/2],      % the gap leaves the board
                   [1/2, 1/2, 1/1, 2/2], [2/1, 1/1, 2/1, 2/2],      % another tile fills it
                   [1/2, 2/1, 1/1, 2/2]
                 ]).
given_pairs(successor([2/2, 1/1, 1/2, 2/1], Next)) :-
    member(Next, [[3/2, 1/1, 1/2, 2/1], [2/3, 1/1, 1/2, 2/1]]).
given_pairs(Query) :-
    (   swaps(3, 2/2, [1/1, 1/3, 3/1, 3/3], Query)
    ;   swaps(4, 2/4, [1/4, 3/4, 2/3, 2/1, 3/1], Query)
    ;   swaps(4, 4/1, [4/2, 1/1, 3/4], Query)
    ).

% So few moves from the goal, there is only one shortest solution.
short_solutions(Query) :-
    member(Side-Moves, [2-0, 2-2, 3-1, 3-3]),
    once(goal([Side/Side|Tiles])),
    walk(Moves, [[Side/Side|Tiles]], State),
    format(string(Query), "solve(~q, Solution)", [State]).

walk(0, [State|_], State) :-
    !.
walk(Moves, [State|Seen], End) :-
    findall(Next, ( successor(State, Next), \+ memberchk(Next, Seen) ), Options),
    random_member(Chosen, Options),
    Left is Moves - 1,
    walk(Left, [Chosen, State|Seen], End).

other_boards(Query) :-
    member(Side, [2, 3, 4, 5]),
    once(goal([Side/Side|Tiles])),
    (   State = [Side/Side|Tiles]
    ;   successor([Side/Side|Tiles], State)
    ;   board(Side, 2/2, State)
    ),
    moves_query(State, Query).
other_boards(Query) :-
    (   swaps(5, 2/5, [1/5, 3/5, 2/4, 2/1, 3/1, 3/4], Query)
    ;   swaps(5, 5/1, [4/1, 5/2, 1/1, 4/5, 5/3], Query)
    ;   pairs([4-3/2], Query)
    ).
other_boards((successor(First, _), successor(Second, _))) :-    % two sizes in one run
    member(Side1-Side2, [2-3, 3-2]),
    board(Side1, Side1/Side1, First),
    board(Side2, 2/2, Second).

cell(Side, Row/Col) :-
    between(1, Side, Row),
    between(1, Side, Col).

board(Side, Gap, [Gap|Tiles]) :-
    findall(Cell, ( cell(Side, Cell), Cell \== Gap ), Cells),
    random_permutation(Cells, Tiles).
