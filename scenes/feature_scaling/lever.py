"""The line as a lever, and the map of its cost. Both read x with one ruler, so they change together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.columns import columns_of
from gdclips.narration.numbers import brief, tick_labels
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SMALL,
    Box,
    Figure,
    FittedLine,
    Follower,
    Measure,
    Pen,
    Region,
    Scatter,
    Surface,
    SurfaceView,
    Value,
    Viewport,
    Window,
    inside,
    rgb,
    size_to_fit,
    ticks_like,
    width_of,
)
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.studies.scaling import Bowl

from .study import RAW, Ruler, Study

View = TypeVar("View", bound=Viewport)


def rolling(start: float, end: float, t: float) -> float:
    """For a number that is written on screen: by equal factors where it can, and in few digits."""
    return rounded(start * (end / start) ** t if start * end > 0 else start + t * (end - start), 3)


class Tracking(Value[View], Generic[View]):
    """A camera that also follows other values."""

    def __init__(self, initial: View, follow: Callable[[View], View]) -> None:
        super().__init__(initial)
        self._follow = follow

    def __call__(self) -> View:
        return self._follow(super().__call__())


class Examples(Scatter):
    """The dots stay where they are, while the `ruler` under them changes."""

    def __init__(self, view: Viewport, study: Study, ruler: Value[Ruler], say: Phrases) -> None:
        super().__init__(view.box, study.raw[0], say)
        self.camera, self.ruler, self.pivoted, self._say = Value(view), ruler, Value(0.0), say
        self._header, self._x_name = self._x_name, ""
        self._noun = say("size_name") if study.is_of_houses else shortened(columns_of(study.data)[0].name, 16)

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        ruler = self.ruler()
        (low, high), unit = ruler.read(self.camera().seen.x).tolist(), self.units[0] * ruler.unit
        widest = max((width_of(text, SMALL) for text in tick_labels(ticks_like((low, high), 1 / unit))), default=0)
        ticks = ticks_like((low, high), max(0.75, widest + 0.3, min(0.14 * self.camera().box.width, 2)) / unit)
        return [ruler.pivot + ruler.unit * tick for tick in ticks], tick_labels(ticks)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box, ruler = self.camera().box, self.ruler()
        name = self._header if ruler.name == RAW.name else self._say("axis", when=ruler.name, x_name=self._noun)
        size = max(size_to_fit([name], BODY, box.width, "plain"), 26)
        pen.text(name, (box.at(0.5, 0)[0], self.axis - 0.82), "text", size, opacity=ruler.clarity, style="plain")

    def paint_pivot(self, pen: Pen, height: float, opacity: float = 1) -> None:
        place, opacity = self.at(self.ruler().pivot, height), opacity * self.pivoted()
        if inside(place, self.camera().area):
            depth = np.clip(place[1] - self.axis + 0.15, 0, 0.36)  # It stops short of the axis's numbers.
            pen.fill(place + depth * np.array([(0, 0), (-0.6, -1), (0.6, -1)]), "muted", opacity)
            pen.dots(place, "b", 0.11, opacity)


class Line(FittedLine):
    """Of a run on the numbers that the ruler shows. Its pivot is marked once that has been named."""

    plot: Examples

    def __init__(self, plot: Examples, run: Follower) -> None:
        super().__init__(plot, run, "text")
        self.misses, self.ghosts = Value(0.0), Value(0.0)

    def predict(self, x: Array, point: Array | None = None) -> Array:
        w, b = self.point if point is None else point
        return np.asarray(w * self.plot.ruler().read(x) + b)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        self.plot.paint_pivot(pen, self.point[1], self.present())


class Floor(Surface):
    """A map with equal scales, whose camera keeps up with the bottom. Its rings are exact, however thin."""

    def __init__(self, view: SurfaceView, study: Study, ruler: Value[Ruler]) -> None:
        self.bowl: Callable[[], Bowl] = lambda: study.bowl(ruler())
        super().__init__(view, Region(study.cost, view.window.x, view.window.y), cost=self.bowl)
        self.camera = Tracking(view, self._round_the_bottom)
        self._y_name = " "  # It writes b itself, as large as w.

    def _round_the_bottom(self, view: SurfaceView) -> SurfaceView:
        w, b = (np.array([view.window.x, view.window.y]) + self.bowl().bottom[:, None]).tolist()
        return replace(view, window=Window(tuple(w), tuple(b))).evened()

    def _y_ticks(self) -> list[float]:
        """Long numbers would run out of the map."""
        ticks = super()._y_ticks()
        return ticks if all(width_of(text, SMALL) < 1.1 for text in tick_labels(ticks)) else []

    def _paint_rings(self, pen: Pen, box: Box, veil: object) -> None:
        view, bowl = self.camera(), self.bowl()
        levels = self._levels(view)
        # Rings that touch would make a pale stripe of the lowest ground, so they give way to a dark crack.
        gap = self.units[0] * levels[0][0] / np.sqrt(bowl.sharpness)
        apart = float(np.clip(gap / 0.02 - 0.3, 0, 1))
        for root, strength in levels:
            pen.segments(self.path(bowl.ring(root)), "text", 1.6, 0.3 * strength * apart, "ground")
        dark = "background" if rgb("background").mean() < 0.5 else "cost"
        pen.segments(self.path(bowl.ring(levels[-1][0] / 2)), dark, 7, 1 - apart, "ground")
        pen.text("b", view.box.at(0, 1), "b", BODY, (1.2, -1.2), is_scenery=True, has_halo=True)


class Lever(Figure):
    """The best line, and copies of it with b or w changed. As `undone` goes to 1, b makes up for the change in w.

    Their effect is measured at `x`. `arrows` shows them on the map, with b's ring as `ringed` goes to 1, and then w's.
    """

    def __init__(self, plot: Examples, floor: Floor, study: Study, say: Phrases) -> None:
        super().__init__()
        self._plot, self._floor, self._study, self._say = plot, floor, study, say
        self.w, self.b, self.undone = Value(0.0, rolling), Value(0.0, rolling), Value(0.0)
        self.x, self.ringed = Value(study.arm), Value(0.0)
        self.arm, self.spread, self.arrows = map(Figure, (self._paint_arm, self._paint_spread, self._paint_arrows))

    def changes(self) -> dict[str, Array]:
        """Of both knobs, by the ink of the one that leads."""
        both = {"b": (0, self.b()), "w": (self.w(), -self.undone() * self._floor.bowl().mean * self.w())}
        return {ink: np.array(change) for ink, change in both.items() if any(change)}

    def _at(self, x: Array | float, change: Array | float = 0) -> Array:
        w, b = self._floor.bowl().bottom + change
        return self._plot.at(x, w * self._plot.ruler().read(x) + b)

    def paint(self, pen: Pen) -> None:
        plot, area, ends = self._plot, self._plot.camera().area, np.array(self._plot.camera().seen.x)
        pen.segments(plot.cropped(self._at(ends)), "text", 5)
        height = self._floor.bowl().bottom[1]
        plot.paint_pivot(pen, height, 0.3 if self.changes() else 1)
        for ink, change in self.changes().items():
            pen.segments(plot.cropped(self._at(ends, change)), ink, 7)
            plot.paint_pivot(pen, height + change[1])
        for ink, x in ("b", plot.ruler().pivot), ("w", self.x()):
            # b moves the pivot even when it is only making up for w.
            change = sum(self.changes().values(), np.zeros(2)) if ink == "b" else self.changes().get("w", np.zeros(2))
            ends = np.array([self._at(x), self._at(x, change)])
            if inside(ends, area).all():
                pen.arrow(ends[0], ends[1], ink, 0.07, layer="ball")
            elif inside(ends[0], area):  # Its head is out of sight, so the shaft runs off the plot.
                pen.segments(plot.cropped(ends), ink, 7, layer="ball")
                if ends[1, 1] > area.top:
                    pen.dots([(ends[0, 0], area.top + gap) for gap in (0.12, 0.26, 0.4)], ink, 0.04)
                    pen.text(self._say("off_chart"), (ends[0, 0] + 0.15, area.top + 0.26), ink, SMALL, (1, 0))

    def _paint_arm(self, pen: Pen) -> None:
        """A bar from the pivot, with a notch at each unit."""
        plot, ruler = self._plot, self._plot.ruler()
        units, y = float(ruler.read(self.x())), plot.axis + 0.04
        start, end = plot.at([ruler.pivot, self.x()], 0)[:, 0]
        bar = pen.rectangle((start, y), (end, y + 0.24), "muted")
        notches = start + (end - start) * np.arange(1, min(abs(units), 200)) / max(abs(units), 1)
        width = min(4, 100 / max(abs(units), 1))
        pen.segments([[(x, y), (x, y + 0.24)] for x in notches], "background", width, abs(units) < 200, "ball")
        heights = self._at(np.array([ruler.pivot, self.x()]))
        pen.dashes(plot.cropped(np.stack([[(start, y), (end, y)], heights], axis=1)), "text")
        label = pen.text(self._say("arm", arm=brief(abs(units))), ((start + end) / 2, y + 0.56), size=BODY)
        pen.measures.append(Measure(label, bar, plot.units[0] * ruler.unit))

    def _paint_spread(self, pen: Pen) -> None:
        plot, mean, spread = self._plot, self._study.mean, self._study.spread
        (left, middle, right), y = plot.at([mean - spread, mean, mean + spread], 0)[:, 0], plot.axis + 1.2
        pen.plate(replace(plot.camera().box, left=left, right=right), "muted", 0.16)
        pen.arrow([(middle, y)] * 2, [(left, y), (right, y)], "text", 0.05)
        pen.dots((middle, y), "text", 0.08)
        name = self._say("spread", spread=brief(spread / plot.ruler().unit))
        pen.text(name, (middle, y + 0.4), size=BODY, side=(1, 0))

    def _paint_arrows(self, pen: Pen) -> None:
        floor, bowl = self._floor, self._floor.bowl()
        for ink, (w, b) in self.changes().items():
            tail, turn, tip = floor.locate(bowl.bottom + np.array([(0, 0), (w, 0), (w, b)]))
            pen.arrow(tail, turn, "w", 0.08, layer="ball")
            pen.arrow(turn, tip, "b", 0.08, layer="ball")
            if strength := np.clip(self.ringed() - (ink == "w"), 0, 1):
                ring = bowl.ring(float(np.sqrt(bowl.cost(bowl.bottom + (w, b)))))
                (pen.broken if ink == "w" else pen.segments)(floor.path(ring), ink, 4.5, strength)
        pen.dots(floor.locate(bowl.bottom), "text", 0.08)

    def effect(self, knob: str) -> str:
        """In words, computed from the digits that are shown."""
        change = rounded((self.w if knob == "w" else self.b)(), 2)
        x = rounded(float(self._plot.ruler().read(self.x())), 3)
        moved = change * abs(x) if knob == "w" else change
        text = self._say("effect", when=knob, change=brief(change), moved=brief(moved), place=brief(x))
        return text if change else ""
