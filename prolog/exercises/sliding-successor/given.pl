:- module(given, [solve/2, solve/4, goal/1]).

%!  solve(+Start, -Solution) is semidet.
%
%   The iterative deepening of the original exercise, which needs your
%   successor/2. Solution lists the states, the goal first and Start last.

solve(Start, Solution) :-
    between(1, 25, Depth),
    solve(Start, [Start], Depth, Solution),
    !.

solve(_, _, 0, _) :-
    !,
    fail.
solve(State, Solution, _, Solution) :-
    goal(State),
    !.
solve(State, Visited, Depth, Solution) :-
    successor(State, Next),
    \+ member(Next, Visited),
    Left is Depth - 1,
    solve(Next, [Next|Visited], Left, Solution).

%!  goal(?State) is nondet.
%
%   State is a solved square board: the tiles in reading order, the gap last.

goal([Side/Side|Tiles]) :-
    between(2, 5, Side),
    Count is Side * Side - 1,
    length(Tiles, Count),
    in_reading_order(Tiles, 0, Side).

in_reading_order([], _, _).
in_reading_order([Row/Col|Tiles], Index, Side) :-
    Row is Index // Side + 1,
    Col is Index mod Side + 1,
    Next is Index + 1,
    in_reading_order(Tiles, Next, Side).
