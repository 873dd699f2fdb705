"""The dial for α, and its tipping point."""

from collections.abc import Callable, Sequence

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Box, Dial, Layout, Pen, Value, Zone, width_of

from .study import Valley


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

    def __init__(self, alpha: Value[float], layout: Layout, top: float, valley: Valley, say: Phrases) -> None:
        self.stops, self.layout, self._say = valley.stops, layout, say
        self.steepness, self.flag = Value(1.0), Value(0.0)
        self.slides_in, self.zigzags_in, self.flies_off = Value(0.0), Value(0.0), Value(0.0)
        self.band, self.halving = Value(0.0), Value(0.0)
        """`band` shows where a run settles, and `halving` where the tipping point has come from."""
        beyond = "flies_off" if valley.is_exact else "moves_away"  # Farther out, the walls may yet hold it.
        zones = (
            Zone(lambda: self.edge / 2, say("zone", when="slides_in"), "text", self.slides_in),
            Zone(lambda: self.edge, say("zone", when="zigzags_in"), "text", self.zigzags_in),
            Zone(lambda: top, say("zone", when=beyond), "trouble", self.flies_off),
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
        name = self._say("tipping_point")
        pen.text(name, (x, y + 0.92), "trouble", BODY, opacity=self.flag())

        left = self.at(0)[0]
        pen.rectangle((left, y), (x, y + 0.68), "text", 0.16 * self.band())
        settles = f"−1 < {self._say('multiplier')} < 1"
        pen.text(settles, ((left + x) / 2, y + 0.92), size=BODY, opacity=self.band())
        if self.halving():
            old, new = self.at(self.stops.edge)[0], x + width_of(name, BODY) / 2 + 0.2
            pen.dashes([(old, y + 0.12), (old, y + 0.92)], "text")
            pen.arrow((old, y + 0.92), (old + self.halving() * (new - old), y + 0.92), "trouble")
