% Each generator gives its queries on backtracking.

scrambled(Walks, Query) :-
    member(Side-Moves, Walks),
    solved(Side, Goal),
    once(walk(Moves, any, [Goal], State)),
    astar_query(State, Query).

% Each move takes a tile further from home. An informed search sees the way back.
far_away(Lengths, Query) :-
    member(Moves, Lengths),
    solved(4, Goal),
    once(walk(Moves, away_from(Goal), [Goal], State)),
    astar_query(State, Query).

% On these boards, an estimate that counts the gap as a tile finds a longer solution.
deceptive(Query) :-
    deceptive_board(State),
    astar_query(State, Query).

deceptive_board([3/3,1/2,1/3,1/4, 2/4,1/1,2/1,2/2, 3/4,3/1,4/2,2/3, 4/4,4/1,4/3,3/2]).
deceptive_board([3/3,2/1,1/1,1/4, 2/4,3/1,1/2,2/2, 1/3,3/2,4/2,2/3, 4/3,4/1,4/4,3/4]).
deceptive_board([4/4,1/2,1/3,1/4, 2/4,1/1,2/2,2/3, 3/4,2/1,3/2,4/1, 4/3,3/1,4/2,3/3]).

other_boards(Query) :-
    (   scrambled([3-12, 3-14, 3-16, 4-10, 4-12, 4-14], Query)
    ;   far_away([21, 23], Query)
    ).

astar_query(State, Query) :-
    format(string(Query), "solve_astar(~q, Solution)", [State]).

solved(Side, [Side/Side|Tiles]) :-
    once(goal([Side/Side|Tiles])).

walk(0, _, [State|_], State).
walk(Moves, Kind, [State|Seen], End) :-
    Moves > 0,
    findall(Next, ( successor(State, Next), \+ memberchk(Next, Seen) ), Options),
    random_permutation(Options, Shuffled),
    member(Chosen, Shuffled),
    allowed(Kind, State, Chosen),
    Left is Moves - 1,
    walk(Left, Kind, [Chosen, State|Seen], End).

allowed(any, _, _).
allowed(away_from([_|Homes]), [_|Before], [_|After]) :-
    foldl(add_distance, Before, Homes, 0, Distance),
    foldl(add_distance, After, Homes, 0, Further),
    Further > Distance.
