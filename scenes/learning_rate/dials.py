"""The dial for α, its tipping point, and the multiplier's own scale over it."""

from collections.abc import Callable, Sequence

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Box, Dial, Figure, Layout, Pen, Value, Zone, width_of

from .study import Stops


def dial_top(layout: Layout) -> float:
    """Above it there is room for other things."""
    return layout.safe.bottom + (1.2 if layout.aspect == "16:9" else 1.55)


def _places(layout: Layout) -> tuple[Box, tuple[float, float]]:
    """Along the foot of the frame. Its reading stands beside it, or above it where the frame is narrow."""
    safe, is_wide = layout.safe, layout.aspect == "16:9"
    y = safe.bottom + 0.62
    track = Box(safe.left + (3.2 if is_wide else 0.2), safe.right - 0.1, y, y)
    return track, (safe.left - 0.1, y if is_wide else y + 0.62)


def dial(alpha: Value[float], layout: Layout, top: float, marks: Callable[[], Sequence[float]]) -> Dial:
    return Dial(alpha, "α", top, *_places(layout), marks)


class TippingDial(Dial):
    """Its zones and its `flag` are those of a valley of this `steepness`."""

    def __init__(self, alpha: Value[float], layout: Layout, top: float, stops: Stops, say: Phrases) -> None:
        self.stops, self.layout, self._say = stops, layout, say
        self.steepness, self.flag = Value(1.0), Value(0.0)
        self.slides_in, self.zigzags_in, self.flies_off = Value(0.0), Value(0.0), Value(0.0)
        zones = (
            Zone(lambda: self.edge / 2, say("zone", when="slides_in"), "text", self.slides_in),
            Zone(lambda: self.edge, say("zone", when="zigzags_in"), "text", self.zigzags_in),
            Zone(lambda: top, say("zone", when="flies_off"), "trouble", self.flies_off),
        )
        super().__init__(alpha, "α", top, *_places(layout), self._numbers, zones)

    @property
    def edge(self) -> float:
        return self.stops.edge / self.steepness()

    def _numbers(self) -> list[float]:
        return sorted({0, self.stops.landing / self.steepness(), self.edge, self.stops.edge})

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        x, y = self.at(self.edge)
        pen.line([(x, y - 0.16), (x, y + 0.55)], "trouble", 5, self.flag())
        way, clear = 1 if self.steepness() > 1 else -1, width_of(exact(self.edge), SMALL) / 2
        pen.text(self._say("tipping_point"), (x + way * clear, y - 0.4), "trouble", SMALL, (way, 0), self.flag())


class MultiplierScale(Figure):
    """The multiplier's numbers, over those of α. `band` shows where a run settles, and `halving` how that shrank."""

    def __init__(self, dial: TippingDial, say: Phrases) -> None:
        super().__init__()
        self._dial, self._say, self.band, self.halving = dial, say, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        dial = self._dial
        (left, y), (right, _) = dial.at(0), dial.at(dial.edge)
        pen.rectangle((left, y), (right, y + 0.72), "text", 0.16 * self.band())
        pen.text(self._say("multiplier"), (dial.layout.safe.left - 0.1, y + 1), size=BODY, side=(1, 0))
        for multiplier, x in (1, left), (0, (left + right) / 2), (-1, right):
            pen.line([(x, y + 0.12), (x, y + 0.72)], "muted", 2)
            pen.text(brief(multiplier), (x, y + 1), size=BODY, style="number")
        if self.halving():
            old = dial.at(dial.stops.edge)[0]
            pen.dashes([(old, y + 0.12), (old, y + 1)], "text")
            pen.arrow((old, y + 1), (old + self.halving() * (right + 0.5 - old), y + 1), "trouble")
