"""Where things stand, and what the cameras see."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Layout, Plot, Span, Viewport, Window, padded

from .study import Study


class Shots:
    """A band for words runs along the top. Under it the curve stands alone, or with a panel at its side or below."""

    def __init__(self, study: Study, layout: Layout) -> None:
        safe, is_wide = layout.safe, layout.aspect == "16:9"
        self.band, self._alone = replace(safe, bottom=safe.top - 1.1), safe.inset(top=1.15)
        stacked = self._alone.inset(top=0.25).rows(7, 5, gap=0.2)
        self._shared, panel = self._alone.columns(7, 5.6, gap=0.3) if is_wide else stacked
        self.panel = panel.inset(left=0.85, right=0.35, top=0.3 * is_wide)
        self.has_icons = panel.height > 4
        self.bars = self.panel.inset(bottom=1.25 if self.has_icons else 0.5)
        self.tall_bars = self.bars.inset(top=-1.3)
        self.chart = self.panel.inset(bottom=0.6, top=-0.8)
        self.rule = self.band.inset(4.9 * is_wide, 2.6)

        self._x = padded(study.x, 0.03, 0.06)
        data = [*study.fits.training.y, *study.fits.held_out.y]
        fit = study.best_fit(0)
        loose, moved = study.curve(fit), study.curve(study.best_fit(0, 1))
        self.close = padded([*data, *loose], 0.12, 0.1)
        self.roomy = padded([*data, *study.y(1), *loose, *moved], 0.17, 0.1)
        parts = np.c_[study.shapes * fit[:-1], study.shapes @ fit[:-1].clip(0), study.shapes @ fit[:-1].clip(None, 0)]
        self.giants = padded([*data, *loose, fit[-1] + parts.min(), fit[-1] + parts.max()], 0.04)

    def alone(self, y: Span) -> Viewport:
        return Plot.within(self._alone, Window(self._x, y))

    def shared(self, y: Span) -> Viewport:
        return Plot.within(self._shared, Window(self._x, y))
