"""Where things stand, and what the cameras see."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Layout, Plot, Span, Viewport, Window, padded

from .study import Study


class Shots:
    """A band for words runs along the top. Under it the curve stands alone, or with a panel at its side or below."""

    def __init__(self, study: Study, layout: Layout) -> None:
        safe, is_wide = layout.safe, layout.aspect == "16:9"
        self.band, self._alone = replace(safe, bottom=safe.top - 1.1), safe.inset(top=1.3)
        stacked = self._alone.inset(top=0.25).rows(7, 5, gap=0.2)
        self.beside, panel = self._alone.columns(6.6, 6, gap=0.3) if is_wide else stacked
        self.panel = panel.inset(left=0.85, right=0.35, top=0.2 * is_wide)
        spans = (-1, 1), study.span_for(study.largest_weight(0)), study.span_for(study.largest_weight(study.penalty))
        usual, *needed = (Plot.within(self.panel, Window((0, 1), span)).box.left for span in spans)
        self.bars = self.panel.inset(left=max(needed) - usual, bottom=0.5)  # Long numbers need more room.
        narrow, wide = self._alone.columns(4.6, 8, gap=0.3)
        self.chart = wide.inset(0.85, 0.35, 0.6, -0.65)
        self.row, self._under_the_row = safe.rows(2.6, 4.5, gap=0.3)
        self.rule = self.band.inset(4.9 * is_wide, 2.6)

        self._x = padded(study.x, 0.03, 0.06)
        data = [*study.fits.training.y, *study.fits.held_out.y]
        fit = study.best_fit(0)
        loose, moved = study.curve(fit), study.curve(study.best_fit(0, 1))
        self.close = padded([*data, *loose], 0.12, 0.1)
        self.roomy = padded([*data, *study.y(1), *loose, *moved], 0.17, 0.1)
        self.narrow = Plot.within(narrow, Window(self._x, self.close))
        self.clear = 0.84 if np.median(data) < np.mean(self.roomy) else 0.3
        """A height in the plot that is away from most of the points."""
        self._safe, self._wide_x = safe, padded(study.x, 0.03, 0.13)
        sums, moved_sums = study.sums(fit), study.sums(study.best_fit(0, 1))
        headroom = 0.05 if study.has_large_weights else 0.3  # Modest sums would run through their own numbers.
        self.parts = padded([*data, *loose, *(study.shapes * fit[:-1]).flat, *sums.flat], 0.08, headroom)
        self.moved_parts = padded([*data, *moved_sums.flat, *sums.flat], 0.06, 0.03)
        self.gap = padded([*self.roomy, *sums[:, study.far], *moved_sums[:, study.far]], 0.3, 0.4)

    def under_the_row(self, y: Span) -> Viewport:
        return Plot.within(self._under_the_row, Window(self._wide_x, y))

    def whole(self, y: Span) -> Viewport:
        return Plot.within(self._safe, Window(self._wide_x, y))

    def alone(self, y: Span) -> Viewport:
        return Plot.within(self._alone, Window(self._x, y))

    def shared(self, y: Span) -> Viewport:
        return Plot.within(self.beside, Window(self._x, y))
