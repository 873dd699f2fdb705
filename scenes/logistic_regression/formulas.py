"""The line over the picture, from the score to the update rule."""

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term

from .study import Study

_EQUALS, _OPEN, _CLOSE = Term("="), Term("("), Term(")")


def forms(study: Study, say: Phrases) -> dict[str, Form]:
    def word(key: str, ink: str = "text") -> Term:
        return Term(say(key), ink, key, is_a_word=True)

    line = Term("w"), Term("·"), Term("x"), Term("+"), Term("b")
    model = word("chance_word"), Term("f(x)"), _EQUALS, word("sigmoid"), _OPEN
    loss = Term("−log", name="log"), Term("(", name="inner"), word("bar"), Term(")", name="outer")
    return {
        "score": (word("score_axis", "w"), _EQUALS, *line),
        "model": (*model, *line, _CLOSE),
        "fit": (*model, *([Term(_fitted(study))] if study.columns <= 2 else line), _CLOSE),
        "bar": (word("bar"), _EQUALS, word("bet")),
        "loss": (word("loss", "cost"), _EQUALS, *loss),
        "cost": (word("log_loss", "cost"), Term("J"), _EQUALS, word("mean"), _OPEN, *loss, _CLOSE),
        "slope": (word("slope_name", "slope"), _EQUALS, word("miss_word", "gap")),
    }


def rule(knob: str, say: Phrases) -> dict[str, Form]:
    miss = [Term(say("miss_word"), "gap", is_a_word=True), *([Term("·"), Term("x")] if knob == "w" else [])]
    update = Term(knob, name="new"), Term("←"), Term(knob), Term("−"), Term("α")
    return {"rule": (*update, Term(say("mean"), is_a_word=True), _OPEN, *miss, _CLOSE)}


def _fitted(study: Study) -> str:
    """In the data's own units. Columns far from zero, such as years, need more digits."""
    x, numbers = study.data.x, study.cost.in_data_units(study.run.points[-1])
    digits = 2 + len(f"{(abs(x).max(axis=0) / x.std(axis=0)).max() / 3:.0f}")
    names = [" x", ""] if study.columns == 1 else [" x₁", " x₂", ""]
    terms = (brief(number, digits) + name for number, name in zip(numbers, names, strict=False))
    return " + ".join(terms).replace("+ −", "− ")
