"""The examples as points, and what must be said of them."""

import numpy as np
from manim import Animation, AnimationGroup, FadeIn, ReplacementTransform, UpdateFromAlphaFunc, VGroup, linear

from gdclips.inputs.errors import InputError
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.effects import Swap
from gdclips.stage.layout import CORNER, Box
from gdclips.stage.panel import Panel
from gdclips.stage.replay import Moment, Rider
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.text import Label
from gdclips.stage.viewport import Window, padded
from gdmath import MiniBatch, SquaredError, Trajectory
from gdmath.objective import Array

MOST_DRAWN = 300


def regression_of(run: Trajectory) -> SquaredError:
    if not isinstance(run.objective, SquaredError):
        raise InputError("This view shows a line fitted to data, so it needs a run from gdmath.fit.")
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
        self.run, self.cost = run, regression_of(run)
        data = self.cost.data
        self.rows = data.sample(MOST_DRAWN)
        self.examples = np.c_[data.x[self.rows, 0], data.y[self.rows]]
        x_span, levels = padded(data.x[:, 0], 0.07 if data.rows > 4 else 0.4), padded(data.y, 0)
        start = self.cost.predict(run.points[0], np.c_[list(padded(data.x[:, 0], 0))])
        near = [y for y in start if abs(y - np.mean(levels)) <= 2.2 * np.ptp(levels)]
        names = (say("size", when=data.builtin), say("price")) if data.builtin else (data.x_names[0], data.y_name)
        super().__init__(box, x_span, padded([*levels, *near], 0.08), *names, style="plain")
        self.radius = (0.07 if self.area.width > 4 else 0.05) * np.clip((50 / len(self.rows)) ** 0.3, 0.5, 1.2)
        self.dots = Shape(fill="text").set_z_index(2)
        self.add(self.dots)
        self.redraw()

    @property
    def places(self) -> Array:
        return self.place(*self.examples.T)

    def redraw(self) -> None:
        super().redraw()
        self.dots.discs(self.places[inside(self.places, self.area)], self.radius)

    def draw(self) -> Animation:
        return AnimationGroup(FadeIn(self.frame), _one_by_one(self.dots), lag_ratio=0.5)

    def window_with(self, point: Array) -> Window:
        """The examples, and this line."""
        heights = np.nan_to_num(self.cost.predict(point, np.c_[list(self.home.x)])).clip(-1e100, 1e100)
        low, high = self.home.y
        margin = 0.12 * (heights.mean() - (low + high) / 2)  # Only its middle need be in, and that by a margin.
        return Window(self.home.x, (min(low, heights.mean() + margin), max(high, heights.mean() + margin)))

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


class Batch(Rider):
    """Lights the examples that the current step looks at."""

    def __init__(self, plot: Scatter) -> None:
        super().__init__(plot, Moment(plot.run))
        self._plot, self.glow = plot, Shape("background", 1.5, fill="slope").set_z_index(2.5)
        self.add(self.glow)

    def redraw(self) -> None:
        plot, moment, optimizer = self._plot, self.moment, self.moment.run.optimizer
        rows = optimizer.rows(moment.step) if isinstance(optimizer, MiniBatch) else plot.rows
        lit = plot.places[np.isin(plot.rows, rows)]
        self.glow.discs(lit[inside(lit, plot.area)], 1.6 * plot.radius * min(1, 3 * moment.aim))


def _one_by_one(dots: Shape) -> Animation:
    discs = dots.points.reshape(-1, 16, 3)[..., :2]

    def reveal(_: object, t: float) -> None:
        dots.curves(discs[: int(np.ceil(t * len(discs)))])

    return UpdateFromAlphaFunc(dots, reveal, rate_func=linear, run_time=1.8, introducer=True)
