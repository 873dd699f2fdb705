"""A number line of learning rates: what happens in each zone, and the runs' own values marked on it."""

from collections.abc import Sequence

from manim import VGroup

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage.effects import bounds
from gdclips.stage.layout import Box, spread
from gdclips.stage.shapes import Shape, arrowhead
from gdclips.stage.text import Label, width_of
from gdmath.zones import AT_HOME, Fate, Zone

_INKS = {Fate.ELSEWHERE: "b", Fate.MIXED: "muted"} | dict.fromkeys(AT_HOME, "cost")


class AlphaRuler(VGroup):
    def __init__(self, box: Box, limit: float, zones: Sequence[Zone], alphas: Sequence[float], say: Phrases) -> None:
        super().__init__()
        left, right, level, top = box.left + 0.35, box.right - 0.35, box.at(0, 0.47)[1], zones[-1].high

        def place(alpha: float) -> float:
            return left + (right - left) * min(alpha / top, 1)

        self.zones, captions = VGroup(), []
        for zone in zones:
            start, end, ink = place(zone.low), place(zone.high), _INKS.get(zone.fate, "trouble")
            band = Shape(fill=ink, opacity=0.55 if zone.fate is Fate.ZIGZAGS_IN else 1)
            if end - start > 0.15:
                band.plate(Box(start + 0.02, end - 0.02, level - 0.06, level + 0.06), radius=0.05)
            self.zones.add(VGroup(band))
            middle = (start + end) / 2
            caption = Label(say("zone", when=zone.fate), (middle, level - 0.42), 32, ink, room=end - start - 0.2)
            if not (caption.is_cut or caption.size < 26 or bounds(caption).left < place(limit) < bounds(caption).right):
                self.zones[-1].add(caption)
                captions.append(bounds(caption, margin=0.08))
        self.zones[-1].add(Shape(fill=ink).polygons(arrowhead((left, level), (right + 0.25, level), 0.3)))

        self.ticks = VGroup()
        for zone in zones:
            tick = Label(brief(zone.low), (place(zone.low), level - 0.4), 28, "muted")
            room = bounds(tick, margin=0.08)
            if not (room.left < place(limit) < room.right or any(map(room.overlaps, captions))):
                self.ticks.add(tick)
                captions.append(room)
        named = Label(f"α = {brief(limit)}", (place(limit), level - 0.85), 44, "alpha", style="number")
        self.limit = VGroup(
            Shape("text", 4).lines([(place(limit), level - 0.17), (place(limit), level + 0.17)]),
            named.set_x(spread([place(limit)], [named.width], box.left, box.right)[0]),
            Shape("text", 2).lines([(place(limit), level - 0.17), (place(limit), level - 0.58)]),
        )

        texts = [exact(alpha) + (" →" if alpha > top else "") for alpha in alphas]
        widths = [width_of(text, 36, "number") + 0.25 for text in texts]
        centres = spread([place(alpha) for alpha in alphas], widths, box.left, box.right)
        self.marks = VGroup()
        for alpha, text, centre in zip(alphas, texts, centres, strict=True):
            pin = Shape("alpha", 2.5).lines([(place(alpha), level), (centre, level + 0.36)])
            head = Shape("background", 3, fill="alpha").discs([(place(alpha), level)], 0.1).set_z_index(1)
            self.marks.add(VGroup(pin, head, Label(text, (centre, level + 0.6), 36, "alpha", style="number")))
        self.add(self.zones, self.ticks, self.limit, self.marks)
