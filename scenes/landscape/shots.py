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
            beside = replace(self.side, bottom=safe.at(0, 0.04)[1], top=safe.at(0, 0.36)[1])
            corner = Box(safe.left, safe.left + 4.8, safe.top - 1.55, safe.top + 0.35)
            self.rule = self.side.inset(left=-0.5)
            self.readings = self.rule.at(0.37, 0)[0], safe.top - 1.1
        else:
            self.whole, corner = safe.inset(top=1.4).rows(3, 1, gap=0.2)
            self.main, self.side, self.rule, beside = self.whole, corner, safe, corner
            self.readings = 0, safe.top - 1.1
        opening = safe.inset(bottom=0.7, top=0.6)
        self.data_alone, self.data_beside_the_post, self.data_in_the_corner, self.data_beside_the_map = (
            Viewport(box, DATA, box) for box in (opening, opening.inset(right=1.5), corner, beside)
        )
        self.post = Box(safe.right - 1.1, safe.right - 0.3, opening.bottom, opening.top)
        self.meter = self.side.at(0.08, 0.54), 0.8 * self.side.width
        """Where the cost's bar begins, and its greatest length."""
        self.knobs = safe.inset(0.3, 0.3, 0.6, 1.2)
        self.unit = min(2.65, 0.37 * safe.height)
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

    def on_the_walk(self, land: Surface) -> SurfaceView:
        """From above and with equal scales, so that the gradient is square to the rings."""
        run, region = self._study.runs[0], self._study.region
        points = run.points[: self._study.last_step(run) + 1]
        low, high = points.min(axis=0), points.max(axis=0)
        spare = 0.3 * max(np.max(high - low), 0.1 * np.ptp(region.w), 0.1 * np.ptp(region.b))
        low, high = low - spare, high + spare
        if np.abs(run.gradients[0]).max() < 3 * spare:  # A longer one would dwarf the walk, and so runs off the map.
            tip = run.points[0] + 1.1 * run.gradients[0]
            low, high = np.minimum(low, tip), np.maximum(high, tip)
        w, b = np.c_[low, high].tolist()
        window = Window(tuple(w), tuple(b))
        if self._study.descends(run):  # Its map has no numbers, which would need a margin.
            return land.from_above(self.main, window, self._frame)
        return land.from_above(self.main.inset(left=0.3, right=0.3), window, self.main.inset(right=-0.3))

    def at_the_heels(self, whole_walk: SurfaceView, step: int) -> SurfaceView:
        """Centred on the ball at this step, and as close as leaves room for every later gradient."""
        run = self._study.runs[0]
        longest = whole_walk.units[0] * np.hypot(*run.gradients[1:].T).max()
        zoom = float(np.clip(3 / max(longest, 1e-9), 1, 2.5))
        half = np.ptp([whole_walk.window.x, whole_walk.window.y], axis=1) / (2 * zoom)
        w, b = np.c_[run.points[step] - half, run.points[step] + half].tolist()
        area = replace(self._frame, right=self.main.right + 0.2)
        return replace(whole_walk, window=Window(tuple(w), tuple(b)), area=area)

    def tile_from_above(self, centre: tuple[float, float] | Array, unit: float) -> SurfaceView:
        """A tile's own coordinates count steps from the ball, and heights in steepest drops."""
        x, y = map(float, centre)
        box = Box(x - RIM * unit, x + RIM * unit, y - RIM * unit, y + RIM * unit)
        return SurfaceView(box, Window((-RIM, RIM), (-RIM, RIM)), self._frame, rise=unit)

    def tile_from_the_side(self, tilt: Tilt, centre: tuple[float, float]) -> SurfaceView:
        """Uphill is to the right and a little away, which leaves the drops in open view."""
        turn = (28 - np.degrees(np.arctan2(*tilt.uphill[::-1])) + 180) % 360 - 180
        return replace(self.tile_from_above(centre, self.unit), turn=float(turn), tilt=_TILT)

    def close_up(self, land: Surface, tilt: Tilt) -> SurfaceView:
        """The landscape, so magnified that it coincides with the tile."""
        run, tile = self._study.runs[0], self.tile_from_the_side(tilt, self.middle)
        w, b = (run.points[0][:, None] + (-tilt.reach, tilt.reach)).tolist()
        spread, rise = 1.5 * tilt.reach * tilt.steepest, 3 * RIM * self.unit
        lift = rise / 2 * float(np.sin(np.radians(_TILT)))
        return replace(
            tile,
            box=tile.box.inset(bottom=-lift, top=lift),
            window=Window(tuple(w), tuple(b)),
            heights=(float(run.costs[0]) - spread, float(run.costs[0]) + spread),
            rise=rise,
            stretched_at=land.camera.initial.stretched_at,
        )
