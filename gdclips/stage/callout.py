"""A label that names something in a picture, and steps aside from whatever would cross it."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.timing import Aside
from gdclips.stage.layout import PIXEL, SAFE, Box
from gdclips.stage.motion import set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label, Style, width_of

_SHARES = np.linspace(0, 1, 20)[:, None]


class Backing(Shape):
    """A plate of the background, which hides the lines that pass behind text."""

    def __init__(self, box: Box | None = None) -> None:
        super().__init__(fill="background", opacity=0.85)
        self.set_z_index(4.5)
        if box:
            self.plate(box)


class Callout(Label):
    """Its view says where it would like to be. The rehearsal finds out whether there is room there."""

    def __init__(self, size: float = 44, ink: str = "text", style: Style = "words", minor: bool = False) -> None:
        """A `minor` one gives way to the others."""
        self.is_minor = minor
        self.aside, self.limits, self._whole_text = Aside(), SAFE, ""
        self.wish, self.subject = np.zeros(2), np.zeros((1, 2))
        """Its centre if nothing is in the way, and the points that it must stay near."""
        self._backing = Backing()
        super().__init__("", size=size, ink=ink, style=style, room=SAFE.width - 0.25, halo=True)

    def beside(
        self, text: str, point: ArrayLike, side: ArrayLike = (0, 1), room: Box = SAFE, along: ArrayLike | None = None
    ) -> "Callout":
        """Next to a point, such as (1, 0) to the right, but within `room`. It may slide `along` a line's two ends."""
        self.limits = room
        start, end = np.nan_to_num((point, point) if along is None else along)
        self.subject = start + _SHARES * (end - start)
        self.wish = self.kept_within(text, np.nan_to_num(point + (self.half_of(text) + 0.13) * side))
        return self._placed(text)

    def half_of(self, text: str) -> np.ndarray:
        width = min(width_of(text, self.full_size, self.style), self.room)
        return np.array([width / 2, self.full_size * PIXEL / 2])

    def kept_within(self, text: str, centres: np.ndarray) -> np.ndarray:
        half = self.half_of(text) + 0.03
        centres = np.clip(centres, self.limits.at(0, 0) + half, self.limits.at(1, 1) - half)
        return np.asarray(np.clip(centres, SAFE.at(0, 0) + half + 0.08, SAFE.at(1, 1) - half - 0.08))

    def step(self, aside: Aside) -> None:
        if aside != self.aside:
            self.aside = aside
            self._placed(self._whole_text)

    def give_way(self, share: float) -> None:
        """While it passes other text. This leaves its own presence to whoever fades it."""
        for glyphs in self._shapes.values():
            set_presence(glyphs, share)

    def _placed(self, text: str) -> "Callout":
        self._whole_text = text
        self.put(text, self.kept_within(text, self.wish + self.aside[:2]))
        self.remove(self._backing)
        if text and self.aside.backing:
            set_presence(self._backing, self.aside.backing)
            self.submobjects.insert(0, self._backing.plate(self.box.inset(-0.1, -0.1, -0.07, -0.07)))
        return self

    @property
    def size(self) -> float:
        return self._set_size
