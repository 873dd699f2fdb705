"""A ball that is dragged along a curve, with its tangent and the step that it would take from there."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.motion import AtOnce, During, Motion, ease, set_presence
from gdclips.stage.shapes import Arrow, Shape, clipped, inside
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.replay import Moment, Posed, View
from gdmath.objective import Array

_DUST = 1e-9


class Probe(Posed):
    """`step_name` is the key of the arrow's label, whose cases are the signs of the slope."""

    def __init__(self, plot: OpenCurve, alpha: float, point: Array, say: Phrases, step_name: str = "step_of") -> None:
        super().__init__(plot, point)
        self._plot, self.alpha, self._say, self._step_name = plot, alpha, say, step_name
        self.reach = 1.0
        """The share of its arrow that is drawn."""
        self.uphill, self.turned = 0.0, 1.0
        """The share of α × slope that is drawn, and how far the step has swung round from it."""
        self._product, self._product_label = Arrow("slope", 0.07).set_z_index(1.8), Callout(44, "slope")
        self.ball = Shape("background", 2.5, fill="ball").set_z_index(4)
        self.line, self._slope_label = Shape("slope", 8).faded(plot.fading).set_z_index(1), Callout(50, "slope")
        self._arrow, self._step_label = Arrow("text", 0.08).set_z_index(2), Callout(50)
        self.slope_name = VGroup(self._slope_label)
        self.step = VGroup(self._product, self._product_label, self._arrow, self._step_label)
        self.tangent = VGroup(self.line, self.slope_name)
        self.add(self.tangent, self.step, self.ball)
        self.redraw()

    def unaimed(self) -> "Probe":
        self.reach = 0
        self.redraw()
        return self

    def unnamed(self) -> "Probe":
        self.step.remove(self._step_label)
        return self

    def point_the_way(self, run_time: float = 0.8) -> Motion:
        return self.to(run_time, reach=1)

    def swing_round(self, run_time: float = 1.1) -> Motion:
        """What the minus sign does to α × slope."""
        self.turned = 0
        return AtOnce(During(0, 0.01, self.to(reach=1)), self.to(turned=1), run_time=run_time)

    def follow(self, moment: Moment) -> None:
        self.stand_at(moment.run.points[-1] if moment.position > moment.run.steps else moment.point)

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        plot, (w,) = self._plot, self.point
        slope, here = float(plot.cost.gradient(self.point)[0]), plot.point_at(w)
        if abs(slope) <= _DUST * np.ptp(plot.y_span) / np.ptp(plot.x_span):
            slope = 0.0
        length = abs(self.alpha * slope)
        way = -1 if slope > 0 else 1
        is_shown = bool(inside(here, plot.area.inset(top=1.7)) and np.isfinite(length))
        self.ball.discs([here] if is_shown else [], 0.17)
        self.line.lines(plot.tangent_at(w, 3) if is_shown else [])
        step = plot.place(w + way * length, 0)[0] - here[0]
        swing = np.pi * (1 - self.turned)
        tips = step * self.reach * np.array([np.cos(swing), way * np.sin(swing) * 0.4]), (-step * self.uphill, 0)
        for arrow, tip in zip((self._arrow, self._product), tips, strict=True):
            seen = clipped([here, here + tip] if is_shown else [], plot.area)
            arrow.between(seen[:, 0], seen[:, 1])

        signed, name = self._texts(slope) if is_shown else ("", "")
        angle = plot.angle_at(w) if is_shown else 0
        outward = np.array([np.sin(angle), -np.cos(angle)])
        self._slope_label.clear_of_a_line(signed, here, outward, plot.room)
        self._step_label.clear_of_a_line(name, here + (0, 0.3 * abs(outward[0])), -outward, plot.room)
        product = self._say("arrow", when="product") if is_shown and abs(step) > 1.2 else ""
        self._product_label.beside(product, here - (0.62 * step, 0), (0, -1), plot.room)
        set_presence(self._product_label, ease(3 * self.uphill - 2))
        set_presence(self._slope_label, 1 - ease(3 * self.uphill) if product else 1.0)
        set_presence(self._step_label, ease(3 * self.reach - 2) * ease(20 * self.turned - 19))

    def _texts(self, slope: float) -> tuple[str, str]:
        """For the tangent and for the step. The step is worked out from the slope's digits, so that they agree."""
        digits = 2 if abs(slope) < 1 else 3
        shown = float(f"{slope:.{digits}g}")
        if slope > 0:
            case, signed = "positive", f"+{brief(shown)}"
        else:
            case, signed = "negative" if slope else "flat", brief(shown)
        step = brief(abs(self.alpha * shown), digits)
        return self._say("slope", slope=signed), self._say(self._step_name, when=case, step=step)


class Landed(View):
    """Keeps a probe at the place where a run last landed, so that it tells of the step under way."""

    def __init__(self, probe: Probe) -> None:
        super().__init__()
        self._probe = probe

    def follow(self, moment: Moment) -> None:
        self._probe.stand_at(moment.run.points[moment.state])
