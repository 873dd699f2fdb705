"""Where things stand in the frame, and the camera's views."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Layout, Viewport, Window, every_valley, holding, padded
from gdmath import Trajectory

from .study import Study, height

Point = tuple[float, float]


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._layout, safe = layout, layout.safe
        self.is_tall = layout.aspect == "9:16"
        self.heading = 0.0, safe.top - (1.2 if self.is_tall else 0.45)
        self.subheading = 0.0, self.heading[1] - 0.85
        bottom = safe.bottom + (1.4 if self.is_tall else 0.45)
        box = replace(layout.frame, bottom=bottom, top=self.heading[1] - 1.75)
        if ridge := study.ridge:
            levels = [height(study.cost, w) for w in ridge.places]
            under = 1 if layout.aspect == "16:9" else 1.35  # Room for a name, clear of the axis's own.
            window = Window(padded(ridge.walls, 0.15), padded(levels, under / (box.height - under), 0))
        else:
            window = _without_a_ridge(study)
        self.wide = Viewport(box, window, layout.frame)
        self.close = self._close_on(study.approach) if study.approach else self.wide

    def _close_on(self, run: Trajectory) -> Viewport:
        """Magnified alike along both axes where that fills the frame, so that slopes keep their angles."""
        box, (across, up) = self.wide.box, self.wide.units
        bottom, level = float(run.points[-1, 0]), float(run.costs[-1])
        gap, drop = bottom - float(run.points[0, 0]), float(run.costs[0]) - level
        wider, taller = 0.28 * box.width / abs(gap * across), (box.height - 1.1) / (drop * up)
        if 0.7 < wider / taller < 1.4:
            wider = taller = min(wider, taller)
        width, unit = box.width / (wider * across), taller * up
        share = 0.57 if gap > 0 else 0.43
        x = bottom - share * width, bottom + (1 - share) * width
        return replace(self.wide, window=Window(x, (level - 1.1 / unit, level + (box.height - 1.1) / unit)))

    def far(self, run: Trajectory, step: int) -> Viewport:
        """Drawn back to this step, with the valleys clear of the axis."""
        window = holding(self.wide, run, step).window
        return replace(self.wide, window=Window(padded(window.x, 0.04), padded(window.y, 0.17, 0)))

    @property
    def keyhole_radius(self) -> float:
        safe = self._layout.safe
        return (safe.height - 2.6) / 6.4 if self.is_tall else safe.width / 6.5

    def keyhole(self, place: int) -> Point:
        """The centre of one of the three, side by side: −1, 0 or 1."""
        pitch, middle = 2.2 * self.keyhole_radius, self._layout.safe.at(0.5, 0.44)[1]
        return (0, middle - place * pitch) if self.is_tall else (place * pitch, middle)


@np.errstate(all="ignore")
def _without_a_ridge(study: Study) -> Window:
    """With room for a name under the valley, and with the lower ground that the words speak of, if that is near."""
    window = every_valley(study.runs)
    x, y = window.x, window.y
    if study.kind == "one_local":
        bottom, w = study.minima[0], np.linspace(*padded(x, 3), 700)
        lower = w[study.cost.cost(w[:, None]) < y[0]]
        if len(lower):
            x = padded([*x, lower[np.abs(lower - bottom).argmin()]], 0.08)
    return Window(x, padded(y, 0.14, 0))
