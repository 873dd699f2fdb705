"""A line of terms that turns into another. Terms with the same name slide to their new places."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from gdclips.stage.figures.figure import Figure
from gdclips.stage.figures.pen import LARGE, Pen
from gdclips.stage.layout import PIXEL, active_layout
from gdclips.stage.motion import ease
from gdclips.stage.text import Style, width_of
from gdclips.stage.values import QUICK, SLOW, STEADY, Keys, Value, evenly, in_turn, together


@dataclass(frozen=True)
class Term:
    text: str | Callable[[], str]
    ink: str = "text"
    name: str = ""
    """By default, its text."""
    is_a_word: bool = False
    is_joined: bool = False
    """To the term before it, without a space."""

    @property
    def written(self) -> str:
        return self.text if isinstance(self.text, str) else self.text()

    @property
    def style(self) -> Style:
        return "words" if self.is_a_word else "number"


_FAR = 2.5
"""A term that moves farther than this dips under the others."""
Form = Sequence[Term]
_Placed = dict[str, tuple[Term, float]]


class Equation(Figure):
    """It has several `forms`, by name, and shows one at a time, centred on `at`."""

    def __init__(
        self, forms: Mapping[str, Form], at: tuple[float, float], size: float = LARGE, first: str = ""
    ) -> None:
        super().__init__()
        self._forms, self._at, self._size = forms, at, size
        first = first or next(iter(forms))
        self._before, self._after, self._turned = Value(first), Value(first), Value(1.0)
        self._glow, self._lit = Value(0.0), Value[tuple[str, ...]](())

    def appear_as(self, form: str) -> Keys:
        return together(self._before.jump(form), self._after.jump(form), self.appear(QUICK))

    def turn_into(self, form: str, seconds: float = STEADY) -> Keys:
        turning = together(self._after.jump(form), self._turned.jump(0), self._turned.to(1, seconds, evenly))
        return in_turn(turning, self._before.jump(form))

    def point_at(self, *names: str, seconds: float = SLOW) -> Keys:
        """Lights the terms that are being spoken of."""
        coming, going = self._glow.to(1, QUICK), self._glow.to(0, QUICK).after(seconds - QUICK)
        return together(self._lit.jump(names), coming, going)

    def _light(self, pen: Pen, placed: _Placed, size: float) -> None:
        lit = [
            (x, width_of(term.written, size, term.style) / 2)
            for name, (term, x) in placed.items()
            if name in self._lit()
        ]
        if lit:
            (left, first), (right, last), y = lit[0], lit[-1], self._at[1] - 0.72 * size * PIXEL
            pen.line([(left - first, y), (right + last, y)], "text", 4, self._glow())

    def _placed(self, form: str) -> tuple[_Placed, float]:
        """The middle of each term, and a size at which all fit. Live numbers do not move the line's left end."""
        terms = self._forms[form]
        widths = [width_of(term.written, self._size, term.style) for term in terms]
        spaces = [0 if term.is_joined else 0.28 * self._size * PIXEL for term in terms]
        usual = width_of("0.0", self._size, "number")
        steady = sum(
            usual if callable(t.text) and not t.is_a_word and len(t.written) > 1 else w
            for t, w in zip(terms, widths, strict=True)
        )
        safe = active_layout().safe
        if sum(widths) + sum(spaces) > safe.width - 1.5:
            steady = sum(widths)
        shrink = min((safe.width - 0.2) / (sum(widths) + sum(spaces)), 1)
        x, placed = self._at[0] - shrink * (steady + sum(spaces) + spaces[0]) / 2, {}
        for term, width, space in zip(terms, widths, spaces, strict=True):
            placed[term.name or term.written] = term, x + shrink * (space + width / 2)
            x += shrink * (space + width)
        return placed, int(shrink * self._size)

    def draw(self, pen: Pen) -> None:
        t = self._turned()
        (before, old_size), (after, size) = self._placed(self._before()), self._placed(self._after())
        moved, gone, come = ease((t - 0.1) / 0.6), 1 - ease(t / 0.45), ease((t - 0.5) / 0.35)

        def write(term: Term, x: float, opacity: float, size: float, lift: float = 0) -> None:
            label = pen.text(term.written, (x, self._at[1] + lift), term.ink, size, opacity=opacity, style=term.style)
            label.read_with = self if t == 1 else None
            vars(label)["is_in_flight"] = t < 1

        self._light(pen, after, size)
        for name, (term, x) in before.items():
            if name not in after:
                write(term, x, gone, old_size)
        for name, (term, x) in after.items():
            old, old_x = before.get(name, (None, x))
            lift = 2.4 * moved * (moved - 1) if abs(x - old_x) > _FAR else 0
            x = old_x + moved * (x - old_x)
            if old and old.written != term.written:
                write(old, x, gone, old_size)
                write(term, x, come, size)
            else:
                write(term, x, 1 if old else come, size, lift)
