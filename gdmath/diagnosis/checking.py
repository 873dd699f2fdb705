"""Holds logged points against the update rule, and then against each usual mistake. The rule gets every doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdmath.diagnosis.mistakes import FLIPPED, MISSING_X, PLAIN, mistakes_on
from gdmath.diagnosis.reproducing import Moves, Reproduction, reproductions

_MOST_NOISE = 0.1
"""The share of the movement that may go unexplained, if it looks like noise."""
_NEGLIGIBLE = 0.01
"""Likewise, whatever it looks like."""


@dataclass(frozen=True, eq=False)
class Check:
    moves: Moves
    rule: Reproduction
    """The right update, with the α that suits it best."""
    found: Reproduction | None
    """What reproduces the run, from its departure on. It may be the rule."""
    departure: int | None = None
    """The first move that is not the rule's."""
    rival: Reproduction | None = None
    """It reproduces the run as well, and tells another story."""


def check(readings: Sequence[Moves]) -> Check:
    """`readings` are the ways in which the log could be meant, such as on raw or on standardised columns."""
    rules = []
    for moves in readings:
        best, *others = reproductions(moves)
        if best.is_exact:
            return Check(moves, best, best, rival=_rival(best, others))
        rules.append(best)
    rule = min(rules, key=lambda each: each.share_unexplained)
    if found := _mistake_in(readings, rules):
        mistake, *others = found
        right = Reproduction(mistake.moves, PLAIN, mistake.alpha)
        return Check(mistake.moves, right, mistake, _parting(right, mistake), _rival(mistake, others))
    if late := _late_departure(rule):
        return late
    if rule.share_unexplained < (_MOST_NOISE if rule.misses_by_chance else _NEGLIGIBLE):
        return Check(rule.moves, rule, rule, rival=_rival(rule, reproductions(rule.moves)[1:]))
    first = reproductions(_part(rule.moves, slice(rule.moves.sample[0], rule.moves.sample[0] + 2)))[0]
    rule = rule.with_alpha(first.alpha)
    return Check(rule.moves, rule, None, rule.first_failure or 0)


def _part(moves: Moves, rows: slice) -> Moves:
    return Moves(moves.cost, moves.points[rows])


def _rival(best: Reproduction, others: Sequence[Reproduction] = ()) -> Reproduction | None:
    """A log that skips steps may not show whether the run leapt from side to side, or kept to one."""
    if best.moves.counts[best.moves.sample].min() == 1:
        return None
    flipped = reproductions(best.moves, FLIPPED)[:1] if best.update is PLAIN else []
    for each in (*others, *flipped):
        is_another = each.update is not best.update or abs(each.alpha / best.alpha - 1) > 0.05
        if is_another and (each.is_exact or (not best.is_exact and each.misfit < 2 * best.misfit)):
            return each
    return None


def _mistake_in(readings: Sequence[Moves], rules: Sequence[Reproduction]) -> list[Reproduction]:
    """With each α that suits it, the best first. It must do clearly better than the rule does on any reading."""
    tried = [reproductions(moves, update) for moves in readings for update in mistakes_on(moves.cost)]
    exact = [each for each in tried if each[0].is_exact]
    found = min(exact or tried, key=lambda each: round(each[0].share_unexplained, 9))
    best = found[0]
    if best.update is MISSING_X:
        could_be_adam = _is_steady(best) and any(map(_sets_off_downhill, readings))
        if could_be_adam or _drifts_apart(best):
            return []
    if exact:
        is_clear = all(_is_clearly_worse(rule, best) for rule in rules)
        return found if is_clear and best.misses.size > 1 + (best.moves.counts[0] > 1) else []
    return found if all(_stands_out_from_noise(best, rule) for rule in rules) else []


def _is_clearly_worse(rule: Reproduction, exact: Reproduction) -> bool:
    worst = rule.excess.max()
    if rule.misfit > 4 * exact.misfit:
        return True
    return bool(worst > 2 and (rule.misfit > 1.5 * exact.misfit or worst > 6 * exact.excess.max()))


def _stands_out_from_noise(mistake: Reproduction, rule: Reproduction) -> bool:
    """A rule that is nearly right, such as one with a little momentum, can by luck be nearer to a mistake."""
    own, rules = (np.linalg.norm(each.misses, axis=1) for each in (mistake, rule))
    # Noise is a smaller share of a move of many steps, and one α can bend such a move further.
    if mistake.share_unexplained > _MOST_NOISE / min(mistake.moves.counts[0], 5) or len(own) < 4:
        return False
    times_worse = rule.share_unexplained / mistake.share_unexplained
    if times_worse > 20 and np.count_nonzero(rule.excess > 10 * mistake.excess) >= 3:
        return mistake.misses_by_chance or mistake.share_unexplained < _NEGLIGIBLE
    if not mistake.misses_by_chance:
        return len(own) < 6 and times_worse > 15 and mistake.share_unexplained < 0.5 * _NEGLIGIBLE
    if times_worse > 4 and np.count_nonzero(rules > 3 * np.sqrt(np.mean(own**2))) >= 3:
        return True
    if mistake.moves.counts[0] > 5:
        return False
    # Where the rule misses most, the mistake must miss by no more than it does anywhere.
    is_even = own[np.argsort(rules)[-3:]].max() < 3 * np.median(own)
    others = np.arange(len(own)) != rules.argmax()  # One move alone can be fitted by luck.
    is_even &= np.linalg.norm(rules[others]) > 1.25 * np.linalg.norm(own[others])
    return bool(is_even and times_worse > 1.6 and (times_worse**2 - 1) * mistake.misses.size > 65)


def _sets_off_downhill(moves: Moves) -> bool:
    """In every parameter, as Adam and its like do."""
    rows = moves.sample[:3]
    changes = (moves.heads - moves.tails)[rows] * moves.cost.gradient(moves.tails[rows])
    return not (changes > 0).all(axis=0).any()


def _drifts_apart(mistake: Reproduction) -> bool:
    """Without x, every parameter travels exactly as far. Noise would not add up over the moves."""
    moves, last = mistake.moves, mistake.moves.sample[-1]
    noise = np.abs(mistake.misses).max() * moves.sizes[last].max() + moves.rounding[last + 1].max()
    return not mistake.is_exact and bool(np.ptp(moves.heads[last] - moves.tails[0]) > 4 * noise)


def _is_steady(mistake: Reproduction) -> bool:
    """Adam too moves every parameter alike at first, but it does not slow down with the average miss."""
    moves = mistake.moves
    misses = np.abs(moves.cost.gradient(moves.tails[moves.sample])[:, -1])
    doubt = (70 if mistake.misses_by_chance else 300) * mistake.share_unexplained
    return bool(1 - misses.min() / misses.max() < np.clip(doubt, 0.005, 0.7))


def _parting(right: Reproduction, mistake: Reproduction) -> int:
    if mistake.is_exact:
        return right.first_failure or 0
    is_clear = np.linalg.norm(right.misses, axis=1) > 3 * mistake.misfit / np.sqrt(len(mistake.misses))
    return int(right.moves.sample[is_clear.argmax()])


def _late_departure(rule: Reproduction) -> Check | None:
    """If the run keeps to the rule for a while, and then leaves it."""
    moves, known = rule.moves, 2
    # α is fitted to the moves that are known to be right, and then shows some more to be.
    while known < len(moves.counts) and moves.sample[0] == 0:
        opening = reproductions(_part(moves, slice(known + 1)))[0]
        if not opening.is_exact:
            break
        rule = rule.with_alpha(opening.alpha)
        failure = rule.first_failure
        if failure is None:
            return Check(moves, rule, rule)
        if failure >= 2 and _is_abrupt(rule, failure):
            rest = _part(moves, slice(failure, None))
            found = _mistake_in([rest], reproductions(rest)[:1]) if len(rest.sample) > 1 else []
            return Check(moves, rule, found[0] if found and found[0].allows(rule.alpha) else None, failure)
        known = 2 * max(failure, known)
    return None


def _is_abrupt(rule: Reproduction, move: int) -> bool:
    """A miss that only just exceeds the rounding shows no more than that α was not known well enough."""
    misses, bounds = rule.moves.misses_and_bounds(rule.update, rule.alpha, np.array([move]))
    return bool((np.abs(misses) > 20 * bounds).any())
