"""The patch of ground under the ball, and what is measured on it."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    LONG,
    STEADY,
    Box,
    Figure,
    Keys,
    Measure,
    Pen,
    SurfaceView,
    Value,
    ease,
    in_turn,
    together,
    turned,
)
from gdmath.objective import Array

from .shots import RIM
from .study import Tilt

_CIRCLE = np.c_[np.cos(np.linspace(0, 2 * np.pi, 97)), np.sin(np.linspace(0, 2 * np.pi, 97))]
_QUARTER = np.pi / 2
_ORIGIN = np.zeros(2)


def _gently(t: float) -> float:
    """It slows toward its end."""
    return float(np.sin(t * np.pi / 2))


class Tile(Figure):
    """Places on it are counted in steps from the ball. Its grid gives way to level lines as `levels` goes to 1."""

    def __init__(self, tilt: Tilt, view: SurfaceView) -> None:
        super().__init__()
        self.tilt, self.camera = tilt, Value(view)
        self.size, self.level, self.levels = Value(1.0), Value(0.0), Value(0.0)

    def at(self, places: ArrayLike, sunk: float = 1) -> Array:
        """On the tile, or with `sunk` at 0, level with the ball."""
        points = np.asarray(places, float)
        return self.camera().project(points, sunk * points @ self.tilt.uphill)

    def _chords(self, normal: Array, offsets: Array) -> Array:
        halves = np.sqrt(RIM**2 - offsets**2)[:, None] * turned(normal, _QUARTER)
        middles = offsets[:, None] * normal
        return self.at(self.size() * np.stack([middles - halves, middles + halves], axis=1))

    def paint(self, pen: Pen) -> None:
        rim, fifths = self.at(self.size() * RIM * _CIRCLE), np.linspace(-1, 1, 11)
        pen.fill(rim, "cost", 0.16, "floor")
        for arc in np.arccos(np.linspace(-0.95, 0.95, 24)):  # Higher ground is paler, as on the landscape.
            angles = np.arctan2(*self.tilt.uphill[::-1]) + np.linspace(-arc, arc, 49)
            pen.fill(self.at(self.size() * RIM * np.c_[np.cos(angles), np.sin(angles)]), "cost", 0.016, "floor")
        pen.line(rim, "cost", 2, 0.7, "ground")
        for normal in np.eye(2):
            pen.segments(self._chords(normal, fifths), "cost", 1.4, 0.3 - 0.24 * self.levels(), "ground")
        pen.segments(self._chords(self.tilt.uphill, fifths), "cost", 1.9, 0.8 * self.levels(), "ground")
        pen.segments(self._chords(self.tilt.uphill, np.zeros(1)), "cost", 5, self.level(), "ground")
        pen.ball(self.at(_ORIGIN), "ball")


class Drop(Figure):
    """One unit along a knob, level with the ball, and then down to the tile."""

    def __init__(self, tile: Tile, knob: int) -> None:
        super().__init__()
        self._tile, self._knob = tile, knob
        self.way = -np.copysign(np.eye(2)[knob], tile.tilt.gradient)
        self.along, self.down, self.measured = Value(0.0), Value(0.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        tile, name = self._tile, "wb"[self._knob]
        ball, corner = tile.at([_ORIGIN, self.along() * self.way], 0)
        foot = tile.at(self.along() * self.way, self.down())
        pen.fill([ball, corner, foot], "slope", 0.22 * self.measured())
        pen.arrow(ball, corner, name, 0.05)
        pen.line([corner, foot], "slope", 7, self.measured())
        side = 1 if corner[0] > ball[0] else -1
        heading = ("+" if self.way[self._knob] > 0 else "−") + name
        is_head_on = abs(corner[0] - ball[0]) < ball[1] - corner[1] + 0.3
        pen.text(
            heading,
            corner,
            name,
            LARGE,
            (-1.2 * side, -0.7) if is_head_on else (side, 0.7),
            ease(4 * self.along() - 3),
            has_halo=True,
        )
        strength = ease(4 * self.down() - 3) * self.measured()
        middle = np.array([corner[0], min((corner[1] + foot[1]) / 2, corner[1] - 0.45)])
        pen.text(tile.tilt.drops[self._knob], middle, "slope", LARGE, (side, 0), strength, has_halo=True)


class Trial(Figure):
    """A step of one unit across the floor, turned by so many `quarters` from the best direction."""

    def __init__(self, tile: Tile, first: Array) -> None:
        super().__init__()
        self._tile, self._best = tile, -tile.tilt.uphill
        self.first = float(np.arctan2(first @ turned(self._best, _QUARTER), first @ self._best) / _QUARTER)
        self.quarters, self.grown = Value(self.first), Value(0.0)
        self.circle, self.parts = Value(0.0), Value(0.0)
        self._full_turn, self._spun = float(np.copysign(4, self.first)), Value(0.0)

    @property
    def way(self) -> Array:
        return self.grown() * turned(self._best, self.quarters() * _QUARTER)

    def regrow(self) -> Keys:
        """In the best direction."""
        ready = together(self.quarters.jump(0), self.circle.jump(0), self.grown.jump(0), self.appear(0))
        return in_turn(ready, self.grown.to(1))

    def spin(self) -> Keys:
        """Once round, in the sense that passes the best direction last."""
        turning = together(self.quarters.to(self.first, LONG, _gently), self._spun.to(1, LONG, _gently))
        return in_turn(self.quarters.jump(self.first - self._full_turn), turning)

    def _paint_trace(self, pen: Pen) -> None:
        """The drop in each direction that has been tried."""
        shares = np.linspace(0, 1, 73)
        angles = (self.first + (shares - 1) * self._full_turn) * _QUARTER
        ways = np.array([turned(self._best, angle) for angle in angles])
        ways = ways[(shares <= self._spun()) & (ways @ self._best > 0)]
        ends = np.stack([self._tile.at(ways, 0), self._tile.at(ways)], axis=1)
        pen.segments(ends, "slope", 2, 0.45 * self.circle(), "ground")

    def paint(self, pen: Pen) -> None:
        tile, way = self._tile, self.way
        ball, corner, tip = tile.at(_ORIGIN), tile.at(way, 0), tile.at(way)
        pen.line(tile.at(_CIRCLE, 0), "text", 1.8, 0.6 * self.circle(), "ground")
        if solidity := tile.camera().solidity:
            pen.fill([ball, corner, tip], "slope", 0.22 * solidity)
            self._paint_trace(pen)
            pen.line([corner, tip], "slope", 7, solidity)
        across = tile.at((way @ self._best) * self._best)
        pen.line([ball, across], "run1", 8, self.parts())
        pen.line([across, tip], "trouble", 8, self.parts())
        pen.arrow(ball, corner, "text", 0.085, layer="ball")


class Gauge(Figure):
    """The drop at the tip of the trial step, or of the legs as they are drawn. `rises` shows its upper half."""

    def __init__(self, trial: Trial, legs: "Legs", tilt: Tilt, box: Box, unit: float, say: Phrases) -> None:
        super().__init__()
        self._trial, self._legs, self._tilt, self._unit, self._say = trial, legs, tilt, unit, say
        self._x, self._zero = box.at(0.3, 0.5)
        self.rises, self._glow = Value(1.0), Value(0.0)

    def point_at_the_marks(self) -> Keys:
        return in_turn(self._glow.to(1), self._glow.to(0).after(STEADY))

    def paint(self, pen: Pen) -> None:
        tilt, x, zero = self._tilt, self._x, self._zero
        scale, top = self._unit / tilt.steepest, zero + self._unit * self.rises()
        pen.text(self._say("gauge"), (x, top + 0.2), "text", BODY, (0, 1))
        pen.rectangle((x - 0.25, zero - self._unit), (x + 0.25, top), "muted", 0.16)
        way = self._legs.tip if 0 < self._legs.drawn() < 2 else self._trial.way
        drop = tilt.rounded(-float(way @ tilt.gradient))
        bar = pen.rectangle((x - 0.25, zero), (x + 0.25, zero - scale * drop), "slope" if drop > 0 else "muted")
        reading = pen.text(
            brief(drop), (x - 0.25, zero - scale * drop), "slope" if drop > 0 else "muted", LARGE, (-1, 0)
        )
        pen.measures.append(Measure(reading, bar, scale, axis=1))
        pen.line([(x - 0.25, zero), (x + 0.4, zero)], "muted", 3)
        heights = zero - scale * np.abs(tilt.gradient)
        apart = max(0.56 - np.ptp(heights), 0) / 2
        for knob, (name, y) in enumerate(zip("wb", heights, strict=True)):
            pen.line([(x - 0.25, y), (x + 0.4, y)], name, 5)
            words = self._say("alone", knob=name, drop=tilt.drops[knob])
            box = pen.text(words, (x + 0.4, y + (-apart if knob == tilt.steeper else apart)), name, BODY, (1, 0)).box
            pen.plate(box.inset(-0.08, -0.08, -0.07, -0.07), name, 0.2 * self._glow(), "floor")


class Legs(Figure):
    """The best step's parts along b and w. Turned by one quarter they run level, and by two they are the slopes."""

    def __init__(self, tile: Tile, say: Phrases) -> None:
        super().__init__()
        self._tile, self._say = tile, say
        self.quarters, self.drawn, self.joined = Value(1.0), Value(0.0), Value(0.0)

    @property
    def _corners(self) -> Array:
        return turned(-self._tile.tilt.uphill * np.array([(0, 0), (0, 1), (1, 1)]), self.quarters() * _QUARTER)

    @property
    def tip(self) -> Array:
        """Of as much as is drawn."""
        return np.asarray(np.clip(self.drawn() - np.arange(2), 0, 1) @ np.diff(self._corners, axis=0))

    def paint(self, pen: Pen) -> None:
        tilt, quarters, corners = self._tile.tilt, self.quarters(), self._tile.at(self._corners)
        for leg, knob in enumerate((1, 0)):
            (tail, tip), grown = corners[leg : leg + 2], float(np.clip(self.drawn() - leg, 0, 1))
            name = "wb"[1 - knob if quarters > 0.5 else knob]
            pen.arrow(tail, tail + grown * (tip - tail), name, 0.07)
            # A leg of no length is named on the far side from the other.
            across = turned(tip - tail, _QUARTER) if np.any(tip != tail) else corners[2] - corners[0]
            outward = across / np.hypot(*across) * (np.sign(across @ (tail + tip - 2 * corners.mean(axis=0))) or 1)
            if quarters < -1:
                words, strength = self._say("slope", slope=tilt.written(tilt.gradient[knob])), ease(-6 * quarters - 11)
            else:  # Its length rides round with it, from one knob to the other.
                length = brief(abs(tilt.uphill[knob]), 2)
                words, strength = f"{name}: {length}" if quarters in (0, 1) else length, ease(1 + 4 * quarters)
            strength *= ease(4 * grown - 3)
            pen.text(words, (tail + tip) / 2, name, BODY, tuple(1.15 * outward), strength, has_halo=True)
        tip = corners[0] + self.joined() * (corners[2] - corners[0])
        pen.arrow(corners[0], tip, "slope", 0.085)
        side = np.sign(tilt.uphill[0]) or 1, 0
        strength = ease(4 * self.joined() - 3)
        pen.text(self._say("gradient"), tip + (0.25 * side[0], 0), "slope", LARGE, side, strength, has_halo=True)
