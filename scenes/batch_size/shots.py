"""Where the two pictures stand, and what the map's camera looks at."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage import Box, ContourMap, Layout, Region, Scatter, SurfaceView, Viewport, Window, padded
from gdmath.objective import Array

from .race import TAIL
from .study import Study


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._layout = study, layout
        safe, frame = layout.safe, layout.frame
        if layout.aspect == "16:9":
            self.panel, self.area = replace(safe, right=-1.75), replace(frame, left=-1.5)
        elif layout.aspect == "9:16":
            self.panel, self.area = replace(safe, bottom=1.7), replace(frame, top=1.5)
        else:
            self.panel, self.area = safe, frame.inset(top=1.15)
        self.has_examples = layout.aspect != "1:1"
        self.room = self._room_in(self.area)
        self.heading = replace(self.room, left=self.room.left + 0.9, bottom=self.room.top - 0.9)
        """Over the map, for its key or its dial."""
        self._probe = self.new_map()

    def _room_in(self, area: Box) -> Box:
        safe = self._layout.safe
        left, right = max(area.left + 0.15, safe.left), min(area.right - 0.15, safe.right)
        return Box(left, right, safe.bottom, min(area.top - 0.15, safe.top))

    def new_map(self) -> ContourMap:
        race = self._study.race
        w, b = np.vstack([self._study.bottom, *(run.points[: race.shown + 1] for run in race.walkers)]).T
        return ContourMap(self.room, Region(self._study.cost, padded(w, 0.1), padded(b, 0.1)))

    def _on(self, *points: ArrayLike, margin: float = 0.08, area: Box | None = None, lines: int = 1) -> SurfaceView:
        """With room above them for so many lines of text."""
        places = np.vstack([np.asarray(each) for each in points])
        least = max(0.3 * np.ptp(places, axis=0).max(), 1e-7 * np.abs(places).max()) or 1
        middle, half = (places.min(axis=0) + places.max(axis=0)) / 2, np.ptp(places, axis=0).clip(least) / 2
        window = Window(*(padded([m - h, m + h], margin) for m, h in zip(middle, half, strict=True)))
        room = self._room_in(area or self.area).inset(top=0.2 + 0.55 * lines)
        return self._probe.from_above(room, window, area or self.area)

    def _mirrored(self, points: Array) -> Array:
        """So that the bottom is in the middle of the view."""
        return np.vstack([points, 2 * self._study.bottom - points])

    @property
    def whole(self) -> SurfaceView:
        study, race = self._study, self._study.race
        below = study.bottom + 0.12 * (study.bottom - study.start)
        return self._on(below, *(run.points[: race.shown + 1] for run in race.walkers), lines=len(race.walkers))

    @property
    def ending(self) -> SurfaceView:
        walkers = self._study.race.walkers
        return self._on(self._mirrored(np.vstack([run.points[-TAIL:] for run in walkers])), lines=len(walkers))

    @property
    def fan(self) -> SurfaceView:
        study = self._study
        tips = study.start + study.arrows(study.start, np.append(study.cost.data.sample(100), study.asked))
        return self._on(study.start, tips, margin=0.05)

    def cloud(self, size: int) -> SurfaceView:
        study = self._study
        guesses = study.clouds[study.stops.index(size)]
        points = np.vstack([study.start, guesses])
        under_the_bar = points.min(axis=0) - (0, 0.2 * np.ptp(points, axis=0).max())
        return self._on(points, under_the_bar, margin=0.01, lines=3 if size == 1 else 2)

    def chain(self, batches: int = 3, area: Box | None = None) -> SurfaceView:
        study = self._study
        sets = study.rows, *(study.batch(number) for number in range(batches))
        return self._on(*(study.chain(study.start, rows) for rows in sets), margin=0.2 if area else 0.11, area=area)

    @property
    def loop(self) -> SurfaceView:
        study = self._study
        if study.is_exact:
            return self._on(self._mirrored(study.bottom + 0.2 * (study.landing - study.start)))
        return self._on(study.chain(study.bottom, study.rows), margin=0.1, lines=0)

    def kick(self, area: Box | None = None) -> SurfaceView:
        study = self._study
        sets = study.rows, np.asarray(study.stages[0].optimizer.rows(0))
        return self._on(*(study.chain(study.bottom, rows) for rows in sets), area=area, lines=2 if area else 0)

    @property
    def jitter(self) -> SurfaceView:
        return self._on(self._mirrored(np.vstack([run.points for run in self._study.stages])), margin=0.03)

    @property
    def halves(self) -> list[Box]:
        return self._layout.frame.columns(1, 1, gap=0.12)

    def examples(self, plot: Scatter, is_far: bool = True, top: float = 0, box: Box | None = None) -> Viewport:
        """With the starting line in view, or else close round the examples."""
        study = self._study
        line = study.cost.predict(study.start, plot.x[[0, -1], None]) if is_far else plot.y
        box = (box or self.panel).inset(top=top)
        levels = padded([*plot.y, *line], 0.9 / box.height)  # Room for the axes' names.
        return plot.within(box, Window(plot.camera.initial.window.x, levels))
