"""Where things stand in the frame, and the cameras on the landscape."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, Layout, Surface, SurfaceView, Viewport, Window
from gdmath.objective import Array

from .study import Study, Tilt

RIM = 1.15
"""The tile's radius, in steps."""
DATA = Window((-6.1, 6.1), (0, 1.3))
_TILT = 62


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._frame = study, layout.frame
        safe = layout.safe
        self.heading = safe.at(0.5, 1)[0], safe.top - 0.4
        self.formula = self.heading[0], safe.top - 0.62
        if layout.aspect == "16:9":
            self.whole = layout.frame.inset(0.6, 0.6, 0.25, 1.4)
            self.main, self.side = safe.inset(left=-0.3).columns(2, 1, gap=0.25)
            corner = Box(safe.left, safe.left + 5.2, safe.top - 1.6, safe.top + 0.35)
            self.rule = self.side.inset(left=-0.5)
        else:
            self.whole, corner = safe.inset(top=1.4).rows(3, 1, gap=0.2)
            self.main, self.side, self.rule = self.whole, corner, safe
        self.readings = self.rule.at(0.5, 0)[0], safe.top - 1.1
        self._safe = safe
        opening = safe.inset(bottom=0.7, top=0.6)
        self.data_alone, self.data_beside_the_post = (
            Viewport(box, DATA, box) for box in (opening, opening.inset(right=1.5))
        )
        self.data_in_the_corner = Viewport(corner, _holding_every_bump(study), corner)
        self.post = Box(safe.right - 1.1, safe.right - 0.3, opening.bottom, opening.top)
        self.meter = corner.right - 0.6, self.heading[1]
        self.knobs = safe.inset(0.3, 0.3, 0.6, 1.2)
        self.unit = min(3.05, 0.425 * safe.height)
        """The length of a step on the tile."""
        self.middle, self.beside_the_gauge = safe.at(0.5, 0.5), self.main.at(0.52, 0.5)

    def wide(self, land: Surface) -> SurfaceView:
        if not self._study.has_a_model:
            return land.from_the_side(self.whole.inset(0.3, 0.3, 0.4, 0.2))
        region = self._study.region
        points, costs = region.grid(31)
        # The floor is at zero cost, so that a post's length is its cost.
        heights = 0, 1.01 * float(costs.max())
        depth = float(np.clip(0.92 * self.whole.height / self.whole.width, 0.44, 0.9))
        floor = Box(0, 1, 0, depth)
        view = SurfaceView(floor, region.window, self._frame, heights=heights, rise=0.66 * depth, turn=7, tilt=54)
        ground_and_floor = np.tile(points.reshape(-1, 2), (2, 1)), np.append(costs, 0 * costs)
        return view.fitted(*ground_and_floor, self.whole.inset(0.4, 0.1, 0.3, 0.2))

    def near(self, wide: SurfaceView) -> SurfaceView:
        """The model's landscape without its floor, so that it fills the frame."""
        points, costs = self._study.region.grid(31)
        return wide.fitted(points.reshape(-1, 2), costs.ravel(), self.whole.inset(top=0.15))

    def on_the_walk(self, land: Surface) -> SurfaceView:
        """From above and with equal scales, so that the gradient is square to the rings."""
        run, region = self._study.runs[0], self._study.region
        points = run.points[: self._study.steps_in_fog + 1]
        low, high = points.min(axis=0), points.max(axis=0)
        spare = 0.35 * max(np.max(high - low), 0.1 * np.ptp(region.w), 0.1 * np.ptp(region.b))
        low, high = low - spare, high + spare
        # A longer gradient would dwarf the walk, and so runs off the map.
        holds_the_gradient = np.abs(run.gradients[0]).max() < 3 * spare
        if holds_the_gradient:
            tip = run.points[0] + 1.1 * run.gradients[0]
            low, high = np.minimum(low, tip), np.maximum(high, tip)
        w, b = np.c_[low, high].tolist()
        window = Window(tuple(w), tuple(b))
        if holds_the_gradient and self._study.descends(run):  # Its map has no numbers, which would need a margin.
            return land.from_above(self._safe.inset(top=0.9, right=2.6), window, self._frame)
        under_the_model = self._safe.inset(top=1.7)
        return land.from_above(under_the_model.inset(left=0.3, right=0.3), window, under_the_model)

    def tile_from_above(self, centre: tuple[float, float] | Array, unit: float) -> SurfaceView:
        """A tile's own coordinates count steps from the ball, and heights in steepest drops."""
        x, y = map(float, centre)
        box = Box(x - RIM * unit, x + RIM * unit, y - RIM * unit, y + RIM * unit)
        return SurfaceView(box, Window((-RIM, RIM), (-RIM, RIM)), self._frame, rise=unit)

    def tile_from_the_side(self, tilt: Tilt, centre: tuple[float, float]) -> SurfaceView:
        """Uphill is to the right and a little away, which leaves the drops in open view."""
        turn = (28 - np.degrees(np.arctan2(*tilt.uphill[::-1])) + 180) % 360 - 180
        view = self.tile_from_above(centre, 1.18 * self.unit)
        return replace(view, turn=float(turn), tilt=_TILT, rise=0.7 * self.unit)

    def close_up(self, land: Surface, tilt: Tilt) -> SurfaceView:
        """The landscape, so magnified that it coincides with the tile."""
        run, tile = self._study.runs[0], self.tile_from_the_side(tilt, self.middle)
        w, b = (run.points[0][:, None] + (-tilt.reach, tilt.reach)).tolist()
        spread, rise = 1.5 * tilt.reach * tilt.steepest, 3 * RIM * tile.rise
        lift = rise / 2 * float(np.sin(np.radians(_TILT)))
        return replace(
            tile,
            box=tile.box.inset(bottom=-lift, top=lift),
            window=Window(tuple(w), tuple(b)),
            heights=(float(run.costs[0]) - spread, float(run.costs[0]) + spread),
            rise=rise,
            stretched_at=land.camera.initial.stretched_at,
        )


def _holding_every_bump(study: Study) -> Window:
    """A run that overshoots makes the curve taller than the data, or turns it upside down."""
    peaks = np.concatenate([run.points[: study.last_step(run) + 1, 1] for run in study.runs])
    heights = np.append(DATA.y, 1.15 * peaks)
    return Window(DATA.x, (float(heights.min()), float(heights.max())))
