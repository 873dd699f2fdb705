"""Where the pictures stand."""

from dataclasses import replace

from gdclips.stage import Box, Layout, Span, Viewport, Window, padded

from .study import Study

TALL, LOW = 0.76, 0.55
"""The pitch of the stakes' three rows: under the bets, and under a descent."""


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self.safe = safe = layout.safe
        self.heading = safe.at(0.5, 1)[0], safe.top - 0.36
        is_wide = safe.width > 10
        self.rules = [(x, self.heading[1]) for x in (-3, 3.4)] if is_wide else [self.heading, (0, safe.top - 1)]
        self.body = safe.inset(top=0.85 if is_wide else 1.5)
        self.status = safe.right, self.body.top - 0.14
        self.left, self.right = self.body.columns(1, 1, gap=0.25)
        places, (low, high) = list(study.across), padded(study.across, 1)
        if study.query and low < study.prediction()[0] < high:
            places.append(study.prediction()[0])
        self.span: Span = padded(places, 0.055)

    def chances(self, box: Box, pitch: float = 0, span: Span | None = None) -> Viewport:
        """From a chance of 0 up to 1, over the stakes if they have a `pitch`."""
        inner = box.inset(left=0.95, bottom=0.55 + 3.1 * pitch)
        unit = inner.height - 0.98
        return Viewport(inner, Window(span or self.span, (-0.32 / unit, 1 + 0.66 / unit)), inner)

    def scores(self, span: Span | None = None) -> Viewport:
        """With room for a ruler of scores at the right. Its upright axis covers `span`, or else the chances."""
        view = self.chances(self.body.inset(right=0.95))
        return replace(view, window=Window(self.span, span or view.window.y))
