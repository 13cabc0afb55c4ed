"""Solve, make and draw colour mazes.

>>> Maze(["BOROY", "ORBGR", "BOGOY", "YGBYG", "RORBR"], "OG").solve().directions
'NNEENN'
"""

from puzzlog.maze._doolhof import Doolhof
from puzzlog.maze._generate import generate
from puzzlog.maze._maze import Maze, Solution

__all__ = ["Doolhof", "Maze", "Solution", "generate"]
