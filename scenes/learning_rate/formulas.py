"""The lines of algebra, each in all the forms that it takes."""

from collections.abc import Callable

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term, rule_terms

from .study import Valley

ALPHA, TIMES, MINUS = Term("α"), Term("×"), Term("−")


def rule(say: Phrases, alpha: float) -> dict[str, Form]:
    rate = Term(say("rate_name"), "alpha", is_a_word=True), ALPHA
    slope = Term(say("slope_name"), "slope", "slope", is_a_word=True)
    return {
        "rate": rate,
        "value": (*rate, Term("="), Term(exact(alpha), "alpha")),
        "old": rule_terms(slope)[:3],
        "whole": rule_terms(slope),
        "symbols": rule_terms(Term("dJ/dw", name="slope")),
    }


def derivation(
    valley: Valley, say: Phrases, alpha: Callable[[], float], steepness: Callable[[], float]
) -> dict[str, Form]:
    """From the slope to the multiplier, and then the multiplier with the dial's own numbers."""
    equals = Term("=" if valley.is_exact else "≈", name="=")
    gap, new_gap = (Term(say(name), "gap", name, is_a_word=True) for name in ("gap", "new_gap"))
    slope = Term(say("slope_name"), "slope", "subject", is_a_word=True)
    scaled = Term("α", name="rate"), Term("×", name="scales"), slope
    extra = Term(say("extra_cost"), "slope", "subject", is_a_word=True)
    nudge = Term(say("nudge"), "w", is_a_word=True)
    multiplier = Term(say("multiplier"), is_a_word=True)
    k = Term(lambda: brief(steepness() * valley.curvature, 4), name="k")
    joined = Term("α", is_joined=True)
    bracket = Term("("), Term("1", name="one", is_joined=True), MINUS, k, joined, Term(")", is_joined=True)
    numbers = Term("1", name="one"), MINUS, k, Term("×", name="by"), Term(lambda: exact(alpha()), "alpha", "α")
    result = Term(lambda: brief(valley.multiplier(alpha(), steepness())), name="result")
    return {
        "slope": (slope, equals, k, TIMES, gap),
        "strips": (extra, Term("≈", name="="), k, TIMES, gap, Term("×", name="by"), nudge),
        "quotient": (extra, Term("÷", name="by"), nudge, Term("≈", name="="), k, TIMES, gap),
        "rule": scaled,
        "step": (*scaled, equals, k, joined, TIMES, gap),
        "difference": (new_gap, equals, Term(say("gap"), "gap", "one", is_a_word=True), MINUS, k, joined, TIMES, gap),
        "bracket": (new_gap, equals, *bracket, TIMES, gap),
        "named": (new_gap, equals, multiplier, TIMES, gap),
        "numbers": (multiplier, equals, *numbers, Term(equals.text, name="gives"), result),
        "question": (multiplier, equals, Term("?")),
    }
