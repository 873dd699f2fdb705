"""What appears in the film, and the moves that take several figures at once."""

from collections.abc import Iterable, Sequence
from functools import partial

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    HEADING,
    LARGE,
    QUICK,
    RUN_INKS,
    SLOW,
    STEADY,
    ContourMap,
    Equation,
    Figure,
    Form,
    Guide,
    Keys,
    Layout,
    Pen,
    Replay,
    Spot,
    Term,
    Value,
    evenly,
    in_turn,
    size_to_fit,
    together,
)
from gdmath import Objective
from gdmath.objective import Array
from gdmath.studies.races import finish
from gdmath.studies.surfaces import Turned

from .props import Board, Lane, Livery, Loupe, Racer
from .rulers import FirstStep, Rulers
from .shots import Shots
from .study import TURN, WORKED, Study

_RULES = "plain", "momentum", "adagrad", "rmsprop", "nesterov", "adam"
"""In the order of their inks and markers."""
_CORNERS = 24, 4, 3, -4, -3, 5
_SYMBOLS = {"alpha": "α", "beta": "β", "beta1": "β₁", "beta2": "β₂"}
_DIM = 0.3


def _forms(say: Phrases) -> dict[str, Form]:
    def word(key: str, ink: str = "text", name: str = "") -> Term:
        return Term(say("term", when=key), ink, name or key, is_a_word=True)

    step, over = (word("step"), Term("="), Term("α"), Term("×")), Term("÷")
    slope, pile, fading = word("slope", "slope", "top"), word("pile", "slope", "top"), word("fading", name="ruler")
    return {
        "plain": (*step, slope),
        "momentum": (*step, pile),
        "nesterov": (*step, word("next_pile", "slope", "top")),
        "adagrad": (*step, slope, over, word("ruler")),
        "rmsprop": (*step, slope, over, fading),
        "adam": (*step, pile, over, fading),
        "squares": (word("ruler", name="alone"), Term("=", name="is"), word("squares", "slope")),
    }


def _liveries(study: Study, forms: dict[str, Form], say: Phrases) -> list[Livery]:
    """A rule that races itself takes a spare ink, and is known by the β that differs, or else by a number."""
    spare = [index for index, rule in enumerate(_RULES) if rule not in study.rules]
    every = [{"alpha": run.alpha, **run.optimizer.settings} for run in study.runs]
    written = [{key: f"{_SYMBOLS[key]} = {exact(each[key])}" for key in _SYMBOLS if key in each} for each in every]
    found = []
    for n, rule in enumerate(study.rules):
        twins, name = study.entries(rule), say("name", when=rule)
        if len(twins) > 1:
            is_told_by_beta = len({written[twin].get("beta") for twin in twins}) == len(twins)
            name += f", {written[n]['beta']}" if is_told_by_beta else f" {twins.index(n) + 1}"
        look = _RULES.index(rule) if n == twins[0] else spare.pop()
        step = " ".join(term.written for term in forms[rule][2:])
        found.append(Livery(name, step, ", ".join(written[n].values()), RUN_INKS[look], _CORNERS[look]))
    return found


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, lanes: int = 0) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout, lanes)
        shots, forms, start = self.shots, _forms(say), study.runs[0].points[0]
        self._pivot = start if study.goal is None else study.goal
        self.angle = Value(0.0)
        self.map = ContourMap(shots.opening if title else shots.upright, shots.region, cost=self._cost)
        self.start, self.bottom = Spot(self.map, start), Spot(self.map, self._pivot)

        liveries = _liveries(study, forms, say)
        self.names = [each.name for each in liveries]
        self.upright, self.turned = (
            [Racer(self.map, run, liveries[n], partial(self._carried, angle)) for n, run in enumerate(runs)]
            for runs, angle in ((study.runs, 0), (study.turned, TURN))
        )
        self.lanes = [Lane([racer, *self.turned[n : n + 1]]) for n, racer in enumerate(self.upright)]
        self.board = Board(shots.panel, self.lanes, study.last, say)
        self.loupe = Figure()
        if study.goal is not None:
            racers = [self.upright[n] for n in study.early]
            self.loupe = Loupe(self.map, study.goal, racers, shots.free_corner(Loupe.RADIUS), say)

        self.title = Figure(partial(self._paint_heading, title, "text", HEADING))
        self._rule = Equation(forms, shots.heading.at(0.5, 0.5), LARGE, room=shots.heading.width)
        self.rule = self._rule, Figure(lambda pen: pen.plate(shots.heading, "background", 0.9, "marks"))
        """With a plate behind it."""

    def _cost(self) -> Objective:
        cost = self.study.runs[0].objective
        return Turned(cost, self._pivot, self.angle()) if self.angle() else cost

    def _carried(self, own: float, points: Array) -> Array:
        """From the ravine at the angle `own` to where it now lies."""
        return Turned(self.study.runs[0].objective, self._pivot, self.angle() - own).carried(points)

    def _paint_heading(self, text: str, ink: str, size: int, pen: Pen) -> None:
        safe = self.shots.heading.inset(right=self.shots.heading.right - self.shots.panel.right)
        pen.text(text, (0, safe.at(0, 0.5)[1]), ink, size_to_fit([text], size, safe.width - 1), has_halo=True)

    def name_tag(self, n: int) -> Figure:
        """Over the rulers."""
        livery, at = self.lanes[n].livery, (self.shots.panel.at(0.5, 0)[0], self.shots.heading.at(0, 0.5)[1])
        size = size_to_fit([livery.name], HEADING, self.shots.panel.width - 0.2)
        return Figure(lambda pen: pen.text(livery.name, at, livery.ink, size))

    def rulers(self, racer: Racer, last: int, triangles: int = 0) -> Rulers:
        box = self.shots.panel
        return Rulers(box.inset(top=0.9 * (box.height > 5)), racer, last, triangles, self.say)

    def first_step(self, racer: Racer) -> FirstStep:
        study = self.study
        return FirstStep(self.map, racer.run, study.runs[study.met[0]].alpha if study.turned else None)

    def way_to_go(self) -> Guide:
        """Along the gentle knob's axis."""
        start, end = self.study.runs[0].points[0], self._pivot.copy()
        end[self.study.steep] = start[self.study.steep]
        return Guide(self.map, [start, end], "bw"[self.study.steep], 5, is_dashed=True)

    def open_the_panel(self) -> Keys:
        return self.map.look(self.shots.upright, STEADY)

    def write(self, form: str) -> Keys:
        return together(self._rule.appear_as(form), self.rule[1].appear())

    def rewrite(self, form: str, *terms: str) -> Keys:
        return in_turn(self._rule.turn_into(form), self.point_at(*terms) if terms else Keys())

    def point_at(self, *terms: str) -> Keys:
        return self._rule.point_at(*terms, seconds=SLOW)

    def enter(self, n: int, race: int = 0) -> Keys:
        """A rule joins the board, with its bar for the upright race (0) or the turned one (1)."""
        lane = self.lanes[n]
        return together(lane.shown.to(1, STEADY), lane.bars[race].to(1, QUICK), lane.racers[race].appear())

    def light(self, chosen: Iterable[int]) -> Keys:
        """On the board. The others are dimmed."""
        lit = set(chosen)
        return together(*(lane.lit.to(1 if n in lit else _DIM, QUICK) for n, lane in enumerate(self.lanes)))

    def light_all(self) -> Keys:
        return self.light(range(len(self.lanes)))

    def bring_out(self, racers: Sequence[Racer], among: Iterable[Racer]) -> Keys:
        return together(*(each.appear(to=1 if each in racers else _DIM) for each in among))

    def line_up(self, racers: Iterable[Racer]) -> Keys:
        return together(*(each.go_back(each.run.points[0]) for each in racers))

    def race(self, racers: Sequence[Racer], seconds: float, first: int = 0, last: int | None = None) -> Keys:
        """On one clock, which quickens as they go."""
        last = self.study.last if last is None else last
        return Replay(racers[0].run, *racers, first=first, last=last, seconds=seconds)

    def to_its_finish(self, racer: Racer, seconds: float, first: int = 0) -> Keys:
        return self.race([racer], seconds, first, finish(racer.run))

    def work(self, rulers: Rulers, first: int, seconds: float) -> Keys:
        """The remaining worked steps, with so long for each: the move, and then the triangles."""
        steps = (
            in_turn(rulers.step_to(step, 0.4 * seconds), rulers.folded.to(step, 0.6 * seconds, evenly))
            for step in range(first, WORKED + 1)
        )
        return in_turn(*steps)

    def turn(self, is_turned: bool, seconds: float = SLOW) -> Keys:
        view = self.shots.turned if is_turned else self.shots.upright
        return together(self.angle.to(TURN * is_turned, seconds), self.map.look(view, seconds))

    @staticmethod
    def ring(spot: Spot) -> Keys:
        return in_turn(spot.grow(), spot.leave(BRISK).after(STEADY))

    def results(self, racers: Sequence[Racer]) -> str:
        """In words."""
        step, name = finish(racers[0].run), racers[0].livery.name
        first = self.say("took", when="never" if step is None else "", name=name, made=count(step or 0))
        return self.say("both", first=first, second=self.results(racers[1:])) if racers[1:] else first
