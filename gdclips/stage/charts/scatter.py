"""The examples as points, and what must be said of them."""

import numpy as np
from manim import Animation, AnimationGroup, FadeIn, ReplacementTransform, UpdateFromAlphaFunc, VGroup, linear

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.effects import Swap
from gdclips.stage.layout import CORNER, Box
from gdclips.stage.panel import Panel, padded
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import Shape, clipped
from gdclips.stage.text import Label
from gdmath import MiniBatch, SquaredError, Trajectory
from gdmath.objective import Array

MOST_DRAWN = 300


def regression_of(run: Trajectory) -> SquaredError:
    assert isinstance(run.objective, SquaredError)
    return run.objective


def data_notes(run: Trajectory, say: Phrases, drawn: bool = True) -> VGroup:
    """What the viewer must know of the data: that it is invented, scaled, or drawn only in part."""
    if not isinstance(cost := run.objective, SquaredError):
        return VGroup()
    notes = [say("note", when=cost.data.builtin)] if cost.data.builtin else []
    notes += [say("note", when="standardised")] * cost.standardised
    if drawn and cost.data.rows > MOST_DRAWN:
        notes.append(say("note", when="sampled", drawn=count(MOST_DRAWN), rows=count(cost.data.rows)))
    rows = CORNER.rows(*[1] * len(notes), gap=0.04) if notes else []
    return VGroup(*(Label.within(row, note, 26, "muted", "right") for row, note in zip(rows, notes, strict=True)))


class Scatter(Panel):
    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        self.cost = regression_of(run)
        data = self.cost.data
        self.rows = data.sample(MOST_DRAWN)
        self.examples = np.c_[data.x[self.rows, 0], data.y[self.rows]]
        x_span, levels = padded(data.x[:, 0], 0.07 if data.rows > 4 else 0.4), padded(data.y, 0)
        start = self.cost.predict(run.points[0], np.c_[list(padded(data.x[:, 0], 0))])
        near = [y for y in start if abs(y - np.mean(levels)) <= 2.2 * np.ptp(levels)]
        names = (say("size", when=data.builtin), say("price")) if data.builtin else (data.x_names[0], data.y_name)
        super().__init__(box, x_span, padded([*levels, *near], 0.08), *names, style="plain")
        self.places = self.place(*self.examples.T)
        self.radius = (0.07 if self.area.width > 4 else 0.05) * np.clip((50 / len(self.places)) ** 0.3, 0.5, 1.2)
        self.dots = Shape(fill="text").discs(self.places, self.radius).set_z_index(2)
        self.add(self.dots)

    def draw(self) -> Animation:
        return AnimationGroup(FadeIn(self.frame), _one_by_one(self.dots), lag_ratio=0.5)

    def glide_to(self, other: "Scatter") -> Animation:
        """The points glide to another panel, while its axes replace these."""
        return AnimationGroup(
            Swap(self.frame, other.frame, 1.2), ReplacementTransform(self.dots, other.dots, run_time=1.2)
        )

    def light_every_example(self) -> tuple[Animation, Shape]:
        """The animation, and the glow that it leaves."""
        glow = Shape(fill="slope").discs(self.places, 1.5 * self.radius).set_z_index(2.5)
        return _one_by_one(glow), glow

    @np.errstate(all="ignore")
    def heights_of(self, point: Array, x: Array) -> Array:
        """Where a line passes over these x, in the frame."""
        return self.place(x, np.nan_to_num(self.cost.predict(point, x[:, None]), nan=1e300))

    def segment_of(self, point: Array) -> Array:
        return clipped(self.heights_of(point, np.array(self.x_span)), self.area)


class Batch(View):
    """Lights the examples that the current step looks at."""

    def __init__(self, plot: Scatter) -> None:
        super().__init__()
        self._plot, self.glow = plot, Shape("background", 1.5, fill="slope").set_z_index(2.5)
        self.add(self.glow)

    def follow(self, moment: Moment) -> None:
        plot, optimizer = self._plot, moment.run.optimizer
        rows = optimizer.rows(moment.step) if isinstance(optimizer, MiniBatch) else plot.rows
        self.glow.discs(plot.places[np.isin(plot.rows, rows)], 1.6 * plot.radius * min(1, 3 * moment.aim))


def _one_by_one(dots: Shape) -> Animation:
    discs = dots.points.reshape(-1, 16, 3)[..., :2]

    def reveal(_: object, t: float) -> None:
        dots.curves(discs[: int(np.ceil(t * len(discs)))])

    return UpdateFromAlphaFunc(dots, reveal, rate_func=linear, run_time=1.8, introducer=True)
