"""α as a knob. Wherever it stands, the whole run is computed for that value, verified, and drawn."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.curves.curve import OnACurve
from gdclips.stage.curves.swept_path import SweptPath
from gdclips.stage.formulas.header import ON_THE_RIGHT
from gdclips.stage.layout import SAFE, Box
from gdclips.stage.motion import Motion, Picture, Tween, ease, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.shots import STRIP
from gdclips.stage.text import Label
from gdmath import Trajectory
from gdmath.choices import rounded
from gdmath.sweeps import varied
from gdmath.zones import AT_HOME, Fate, Zone

_TRACK = Box(STRIP.left + 3.1, STRIP.right - 0.5, STRIP.bottom + 0.52, STRIP.bottom + 0.66)
_STEPS = 20
_INKS = {Fate.SLIDES_IN: "cost", Fate.ZIGZAGS_IN: "text", Fate.ELSEWHERE: "run1", Fate.MIXED: "muted"}


class Slider(Picture):
    """It runs from 0 to `top`. Each zone is painted and named as the knob first passes through it."""

    def __init__(
        self, plot: OnACurve, run: Trajectory, alpha: float, top: float, zones: Sequence[Zone], say: Phrases
    ) -> None:
        super().__init__()
        self._plot, self._run, self._top, self._zones, self._say = plot, run, top, zones, say
        self.alpha, self._steepness, self._explored = alpha, 1.0, 0.0
        self._tipping = next((index for index, zone in enumerate(zones) if zone.fate not in AT_HOME), 0)
        self.path = SweptPath(plot, run, say("arrow", when="slope"), say("arrow", when="step"))
        self._bands = [Shape(fill=_INKS.get(zone.fate, "trouble")) for zone in zones]
        self._names = [Label("", size=40, ink=_INKS.get(zone.fate, "trouble")) for zone in zones]
        self._edges = [Label("", size=38, ink="muted") for _ in (0, *zones[1:])]
        self.knob = Shape("background", 4, fill="alpha").set_z_index(2)
        self.value = Label("", (STRIP.left + 0.1, _TRACK.at(0, 0.5)[1]), 58, "alpha", "left", "number", room=2.7)
        self._factor = Label("", ON_THE_RIGHT, 48, "cost", halo=True)
        self._post, self._sign = Shape("trouble", 5), Label("", size=42, ink="trouble", halo=True)
        self.flag = VGroup(self._post, self._sign)
        self._flagged = 0.0
        track = Shape(fill="muted", opacity=0.3).plate(_TRACK, 0.06)
        self.add(track, *self._bands, *self._names, *self._edges, self.flag, self.knob, self.value, self._factor)
        self._set(alpha, 1)

    def run_at(self, alpha: float, steepness: float = 1) -> Trajectory:
        return varied(self._run, alpha, steps=_STEPS, steepness=steepness)

    def slide(self, alpha: float, run_time: float = 2) -> Motion:
        start, self.alpha = self.alpha, alpha

        def turn(t: float) -> None:
            passing = rounded(start + t * (alpha - start), 3)  # Only values that its three digits can show.
            self._set(start if t <= 0 else alpha if t >= 1 else passing, self._steepness)

        return Tween(turn, run_time=run_time)

    def steepen(self, factor: float, run_time: float = 2.5) -> Motion:
        """The cost is multiplied, while α stays."""
        start = self._steepness
        return Tween(lambda t: self._set(self.alpha, round(start + t * (factor - start), 2)), run_time=run_time)

    def flag_the_tipping_point(self, alpha: float | None) -> Motion:
        """If that is where the slider's own zones stop settling. A run in another valley has another."""
        is_ours = bool(self._tipping and alpha and np.isclose(self._zones[self._tipping].low, alpha, rtol=0.01))

        def raise_it(t: float) -> None:
            self._flagged = t * is_ours
            self._draw_zones()

        return Tween(raise_it, run_time=0.5)

    def _set(self, alpha: float, steepness: float) -> None:
        has_steepened, self._steepness = steepness != self._steepness, steepness
        self._explored = max(self._explored, alpha * steepness)
        run = self.run_at(alpha, steepness)
        if has_steepened:
            self._plot.cost = run.objective
            self._plot.redraw()
        fates = [zone.fate for zone in self._zones if alpha * steepness > zone.low]
        self.path.trace(run, is_failing=fates[-1:] == [Fate.FLIES_OFF])
        self.knob.discs([(self._place(alpha), _TRACK.at(0, 0.5)[1])], 0.2)
        self.value.write(f"α = {brief(alpha)}")
        self._factor.write(self._say("steepness", factor=brief(steepness)) if steepness != 1 else "")
        self._draw_zones()

    def _place(self, alpha: float) -> float:
        return _TRACK.at(min(alpha / self._top, 1), 0)[0]

    def _draw_zones(self) -> None:
        level, known, taken = _TRACK.bottom - 0.33, self._explored / self._steepness, list[Box]()

        def show(label: Label, text: str, x: float, presence: float) -> None:
            box = label.beside(text, (x, level), (0, 0), SAFE).box
            gap = min((max(box.left - each.right, each.left - box.right) for each in taken), default=1)
            set_presence(label, presence * ease((gap - 0.15) / 0.15))
            if gap > 0.15 and presence > 0:
                taken.append(box)

        lows = [zone.low / self._steepness for zone in self._zones] or [0]
        if self._flagged:
            x = self._place(lows[self._tipping])
            self._post.lines([(x, _TRACK.bottom - 0.05), (x, _TRACK.top + 0.5)])
            self._sign.beside(self._say("tipping_point"), (x, _TRACK.top + 0.38), (1, 0), SAFE)
            set_presence(self.flag, self._flagged)
        for index in sorted(range(len(lows)), key=lambda index: index != self._tipping):
            is_wanted = known >= 0.999 * lows[index] and (self._steepness == 1 or index in (0, self._tipping))
            show(self._edges[index], brief(lows[index]), self._place(lows[index]), float(is_wanted))
        highs = [*lows[1:], self._top]
        for zone, band, name, low, high in zip(self._zones, self._bands, self._names, lows, highs, strict=False):
            left, right, painted = self._place(low), self._place(high), self._place(min(known, high))
            is_entered = np.clip((known - low) / (0.02 * self._top), 0, 1)
            painted = right if low == lows[-1] and is_entered >= 1 else painted
            box = Box(left, max(left, painted), _TRACK.bottom, _TRACK.top)
            band.polygons([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])
            name.write(text := self._say("zone", when=zone.fate))
            show(name, text, (left + right) / 2, is_entered * ease((right - left - name.box.width) / 0.2))
