sizes(Smallest, Largest, Query) :-
    between(Smallest, Largest, Size),
    format(string(Query), "polyominoes(~d, Count)", [Size]).
