:- begin_tests(successor).

test(corner, set(Next == [[1/2, 1/1, 2/1, 2/2], [2/1, 1/2, 1/1, 2/2]])) :-
    successor([1/1, 1/2, 2/1, 2/2], Next).
test(edge, set(Gap == [1/1, 1/3, 2/2])) :-
    successor([1/2, 1/1, 1/3, 2/1, 2/2, 2/3, 3/1, 3/2, 3/3], [Gap|_]).
test(middle, set(Gap == [1/2, 2/1, 2/3, 3/2])) :-
    successor([2/2, 1/1, 1/2, 1/3, 2/1, 2/3, 3/1, 3/2, 3/3], [Gap|_]).
test(move, nondet) :-
    successor([2/2, 1/1, 1/2, 2/1], [2/1, 1/1, 1/2, 2/2]).
test(diagonal, fail) :-
    successor([1/1, 1/2, 2/1, 2/2], [2/2, 1/2, 2/1, 1/1]).

:- end_tests(successor).
