% How answers are drawn, and which mistakes have a name. This file sees checkers.pl.

% The circles on the route are capitals.
draw(way_out(Rows, _, Route)) :-
    is_list(Route),
    ground(Route),
    forall(nth0(Row, Rows, Circles),
           ( forall(nth0(Col, Circles, Colour), draw_circle(Row/Col, Colour, Route)), nl )).

draw_circle(Position, Colour, Route) :-
    (   memberchk(Position, Route)
    ->  upcase_atom(Colour, Mark)
    ;   Mark = Colour
    ),
    format('~w ', [Mark]).

hint(Language, [extra(way_out(Rows, Pattern, Route))|_], Text) :-
    ground(Route),
    once(mistake(Rows, Pattern, Route, Name)),
    advice(Name, Language, Text).

mistake(_, _, Route, form) :-
    \+ ( is_list(Route), forall(member(Position, Route), Position = _/_) ).
mistake(Rows, _, Route, reversed) :-
    reverse(Route, Reversed),
    from_bottom_to_top(Rows, Reversed).
mistake(Rows, _, Route, ends) :-
    \+ from_bottom_to_top(Rows, Route).
mistake(_, _, Route, jump) :-
    \+ is_connected(Route).
mistake(Rows, Pattern, Route, colours) :-
    \+ follows(Route, Pattern, Rows).
mistake(_, _, _, too_long).

advice(form, en, "A route is a list of positions, each written as Row/Col.").
advice(form, nl, "Een route is een lijst van posities, elk geschreven als Rij/Kolom.").
advice(reversed, en, "The route is the wrong way round: it starts on the bottom row.").
advice(reversed, nl, "De route staat omgekeerd: ze begint op de onderste rij.").
advice(ends, en, "A route goes from the bottom row to row 0. Rows and columns count from 0.").
advice(ends, nl, "Een route loopt van de onderste rij naar rij 0. Rijen en kolommen tellen vanaf 0.").
advice(jump, en, "Each step goes to the next circle up, down, left or right.").
advice(jump, nl, "Elke stap gaat naar de cirkel erboven, eronder, links of rechts ervan.").
advice(colours, en, "The colours along the route do not follow the pattern.").
advice(colours, nl, "De kleuren langs de route volgen het patroon niet.").
advice(too_long, en, "This is a way out, but there is a shorter one. Search breadth first.").
advice(too_long, nl, "Dit is een uitweg, maar er is een kortere. Zoek in de breedte.").
