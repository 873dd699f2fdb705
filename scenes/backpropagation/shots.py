"""Where the plane, the network and the followed path stand."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, Layout, Plot, Viewport, Window, padded

from .study import Study


class Shots:
    """The plane is `large` by a `side` column, or `small` with the network `beside` it."""

    def __init__(self, study: Study, layout: Layout) -> None:
        frame, safe = layout.frame, layout.safe
        large, self.side = replace(frame, right=0.9), replace(safe, left=1.3)
        if layout.aspect != "16:9":
            large = frame.inset(bottom=6.4 if layout.aspect == "9:16" else 2.5)
            self.side = replace(safe, top=large.bottom - 0.2)
        self.large, self.small = _view(study, large, safe), _view(study, replace(frame, right=-1), safe)
        self.beside = replace(safe, left=-0.15).inset(right=0.4, bottom=0.7, top=0.5)
        spare = max(safe.height - 10, 0) / 2
        self.whole, self.aside = safe.inset(0.55, 0.6, 0.8 + spare, 0.4 + spare), self.side.inset(0.3, 0.3, 0.8, 1.4)
        self.foot = safe.at(0.5, 0)[0], safe.bottom + 0.3
        self.stations = np.linspace((safe.left + 0.85, safe.top - 1), (safe.right - 1.3, safe.top - 1), 5)
        self.lines, self.slopes = safe.inset(bottom=2, top=2), safe.inset(bottom=0.7, top=3)


def _view(study: Study, area: Box, safe: Box) -> Viewport:
    if study.data.builtin:
        (x, y), half = area.at(0.5, 0.5), min(area.width, area.height) / 2
        return Viewport(Box(x - half, x + half, y - half, y + half), Window((-2.75, 2.75), (-2.75, 2.75)), area)
    box = Box(safe.left, min(area.right, safe.right), max(area.bottom, safe.bottom), safe.top)
    view = Plot.within(box, Window(*(padded(each, 0.1) for each in study.data.x[study.rows].T)))
    return replace(view, area=view.box)
