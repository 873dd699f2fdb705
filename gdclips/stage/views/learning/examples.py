"""Examples of two kinds on a plot. One kind is discs and the other rings, so that colour is not the only sign."""

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.viewport import Span, Viewport, Window, padded
from gdclips.stage.views.charts.scatter import MOST_DRAWN
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.plot import Plot
from gdmath import Dataset
from gdmath.objective import Array

RING, DISC = "run3", "run1"
"""The inks of class 0 and class 1."""
TEXT_SIZE = 36


def drawn_rows(data: Dataset) -> np.ndarray:
    """A sample that has both classes, however rare one is."""
    if data.rows <= MOST_DRAWN:
        return data.sample(MOST_DRAWN)
    return np.union1d(data.sample(MOST_DRAWN - 2), [data.y.argmin(), data.y.argmax()])


def with_a_note(name: str, rows: int, drawn: int, builtin: str, say: Phrases) -> str:
    """An axis' name, and whether the examples are invented, or only some of them."""
    if drawn < rows:
        return f"{shortened(name, 12)} · {say('note', when='sampled', drawn=count(drawn), rows=count(rows))}"
    return f"{name} · {say('note', when='made_up')}" if builtin else name


class Dots(Picture):
    """They come on one after another as `shown` goes to 1."""

    def __init__(self, plot: Plot, points: Array, ink: str, is_ring: bool = False, crowd: int = 0) -> None:
        """`crowd` is the number of examples on the whole plot, which decides their size."""
        super().__init__()
        self._plot, self.points_in_data, self.shown = plot, points, 1.0
        self._radius = 0.115 * np.clip((30 / max(crowd, len(points), 1)) ** 0.35, 0.45, 1.15) * (0.87 if is_ring else 1)
        outline = Shape(ink, 34 * self._radius, "background") if is_ring else Shape("background", 1.5, ink)
        self.marks = outline.set_z_index(2)
        self.add(self.marks)
        plot.riders.append(self)
        self.redraw()

    def redraw(self) -> None:
        places = self._plot.locate(self.points_in_data[: round(self.shown * len(self.points_in_data))])
        area = self._plot.area
        self.marks.discs(places[inside(places, area)], self._radius * min(1, area.width / 10) ** 0.4)


class Classes(Picture):
    def __init__(self, plot: Plot, points: Array, labels: Array) -> None:
        super().__init__()
        self.rings = Dots(plot, points[labels == 0], RING, True, len(points))
        self.discs = Dots(plot, points[labels == 1], DISC, False, len(points))
        self.add(self.rings, self.discs)

    def redraw(self) -> None:
        self.rings.redraw()
        self.discs.redraw()


class Labelled(TallPanel):
    """A plot of some of a dataset's rows, each at its place among `examples`."""

    def __init__(self, box: Box, data: Dataset, places: Array, window: Window, names: tuple[str, str]) -> None:
        self.rows = drawn_rows(data)
        self.examples = places[self.rows]
        super().__init__(
            box, window.x, window.y, *names, style="plain", grid=False, size=TEXT_SIZE, dated=0 in data.dates
        )
        self.home, self.classes = window, Classes(self, self.examples, data.y[self.rows])
        self.add(self.classes)

    def keep_only(self, kept: np.ndarray, labels: Array) -> Classes:
        """Of the examples that it shows. The others are returned, to be seen off."""
        self.remove(self.classes)
        self.classes = Classes(self, self.examples[kept], labels[kept])
        self.add(self.classes)
        return Classes(self, self.examples[~kept], labels[~kept])


class Plane(Labelled):
    """The first two features. It keeps the shape of the data in any box, unless that is very long."""

    def __init__(self, box: Box, data: Dataset, say: Phrases) -> None:
        across, up = data.x[drawn_rows(data), :2].T
        names = data.x_names[0], with_a_note(data.x_names[1], data.rows, len(up), data.builtin, say)
        super().__init__(box, data, data.x[:, :2], Window(padded(across, 0.08), padded(up, 0.17)), names)

    def fitted(self, box: Box, window: Window) -> Viewport:
        viewport = super().fitted(box, window)
        spare = viewport.box.width / viewport.box.height * np.ptp(window.y) / np.ptp(window.x)
        across: Span = padded(window.x, (spare - 1) / 2) if 1 < spare < 3.5 else window.x
        return Viewport(viewport.box, Window(across, window.y), viewport.area)
