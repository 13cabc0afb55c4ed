my_last([Last], Last).
my_last([_|Rest], Last) :-
    my_last(Rest, Last).
