:- use_module(library(heaps)).

%!  solve_astar(+Start, -Solution) is semidet.
%
%   Solution is a shortest list of states, the goal first and Start last.

solve_astar(Start, Solution) :-
    same_length(Start, Goal),
    once(goal(Goal)),
    singleton_heap(Open, 0, [Start]),
    empty_assoc(Closed),
    search(Open, Closed, Goal, Solution).

search(Open0, Closed0, Goal, Solution) :-
    get_from_heap(Open0, _, Path, Open1),
    Path = [State|_],
    (   State == Goal
    ->  Solution = Path
    ;   get_assoc(State, Closed0, _)
    ->  search(Open1, Closed0, Goal, Solution)
    ;   put_assoc(State, Closed0, seen, Closed),
        findall(Next, successor(State, Next), Successors),
        foldl(add_path(Path, Goal), Successors, Open1, Open),
        search(Open, Closed, Goal, Solution)
    ).

add_path(Path, [_|Homes], [Gap|Tiles], Open0, Open) :-
    length(Path, Moves),
    foldl(add_distance, Tiles, Homes, Moves, Estimate),
    add_to_heap(Open0, Estimate, [[Gap|Tiles]|Path], Open).

add_distance(Row/Col, HomeRow/HomeCol, Sum0, Sum) :-
    Sum is Sum0 + abs(Row - HomeRow) + abs(Col - HomeCol).
