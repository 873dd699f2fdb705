"""A group that is drawn afresh whenever a value that it reads has changed."""

from collections.abc import Callable
from typing import Any, Self

from manim import VGroup

from gdclips.stage.figures.pen import Pen
from gdclips.stage.motion import set_presence
from gdclips.stage.values import QUICK, Keys, Value, noting_reads


class Figure(VGroup):
    """Give it a function of a `Pen`, or inherit from it and write `draw`. It is hidden until it `appear`s."""

    def __init__(self, draw: Callable[[Pen], object] | None = None) -> None:
        super().__init__()
        self.shown, self.pen, self._draw = Value(0.0), Pen(), draw
        self._read: dict[Value[Any], object] | None = None

    def draw(self, pen: Pen) -> None:
        if self._draw:
            self._draw(pen)

    def refresh(self) -> None:
        """Whatever looks at the stage calls this first."""
        set_presence(self, self.shown.now)
        is_current = self._read is not None and all(value.now == then for value, then in self._read.items())
        if self.shown.now and not is_current:
            self.pen.clear()
            with noting_reads() as self._read:
                self.draw(self.pen)
            self.submobjects = list(self.pen.drawn)  # type: ignore[arg-type]

    def appear(self, seconds: float = QUICK, to: float = 1) -> Keys:
        return Keys(self.shown.to(to, seconds).keys, [self])

    def leave(self, seconds: float = QUICK) -> Keys:
        return self.shown.to(0, seconds)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Manim copies whatever it animates, but a figure moves only by its values."""
        return self
