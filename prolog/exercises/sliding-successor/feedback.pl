% How answers are drawn, and which mistakes have a name.

draw(successor(State, Next)) :-
    draw_boards([State, Next]).
draw(solve(_, Solution)) :-
    reverse(Solution, States),
    length(States, Count),
    Count =< 6,
    draw_boards(States).

draw_boards([First|States]) :-
    side(First, Side),
    maplist(fits(Side), [First|States]),
    forall(between(1, Side, Row),
           ( draw_row(Side, Row, First),
             forall(member(State, States),
                    ( ( Row =:= (Side + 1) // 2 -> write('  -> ') ; write('     ') ),
                      draw_row(Side, Row, State)
                    )),
             nl
           )).

fits(Side, State) :-
    side(State, Side),
    forall(member(Row/Col, State), ( between(1, Side, Row), between(1, Side, Col) )).

draw_row(Side, Row, State) :-
    forall(between(1, Side, Col),
           ( findall(Tile, nth0(Tile, State, Row/Col), Here),
             mark(Here, Mark),
             format('~|~t~w~3+', [Mark])
           )).

mark([0], '.') :- !.
mark([Tile], Tile) :- !.
mark(_, ?).                     % nothing stands here, or two things do

side(State, Side) :-
    ground(State),
    length(State, Cells),
    Side is round(sqrt(Cells)),
    Cells =:= Side * Side.

hint(Language, Mistakes, Text) :-
    once(mistake(Mistakes, Name)),
    advice(Name, Language, Text).

mistake(Mistakes, off_board) :-
    member(extra(successor(State, Next)), Mistakes),
    side(State, Side),
    side(Next, Side),
    \+ fits(Side, Next).
mistake(Mistakes, no_swap) :-
    member(extra(successor(State, Next)), Mistakes),
    ground(Next),
    \+ one_swap(State, Next).
mistake(Mistakes, Name) :-
    findall(Side-Gap-Tile,
            ( member(extra(successor([Gap|Tiles], [Tile|Moved])), Mistakes),
              ground([Tile|Moved]),
              side([Gap|Tiles], Side)
            ),
            Jumps),
    Jumps \== [],
    member(Name, [standing_still, wrap, diagonal, jump]),
    forall(member(Side-Gap-Tile, Jumps), jump(Name, Side, Gap, Tile)).
mistake(Mistakes, direction(Name)) :-
    member(Name-Step, [up-(1, 0), down-(-1, 0), left-(0, 1), right-(0, -1)]),
    forall(member(Mistake, Mistakes),
           ( Mistake = missing(successor([Gap|_], [Tile|_])), step(Gap, Tile, Step) )).
mistake(Mistakes, fixed_size) :-
    forall(member(Mistake, Mistakes),
           ( Mistake = missing(successor(_, [Row/Col|_])), max(Row, Col) > 3 )).

one_swap([Gap|Tiles0], [Tile|Tiles]) :-
    (   [Gap|Tiles0] == [Tile|Tiles]
    ;   select(Tile, Tiles0, Gap, Tiles)
    ).

step(Row1/Col1, Row2/Col2, (Down, Across)) :-
    Down is Row2 - Row1,
    Across is Col2 - Col1.

jump(standing_still, _, Gap, Gap).
jump(wrap, Side, Gap, Tile) :-
    step(Gap, Tile, (Down, Across)),
    (   abs(Down * Side + Across) =:= 1
    ;   Down * Across =:= 0, abs(Down + Across) =:= Side - 1
    ).
jump(diagonal, _, Gap, Tile) :-
    step(Gap, Tile, (Down, Across)),
    abs(Down) =< 1,
    abs(Across) =< 1.
jump(jump, _, _, _).

advice(diagonal, en, "That is a diagonal move. A tile slides along its row or its column.").
advice(diagonal, nl, "Dat is een diagonale zet. Een tegel schuift in zijn rij of in zijn kolom.").
advice(wrap, en, "The move wraps round the edge: cells on opposite sides are no neighbours.").
advice(wrap, nl, "De zet loopt om de rand heen: vakjes aan weerszijden zijn geen buren.").
advice(jump, en, "The tile jumps. Only a tile right next to the gap can slide into it.").
advice(jump, nl, "De tegel springt. Alleen een tegel vlak naast het gat kan erin schuiven.").
advice(standing_still, en, "Nothing moves here, and a board is not its own successor.").
advice(standing_still, nl, "Hier beweegt niets, en een bord is niet zijn eigen opvolger.").
advice(off_board, en, "A position lies outside the board.").
advice(off_board, nl, "Een positie ligt buiten het bord.").
advice(no_swap, en, "The gap and one tile trade places. All other tiles stay where they are.").
advice(no_swap, nl, "Het gat en een tegel wisselen van plaats. Alle andere tegels blijven staan.").
advice(fixed_size, en, "Only rows and columns past 3 go wrong. Is the size fixed in your code?").
advice(fixed_size, nl, "Het gaat pas mis na rij of kolom 3. Ligt de grootte vast in je code?").
advice(direction(Name), en, Text) :-
    format(string(Text), "In all the missing moves, a tile slides ~w.", [Name]).
advice(direction(Name), nl, Text) :-
    memberchk(Name-Word, [up-boven, down-beneden, left-links, right-rechts]),
    format(string(Text), "In alle ontbrekende zetten schuift een tegel naar ~w.", [Word]).
