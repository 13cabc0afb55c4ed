:- module(sliding_puzzle,
          [ successor/2,                % ?State, ?Next
            goal/1,                     % ?State
            solve/2,                    % +Start, -Solution
            solve/3,                    % +Start, +Goal, -Solution
            solve/4,                    % +State, +Visited, +Depth, -Solution
            solve_astar/2,              % +Start, -Solution
            solve_astar/3,              % +Start, +Goal, -Solution
            solve_idastar/2,            % +Start, -Solution
            solve_idastar/3,            % +Start, +Goal, -Solution
            solvable/1,                 % +State
            solvable/2,                 % +State, +Goal
            state_grid/2,               % ?State, ?Grid
            print_state/1               % +State
          ]).
:- use_module(library(error), [instantiation_error/1]).
:- use_module(sliding_puzzle/astar, [astar/3]).
:- use_module(sliding_puzzle/checks, [must_be_state/1, must_be_goal_for/2]).
:- use_module(sliding_puzzle/goal, [goal/1, default_goal/2, with_goal/2]).
:- use_module(sliding_puzzle/grid, [state_grid/2, print_state/1]).
:- use_module(sliding_puzzle/idastar, [idastar/3]).
:- use_module(sliding_puzzle/iddfs, [solve/2 as iddfs, solve/4]).
:- use_module(sliding_puzzle/moves, [successor/2 as slide]).
:- use_module(sliding_puzzle/parity, [reachable/2]).

/** <module> The sliding puzzle

A _state_ is a list `[PosEmpty, Pos1, Pos2, ...]`: where the gap stands, then tile 1, tile 2 and so
on. A position is `Row/Col`, counted from 1. A _solution_ lists states, the goal first and the start
last.

    ?- state_grid(Start, [[1,2,3], [4,0,6], [7,5,8]]),
       solve_idastar(Start, Solution),
       maplist(print_state, Solution).

This module checks its arguments, and leaves the work to the files in `sliding_puzzle/`.
*/

%!  successor(+State, ?Next) is nondet.
%!  successor(?State, +Next) is nondet.
%
%   Next is State after one tile has slid into the gap. Each neighbour comes once.

successor(State, Next) :-
    must_have_a_state(State, Next),
    slide(State, Next).

must_have_a_state(State, Next) :-
    (   ground(State)
    ->  must_be_state(State)
    ;   ground(Next)
    ->  must_be_state(Next)
    ;   instantiation_error(State)
    ).

%!  solve(+Start, -Solution) is semidet.
%!  solve(+Start, +Goal, -Solution) is semidet.
%
%   Solution is a shortest solution, found by the exercise's iterative deepening. That looks at most
%   24 moves deep, so failure need not mean that Start is unsolvable: ask solvable/1.

solve(Start, Solution) :-
    default_goal(Start, Goal),
    solve(Start, Goal, Solution).

solve(Start, Goal, Solution) :-
    solvable(Start, Goal),
    with_goal(Goal, iddfs(Start, Solution)).

%!  solve_astar(+Start, -Solution) is semidet.
%!  solve_astar(+Start, +Goal, -Solution) is semidet.
%
%   Solution is a shortest solution, found by A*. Fails at once if there is none.

solve_astar(Start, Solution) :-
    default_goal(Start, Goal),
    solve_astar(Start, Goal, Solution).

solve_astar(Start, Goal, Solution) :-
    solvable(Start, Goal),
    astar(Start, Goal, Solution).

%!  solve_idastar(+Start, -Solution) is semidet.
%!  solve_idastar(+Start, +Goal, -Solution) is semidet.
%
%   Solution is a shortest solution, found by IDA*. Fails at once if there is none.

solve_idastar(Start, Solution) :-
    default_goal(Start, Goal),
    solve_idastar(Start, Goal, Solution).

solve_idastar(Start, Goal, Solution) :-
    solvable(Start, Goal),
    idastar(Start, Goal, Solution).

%!  solvable(+State) is semidet.
%!  solvable(+State, +Goal) is semidet.
%
%   Some sequence of moves leads from State to Goal. It is decided without search.

solvable(State) :-
    default_goal(State, Goal),
    solvable(State, Goal).

solvable(State, Goal) :-
    must_be_goal_for(State, Goal),
    reachable(State, Goal).
