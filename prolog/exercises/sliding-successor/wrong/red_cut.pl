% Gives the right moves, but also accepts a state in which only the gap has moved.
successor([Row/Col|Tiles0], [Row1/Col1|Tiles]) :-
    member(Row1/Col1, Tiles0),
    abs(Row - Row1) + abs(Col - Col1) =:= 1,
    replace(Tiles0, Row1/Col1, Row/Col, Tiles).

replace([], _, _, []).
replace([Old|Rest], Old, New, [New|Rest]) :- !.
replace([Other|Rest0], Old, New, [Other|Rest]) :-
    replace(Rest0, Old, New, Rest).
