"""The example's arithmetic, as forms of one equation. A sum has a form for each stage in which it is told."""

from dataclasses import replace

from gdclips.narration.numbers import bracketed
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term
from gdmath.models.chain import Chain

from .diagram import ink_of
from .study import written


def forms_of(chain: Chain, say: Phrases) -> dict[str, Form]:
    journey, unit = chain.journey, chain.unit
    total, vote, knobs = journey.sums[unit], journey.votes[unit], journey.point[3 * unit :]

    def word(key: str) -> Term:
        return Term(say("part", when=key), is_a_word=True)

    def number(value: float, ink: str = "text") -> Term:
        return Term(bracketed(written(value)), ink)

    def product(weight: float, source: float) -> list[Term]:
        return [number(weight, ink_of(weight)), Term("×"), number(source)]

    def gives(value: float, ink: str = "text") -> list[Term]:
        return [Term("="), Term(written(value), ink)]

    plus, minus, equals = Term("+"), Term("−"), Term("=")
    products = [*product(knobs[0], journey.inputs[0]), plus, *product(knobs[1], journey.inputs[1])]
    for_the_truth = written(journey.chance) if journey.label else f"1 − {written(journey.chance)}"
    miss = [number(journey.chance), minus, Term(str(journey.label)), *gives(journey.miss, "gap")]
    forms = {
        "sum begun": products,
        "sum": [*products, plus, number(knobs[2], "b"), *gives(total)],
        "score": [*product(chain.factors[2], vote), plus, word("others"), *gives(journey.score)],
        "chance": [word("chance"), equals, Term(f"sigmoid({written(journey.score)})"), *gives(journey.chance)],
        "cost": [word("cost"), equals, Term(f"−log({for_the_truth}) ≈"), number(journey.cost, "cost")],
        "miss": [word("chance"), minus, word("truth"), equals, *miss],
    }
    # An equation tells its terms apart by name, and the same sign or number may come twice.
    return {
        key: [replace(term, name=f"{key.split()[0]} {index}") for index, term in enumerate(terms)]
        for key, terms in forms.items()
    }
