% A generator makes one query. Its random numbers are the same on every run.
random_list(my_last(List, _)) :-
    random_between(1, 10, Length),
    length(List, Length),
    maplist(random_between(0, 9), List).
