"""One run as the page holds it: its numbers, and what is said of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdclips.export.explore.packing import packed
from gdclips.inputs.notation import Notation
from gdclips.narration import facts, findings
from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Words
from gdmath import Detail, Outcome, Trajectory, minimum_below
from gdmath.judging.outcomes import ARRIVED, share_remaining

FATES = ("arrives", "not_yet", "restless", "stuck", "flies_off")
"""What a student may predict."""


@dataclass(frozen=True)
class Teller:
    words: Words
    symbols: Notation

    def label(self, key: str, case: str = "", **values: str) -> str:
        return self.symbols.in_words(self.words.line("label", key, [case], values, self.symbols).text)

    def alone(self, run: Trajectory, digits: int) -> dict[str, Any]:
        cases, values = findings.cases(run), facts.values(run)
        return _numbers(run, [*run.points.T, run.costs, *run.directions.T], digits) | {
            "fate": _fate(run),
            "verdict": self.symbols.in_words(self.words.line("label", "verdict", cases, values, self.symbols).text),
            "sentence": self.words.line("say", "outcome", cases, values, self.symbols).text,
        }

    @np.errstate(all="ignore")
    def in_a_race(self, run: Trajectory, digits: int) -> dict[str, Any]:
        """Only the steps shown count. To know the rest, Adam would have to be followed for thousands more."""
        bottom = None if run.exit else minimum_below(run.objective, run.points[-1])
        is_away = [True] if bottom is None else ~(share_remaining(run.objective, run.points, bottom) <= ARRIVED)
        arrival = None if is_away[-1] else int(np.flatnonzero(is_away)[-1]) + 1
        if not run.directions.any():
            fate = "stuck"
        elif run.exit or run.costs[-1] > run.costs[0]:
            fate = "flies_off"
        else:
            fate = "arrives" if arrival else "not_yet"
        verdict = self.label("race", run.exit.reason if run.exit else fate, at=count(arrival or run.moves))
        return _numbers(run, [*run.points.T, run.costs], digits) | {
            "fate": fate,
            "verdict": verdict,
            "arrival": arrival,
        }


def _numbers(run: Trajectory, columns: list[np.ndarray], digits: int) -> dict[str, Any]:
    return {"alpha": exact(run.alpha), "columns": [packed(column, digits) for column in columns]}


def _fate(run: Trajectory) -> str:
    if run.has_arrived:
        return "arrives"
    if run.verdict.detail is Detail.UNDECIDED:
        return ""
    if run.outcome in (Outcome.SLOW, Outcome.OVERSHOOTS):
        return "not_yet"
    if run.outcome in (Outcome.STATIONARY, Outcome.STALLS):
        return "stuck"
    return "flies_off" if run.outcome is Outcome.DIVERGES else "restless"
