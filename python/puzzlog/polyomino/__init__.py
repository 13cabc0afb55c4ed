"""Count, list and draw polyominoes.

>>> count(4)
7
>>> print(next(shapes(4)))
####
"""

from puzzlog.polyomino._arguments import Kind
from puzzlog.polyomino._count import count
from puzzlog.polyomino._drawing import svg_sheet, text_sheet
from puzzlog.polyomino._shapes import Polyomino, shapes

__all__ = ["Kind", "Polyomino", "count", "shapes", "svg_sheet", "text_sheet"]
