"""A number line of learning rates, in zones, with the runs' own α marked on it."""

from collections.abc import Sequence

from manim import VGroup

from gdclips.stage.layout import Box, spread
from gdclips.stage.numbers import brief, exact
from gdclips.stage.shapes import Shape, arrowhead
from gdclips.stage.text import Label, width_of


class AlphaRuler(VGroup):
    """Runs from 0 to one and a half times `limit`. The last of `zones` lies above the limit."""

    def __init__(self, box: Box, limit: float, zones: Sequence[str], alphas: Sequence[float]) -> None:
        super().__init__()
        left, right, level = box.left + 0.35, box.right - 0.35, box.at(0, 0.47)[1]

        def place(alpha: float) -> float:
            return left + (right - left) * min(alpha / limit / 1.5, 1)

        edges = [limit * index / (len(zones) - 1) for index in range(len(zones))] + [1.5 * limit]
        self.zones = VGroup()
        for index, name in enumerate(zones):
            start, end = place(edges[index]), place(edges[index + 1])
            ink = "trouble" if index == len(zones) - 1 else "cost"
            band = Shape(fill=ink, opacity=0.55 if 0 < index < len(zones) - 1 else 1)
            band.plate(Box(start + 0.02, end - 0.02, level - 0.06, level + 0.06), radius=0.05)
            caption = Label(name, ((start + end) / 2, level - 0.42), 32, ink, room=end - start - 1.2)
            self.zones.add(VGroup(band, caption))
        self.zones[-1].add(Shape(fill="trouble").polygons(arrowhead((left, level), (right + 0.25, level), 0.3)))

        self.ticks = VGroup(*(Label(brief(edge), (place(edge), level - 0.4), 28, "muted") for edge in edges[:-2]))
        self.limit = VGroup(
            Shape("text", 4).lines([(place(limit), level - 0.17), (place(limit), level + 0.17)]),
            Label(f"α = {brief(limit)}", (place(limit), level - 0.85), 44, "alpha", style="number"),
            Shape("text", 2).lines([(place(limit), level - 0.17), (place(limit), level - 0.58)]),
        )

        texts = [exact(alpha) + (" →" if alpha > 1.5 * limit else "") for alpha in alphas]
        widths = [width_of(text, 36, "number") + 0.25 for text in texts]
        centres = spread([place(alpha) for alpha in alphas], widths, box.left, box.right)
        self.marks = VGroup()
        for alpha, text, centre in zip(alphas, texts, centres, strict=True):
            pin = Shape("alpha", 2.5).lines([(place(alpha), level), (centre, level + 0.36)])
            head = Shape("background", 3, fill="alpha").discs([(place(alpha), level)], 0.1).set_z_index(1)
            self.marks.add(VGroup(pin, head, Label(text, (centre, level + 0.6), 36, "alpha", style="number")))
        self.add(self.zones, self.ticks, self.limit, self.marks)
