"""A group that is drawn afresh whenever a value that it reads has changed."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import Mobject, VGroup
from numpy.typing import ArrayLike

from gdclips.stage.pen import BODY, Pen
from gdclips.stage.text import Style
from gdclips.stage.values import QUICK, Keys, Live, Value, noting_reads, read


class Figure(VGroup):
    """Give it a function of a `Pen`, or inherit from it and write `paint`. It is hidden until it `appear`s."""

    def __init__(self, paint: Callable[[Pen], object] | None = None) -> None:
        super().__init__()
        self.shown, self.pen, self._paint = Value(0.0), Pen(), paint
        self.plates: list[Mobject] = []
        """Behind its text. They come and go, so they are not among the parts that Manim animates."""
        self._read: dict[Value[Any], object] | None = None

    def paint(self, pen: Pen) -> None:
        if self._paint:
            self._paint(pen)

    def refresh(self) -> None:
        """Whatever looks at the stage calls this first."""
        is_current = self._read is not None and all(value.now == then for value, then in self._read.items())
        if self.shown.now and not is_current:
            self.pen.clear()
            with noting_reads() as self._read:
                self.paint(self.pen)
            self.submobjects = list(self.pen.drawn)  # type: ignore[arg-type]

    def appear(self, seconds: float = QUICK, to: float = 1) -> Keys:
        return Keys(self.shown.to(to, seconds).keys, [self])

    def leave(self, seconds: float = QUICK) -> Keys:
        return self.shown.to(0, seconds)

    def get_all_points(self) -> np.ndarray:
        """Whatever points at it must find it where it now is."""
        self.refresh()
        return super().get_all_points()

    def __deepcopy__(self, memo: dict[int, Any]) -> VGroup:  # type: ignore[override]
        """Manim copies whatever it animates. It needs only the drawing, and not the values."""
        self.refresh()
        return VGroup(*(part.copy() for part in self.submobjects))


class Note(Figure):
    """Words, or a number that changes. They wrap to fit `room`."""

    def __init__(
        self,
        text: Live[str],
        at: Live[ArrayLike],
        size: float = BODY,
        ink: Live[str] = "text",
        side: tuple[float, float] = (0, 0),
        style: Style = "words",
        room: float | None = None,
    ) -> None:
        super().__init__(
            lambda pen: pen.paragraph(read(text), np.asarray(read(at)), read(ink), size, side, style, room)
        )
