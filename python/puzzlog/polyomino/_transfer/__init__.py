"""The transfer matrix, which counts polyominoes by building them one diagonal at a time.

Turn the grid by 45 degrees. A *row* is a diagonal, a row has cells in every other *column*, and
a cell touches those one column to either side in the rows before and after it. A partial
polyomino matters to its future only through its *frontier*, the cells that still have an
undecided neighbour, and through which of those are already connected (a *class*). All partial
polyominoes with the same width and frontier are one *state*, with a count for each number of cells.

It is fast because there are few states. The width is that of the cells placed so far, so a state
makes no promise to touch a wall later; only shapes at least as tall as they are wide are built;
mirror images share a state; and the pruning bound is exact, or nearly, so that almost every state
kept leads to a polyomino. The states of one width are few enough to stay in a core's cache.

Of a symmetric shape, only one half is built:

    HALF_TURN        from the row through the centre; a cell and its image count as one
    DIAGONAL_MIRROR  the first row is the axis; other cells count for two
    AXIS_MIRROR      the axis crosses each row in column 0; other cells count for two
"""
