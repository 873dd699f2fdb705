"""Where the listings stand, and what the map shows."""

from dataclasses import replace

import numpy as np

from gdclips.stage import (
    BODY,
    Box,
    Layout,
    Plot,
    Region,
    Surface,
    SurfaceView,
    Viewport,
    Window,
    padded,
    width_of,
)
from gdmath.objective import Array

from .listing import PITCH, Place, listing_width
from .props import ARROW_SHARE, heading
from .study import Study, bottom_of, first_steps

_CODE = 40
"""The size of the listings beside the map, if the notation's names allow it."""


class Places:
    """The listings have a column at the left, or in an upright frame a band at the top. The map has the rest."""

    def __init__(self, layout: Layout) -> None:
        self.safe, self.frame = safe, frame = layout.safe, layout.frame
        is_wide = layout.aspect == "16:9"
        room = min(listing_width(_CODE), 5.9) if is_wide else safe.width - 0.3
        size = min(50 if layout.aspect == "9:16" else _CODE, int(room / listing_width(1)))
        left, pitch = safe.left + 0.14, size * PITCH
        if is_wide:
            self.column = replace(safe, right=left + listing_width(size))
            self.area = replace(frame, left=self.column.right + 0.35)
            self.map = replace(safe, left=self.area.left)
            self.alone: Place = left, safe.at(0, 0.5)[1] + 2.1 * pitch, size
        else:
            self.alone = -listing_width(size) / 2, safe.top - 0.3, size
            self.area = replace(frame, top=safe.top - 0.45 - 4.7 * pitch)
            self.column, self.map = replace(safe, bottom=self.area.top), replace(safe, top=self.area.top - 0.1)
        spare = safe.height - 6.5
        self.upper: Place = left, safe.top - 0.3 - 0.2 * spare, size
        self.lower: Place = left, self.upper[1] - 3 - 0.4 * spare, size
        self.rate = left - 0.14, safe.bottom + 0.3

        large = min(52, int(5.85 / listing_width(1)))
        top = safe.at(0, 0.5)[1] + 1
        largest = min(78, int(11 / listing_width(1)))
        self.middle: Place = -listing_width(largest) / 2, top + 1.1, largest
        self.left: Place = left, top, large
        self.right: Place = safe.right - 0.14 - listing_width(large), top, large

    @staticmethod
    def surface_in(box: Box) -> Box:
        """The names of its axes stand outside it, and its formula above."""
        name = max(width_of(knob, BODY) for knob in "wb")
        return box.inset(name, name, 0.3, 0.7)


class Shots:
    """`overview`, `square`, `magnified` and `ovals` fill the frame. The others leave room for the listings."""

    def __init__(self, study: Study, ground: Surface, places: Places) -> None:
        self._study, self._ground, self._places = study, ground, places
        self.whole = self.close = self.valley = ground.from_above(places.map, area=places.area)
        self.overview = self.whole if study.cost.data else ground.from_above(places.safe, area=places.frame)
        if study.obstacle:
            return
        start, landings = study.start, study.orders.landings
        tips = [start - ARROW_SHARE * study.step, study.corner - ARROW_SHARE * (landings[1] - study.corner)]
        self._steps = np.vstack([start, landings, *tips])
        self.close = self.valley = self._showing(self._steps)
        self.square = self.ovals = self._showing(np.vstack([start, landings, start - 0.25 * study.step]), is_wide=True)
        self.magnified = self._showing(start + np.outer([-0.035, 0.115], study.step), is_wide=True)
        if study.untilting:
            bottom = np.asarray(bottom_of(study.cost))
            turned = [first_steps(study.together, share * study.untilting).landings for share in (0.5, 1)]
            beyond = bottom + 0.3 * (bottom - start), (start[0], study.best_b(start))
            self.valley = self._showing(np.vstack([self._steps, *turned, *beyond]), 0.5, 0.8)
            across = bottom + 0.7 * (bottom - start)
            self.ovals = self._showing(np.vstack([start, landings, *turned, across]), is_wide=True)

    def _showing(
        self, points: Array, for_names: float = 1.4, for_slopes: float = 0, is_wide: bool = False
    ) -> SurfaceView:
        """These points as large as they can be, with room for labels where the steps land and where they start."""
        places = self._places
        room, area = (places.safe, places.frame) if is_wide else (places.map, places.area)
        box = Plot.within(room, Window(*(padded(each, 0.5) for each in points.T))).box
        margins = (for_names, for_slopes) if heading(self._study)[0] < 0 else (for_slopes, for_names)
        inner = box.inset(*margins, *[1.35 if is_wide else 0.65] * 2)
        low, high = points.min(axis=0), points.max(axis=0)
        per_length = np.max((high - low) / (inner.width, inner.height))
        corners = np.array([box.at(0, 0), box.at(1, 1)]) - inner.at(0.5, 0.5)
        w, b = ((low + high) / 2 + per_length * corners).T
        return self._ground.from_above(room, Window(padded(w, 0), padded(b, 0)), area)

    @property
    def unbounded(self) -> SurfaceView:
        """The overview with its window far outside the frame, since that window's edge cuts a bowl as it flattens."""
        view = self.overview
        box = view.box.inset(*[-view.box.width / 2] * 2, *[-view.box.height] * 2)
        return replace(view, box=box, window=Window(padded(view.window.x, 0.5), padded(view.window.y, 1)))

    @property
    def last_step(self) -> int:
        """Both runs play on one clock, to the end or until the next step is too far off to follow."""
        runs = self._study.together, self._study.in_turn
        reach = 1.5 * max(np.ptp(self.whole.window.x), np.ptp(self.close.window.x))
        last = self._study.together.steps
        for run in runs:
            is_near = np.abs(run.points - self._study.start).max(axis=1) <= reach
            last = min(last, int(np.argmin(np.append(is_near, False))) - 1)
        return max(last, 1)

    @property
    def paths(self) -> SurfaceView:
        played = [run.points[: self.last_step + 1] for run in (self._study.together, self._study.in_turn)]
        return self._showing(np.vstack([self._steps, *played]), 0.9)

    @property
    def finish(self) -> SurfaceView:
        """From the first landings on, if both runs close in from there."""
        study = self._study
        rest = np.vstack([run.points[1 : self.last_step + 1] for run in (study.together, study.in_turn)])
        if study.endings != "works_works" or np.ptp(rest, axis=0).max() < 0.1 * np.abs(study.step).max():
            return self.paths
        return self._showing(rest, 1.2, 0.6)

    @np.errstate(all="ignore")
    def slice_in(self, box: Box) -> Viewport:
        """One scale for the slices at both ends of w's move."""
        study = self._study
        ends = np.array([study.start, study.corner])
        featured = [study.start[1], *study.start[1] + np.abs(study.step).max() * np.array([-0.4, 0.2])]
        if study.is_a_bowl:
            featured += map(study.best_b, ends)
        b = padded(featured, 0.25)
        samples = study.cost.cost(np.stack(np.broadcast_arrays(ends[:, :1], np.linspace(*b, 41)), axis=-1))
        heights = [*study.cost.cost(ends), *np.nanmin(samples, axis=1)]
        if study.untilting:
            heights += [*first_steps(study.together, study.untilting).together.objective.cost(ends)]
        costs = padded(heights, 0.08, 0.3)
        return Plot.within(box, Window(b, costs))


def ring_round_the_start(study: Study, view: Viewport) -> Array:
    return Region(study.cost, view.seen.x, view.seen.y).ring_through(study.start)
