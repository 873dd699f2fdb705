"""The track of a slider for α, painted by what each value does."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, Tween, Vanish, ease, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.shots import HEADER, SIDE
from gdclips.stage.text import Label
from gdmath.zones import AT_HOME, Fate, Zone

_TRACK = Box(SIDE.left + 1, SIDE.left + 1.14, SIDE.bottom + 0.25, HEADER.bottom)
_NAMES_FROM, _NUMBERS_TO = _TRACK.right + 0.22, _TRACK.left - 0.2
_INKS = {Fate.SLIDES_IN: "cost", Fate.ZIGZAGS_IN: "text", Fate.ELSEWHERE: "run3", Fate.MIXED: "muted"}


class ZoneTrack(Picture):
    def __init__(self, top: float, zones: Sequence[Zone], say: Phrases) -> None:
        super().__init__()
        self._top, self._zones, self._say = top, zones, say
        self._tipping = next((index for index, zone in enumerate(zones) if zone.fate not in AT_HOME), 0)
        self._explored, self._flagged, self._squeezed = 0.0, 0.0, 1.0
        inks = [_INKS.get(zone.fate, "trouble") for zone in zones]
        self._bands = [Shape(fill=ink) for ink in inks]
        self._names = [_name(ink) for ink in inks]
        self._edges = [_number("text") for _ in (0, *zones[1:])]
        self._post, self._sign, self._before = Shape("alpha", 5), _name("alpha"), _number("muted")
        track = Shape(fill="muted", opacity=0.3).plate(_TRACK, 0.06)
        self._findings = VGroup(*self._bands, *self._names, self._post, self._sign)
        self.add(track, self._findings, *self._edges, self._before)

    def place(self, alpha: float) -> tuple[float, float]:
        return _TRACK.at(0.5, min(alpha / self._top, 1))

    def explore(self, alpha: float) -> None:
        self._explored = max(self._explored, alpha * self._squeezed)
        self.redraw()

    def flag_the_tipping_point(self, alpha: float | None) -> Motion:
        """If that is where these zones stop settling. A run in another valley has another."""
        is_ours = bool(self._tipping and alpha and np.isclose(self._zones[self._tipping].low, alpha, rtol=0.01))

        def raise_it(t: float) -> None:
            self._flagged = t if is_ours else 0.0
            self.redraw()

        return Tween(raise_it, run_time=0.5)

    def cast_into_doubt(self) -> Motion:
        """The zones were measured on a cost that is changing. They go, until `squeeze` shows the new ones."""
        return Vanish(self._findings)

    def squeeze(self, factor: float, run_time: float = 1.3) -> Motion:
        """For a cost that many times as steep."""

        def lower(t: float) -> None:
            self._squeezed = 1 + t * (factor - 1)
            set_presence(self._findings, ease(4 * t))
            self.redraw()

        return Tween(lower, run_time=run_time)

    def redraw(self) -> None:
        known = self._explored / self._squeezed
        lows = [zone.low / self._squeezed for zone in self._zones] or [0]
        numbers, names = _Column(_NUMBERS_TO), _Column(_NAMES_FROM)
        level = self.place(lows[self._tipping])[1]
        self._post.lines([(_TRACK.left - 0.13, level), (_TRACK.right + 0.13, level)])
        set_presence(self._post, self._flagged)
        names.show(self._sign, self._say("tipping_point"), level, self._flagged)
        for index in sorted(range(len(lows)), key=lambda index: index != self._tipping):
            is_known = known >= 0.999 * lows[index] and (index == 0 or self._squeezed % 1 == 0)
            numbers.show(self._edges[index], brief(lows[index]), self.place(lows[index])[1], is_known)
        former = lows[self._tipping] * self._squeezed
        numbers.show(self._before, brief(former), self.place(former)[1], 1 < self._squeezed < 2)

        highs = [*lows[1:], self._top]
        for zone, band, name, low, high in zip(self._zones, self._bands, self._names, lows, highs, strict=False):
            entered = float(np.clip((self._explored - zone.low) / (0.02 * self._top), 0, 1))
            painted = high if zone is self._zones[-1] and entered >= 1 else np.clip(known, low, high)
            box = Box(_TRACK.left, _TRACK.right, self.place(low)[1], self.place(painted)[1])
            band.polygons([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])
            names.show(name, self._say("zone", when=zone.fate), self.place((low + high) / 2)[1], entered)


class _Column:
    """Labels one above another. A later one gives way to an earlier."""

    def __init__(self, x: float) -> None:
        self._x, self._taken = x, list[float]()

    def show(self, label: Label, text: str, y: float, presence: float) -> None:
        nearest = min((abs(y - each) for each in self._taken), default=1)
        room = ease((nearest - 0.32) / 0.04)
        set_presence(label.put(text, (self._x, y)), presence * room)
        if presence * room:
            self._taken.append(y)


def _name(ink: str) -> Label:
    return Label("", size=40, ink=ink, align="left", room=SIDE.right - _NAMES_FROM)


def _number(ink: str) -> Label:
    return Label("", size=40, ink=ink, align="right")
