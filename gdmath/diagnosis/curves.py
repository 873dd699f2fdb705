"""What the shape of a loss curve shows, without knowing what made it."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from gdmath.diagnosis.recording import Diagnosis, Series
from gdmath.objective import Array

_BLOCKS = 20
_FEWEST_ROWS = 4


class Shape(StrEnum):
    EXPLODES = "explodes"
    """It grows, and ends in NaN or infinity."""
    BREAKS = "breaks"
    """It ends in NaN or infinity without warning."""
    BRIEF = "brief"
    CLIMBS = "climbs"
    CREEPS_UP = "creeps_up"
    """So gently that α would have to lie within a hair of its tipping point."""
    REBOUNDS = "rebounds"
    ZIGZAGS = "zigzags"
    SWINGS = "swings"
    """In smooth, regular waves, as under too much momentum, or slopes that are never cleared."""
    OVERFITS = "overfits"
    JITTERS = "jitters"
    FLAT = "flat"
    SINKS = "sinks"
    """Along a nearly straight line."""
    FALLS = "falls"
    """Far, and it has not levelled off."""
    LEVELS = "levels"


LIKELY = {
    Shape.EXPLODES: Diagnosis.NOT_FINITE,
    Shape.BREAKS: Diagnosis.NOT_FINITE,
    Shape.CLIMBS: Diagnosis.ALPHA_TOO_LARGE,
    Shape.REBOUNDS: Diagnosis.ALPHA_TOO_LARGE,
    Shape.ZIGZAGS: Diagnosis.ALPHA_TOO_LARGE,
    Shape.OVERFITS: Diagnosis.OVERFITTING,
    Shape.JITTERS: Diagnosis.NOISY,
    Shape.SINKS: Diagnosis.ALPHA_TOO_SMALL,
    Shape.FALLS: Diagnosis.HEALTHY,
    Shape.LEVELS: Diagnosis.HEALTHY,
}


@dataclass(frozen=True, eq=False)
class Curve:
    losses: Series
    trend: Series
    """The medians of blocks of rows, after its first level. A curve without noise is its own trend."""
    noise: float

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, losses: Series) -> "Curve":
        later = losses.values[len(losses) // 2 if len(losses) >= 16 else 0 :].clip(-1e300, 1e300)
        ways = np.sign(np.diff(later))
        turns = np.count_nonzero(ways[1:] * ways[:-1] < 0)
        if turns < max(2, 0.2 * len(ways)):
            return cls(losses, losses, 0)
        noise = float(np.median(np.abs(np.diff(later, 2)))) / 1.65
        blocks = np.array_split(np.arange(len(losses)), min(_BLOCKS, max(len(losses) // 3, 2)))
        blocks = [blocks[0][:3], *blocks] if len(blocks[0]) > 6 else blocks
        middles = losses.steps[[block[len(block) // 2] for block in blocks]]
        return cls(losses, Series(middles, np.array([np.median(losses.values[block]) for block in blocks])), noise)

    @property
    def doubt(self) -> float:
        """A change in the trend that noise alone would rarely make."""
        return 6 * self.noise / math.sqrt(len(self.losses) / len(self.trend))

    @property
    def lowest(self) -> int:
        """The step at which the trend is."""
        return int(self.trend.steps[self.trend.values.argmin()])

    def at(self, shares: Array) -> Array:
        """The trend, at these shares of the way along it."""
        steps = self.trend.steps
        return np.asarray(np.interp(steps[0] + shares * (steps[-1] - steps[0]), steps, self.trend.values))


@np.errstate(all="ignore")
def shape_of(curve: Curve, held_out: Curve | None, has_broken: bool) -> Shape:
    losses, trend = curve.losses.values, curve.trend.values
    first, least, last = trend[0], trend.min(), trend[-1]
    if has_broken:
        has_grown = losses[-1] > losses.min() + 2 * abs(losses.min()) + curve.doubt and losses[-1] > losses[0]
        return Shape.EXPLODES if has_grown else Shape.BREAKS
    if len(losses) < _FEWEST_ROWS:
        return Shape.BRIEF

    fall, dust = max(first, losses[0] - 3 * curve.noise) - least, 1e-9 * abs(first)
    if _swings(losses):
        return Shape.SWINGS
    if last - least > max(curve.doubt, 0.25 * fall, dust) and last > first - 0.75 * fall + 4 * curve.noise * (
        last < first
    ):
        if fall > max(4 * curve.noise, 0.05 * abs(first)):
            return Shape.REBOUNDS
        if last - first > 3 * curve.noise:
            growth = np.log(last / first) / np.ptp(curve.trend.steps)
            return Shape.CREEPS_UP if 0 < growth < 0.02 else Shape.CLIMBS
    if _zigzags(losses) and curve.noise > 0.02 * fall:
        return Shape.ZIGZAGS
    if held_out and _overfits(curve, held_out):
        return Shape.OVERFITS
    is_rough = curve.noise > 0.2 * abs(last) and curve.noise > 0.003 * fall
    if is_rough or (curve.noise > 0.08 * fall and curve.noise > 0.03 * abs(last)):
        return Shape.JITTERS
    if first - last <= max(curve.doubt, dust) and fall <= max(4 * curve.noise, dust):
        return Shape.FLAT

    start, early, middle, late, end = curve.at(np.linspace(0, 1, 5))
    is_straight = middle - end > 0.55 * (start - middle)
    if is_straight and not 0 <= last < 0.25 * first:
        return Shape.SINKS
    if 0 < fall < 0.02 * first:
        return Shape.FLAT
    return Shape.LEVELS if late - end < 0.15 * (start - early) + curve.doubt else Shape.FALLS


def _zigzags(losses: Array) -> bool:
    """Noise turns round at two steps in three, and a bounce at every one."""
    ways = np.sign(np.diff(losses[len(losses) // 2 :]))
    return len(ways) >= 9 and bool(np.mean(ways[1:] * ways[:-1] < 0) > 0.97)


def _swings(losses: Array) -> bool:
    """Each change in a wave follows from the two before it. They explain only a third of noise's."""
    later = losses[len(losses) // 3 :]
    changes = np.diff(later) / np.ptp(losses)
    turns = np.count_nonzero(changes[1:] * changes[:-1] < 0)
    if not (3 <= turns < 0.45 * len(changes) and len(changes) >= 12 and np.isfinite(changes).all()):
        return False
    before, after = np.c_[changes[:-2], changes[1:-1]], changes[2:]
    misses = after - before @ np.linalg.lstsq(before, after)[0]
    highest_rise = np.max(later - np.minimum.accumulate(later))
    return bool(misses @ misses < 0.1 * after @ after and highest_rise > 0.1 * np.ptp(losses))


def _overfits(training: Curve, held_out: Curve) -> bool:
    trend = held_out.trend.values
    if len(trend) < 3 or held_out.trend.steps[-1] == held_out.lowest:
        return False
    rise = trend[-1] - trend.min()
    has_risen = rise > max(held_out.doubt, 0.03 * (trend[0] - trend.min()), 0.02 * abs(trend.min()))
    then = np.interp(held_out.lowest, training.trend.steps, training.trend.values)
    return bool(has_risen and training.trend.values[-1] < then)
