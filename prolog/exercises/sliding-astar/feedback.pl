% How answers are drawn, and which mistakes have a name.

draw(solve_astar(Start, Solution)) :-
    is_list(Solution),
    length(Solution, States),
    Moves is States - 1,
    length(Start, Cells),
    Side is round(sqrt(Cells)),
    forall(between(1, Side, Row), draw_row(Start, Side, Row)),
    format('~d x successor/2', [Moves]).

draw_row(State, Side, Row) :-
    forall(( between(1, Side, Col), nth0(Tile, State, Row/Col) ),
           ( ( Tile =:= 0 -> Mark = '.' ; Mark = Tile ), format('~|~t~w~3+', [Mark]) )),
    nl.

hint(Language, [extra(solve_astar(Start, Solution))|_], Text) :-
    ground(Solution),
    once(mistake(Start, Solution, Name)),
    advice(Name, Language, Text).

mistake(Start, [Start|Rest], reversed) :-
    last(Rest, Goal),
    goal(Goal).
mistake(Start, Solution, ends) :-
    \+ ( Solution = [Goal|_], goal(Goal), last(Solution, Start) ).
mistake(_, Solution, no_move) :-
    nextto(State, Previous, Solution),
    \+ successor(State, Previous).
mistake(_, _, too_long).

advice(reversed, en, "The list is the wrong way round: the goal comes first, and the start last.").
advice(reversed, nl, "De lijst staat omgekeerd: het doel komt eerst, en de start laatst.").
advice(ends, en, "The list must begin with the solved board, and end with the start.").
advice(ends, nl, "De lijst moet beginnen met het opgeloste bord, en eindigen met de start.").
advice(no_move, en, "Two states that follow each other in the list are not one move apart.").
advice(no_move, nl, "Twee opeenvolgende toestanden in de lijst liggen niet één zet uit elkaar.").
advice(too_long, en, "It solves the board, but there is a shorter way. Count the moves so far, \c
                      and never overestimate: the gap is no tile.").
advice(too_long, nl, "Dit lost het bord op, maar het kan korter. Tel de zetten tot nu toe mee, \c
                      en overschat nooit: het gat is geen tegel.").
