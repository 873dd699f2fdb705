"""The example's arithmetic, as forms of one equation. Terms that are pointed at or carried over have names."""

from dataclasses import replace

from gdclips.narration.numbers import bracketed
from gdclips.narration.words import Phrases
from gdclips.stage import Form, Term

from .diagram import ink_of
from .ribbon import inks_of
from .study import Study, written


def forms_of(study: Study, say: Phrases) -> dict[str, Form]:
    chain, journey = study.chain, study.chain.journey
    unit, (units, last) = chain.unit, study.model.layers(journey.point)

    def word(key: str, ink: str = "text") -> Term:
        return Term(say("part", when=key), ink, is_a_word=True)

    def weighted_sum(knobs: list[float], sources: list[float], followed: int, total: float) -> list[Term]:
        terms = []
        for index, source in enumerate(sources):
            names = ("weight", "source") if index == followed else ("", "")
            weight = Term(bracketed(written(knobs[index])), ink_of(knobs[index]), names[0])
            terms += [weight, Term("×"), Term(bracketed(written(source)), name=names[1]), Term("+")]
        return [*terms, Term(bracketed(written(knobs[-1])), "b", "bias"), Term("="), Term(written(total))]

    def step_back(slope: float, factor: float, ink: str, product: float) -> list[Term]:
        given = Term(written(slope), "slope"), Term("×"), Term(bracketed(written(factor)), ink)
        return [*given, Term("="), Term(written(product), "slope")]

    score = weighted_sum([*last], [*journey.votes], unit, journey.score)
    if len(journey.votes) > 3:  # The whole sum would not fit.
        score = [*score[4 * unit : 4 * unit + 4], word("others"), *score[-4:]]
    chance, inks = Term(written(journey.chance)), inks_of(chain)
    in_words = word("chance"), Term("−"), word("truth"), Term("=")
    for_vote, for_sum, other = (
        journey.vote_slopes[unit],
        journey.sum_slopes[unit],
        replace(chain, source=1 - chain.source),
    )
    forms = {
        "sum": weighted_sum([*units[unit]], [*journey.inputs], chain.source, journey.sums[unit]),
        "score": score,
        "chance": [word("chance"), Term("="), Term(f"sigmoid({written(journey.score)})"), Term("="), chance],
        "miss": [*in_words, chance, Term("−"), Term(str(journey.label)), Term("="), Term(written(journey.miss), "gap")],
        "to_vote": step_back(journey.miss, last[unit], inks[2], for_vote),
        "to_sum": step_back(for_vote, journey.steepness[unit], inks[1], for_sum),
        "to_weight": step_back(for_sum, chain.factors[0], inks[0], chain.slope),
        "to_neighbour": step_back(for_sum, other.factors[0], inks[0], other.slope),
        "to_last": step_back(journey.miss, journey.votes[unit], inks[0], journey.slopes[unit - len(last)]),
        "to_bias": [Term(written(for_sum), "slope"), Term("× 1 ="), Term(written(for_sum), "slope")],
    }
    # An equation tells its terms apart by name, and the same sign or number may come twice.
    return {
        key: [replace(term, name=f"{key} {term.name or index}") for index, term in enumerate(terms)]
        for key, terms in forms.items()
    }
