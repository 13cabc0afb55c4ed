% The counts that come out when the wrong shapes are taken for the same.

hint(Language, Mistakes, Text) :-
    member(extra(polyominoes(Size, Count)), Mistakes),
    integer(Count),
    miscount(Name, Size, Count),
    !,
    advice(Name, Language, Text).

miscount(no_turns, Size, Count) :-
    memberchk(Size-Count, [2-2, 3-6, 4-19, 5-63, 6-216, 7-760]).
miscount(mirrors, Size, Count) :-
    memberchk(Size-Count, [4-5, 5-12, 6-35, 7-108]).

advice(no_turns, en, "You count each turn of a shape apart. Turns are the same polyomino.").
advice(no_turns, nl, "Je telt elke draaiing van een vorm apart. Dat is dezelfde polyomino.").
advice(mirrors, en, "You take mirror images for the same shape, but S and Z are two tetrominoes.").
advice(mirrors, nl, "Je ziet spiegelbeelden als dezelfde vorm, maar S en Z zijn twee tetromino's.").
