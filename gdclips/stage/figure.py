"""A group that is drawn afresh whenever a value that it reads has changed."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gdclips.stage.pen import BODY, Pen
from gdclips.stage.text import Style
from gdclips.stage.values import QUICK, Keys, Live, Value, noting_reads, read


class Figure(VGroup):
    """Give it a function of a `Pen`, or inherit from it and write `paint`. It is hidden until it `appear`s."""

    def __init__(self, paint: Callable[[Pen], object] | None = None) -> None:
        super().__init__()
        self.shown, self.pen, self._paint = Value(0.0), Pen(), paint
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

    def __deepcopy__(self, memo: dict[int, Any]) -> VGroup:  # type: ignore[override]
        """Manim copies whatever it animates. It needs only the drawing, and not the values."""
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
