"""The way from one weight to the cost, pulled straight: a nudge goes along it, and a slope comes back."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import bracketed, brief
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, Tween, set_presence
from gdclips.stage.shapes import Arrow, Shape, through
from gdclips.stage.text import Label
from gdclips.stage.viewport import Span, Viewport, Window, padded
from gdmath.models.chain import Chain
from gdmath.models.losses import sigmoid
from gdmath.objective import Array

from .views import INKS

NUDGE = 0.1
PLACES = "weight", "unit", "chance", "cost"
_XS = np.linspace(-5.3, 5.3, 4)
_MIDDLES = (_XS[:-1] + _XS[1:]) / 2
_BARS, _CIRCLES, _SLOPES = 2.05, -0.45, -2.35
_RADIUS, _TALLEST = 0.72, 1.3


def _three_places(value: float, sign: str = "") -> str:
    return f"{round(value, 3) + 0.0:{sign}.3f}".replace("-", "−")


def _curves(chain: Chain) -> list[tuple[Callable[[Array], Array], Span, float]]:
    """Each stage's function, a stretch of its argument, and where this example is on it."""
    _, hidden, chance, _ = chain.values()
    return [
        (np.tanh, (-3, 3), float(np.arctanh(np.clip(hidden, -0.99, 0.99)))),
        (sigmoid, (-5, 5), float(np.log(chance / (1 - chance)))),
        (lambda each: -np.log(each if chain.label else 1 - each), (0.04, 0.96), chance),
    ]


def _with_its_tangent(x: float, function: Callable[[Array], Array], span: Span, at: float) -> VGroup:
    box, across = Box(x - 0.65, x + 0.65, _CIRCLES - 1.2, _CIRCLES - 0.25), np.linspace(*span, 40)
    view = Viewport(box, Window(span, padded(function(across), 0)), box)
    near = np.clip(at, *span) + np.array([0, 1e-4])
    here, beside = view.place(near, function(near))
    reach = 0.4 * (beside - here) / np.hypot(*(beside - here))
    curve = Shape("muted", 3).lines(through(view.place(across, function(across))))
    return VGroup(curve, Shape("slope", 5).lines([here - reach, here + reach]), Shape(fill="text").discs(here, 0.07))


class Links(Picture):
    """`nudges` is how much of a nudge has reached each place."""

    def __init__(self, chain: Chain, say: Phrases) -> None:
        super().__init__()
        self._chain, self.nudges, self._unnudged = chain, np.zeros(4), chain.values().round(3)
        self._scale = _TALLEST / np.abs(chain.values(NUDGE) - chain.values()).max()
        self._values = [
            Label("", (x, _CIRCLES), 46, ink, room=1.75 * _RADIUS) for x, ink in zip(_XS, INKS, strict=True)
        ]
        self.stations = [
            VGroup(
                Shape(ink, 4).discs((x, _CIRCLES), _RADIUS),
                value,
                Label(say("layer", when=name), (x, _CIRCLES - 1.05), 40, ink),
            )
            for x, ink, value, name in zip(_XS, INKS, self._values, PLACES, strict=True)
        ]
        self.lines = Shape("muted", 4).lines([[(x - 1, _CIRCLES), (x + 1, _CIRCLES)] for x in _MIDDLES])
        self._arrows = [Arrow(ink, 0.09) for ink in INKS]
        self._changes = [
            Label("", (x + 0.48 * way, _BARS + 0.3), 46, ink, "left" if way > 0 else "right")
            for x, ink, way in zip(_XS, INKS, (1, 1, 1, -1), strict=True)
        ]
        self.bars = VGroup(Shape("muted", 1.5).lines([(-6, _BARS), (6, _BARS)]), *self._arrows, *self._changes)
        self.factors = [
            Label(f"× {bracketed(brief(v))}", (x, _CIRCLES + 0.4), 46, room=2)
            for v, x in zip(chain.factors, _MIDDLES, strict=True)
        ]
        parts: list[dict[str, Any]] = [
            {"first": brief(first), "second": brief(second)} for first, second in chain.parts
        ]
        parts.append({})
        self.origins = [
            VGroup(
                _with_its_tangent(x, *curve),
                Label(say("origin", when=name, **values), (x, _SLOPES + 0.35), 40, room=3.4),
                Label(say("times", when=name, **values), (x, _SLOPES - 0.13), 40, room=3.4),
            )
            for name, x, values, curve in zip(PLACES, _MIDDLES, parts, _curves(chain), strict=False)
        ]
        self.slopes = [
            Label(say("slope", slope=brief(v)), (x, _SLOPES), 46, "slope", room=2.15)
            for v, x in zip(chain.slopes, _XS, strict=True)
        ]
        self.returns = [Arrow("slope", 0.07).between((x + 0.55, _SLOPES), (x - 0.55, _SLOPES)) for x in _MIDDLES]
        self.add(*self.stations, self.lines, self.bars, *self.factors, *self.origins, *self.slopes, *self.returns)
        for part in self.submobjects:
            set_presence(part, 0)
        self.redraw()

    def redraw(self) -> None:
        for place, nudge in enumerate(self.nudges):
            value, x = self._chain.values(nudge)[place], _XS[place]
            change = round(value, 3) - self._unnudged[place]
            self._values[place].write(_three_places(value))
            self._arrows[place].between((x, _BARS), (x, _BARS + self._scale * change))
            self._changes[place].write(_three_places(change, "+") if nudge else "")

    def nudge_up_to(self, place: int, by: float = NUDGE) -> Motion:
        return self.to(0.8, nudges=by * (np.arange(4) <= place))

    def bead(self, link: int, backward: bool = False, run_time: float = 0.6) -> Motion:
        bead = Shape("background", 2, "slope" if backward else "text").set_z_index(3)

        def run(t: float) -> None:
            way = -1 if backward else 1
            x = _MIDDLES[link] + (2 * t - 1) * way
            bead.discs([(x, _CIRCLES)] if 0 < t < 1 else [], 0.14)

        return Tween(run, bead, run_time=run_time)
