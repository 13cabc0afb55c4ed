% The gap is counted as a tile, so the estimate can be too high.
solve_astar(Start, Solution) :-
    same_length(Start, Goal),
    once(goal(Goal)),
    best_first([0-[Start]], Goal, Solution).

best_first([_-[Goal|States]|_], Goal, [Goal|States]) :-
    !.
best_first([_-[State|States]|Open0], Goal, Solution) :-
    length([State|States], Moves),
    findall(Estimate-[Next, State|States],
            ( successor(State, Next),
              \+ memberchk(Next, States),
              foldl(add_distance, Next, Goal, Moves, Estimate)
            ),
            New),
    append(New, Open0, Open1),
    keysort(Open1, Open),
    best_first(Open, Goal, Solution).

add_distance(Row/Col, HomeRow/HomeCol, Sum0, Sum) :-
    Sum is Sum0 + abs(Row - HomeRow) + abs(Col - HomeCol).
