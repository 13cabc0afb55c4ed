"""The symmetries that Burnside's lemma needs counted, as numbers that compiled code can use."""

NONE = 0
HALF_TURN = 1
DIAGONAL_MIRROR = 2
AXIS_MIRROR = 3  # in a column of cells, not in a line between two columns
QUARTER_TURN = 4
