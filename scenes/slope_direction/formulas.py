"""The lines of algebra, each in all the forms that it takes."""

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, brief
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term, rule_terms
from gdmath import Trajectory

from .study import Nudge, slope_of

ALPHA, TIMES, OVER = Term("α"), Term("×"), Term("÷")


def rule(say: Phrases) -> dict[str, Form]:
    slope = Term(say("slope_name"), "slope", "slope", is_a_word=True)
    ask, plus, minus = (Term(sign, name="sign") for sign in "?+−")
    return {
        "slope": (slope,),
        "scaled": (ALPHA, TIMES, slope),
        "ask": rule_terms(slope, sign=ask),
        "plus": rule_terms(slope, sign=plus),
        "minus": rule_terms(slope, sign=minus),
        "symbols": rule_terms(Term("dJ/dw", name="slope"), sign=minus),
    }


def quotient(say: Phrases, nudge: Nudge) -> dict[str, Form]:
    division = Term(brief(nudge.change), "cost", "change"), OVER, Term(brief(nudge.size), "w", "nudge")
    named = Term(say("slope_name"), "slope", is_a_word=True), Term("≈"), *division
    ratio = Term(brief(nudge.change / nudge.size), "slope", "ratio")
    return {"division": division, "named": named, "result": (*named, Term("="), ratio)}


def derivative(say: Phrases) -> dict[str, Form]:
    change = Term(say("change"), "cost", is_a_word=True)
    return {
        "name": (Term(say("method"), is_a_word=True),),
        "change": (change,),
        "quotient": (change, OVER, Term(say("nudge"), "w", is_a_word=True)),
    }


def product_of(run: Trajectory) -> str:
    """α × slope, with its sign."""
    size = facts.values(run).get("step", "")
    return f"−{size}" if slope_of(run) < 0 and size else size


def working(run: Trajectory) -> dict[str, Form]:
    """The first update in numbers. Its step must not overflow."""
    spoken = facts.values(run)
    equals = Term("=" if facts.adds_up(run) else "≈", name="equals")
    factors = Term(spoken["alpha"], "alpha", "alpha"), TIMES, Term(bracketed(spoken["slope"]), "slope", "slope")
    old, new = Term(spoken["start"], "w", "old"), Term(facts.distinct_landing(run), "w", "new")
    subtracted = old, Term("−", name="sign"), Term(bracketed(product_of(run)), "slope", "product")
    simplified = old, Term("+" if slope_of(run) < 0 else "−", name="sign"), Term(spoken["step"], name="product")
    return {
        "product": (*factors, equals, Term(product_of(run), "slope", "product")),
        "subtracted": subtracted,
        "simplified": simplified,
        "result": (*simplified, Term(equals.text, name="gives"), new),
    }
