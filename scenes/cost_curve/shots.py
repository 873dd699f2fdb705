"""Where the charts stand, and what they look at."""

from dataclasses import replace

from gdclips.stage import Box, Layout, Viewport, Window, padded

from .charts import GUTTER
from .study import Study

LOOPS_SHOWN = 10


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        safe, run = layout.safe, study.run
        self.band = replace(safe, bottom=safe.top - 0.62)
        self.body = safe.inset(top=0.85)
        whole = safe.inset(GUTTER, 0.3, 0.95, 1.4)
        self.right = replace(self.body, left=safe.at(0.555, 0)[0])
        left = replace(whole, right=self.right.left - 0.55)

        early = Window((0, study.early), (0, study.ceiling))
        self.wide, self.beside = _view(whole, early), _view(left, early)
        self.shared = self.beside if study.has_a_bowl else self.wide
        self.apart = [_view(box, early) for box in whole.inset(top=0.2).columns(1, 1, 1, gap=0.6)]
        corner = Box(safe.left + 0.1, left.right, safe.top - 1.1, safe.top)
        self.aside = [_view(box, early) for box in corner.columns(1, 1, 1, gap=0.35)]
        self.readings = safe.left, corner.bottom - 0.55
        self.model = replace(safe, top=corner.bottom - 1)
        self.model_beside = replace(self.model, right=left.right)

        self.first_steps = _view(left, Window((0, LOOPS_SHOWN), (0, study.ceiling / 2)))
        highest = min(float(run.costs.max()), 1e300) or 1
        self.whole_run = _view(left, Window((0, max(run.steps, 1)), (0, 1.15 * highest)))
        self.whole_run_wide = _view(whole, self.whole_run.window)

        low, high = padded(run.costs[study.late :].clip(0, 1e300), 0.05, 0.15)
        tail = Window((study.late, max(run.steps, 1)), (max(low, 0), high))
        start, level = self.whole_run.place(study.late, min(run.costs[-1], highest)).tolist()
        self.tail_in_place = _view(Box(start, left.right, level, level + 0.01), tail)
        self.tail = _view(replace(whole, left=self.right.left + 0.75), tail)
        decades = Window(self.whole_run.window.x, (0.4 * float(run.costs[-1]), 1.5 * highest))
        self.logarithmic = replace(_view(whole, decades), log=1)
        self.log_beside = replace(_view(replace(left, right=left.right - 0.5), decades), log=1)
        self.map = replace(self.body, left=left.right)
        self.tall = replace(_view(whole.inset(top=-0.7), decades), log=1)


def _view(box: Box, window: Window) -> Viewport:
    return Viewport(box, window, box.inset(bottom=-0.1))
