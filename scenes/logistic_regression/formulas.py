"""The line over the picture, from the score to the update rule."""

from dataclasses import replace

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term

from .study import Study

_EQUALS = Term("=")
SIGMOID = '"sigmoid"(z) = display(1 / (1 + e^(-z)))'


def forms(study: Study, say: Phrases) -> dict[str, Form]:
    def word(key: str, ink: str = "text") -> Term:
        return Term(say(key, when=study.data.builtin), ink, key, is_a_word=True)

    line = Term("w"), Term("·"), Term("x"), Term("+"), Term("b")
    model = word("chance_word"), Term("f(x)"), _EQUALS, word("sigmoid")
    bet, miss = word("bet"), word("miss_word", "gap")
    chance, result, minus = Term("f(x)", name="chance"), Term("y", name="result"), Term("−")
    loss = word("loss", "cost"), _EQUALS
    if_one = Term("−", name="sign"), replace(result, is_joined=True), Term("log", name="log"), chance
    if_zero = Term("(1 − y)", name="not_result"), Term("log", name="second_log"), *_of(Term("1 − f(x)"))
    return {
        "score": (word("score_axis", "w"), Term("z", "w"), _EQUALS, *line),
        "model": (*model, *_of(*line)),
        "fit": (*model, *(_of(Term(_fitted(study))) if study.columns <= 2 else _of(*line))),
        "bet": (bet,),
        "halvings": (word("halvings"), _EQUALS, Term("−log₂", name="minus_log"), *_of(bet)),
        "loss": (*loss, Term("−log", name="minus_log"), *_of(bet)),
        "symbols": (*loss, *if_one, minus, *if_zero),
        "cost": (word("log_loss", "cost"), Term("J"), _EQUALS, word("mean"), *_of(loss[0])),
        "miss": (miss, _EQUALS, word("chance_word"), minus, word("result")),
        "slope": (word("slope_name", "slope"), _EQUALS, miss),
    }


def rule(knob: str, say: Phrases) -> dict[str, Form]:
    miss = [Term(say("miss_word"), "gap", is_a_word=True), *([Term("·"), Term("x")] if knob == "w" else [])]
    update = Term(knob, name="new"), Term("←"), Term(knob), Term("−"), Term("α")
    return {"rule": (*update, Term(say("mean"), is_a_word=True), *_of(*miss))}


def _of(first: Term, *others: Term) -> Form:
    """In brackets, which are named after the first term."""
    opening, closing = (Term(each, name=each + first.name, is_joined=True) for each in "()")
    return opening, replace(first, is_joined=True), *others, closing


def _fitted(study: Study) -> str:
    """In the data's own units. Columns far from zero, such as years, need more digits."""
    x, numbers = study.data.x, study.cost.in_data_units(study.run.points[-1])
    digits = 2 + len(f"{(abs(x).max(axis=0) / x.std(axis=0)).max() / 3:.0f}")
    names = [" x", ""] if study.columns == 1 else [" x₁", " x₂", ""]
    terms = (brief(number, digits) + name for number, name in zip(numbers, names, strict=False))
    return " + ".join(terms).replace("+ −", "− ")
