% A tile that touches the gap with a corner slides too.
successor([Row/Col|Tiles0], [Row1/Col1|Tiles]) :-
    select(Row1/Col1, Tiles0, Row/Col, Tiles),
    max(abs(Row - Row1), abs(Col - Col1)) =:= 1.
