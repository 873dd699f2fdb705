"""Where things stand, and what the cameras see."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Layout, Plot, Span, Viewport, Window, padded
from gdmath.objective import Array

from .study import Study


class Shots:
    """A band for words runs along the top. Under it the curve stands alone, or with a panel at its side or below."""

    def __init__(self, study: Study, layout: Layout) -> None:
        safe, is_wide = layout.safe, layout.aspect == "16:9"
        self.band, self._alone = replace(safe, bottom=safe.top - 1.1), safe.inset(top=1.3)
        stacked = self._alone.inset(top=0.25).rows(7, 5, gap=0.2)
        self.beside, panel = self._alone.columns(7, 5.6, gap=0.3) if is_wide else stacked
        self.panel = panel.inset(left=0.85, right=0.35, top=0.2 * is_wide)
        self.has_icons = panel.height > 4
        self.bars = self.panel.inset(bottom=1.25 if self.has_icons else 0.5)
        self.tall_bars = self.bars.inset(top=-1.35)
        self.chart = self.panel.inset(bottom=0.6, top=-0.85)
        self.rule = self.band.inset(4.9 * is_wide, 2.6)

        self._x = padded(study.x, 0.03, 0.06)
        data = [*study.fits.training.y, *study.fits.held_out.y]
        fit = study.best_fit(0)
        loose, moved = study.curve(fit), study.curve(study.best_fit(0, 1))
        self.close = padded([*data, *loose], 0.12, 0.1)
        self.roomy = padded([*data, *study.y(1), *loose, *moved], 0.17, 0.1)
        self.clear = 0.84 if np.median(data) < np.mean(self.roomy) else 0.3
        """A height in the plot that is away from most of the points."""
        parts = np.c_[study.shapes * fit[:-1], study.shapes @ fit[:-1].clip(0), study.shapes @ fit[:-1].clip(None, 0)]
        self.giants = self.shared(padded([*data, *loose, parts.min(), parts.max()], 0.14, 0.08), 0.2 * study.has_giants)

    def close_up(self, x: Array, y: Array) -> Viewport:
        """Of these points, with the proportions of the whole picture."""
        across = padded(x, 2.2)
        half = (self.roomy[1] - self.roomy[0]) * (across[1] - across[0]) / (self._x[1] - self._x[0]) / 2
        return Plot.within(self._alone, Window(across, (y.mean() - half, y.mean() + half)))

    def alone(self, y: Span) -> Viewport:
        return Plot.within(self._alone, Window(self._x, y))

    def shared(self, y: Span, margin: float = 0) -> Viewport:
        return Plot.within(self.beside, Window(padded(self._x, 0, margin), y))
