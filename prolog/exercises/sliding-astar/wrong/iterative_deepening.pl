% Finds a shortest solution, but blindly.
solve_astar(Start, Solution) :-
    length(Solution, _),
    path([Start], Solution, Solution),
    !.

path([State|States], [_], [State|States]) :-
    goal(State).
path([State|States], [_|Steps], Solution) :-
    Steps = [_|_],
    successor(State, Next),
    \+ memberchk(Next, States),
    path([Next, State|States], Steps, Solution).
