"""What can be seen in one frame: its texts, and the lines that could cross them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from manim import Mobject, Scene, VMobject

from gdclips.stage.layout import Box, active_layout
from gdclips.stage.painting import Painting
from gdclips.stage.shapes import NOTHING, bounds, clipped
from gdclips.stage.text import Writing
from gdclips.studio.picture.looks import in_drawing_order
from gdclips.studio.picture.tidying import Backing

TOUCH = 0.01
"""Boxes may share this much, since glyphs do not fill their corners."""
_BOLD = 0.45
"""A halo keeps text legible over anything fainter."""


class Frame:
    def __init__(self, scene: Scene) -> None:
        self.stage, self._title = scene.mobjects, getattr(scene, "title", None)
        layout = active_layout()
        self.whole, self.safe = layout.whole, layout.safe
        self.reach = self.whole.right, self.whole.top
        self.opacities = opacities_on(self.stage)
        """Of all that can be seen."""
        self.texts = texts_on(self.stage, self.opacities)
        self.glyphs = {part for parts in self.texts.values() for part in parts}

    def box_of(self, text: Writing) -> Box:
        return bounds(*self.texts[text], margin=-TOUCH)

    def opacity_of(self, text: Writing) -> float:
        return max(self.opacities[part] for part in self.texts[text])

    @property
    def is_blank(self) -> bool:
        """A title alone is no picture."""
        return not self.opacities.keys() - set(self._title.get_family() if self._title else ())

    @cached_property
    def backings(self) -> list[Box]:
        return [bounds(each) for each in self.opacities if isinstance(each, Backing)]

    @cached_property
    def lines(self) -> np.ndarray:
        return self._lines(0)

    @cached_property
    def bold_lines(self) -> np.ndarray:
        return self._lines(_BOLD)

    def _lines(self, least_opacity: float) -> np.ndarray:
        """What lies behind everything else, such as a grid or a highlight, may pass under text."""
        found = [NOTHING]
        for each, opacity in self.opacities.items():
            if not isinstance(each, VMobject) or each.z_index < 0 or each in self.glyphs:
                continue
            if isinstance(each, Painting | Backing):
                continue
            segments = each.points[:, :2].reshape(-1, 4, 2)[:, ::3]  # From each curve's start to its end.
            fading = vars(each).get("fading") or ((0, 1),)
            heights, shares = np.transpose(fading[::-1])
            is_strong = opacity * shares > least_opacity
            if is_strong.any():
                low = self.whole.bottom if is_strong[0] else heights[is_strong][0]
                high = self.whole.top if is_strong[-1] else heights[is_strong][-1]
                found.append(clipped(segments, Box(self.whole.left, self.whole.right, low, high)))
        return np.vstack(found)


def opacities_on(stage: Iterable[Mobject]) -> dict[Mobject, float]:
    order = in_drawing_order(stage)
    return {each: share for each in order if (share := order[each] * own_opacity(each)) > 0.05}


def texts_on(stage: Sequence[Mobject], seen: Container[Mobject] | None = None) -> dict[Writing, list[Mobject]]:
    """Each with those of its parts that can be seen."""
    seen = opacities_on(stage) if seen is None else seen
    found = {text: [each for each in text.get_family() if each in seen] for text in writings(stage)}
    return {text: parts for text, parts in found.items() if parts}


def own_opacity(mobject: Mobject) -> float:
    if not isinstance(mobject, VMobject):
        return 1
    stroke = mobject.stroke_rgbas[:, 3].max() if mobject.stroke_width else 0
    return float(max(stroke, mobject.fill_rgbas[:, 3].max()))


def writings(stage: Iterable[Mobject]) -> Iterator[Writing]:
    for mobject in stage:
        if isinstance(mobject, Writing):
            yield mobject
        else:
            yield from writings(mobject.submobjects)
