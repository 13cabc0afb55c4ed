%!  successor(+State, ?Next) is nondet.
%
%   A tile next to the gap takes the gap's place, and the gap takes the tile's.

successor([Gap|Tiles0], [Tile|Tiles]) :-
    select(Tile, Tiles0, Gap, Tiles),
    adjacent(Gap, Tile).

adjacent(Row1/Col1, Row2/Col2) :-
    abs(Row1 - Row2) + abs(Col1 - Col2) =:= 1.
