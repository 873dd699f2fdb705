"""What appears in the film, and the moves that take several figures at once."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    HEADING,
    LARGE,
    RUN_INKS,
    SLOW,
    STEADY,
    Equation,
    Figure,
    Form,
    Guide,
    Keys,
    Layout,
    Note,
    Replay,
    Spot,
    Surface,
    Term,
    Value,
    evenly,
    in_turn,
    size_to_fit,
    together,
    turned,
)
from gdmath import Objective, Trajectory
from gdmath.objective import Array
from gdmath.studies.races import finish
from gdmath.studies.surfaces import Turned

from .props import Card, Livery, Racer, Ravine, Row
from .rulers import FirstStep, Pile, Rulers
from .shots import Shots
from .study import FIRST, TURN, TURNED, WORKED, Study, pile_of

_RULES = "plain", "momentum", "adagrad", "rmsprop", "nesterov", "adam"
"""In the order of their inks and markers."""
_CORNERS = 24, 4, 3, -4, -3, 5
_SYMBOLS = {"alpha": "α", "beta": "β", "beta1": "β₁", "beta2": "β₂"}
DIM = 0.35


def _forms(say: Phrases) -> dict[str, Form]:
    def word(key: str, ink: str = "text", name: str = "") -> Term:
        return Term(say("term", when=key), ink, name or key, is_a_word=True)

    step, over = (word("step"), Term("="), Term("α"), Term("×")), Term("÷")
    slope, pile, fading = word("slope", "slope", "top"), word("pile", "slope", "top"), word("fading", name="ruler")
    return {
        "plain": (*step, slope),
        "unknown": (*step[:2], Term("?")),
        "momentum": (*step, pile),
        "nesterov": (*step, word("next_pile", "slope", "top")),
        "adagrad": (*step, slope, over, word("ruler")),
        "rmsprop": (*step, slope, over, fading),
        "adam": (*step, pile, over, fading),
        "squares": (word("ruler", name="alone"), Term("=", name="is"), word("squares", "slope")),
    }


def _settings(run: Trajectory) -> dict[str, str]:
    settings = {"alpha": run.alpha, **run.optimizer.settings}
    return {key: f"{symbol} = {exact(settings[key])}" for key, symbol in _SYMBOLS.items() if key in settings}


def _liveries(study: Study, say: Phrases) -> list[Livery]:
    """A rule that races itself takes a spare ink, and is known by the β that differs, or else by a number."""
    spare = [index for index, rule in enumerate(_RULES) if rule not in study.rules]
    betas, found = [_settings(run).get("beta") for run in study.runs], []
    for n, rule in enumerate(study.rules):
        twins, name = study.entries(rule), say("name", when=rule)
        if len(twins) > 1:
            is_told_by_beta = len({betas[twin] for twin in twins}) == len(twins)
            name += f", {betas[n]}" if is_told_by_beta else f" {twins.index(n) + 1}"
        look = _RULES.index(rule) if n == twins[0] else spare.pop()
        found.append(Livery(name, RUN_INKS[look], _CORNERS[look]))
    return found


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str = "") -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, start = self.shots, study.runs[0].points[0]
        self._pivot = start if study.goal is None else study.goal
        self.angle = Value(0.0)
        view = shots.side if title else shots.close[FIRST] if study.turned else shots.race
        self.map = (Ravine if study.turned else Surface)(view, shots.region, cost=self._cost)
        self.map.axes, self.map.rings = Value(float(not study.turned)), Value(1.3)
        self.compass = Figure(lambda pen: self.map.paint_compass(pen, shots.compass))
        self.start, self.bottom = Spot(self.map, start), Spot(self.map, self._pivot)

        self.liveries = _liveries(study, say)
        self.racers = [
            [Racer(self.map, run, self.liveries[n], partial(self._carried, angle)) for n, run in enumerate(runs)]
            for runs, angle in zip(study.races, (0, TURN), strict=False)
        ]
        size = size_to_fit([title], HEADING, layout.safe.width - 1)
        self.title = Figure(lambda pen: pen.text(title, (0, shots.heading.at(0, 0.5)[1]), size=size, has_halo=True))
        self._rule = Equation(_forms(say), shots.heading.at(0.5, 0.5), LARGE, room=shots.heading.width)
        self.rule = self._rule, Figure(lambda pen: pen.plate(shots.heading, "background", 0.85, "ball"))
        """With a plate behind it."""
        self.scenery = self.map, self.compass, *self.rule

    def _cost(self) -> Objective:
        cost = self.study.runs[0].objective
        return Turned(cost, self._pivot, self.angle()) if self.angle() else cost

    def _carried(self, own: float, points: Array) -> Array:
        """From the ravine at the angle `own` to where it now lies."""
        return Turned(self.study.runs[0].objective, self._pivot, self.angle() - own).carried(points)

    def card(self, n: int, slot: int = 0, ravine: int = FIRST) -> Card:
        """In the corner. In the turned ravine, AdaGrad shows its count from the first one too."""
        racer, study = self.racers[ravine][n], self.study
        before = finish(study.runs[n]) if ravine == TURNED and n == study.lead else None
        alpha = "" if racer.run.optimizer.rescales else _settings(racer.run)["alpha"]
        return Card(self.shots.corner[slot], racer, alpha, before, racer.run.allowed, self.say)

    def board(self) -> list[Card]:
        """A card for every run, with all its settings."""
        racers, panel = self.racers[FIRST], self.shots.panel
        across = 1 if self.shots.is_wide or len(racers) < 3 else 2
        down = -(-len(racers) // across)
        spare = max(panel.height - 2 * down, 0) / 2
        rows = panel.inset(bottom=spare, top=spare).rows(*[1] * down, gap=0.06)
        boxes = [box for row in rows for box in row.columns(*[1] * across, gap=0.06)]
        return [
            Card(box, racer, ", ".join(_settings(racer.run).values()), None, self.study.last, self.say)
            for box, racer in zip(boxes, racers, strict=False)
        ]

    def cut(self, knob: int) -> Guide:
        """Through the bottom of the ravine, along one axis."""
        ends, window = np.tile(self._pivot, (2, 1)), self.shots.side.window
        ends[:, knob] = (window.x, window.y)[knob]
        return Guide(self.map, ends, "wb"[knob], 7)

    def way_to_go(self) -> Guide:
        """Along the gentle knob's axis."""
        start, end = self.study.runs[0].points[0], self._pivot.copy()
        end[self.study.steep] = start[self.study.steep]
        return Guide(self.map, [start, end, self._pivot], "text", 4, is_dashed=True)

    def rulers(self, n: int, ravine: int = FIRST) -> Rulers:
        unit = self.shots.ruler_unit(self.study.runs[self.study.lead or 0])
        return Rulers(self.map, self._cost, self.racers[ravine][n], unit, self.say)

    def wished_ruler(self, rulers: Rulers, knob: int) -> Figure:
        """That of the first ravine, as it would lie if it had turned with the ground."""
        slopes = self.study.runs[0].gradients[0]
        ways, length = turned(np.diag(-np.sign(slopes)), TURN), rulers.unit * abs(slopes[knob])
        pose = self.shots.close[TURNED].place(*rulers.run.points[0]), ways[knob], -ways[1 - knob]
        return Figure(lambda pen: rulers.paint_ruler(pen, pose, "text", length))

    def first_step(self, racer: Racer) -> FirstStep:
        study = self.study
        return FirstStep(self.map, racer.run, study.runs[study.entries("plain")[0]].alpha if study.turned else None)

    def pile(self, racer: Racer) -> tuple[int, Pile | None]:
        """The step at which to stop and look at it. Without one, the racer stops half way."""
        step, chain = pile_of(racer.run, self._pivot) or ((finish(racer.run) or racer.run.allowed) // 2, None)
        return step, None if chain is None else Pile(self.map, chain, self._pivot, self.say)

    def table(self) -> tuple[list[Figure], list[Row], list[list[Racer]]]:
        """A small map with the headings, and each finalist's row and racers. The large map becomes the second."""
        study, (heads, *cells) = self.study, self.shots.table
        first = Surface(self.shots.thumbnail(FIRST), self.shots.region, cost=study.runs[0].objective)
        first.axes = Value(0.0)
        names = [self.say("ravine", when=case) for case in ("first", "turned")]
        notes = [Note(name, box.at(0.5, 1), BODY, side=(0, 1)) for name, box in zip(names, heads[1:], strict=True)]
        notes.append(Note(self.say("counted"), heads[0].at(0, 0), ink="muted", side=(1, 1)))
        grounds = list(zip([first, self.map], study.races, strict=True))
        racers = [[Racer(plot, race[n], self.liveries[n]) for plot, race in grounds] for n in study.finalists]
        most = max(finish(racer.run) or racer.run.allowed for row in racers for racer in row)
        return [first, *notes], [Row(*each, most, self.say) for each in zip(cells, racers, strict=True)], racers

    def reshape(self, ravine: int, seconds: float = SLOW) -> Keys:
        angle = self.angle.to(TURN * (ravine == TURNED), seconds)
        return together(angle, self.map.look(self.shots.close[ravine], seconds))

    def write(self, form: str) -> Keys:
        return together(self._rule.appear_as(form), self.rule[1].appear())

    def rewrite(self, form: str, *terms: str) -> Keys:
        return in_turn(self._rule.turn_into(form), self.point_at(*terms) if terms else Keys())

    def point_at(self, *terms: str) -> Keys:
        return self._rule.point_at(*terms, seconds=SLOW)

    @staticmethod
    def bring_out(chosen: Sequence[Figure], among: Iterable[Figure]) -> Keys:
        return together(*(each.appear(to=1 if each in chosen else DIM) for each in among))

    @staticmethod
    def line_up(*racers: Racer) -> Keys:
        return together(*(each.go_back(each.run.points[0]) for each in racers))

    @staticmethod
    def run(racer: Racer, seconds: float, first: int = 0) -> Keys:
        """To its finish, on a clock that quickens."""
        return Replay(racer.run, racer, first=first, last=finish(racer.run) or racer.run.allowed, seconds=seconds)

    def race(self, racers: Sequence[Racer], seconds: float, first: int = 0, last: int | None = None) -> Keys:
        """On one clock."""
        last = self.study.last if last is None else last
        return Replay(racers[0].run, *racers, first=first, last=last, seconds=seconds)

    @staticmethod
    def work(rulers: Rulers, first: int, seconds: float) -> Keys:
        """The remaining worked steps, each a move and then the triangles. They take so long at first, and then less."""
        keys = []
        for step in range(first, WORKED + 1):
            time = seconds / (step - first + 1)
            keys += [rulers.step_to(step, 0.35 * time), rulers.folded.to(step, 0.65 * time, evenly)]
        return in_turn(*keys)

    @staticmethod
    def ring(spot: Spot) -> Keys:
        return in_turn(spot.grow(), spot.leave(BRISK).after(STEADY))

    def result(self, racer: Racer) -> str:
        """In words."""
        step = finish(racer.run)
        return self.say("took", when="never" if step is None else "", made=count(step or 0))
