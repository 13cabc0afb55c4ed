% The right shape, but one space away from the margin.
figure(Size) :-
    Last is 4 * Size + 2,
    Middle is Last // 2,
    forall(between(0, Last, Row),
           ( write(' '),
             forall(between(0, Last, Col), print_mark(Size, Row - Middle, Col - Middle)),
             nl
           )).

print_mark(Size, Down, Across) :-
    Distance is abs(Down) + abs(Across),
    (   (   Distance =:= 2 * Size + 2
        ;   Distance =:= 2 * Size + 1
        ;   Distance =:= 2 * Size, abs(Down) mod 2 =:= 1
        )
    ->  write(*)
    ;   write(' ')
    ).
