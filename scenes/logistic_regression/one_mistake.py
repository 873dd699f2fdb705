"""Why log loss: one example is got confidently wrong, and descent tries to mend that under each cost."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gdclips.stage.effects import Light
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, During, Fade, Vanish
from gdclips.stage.text import Math
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.header import Counter
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, OVER_LEFT, OVER_RIGHT
from gdclips.stage.views.learning.examples import DISC
from gdclips.stage.views.learning.progress import Readout
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.replay import Replay, View
from gdclips.stage.views.shots import RIGHT, linked
from gdmath.objective import Array

from .experiment import ten_steps_from
from .views import LOGARITHMIC, ByScore, ChanceCurve, ChancePlot, LossCurve, LossPlot

WRONG = -5
"""The score of a confident mistake."""
_OVER_THE_LOSS = OVER_RIGHT.at(0.5, 0.9)


class OneMistake:
    """It slides `curve` by its b alone."""

    def __init__(self, scene: Lecture, plot: ChancePlot, curve: ChanceCurve) -> None:
        self._scene, self._plot, self._curve = scene, plot, curve
        ones = np.sort(plot.classes.discs.points_in_data[:, 0])
        self._x, self._w = float(ones[len(ones) // 2]), float(curve.point[0])
        self._spot = Spot(plot, (self._x, 1), DISC, 0.16, solid=True)
        self._losses = LossPlot(RIGHT, scene.label)
        self._counter = self._new_counter()

    def pick_an_example(self, case: str, names: Mapping[str, Any]) -> None:
        self._curve.measured = np.array([[self._x, 1]])
        with self._scene.beat("example", when=case, **names) as beat:
            self._scene.play(self._slide_to(1, run_time=1))
            beat.on("this", self._spot.grow(), Fade(self._plot.classes, to=0.3))
            beat.on("miss", self._curve.to(0.7, reach=1))

    def try_squared_error(self) -> None:
        scene = self._scene
        self._loss = LossCurve(self._losses, self._curve, self._x, scene.label)
        self._formula = Math("[cost: (f(x) - y)^2]", _OVER_THE_LOSS, 60)
        self._chance = self._readout("its_chance", "text")
        with scene.beat("squared") as beat:
            views = self._curve, self._spot, self._loss, self._formula, self._chance
            scene.play(scene.shot(linked(self._plot, self._losses, *views), 1.2))
            beat.on("slide", self._slide_to(WRONG, self._loss, self._chance, run_time=3))
        with scene.beat("flat") as beat:
            beat.on("flat", self._loss.to(0.8, touch=1), about=self._loss.ball)
            beat.on("ten", self._ten_steps(self._chance, is_squared=True))

    def try_log_loss(self) -> None:
        scene, loss, views = self._scene, self._loss, (self._loss, self._chance)
        formula, zoom = Math("[cost: -ln f(x)]", _OVER_THE_LOSS, 60), self._losses.zoom(LOGARITHMIC)
        with scene.beat("log_loss") as beat:
            back = self._slide_to(WRONG, *views, run_time=0.4)
            scene.play(Vanish(self._formula, self._counter), loss.to(0.4, touch=0), back)
            scene.play(Appear(formula), During(0, 0.6, zoom, run_time=2), loss.to(2, blend=1))
            beat.on("chance", Light(self._chance))
            beat.on("climbs", self._slide_to(WRONG - 1, *views, run_time=0.7))
            scene.play(self._slide_to(WRONG, *views, run_time=0.5))
            beat.on("steep", loss.to(0.6, touch=1), about=loss.ball)
        miss = self._readout("miss", "trouble")
        self._counter = self._new_counter()
        with scene.beat("slope") as beat:
            scene.play(Vanish(self._chance, run_time=0.3))
            scene.play(Appear(miss))
            beat.on("ten", self._ten_steps(miss, is_squared=False))

    def _new_counter(self) -> Counter:
        return Counter(self._scene.label, FIRST_ROW.columns(1, 1.05)[0], "centre")

    def _readout(self, key: str, ink: str) -> Readout:
        def text(point: Array) -> str:
            chance = float(self._curve.cost.predict(point, np.array([[self._x]]))[0])
            return self._scene.label(key, chance=f"{chance:.2f}", miss=f"{chance - 1:.2f}".replace("-", "−"))

        return Readout(OVER_LEFT, text, self._curve.point, ink, 44)

    def _with_score(self, score: float) -> Array:
        return np.array([self._w, score - self._w * self._curve.cost.scaled(np.array([self._x]))[0]])

    def _slide_to(self, score: float, *views: View, run_time: float) -> Drag:
        return Drag(via(self._curve.point, self._with_score(score)), self._curve, *views, run_time=run_time)

    def _ten_steps(self, reading: Readout, is_squared: bool) -> Replay:
        views = ByScore(self._with_score, self._curve, self._loss, reading), self._counter
        return Replay(ten_steps_from(WRONG, is_squared), *views, careful=0, seconds=2 if is_squared else 4, evenly=True)
