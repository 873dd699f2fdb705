"""A line of terms that turns into another, and the update rule with a run's numbers in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, update_sum
from gdclips.narration.words import Phrases
from gdclips.stage.ball import Ball
from gdclips.stage.figure import Figure
from gdclips.stage.layout import PIXEL, Box, active_layout
from gdclips.stage.pen import BODY, LARGE, SMALL, Pen, size_to_fit
from gdclips.stage.replay import Followed, Follower
from gdclips.stage.text import Style, Writing, height_of_math, width_of, width_of_math
from gdclips.stage.values import QUICK, SLOW, STEADY, Keys, Live, Value, ease, evenly, in_turn, read, together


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


_ALPHA, _MINUS = Term("α"), Term("−")


def rule_terms(slope: Term, rate: Term = _ALPHA, sign: Term = _MINUS) -> Form:
    """w ← w − α × slope. Its two w's are named "new" and "old"."""
    return Term("w", name="new"), Term("←"), Term("w", name="old"), sign, rate, Term("×"), slope


def rule_for(name: str, way: str = "") -> str:
    """The Typst of one parameter's update, which by default goes against its partial derivative."""
    way = way or f"partial J slash partial {name}"
    return f"[{name}: {name}] <- [{name}: {name}] - [alpha: alpha] thin [slope: {way}]"


class Equation(Figure):
    """It has several `forms`, by name, and shows one at a time, centred on `at` and no wider than `room`.

    With `align_on`, the term of that name stands at `at` instead, as far as the frame allows.
    """

    def __init__(
        self,
        forms: Mapping[str, Form],
        at: tuple[float, float],
        size: float = LARGE,
        first: str = "",
        room: float | None = None,
        align_on: str = "",
    ) -> None:
        super().__init__()
        self._forms, self._size, self._room = forms, size, room or active_layout().safe.width
        self.place, self._align_on = Value(at), align_on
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
        if not lit:
            return
        (first, before), (last, after), y = lit[0], lit[-1], self.place()[1]
        left, right, half = first - before, last + after, 0.72 * size * PIXEL
        if not any(term.is_math for form in self._forms.values() for term in form):
            pen.line([(left, y - half), (right, y - half)], "text", 4, self._glow())
            return
        # A line would strike through a fraction, or a sum's index.
        boxes = [each.box for each in pen.written if left < each.box.at(0.5, 0)[0] < right]
        half = max([half, *(max(box.top - y, y - box.bottom) + 0.06 for box in boxes)])
        pen.plate(Box(left - 0.06, right + 0.06, y - half, y + half), "muted", 0.25 * self._glow())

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
        size = int(shrink * self._size)
        return self._aligned(placed, size) if self._align_on and self._align_on in placed else placed, size

    def _aligned(self, placed: _Placed, size: float) -> _Placed:
        terms, safe = list(placed.values()), active_layout().safe.inset(0.05, 0.05)
        (first, left), (last, right) = terms[0], terms[-1]
        shift = min(self.place()[0] - placed[self._align_on][1], safe.right - right - last.width(size) / 2)
        shift = max(shift, safe.left - left + first.width(size) / 2)
        return {name: (term, x + shift) for name, (term, x) in placed.items()}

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
        self._light(pen, after, size)


class UpdateRule(Follower):
    """A line for each parameter, from the top left of `box`, and a count of the steps.

    `working` shows each line's numbers under it. At first it does so only for a single parameter.
    If it follows a ball that has a name, that is its heading.
    """

    def __init__(self, box: Box, run: Followed, say: Phrases) -> None:
        super().__init__(run)
        self._box, self._say = box, say
        self._ball = run if isinstance(run, Ball) and run.run_name else None
        if self._ball is not None:
            self._box = box.inset(top=0.7)
        self.working, self.counted = Value(float(len(self.point) == 1)), Value(1.0)
        self.symbols = Figure(self._paint_symbols)
        """The formula alone, for bringing that on first."""

    def _formulas(self) -> list[str]:
        run, names = self.run, "wb"[: len(self.point)]
        # Another optimizer's step is not α times the slope.
        is_plain = run.optimizer.moves_in_turn or np.array_equal(run.directions, run.gradients)
        d, formulas = "d" if len(names) == 1 else "partial", []
        for name in names:
            usual = f"{d} J slash {d} {name}" if is_plain else f"v_({name})"
            own = run.optimizer.formula
            if len(names) > 1:
                own = own.replace("J''(w)", "partial^2 J slash partial w^2")
            if "J''" not in own:  # Then its slope is written as that of the plain rule beside it.
                own = own.replace("J'(w)", f"{d} J slash {d} w")
            own = re.sub(r"(?<![\w\"])w(?![\w\"])", name, own)
            formulas.append(rule_for(name, own or usual))
        return formulas

    @property
    def _overhang(self) -> float:
        """How far a tall formula, such as a stacked fraction, reaches above and below an ordinary one."""
        return max(height_of_math(self._formulas()[0], LARGE) - 0.55, 0) / 2 if self.run.optimizer.formula else 0

    def _rows(self) -> list[float]:
        pitch = 0.75 + 0.6 * self.working() + 2 * self._overhang
        return [self._box.top - 0.36 - self._overhang - pitch * index for index in range(min(len(self.point), 2))]

    def _paint_symbols(self, pen: Pen) -> None:
        for formula, y in zip(self._formulas(), self._rows(), strict=True):
            pen.math(formula, (self._box.left + 0.05, y), LARGE, 1, room=self._box.width - 0.1)

    def paint(self, pen: Pen) -> None:
        if not self.symbols.shown():
            self._paint_symbols(pen)
        run, rows, box = self.run, self._rows(), self._box
        strength = self.present() * (1 - self.held())
        if self._ball is not None:
            pen.text(self._ball.run_name, (box.left - 0.08, box.top + 0.35), self._ball.ink, BODY, (1, 0))
        step = min(max(int(np.ceil(self.clock() - 1e-9)), 1), run.steps) - 1
        for index, y in zip((0, -1), rows, strict=False):
            if run.steps and self.working():
                old, new = run.points[step : step + 2, index]
                shown = update_sum(new, old, run.alpha, run.directions[step, index], facts.digits_for(run, index))
                text = f"{shown.new} = {shown.old} − {shown.alpha} × {bracketed(shown.slope)}"
                size = size_to_fit([text], BODY, box.width - 0.15, "number")
                at, opacity = (box.left - 0.08, y - 0.68 - self._overhang), strength * ease(3 * self.working() - 2)
                pen.text(text, at, "text", size, (1, 0), opacity, "number")
        is_beside = len(rows) == 1 and box.width > 6
        at, side = (
            ((box.right, rows[0]), (-1, 0))
            if is_beside
            else ((box.left - 0.08, rows[-1] - 0.7 - self._overhang - 0.6 * self.working()), (1, 0))
        )
        pen.text(self.step_count(self._say), at, "muted", SMALL, side, strength * self.counted())
