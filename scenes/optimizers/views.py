"""What only this lesson draws."""

from itertools import pairwise

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.views.formulas.top_rows import SECOND_ROW
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import PICTURE
from gdmath import Trajectory
from gdmath.descent.step_parts import remembered_squares

_NAME, _ROW = SECOND_ROW.inset(left=8.3).columns(1.3, 3, gap=0.1)
_MOST_BLOCKS = 60


class Counter(View):
    """In a corner of the map, since the names take up the header."""

    def __init__(self, say: Phrases) -> None:
        super().__init__()
        self._say, self._label = say, Callout(54)
        self.add(self._label)

    def follow(self, moment: Moment) -> None:
        self._label.beside(self._say("steps_made", made=count(int(moment.position))), PICTURE.at(1, 0.93), (-1, -1))


class Memory(View):
    """The sum that a rule divides w's step by, as a row of blocks: one for each squared slope."""

    def __init__(self, run: Trajectory, ink: str, say: Phrases) -> None:
        super().__init__()
        self._run, self._last = run, min(run.steps, _MOST_BLOCKS)
        self._longest = max(remembered_squares(run, step)[:, 0].sum() for step in range(self._last + 1))
        self._blocks = Shape("background", 1.2, fill=ink).set_z_index(5)
        self.add(Label.within(_NAME, say("memory"), 40, align="right"), self._blocks)
        self.follow(Moment(run))

    @np.errstate(all="ignore")
    def follow(self, moment: Moment) -> None:
        squares = remembered_squares(self._run, min(moment.state, self._last))[:, 0]
        row = _ROW.inset(bottom=0.12, top=0.12)
        edges = row.left + row.width * np.nan_to_num(np.append(0, squares.cumsum()) / self._longest).clip(0, 1)
        self._blocks.polygons(
            [[(a, row.bottom), (z, row.bottom), (z, row.top), (a, row.top)] for a, z in pairwise(edges)]
        )
