name(puzzlog).
title('The sliding puzzle: moves, iterative deepening, A* and IDA*').
version('0.1.0').
keywords([puzzle, search, education]).
