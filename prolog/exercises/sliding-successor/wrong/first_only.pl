% The cut loses all moves but the first.
successor([Row/Col|Tiles0], [Row1/Col1|Tiles]) :-
    select(Row1/Col1, Tiles0, Row/Col, Tiles),
    abs(Row - Row1) + abs(Col - Col1) =:= 1,
    !.
