"""What a classifier says all over a plane: a wash in each class's colour, and the boundary between them."""

import numpy as np

from gdclips.stage.painting import Painting, premultiplied
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.theme import rgb
from gdclips.stage.views.learning.examples import DISC, RING, Labelled, Plane
from gdclips.stage.views.replay import Posed
from gdclips.stage.views.surfaces.terrain import rings_of
from gdmath.models.losses import sigmoid
from gdmath.models.training import TrainingCost
from gdmath.objective import Array

_COLUMNS, _ROWS = 200, 120
_STRONGEST = 0.3


class Field(Posed):
    def __init__(self, plane: Plane, cost: TrainingCost, point: Array) -> None:
        super().__init__(plane, point)
        self._plane, self._cost = plane, cost
        self.wash, self.boundary = Painting().set_z_index(-1.5), Shape("w", 6).set_z_index(1)
        self.add(self.wash, self.boundary)
        self.redraw()

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        plane = self._plane
        grid = np.stack(np.meshgrid(np.linspace(*plane.x_span, _COLUMNS), np.linspace(*plane.y_span, _ROWS)), axis=-1)
        scores = np.nan_to_num(self._cost.scores(self.point, grid.reshape(-1, 2))).reshape(_ROWS, _COLUMNS)
        leaning = 2 * sigmoid(scores[::-1]) - 1
        pixels = premultiplied(np.where(leaning[..., None] > 0, rgb(DISC), rgb(RING)), _STRONGEST * np.abs(leaning))
        self.wash.cover(plane.area, lambda width, height: pixels)
        self.boundary.lines(rings_of(plane.locate(grid), scores.clip(-1e100, 1e100), np.zeros(1))[0])


class Mistakes(Posed):
    """A red disc behind each example that is on the wrong side."""

    def __init__(self, plot: Labelled, cost: TrainingCost, point: Array) -> None:
        super().__init__(plot, point)
        self._plot, self._cost = plot, cost.on_rows(plot.rows)
        self.rings = Shape(fill="trouble", opacity=0.8).set_z_index(1.9)
        self.add(self.rings)
        self.redraw()

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        places = self._plot.locate(self._plot.examples[self._cost.wrong(self.point)])
        if len(places) < 8:
            radius = 0.24
        elif len(self._plot.rows) < 80:
            radius = 0.16
        else:
            radius = 0.09
        self.rings.discs(places[inside(places, self._plot.area)], radius)
