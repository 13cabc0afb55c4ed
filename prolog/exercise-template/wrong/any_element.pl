% Gives every element, and not only the last one.
my_last([Last|_], Last).
my_last([_|Rest], Last) :-
    my_last(Rest, Last).
