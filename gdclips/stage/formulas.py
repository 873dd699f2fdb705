"""A line of terms that turns into another, and the update rule with a run's numbers in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, count, update_sum
from gdclips.narration.words import Phrases
from gdclips.stage.figure import Figure
from gdclips.stage.layout import PIXEL, Box, active_layout
from gdclips.stage.motion import ease
from gdclips.stage.pen import BODY, LARGE, SMALL, Pen
from gdclips.stage.replay import Followed, Follower
from gdclips.stage.text import Style, Writing, width_of, width_of_math
from gdclips.stage.values import QUICK, SLOW, STEADY, Keys, Live, Value, evenly, in_turn, read, together


@dataclass(frozen=True)
class Term:
    text: Live[str]
    ink: str = "text"
    name: str = ""
    """By default, its text."""
    is_a_word: bool = False
    is_joined: bool = False
    """To the term before it, without a space."""
    is_math: bool = False
    """Whether its text is Typst, as for a sum or a fraction."""

    @property
    def written(self) -> str:
        return read(self.text)

    @property
    def style(self) -> Style:
        return "words" if self.is_a_word else "number"

    def width(self, size: float) -> float:
        return width_of_math(self.written, size) if self.is_math else width_of(self.written, size, self.style)


_FAR = 2.5
"""A term that moves farther than this dips under the others."""
Form = Sequence[Term]
_Placed = dict[str, tuple[Term, float]]


class Equation(Figure):
    """It has several `forms`, by name, and shows one at a time, centred on `at` and no wider than `room`."""

    def __init__(
        self,
        forms: Mapping[str, Form],
        at: tuple[float, float],
        size: float = LARGE,
        first: str = "",
        room: float | None = None,
    ) -> None:
        super().__init__()
        self._forms, self._size, self._room = forms, size, room or active_layout().safe.width
        self.place = Value(at)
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

    def place_of(self, name: str) -> tuple[float, float]:
        """Of a term of the form that it shows, for something in the picture to fly to."""
        return self._placed(self._after())[0][name][1], self.place()[1]

    def _light(self, pen: Pen, placed: _Placed, size: float) -> None:
        lit = [(x, term.width(size) / 2) for name, (term, x) in placed.items() if name in self._lit()]
        if lit:
            (left, first), (right, last), y = lit[0], lit[-1], self.place()[1] - 0.72 * size * PIXEL
            pen.line([(left - first, y), (right + last, y)], "text", 4, self._glow())

    def _placed(self, form: str) -> tuple[_Placed, float]:
        """The middle of each term, and a size at which all fit. Live numbers do not move the line's left end."""
        terms = self._forms[form]
        widths = [term.width(self._size) for term in terms]
        spaces = [0 if term.is_joined else 0.28 * self._size * PIXEL for term in terms]
        usual = width_of("0.0", self._size, "number")
        steady = sum(
            usual if callable(t.text) and not t.is_a_word and len(t.written) > 1 else w
            for t, w in zip(terms, widths, strict=True)
        )
        if sum(widths) + sum(spaces) > self._room - 1.5:
            steady = sum(widths)
        shrink = min((self._room - 0.2) / (sum(widths) + sum(spaces)), 1)
        x, placed = self.place()[0] - shrink * (steady + sum(spaces) + spaces[0]) / 2, {}
        for term, width, space in zip(terms, widths, spaces, strict=True):
            placed[term.name or term.written] = term, x + shrink * (space + width / 2)
            x += shrink * (space + width)
        return placed, int(shrink * self._size)

    def paint(self, pen: Pen) -> None:
        t = self._turned()
        (before, old_size), (after, size) = self._placed(self._before()), self._placed(self._after())
        moved, gone, come = ease((t - 0.1) / 0.6), 1 - ease(t / 0.45), ease((t - 0.5) / 0.35)

        def write(term: Term, x: float, opacity: float, size: float, lift: float = 0) -> None:
            at = x, self.place()[1] + lift
            label: Writing
            if term.is_math:
                label = pen.math(
                    f"[{term.ink}: {term.written}]" if term.ink != "text" else term.written, at, size, opacity=opacity
                )
            else:
                label = pen.text(term.written, at, term.ink, size, opacity=opacity, style=term.style)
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


class UpdateRule(Follower):
    """A line for each parameter, from the top left of `box`, and a count of the steps.

    `working` shows each line's numbers under it. At first it does so only for a single parameter.
    """

    def __init__(self, box: Box, run: Followed, say: Phrases) -> None:
        super().__init__(run)
        self._box, self._say = box, say
        self.working, self.counted = Value(float(len(self.point) == 1)), Value(1.0)
        self.symbols = Figure(self._paint_symbols)
        """The formula alone, for bringing that on first."""

    def _rows(self) -> list[float]:
        pitch = 0.75 + 0.6 * self.working()
        return [self._box.top - 0.36 - pitch * index for index in range(min(len(self.point), 2))]

    def _paint_symbols(self, pen: Pen) -> None:
        run, rows = self.run, self._rows()
        # Another optimizer's step is not α times the slope.
        is_plain = run.optimizer.moves_in_turn or np.array_equal(run.directions, run.gradients)
        d = "d" if len(rows) == 1 else "partial"
        for name, y in zip("wb", rows, strict=False):
            way = f"{d} J slash {d} {name}" if is_plain else f"v_({name})"
            source = f"[{name}: {name}] <- [{name}: {name}] - [alpha: alpha] thin [slope: {way}]"
            pen.math(source, (self._box.left + 0.05, y), LARGE, 1, room=self._box.width - 0.1)

    def paint(self, pen: Pen) -> None:
        if not self.symbols.shown():
            self._paint_symbols(pen)
        run, rows, box = self.run, self._rows(), self._box
        strength = self.present() * (1 - self.held())
        step = min(max(int(np.ceil(self.clock() - 1e-9)), 1), run.steps) - 1
        for index, y in zip((0, -1), rows, strict=False):
            if run.steps and self.working():
                old, new = run.points[step : step + 2, index]
                shown = update_sum(new, old, run.alpha, run.directions[step, index], facts.digits_for(run, index))
                text = f"{shown.new} = {shown.old} − {shown.alpha} × {bracketed(shown.slope)}"
                size = min(BODY, int(BODY * (box.width - 0.15) / width_of(text, BODY, "number")))
                at, opacity = (box.left - 0.08, y - 0.68), strength * ease(3 * self.working() - 2)
                pen.text(text, at, "text", size, (1, 0), opacity, "number")
        counter = self._say("step_count", step=count(self.steps_done))
        is_beside = len(rows) == 1 and box.width > 6
        at, side = (
            ((box.right, rows[0]), (-1, 0))
            if is_beside
            else ((box.left - 0.08, rows[-1] - 0.7 - 0.6 * self.working()), (1, 0))
        )
        pen.text(counter, at, "muted", SMALL, side, strength * self.counted())
