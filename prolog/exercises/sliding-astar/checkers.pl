% Any solution will do that is as short as the reference's.
shortest(solve_astar(Start, Solution), solve_astar(_, Model)) :-
    same_length(Model, Solution),
    Model = [Goal|_],
    Solution = [Goal|_],
    leads_back_to(Solution, Start).

leads_back_to([Start], Start).
leads_back_to([State, Previous|States], Start) :-
    successor(State, Previous),
    leads_back_to([Previous|States], Start).
