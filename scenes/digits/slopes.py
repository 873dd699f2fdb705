"""One example's gradient as a long list, which folds into the templates."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.stage import BODY, SLOW, SMALL, Box, Figure, Keys, Pen, Value, ease, together
from gdmath.objective import Array

from .drawing import level, mixed, paint_blocks, palette, staggered, zooming
from .props import Templates, fitted


class SlopeList(Figure):
    """A bar for each knob. Those that are `written` show, and the `span` of them fills `box`.

    Once `flipped`, they are the step. As a fold goes to 1 they form a template's rows, and by 2 they fill its cells.
    """

    def __init__(self, templates: Templates, box: Box) -> None:
        super().__init__()
        study, self._templates, self._box = templates.study, templates, box
        misses = study.misses(study.run.points[0], study.order[:1])[0]
        self._slopes = np.outer(misses, np.append(study.example, 1))
        each, (first, last) = self._slopes.shape[1], study.nudged
        self._start = start = study.label * each
        self.everything, self.its_own = (0.0, float(self._slopes.size)), (float(start), start + each - 1.0)
        self.worked = [(start + first + 0.0, start + column + 1.0) for column in (first - 1, first, last)]
        self.close = start + first - 7.4, start + first + 6.0
        self.span, self.written = Value(self.close), Value(self.worked[0])
        self.named, self.flipped, self.others, self.cut = Value(0.0), Value(0.0), Value(1.0), Value(0.0)
        self.own_fold, self.other_fold, self.brightness = Value(0.0), Value(0.0), Value(1.0)

    def column(self) -> int:
        """Whose slope was the last to be written."""
        first, last = self._templates.study.nudged
        return int(np.clip(np.ceil(self.written()[1]) - 1 - self._start, first, last))

    def look(self, start: tuple[float, float], end: tuple[float, float], seconds: float = SLOW) -> Keys:
        """Bright stripes that rush past would flash, so the bars are dim while they move fastest."""
        zoom = self.span.to(end, seconds, zooming((end[1] - end[0]) / (start[1] - start[0])))
        dimming = self.brightness.to(0.36, 0.2 * seconds).after(0.1 * seconds)
        return together(zoom, dimming, self.brightness.to(1, 0.2 * seconds).after(0.8 * seconds))

    def axis(self, flipped: float) -> float:
        box, low, high = self._box.inset(bottom=0.75, top=0.3), self._slopes.min(), self._slopes.max()
        return box.at(0, float(mixed(-low, high, flipped)) / (high - low))[1]

    def paint(self, pen: Pen) -> None:
        study, flipped, (first, last) = self._templates.study, self.flipped(), self.span()
        pitch, axis = self._box.width / (last - first), self.axis(flipped)
        places = np.arange(self._slopes.size).reshape(self._slopes.shape)
        x, written = self._box.left + pitch * (places + 0.5 - first), self.written()
        grown = np.minimum(places + 1 - written[0], written[1] - places).clip(0, 1)
        tips = axis + grown * (1 - 2 * flipped) * self._slopes * (self._box.height - 1.05) / np.ptp(self._slopes)
        if side := study.cost.side:
            x[study.label, :-1] -= 0.16 * self.cut() * pitch * (np.arange(side**2) % side - (side - 1) / 2)
            cuts = x[study.label, :-1].reshape(side, side)[1:, 0] - 1.1 * pitch
            ends = [[(cut, axis - 0.4), (cut, self._box.top)] for cut in cuts]
            pen.dashes(ends, "text", self.cut() * (1 - ease(8 * self.own_fold())))
        half = np.clip(0.36 * pitch, min(pitch / 2, 0.02), 0.45)
        bars = np.stack([x - half, x + half, np.minimum(tips, axis) - 0.015, np.maximum(tips, axis) + 0.015], axis=2)
        colours = mixed(palette("slope")[-1], palette("weights")[level(-np.sign(self._slopes))], flipped)
        colours[self._slopes == 0], colours[:, -1] = palette("muted")[-1], palette("b")[-1]

        for label, name in enumerate(study.classes):
            fold = self.own_fold() if label == study.label else self.other_fold()
            self._fold(label, fold, bars[label, :-1], colours[label, :-1])
            colours[label, -1] *= self.others() * (1 - ease(4 * fold))
            colours[label, :-1] *= 1 if label == study.label else self.others()
            left, right = x[label, 0] - half, x[label, -1] + half
            strength = self.named() * self.others() * (1 - ease(4 * fold))
            if self._box.left - 0.1 < left and right < self._box.right + 0.1:
                y, (text, size) = self._box.bottom + 0.55, fitted(name, right - left - 0.1, "plain", (BODY, SMALL, 30))
                brace = [(left + 0.05, y + 0.1), (left + 0.05, y), (right - 0.05, y), (right - 0.05, y + 0.1)]
                pen.line(brace, "muted", 2, strength)
                pen.text(text, ((left + right) / 2, y - 0.3), size=size, opacity=strength, style="plain")
        paint_blocks(pen, bars[grown > 0], self.brightness() * colours[grown > 0])
        for column in range(study.nudged[0], study.nudged[1] + 1):
            at = study.label, column
            strength = (grown[at] == 1) * (self.span() == self.close)
            way = 0, -1 if self._slopes[at] < 0 else 1
            pen.text(brief(self._slopes[at], 2), (x[at], tips[at]), "slope", side=way, opacity=strength)

    def _fold(self, label: int, fold: float, bars: Array, colours: Array) -> None:
        """Moves and tints one template's bars, in place."""
        if not fold:
            return
        tile = self._templates.tiles[label]
        shares = -self._slopes[label, :-1] / (np.abs(self._slopes[:, :-1]).max() or 1)
        cells, tints = tile.drawing.blocks(tile.box(), shares)
        stacked, side = cells.copy(), tile.drawing.side
        if side:
            stacked[:, :2] += 0.14 * tile.box().width / side * np.array([1, -1])
            stacked[:, 3] = mixed(cells[:, 2] + 0.03, cells[:, 3] - 0.05, np.abs(shares))
        rows = np.arange(len(shares)) // (side or 1)
        # The rows rise to their own heights before they slide together, so that they do not cross.
        slid, risen = (staggered(min(1.5 * fold - lag, 1), rows / max(rows[-1], 1)) for lag in (0.5, 0))
        filled = ease(fold - 1)
        bars[:] = mixed(mixed(bars, stacked, np.hstack([slid, slid, risen, risen])), cells, filled)
        colours[:] = mixed(colours, tints, filled)
