:- module(given, [successor/2, goal/1]).

%!  successor(+State, ?Next) is nondet.
%
%   A tile next to the gap takes the gap's place, and the gap takes the tile's.

successor([Gap|Tiles0], [Tile|Tiles]) :-
    select(Tile, Tiles0, Gap, Tiles),
    adjacent(Gap, Tile).

adjacent(Row1/Col1, Row2/Col2) :-
    abs(Row1 - Row2) + abs(Col1 - Col2) =:= 1.

%!  goal(?State) is nondet.
%
%   State is a solved square board: the tiles in reading order, the gap last.

goal([Side/Side|Tiles]) :-
    between(2, 5, Side),
    Count is Side * Side - 1,
    length(Tiles, Count),
    in_reading_order(Tiles, 0, Side).

in_reading_order([], _, _).
in_reading_order([Row/Col|Tiles], Index, Side) :-
    Row is Index // Side + 1,
    Col is Index mod Side + 1,
    Next is Index + 1,
    in_reading_order(Tiles, Next, Side).
