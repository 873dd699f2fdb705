"""The two slopes and the cost, from words to symbols. Terms that keep their names slide from one form to the next."""

from dataclasses import replace

from gdclips.narration.words import Phrases
from gdclips.stage import Term
from gdmath.data import Convention

PREFACTORS = {Convention.HALF_MEAN: "1/m", Convention.MEAN: "2/m", Convention.HALF_SUM: "", Convention.SUM: "2"}
"""Before the sum in a slope."""
_EQUALS = Term("=", name="equals")
_TWO = Term("2", "slope"), Term("·", name="after_two")
_HALF = Term("½"), Term("·", name="after_half")

Forms = dict[str, list[Term]]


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
    }
