"""The two slopes and the cost, from words to symbols. Terms that keep their names slide from one form to the next."""

from dataclasses import replace

from gdclips.narration.words import Phrases
from gdclips.stage import Box, Equation, Pen, Term
from gdclips.stage.layout import active_layout
from gdmath.data import Convention

PREFACTORS = {Convention.HALF_MEAN: "1/m", Convention.MEAN: "2/m", Convention.HALF_SUM: "", Convention.SUM: "2"}
"""Before the sum in a slope."""
_EQUALS = Term("=", name="equals")
_TWO = Term("2", "slope"), Term("·", name="after_two")
_HALF = Term("½"), Term("·", name="after_half")

Forms = dict[str, list[Term]]


class AlignedEquation(Equation):
    """Its equals sign, or its arrow, stands at its place, as far as the frame allows."""

    def _placed(self, form: str) -> tuple[dict[str, tuple[Term, float]], float]:
        placed, size = super()._placed(form)
        (first, left), *_, (last, right) = placed.values()
        safe = active_layout().safe.inset(0.05, 0.05)
        shift = min(self.place()[0] - placed["equals"][1], safe.right - right - last.width(size) / 2)
        shift = max(shift, safe.left - left + first.width(size) / 2)
        return {name: (term, x + shift) for name, (term, x) in placed.items()}, size

    def _light(self, pen: Pen, placed: dict[str, tuple[Term, float]], size: float) -> None:
        """A plate behind the terms, since an underline would cross a fraction or a sum's index."""
        lit = [(term, x) for name, (term, x) in placed.items() if name in self._lit()]
        if lit:
            (first, left), (last, right), y = lit[0], lit[-1], self.place()[1]
            is_tall = any(term.is_math and term.name in ("name", "sum") for term, _ in lit)
            half = 0.7 if is_tall else 0.31
            plate = Box(left - first.width(size) / 2 - 0.06, right + last.width(size) / 2 + 0.06, y - half, y + half)
            corners = [plate.at(0, 0), plate.at(1, 0), plate.at(1, 1), plate.at(0, 1)]
            pen.fill(corners, "muted", 0.25 * self._glow(), "ground")


def _average_or_sum(convention: Convention, say: Phrases) -> Term:
    return Term(say("combined", when=convention), name="sum", is_a_word=True)


def _of(function: Term, *terms: Term) -> list[Term]:
    return [function, Term("("), *terms, Term(")")]


def cost(convention: Convention, say: Phrases) -> Forms:
    combined = _average_or_sum(convention, say)
    start = Term(say("cost"), "cost", "name", is_a_word=True), _EQUALS
    squares = _of(combined, Term(say("square"), "cost", "square", is_a_word=True))
    return {"whole": [*start, *squares], "halved": [*start, *_HALF, *squares]}


def slope(knob: str, convention: Convention, say: Phrases) -> Forms:
    combined = _average_or_sum(convention, say)
    named = Term(say("slope_for", when=knob), "slope", "name", is_a_word=True), _EQUALS
    derivative = Term(f"(partial J)/(partial {knob})", "slope", "name", is_math=True), _EQUALS
    update = [
        *(Term(knob, name="name"), Term("<-", name="equals", is_math=True)),
        *(Term(knob, name="old"), Term("−"), Term("α")),
    ]
    miss = Term(say("miss"), "gap", "miss", is_a_word=True)
    times_x = [Term("·", name="before_x"), Term("x")] if knob == "w" else []
    two = () if convention.is_halved else _TWO
    in_words = [*two, *_of(combined, miss, *times_x)]

    nudge = Term(say("thickness", when="b"), knob, "nudge", is_a_word=True)
    per_nudge = Term("·", name="before_nudge"), nudge, Term("÷"), replace(nudge, name="divisor")

    indexed = [Term("(f(x^((i))) - y^((i)))", "gap", "miss", is_math=True)]
    if knob == "w":
        indexed.append(Term("x^((i))", name="x", is_math=True))
    sigma = Term("sum_(i=1)^(m)", name="sum", is_math=True)
    prefactor = [Term(PREFACTORS[convention], name="prefactor", is_math=True)] if PREFACTORS[convention] else []
    return {
        "asked": [*named, Term("?")],
        "divided": [*named, *_TWO, miss, *times_x, *per_nudge],
        "one": [*named, *_TWO, miss, *times_x],
        "all": [*named, *_of(combined, *_TWO, miss, *times_x)],
        "halved": [*named, *_of(combined, *_HALF, *_TWO, miss, *times_x)],
        "tidied": [*named, *in_words],
        "rule": [*update, Term("·", name="after_alpha"), *in_words],
        "indexed": [*named, *two, combined, Term("[", name="("), *indexed, Term("]", name=")")],
        "summed": [*named, *prefactor, sigma, *indexed],
        "derivative": [*derivative, *prefactor, sigma, *indexed],
        "negated": [Term("−", name="left_minus"), *derivative, Term("−"), *prefactor, sigma, *indexed],
    }
