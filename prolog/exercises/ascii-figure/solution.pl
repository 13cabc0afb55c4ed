%!  figure(+Size) is det.
%
%   The lower half mirrors the upper one. Each pair of lines widens it by a step.

figure(Size) :-
    Last is 4 * Size + 2,
    forall(between(0, Last, Line),
           ( Depth is min(Line, Last - Line),
             print_line(Size, Depth)
           )).

print_line(Size, Depth) :-
    Step is Depth // 2,
    tab(2 * (Size - Step)),
    (   Depth =:= 0
    ->  write('***')
    ;   Depth mod 2 =:= 0
    ->  print_sides('***', 4 * Step - 3)
    ;   print_sides('*', 4 * Step + 1)
    ),
    nl.

print_sides(Side, Between) :-
    write(Side),
    tab(Between),
    write(Side).
