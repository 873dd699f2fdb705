from typing import Any

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.numbers import brief, count
from gdclips.stage.effects import Fly, Light
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Cueing, Lecture
from gdclips.stage.motion import Appear, Fade, Motion, Tween, Vanish, ease, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import OVER_LEFT, OVER_RIGHT, Closing, Header, rule_for
from gdclips.stage.views.learning.examples import Plane
from gdclips.stage.views.learning.field import Field, Mistakes
from gdclips.stage.views.learning.progress import LongReplay, Readout
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.replay import Move, Replay, View
from gdclips.stage.views.shots import HEADER, PICTURE, Shot, full, linked
from gdmath import Linear, LogLoss, Network, TrainingCost, Trajectory
from gdmath.models.chain import Chain, Journey
from gdmath.models.training import training_of
from gdmath.objective import Array

from .experiment import contrasts, ending, other_starts
from .links import NUDGE, PLACES, Links
from .views import Numbers, Squash, lines_of_units, path_of, two_places
from .wiring import COMPACT, WHOLE, Board, Pulses, Wiring

SQUASH = Box(3.2, 6.2, -1.2, 0.9)


class Backpropagation(Lecture):
    def construct(self) -> None:
        self.try_a_line()
        self.build_the_network()
        self.chapter("forward")
        self.go_forward()
        self.nudge_one_weight()
        self.chapter("backward")
        self.go_backward()
        self.sweep_the_whole_network()
        self.chapter("training")
        self.take_one_step()
        self.train()
        self.show_the_units()
        self.try_another_start()
        self.conclude()

    def short(self) -> None:
        self.try_a_line()
        with self.beat("short") as beat:
            self.play(self.shot(self.both(self.wiring, self.field)))
            self.sweep_both_ways(beat)
        self.conclude()

    def try_a_line(self) -> None:
        (self.run,) = self.runs
        run = self.run
        self.cost = training_of(run.objective)
        self.model = Network(self.params.hidden)
        data = self.cost.data
        if data.x.shape[1] != 2:
            raise InputError(
                "This lesson draws a plane, so it takes two --x columns. For one, see logistic_regression."
            )
        self.plane = Plane(PICTURE, data, self.label)
        self.chain = Chain.clearest(self.model, run.points[0], self.cost.x[self.plane.rows], data.y[self.plane.rows])
        self.board = Board(PICTURE, self.model, self.chain.unit)
        self.wiring, self.field = Wiring(self.board, run.points[0]), Field(self.plane, self.cost, run.points[0])
        self.forward_beads = Pulses(self.board, "text")
        self.backward_beads = Pulses(self.board, "slope")
        straight = TrainingCost(data, Linear(), LogLoss(), standardise=True)
        line = Field(self.plane, straight, _turning(0))
        case = data.builtin or _what_a_line_can_do(straight)
        self.chapter("question")
        self.open_on(full(self.plane, Opening(self.title.text)))
        with self.beat("question", run, case) as beat:
            rings = self.plane.classes.rings
            rings.shown = 0
            self.play(rings.to(2.5, shown=1))
            beat.on("line", Appear(line, during=(0, 0.15)), Drag(_turning, line, run_time=4))

    def both(self, *others: Any) -> Shot:
        return linked(self.board, self.plane, *others, left_window=COMPACT)

    def pulse(self, layer: int, backward: bool = False, run_time: float = 1) -> Motion:
        beads = self.backward_beads if backward else self.forward_beads
        edges = [edge for edge in self.board.edges if edge.layer == layer]
        return beads.along(edges, backward, run_time)

    def sweep_both_ways(self, beat: Cueing) -> None:
        beat.on("forward", self.pulse(0, run_time=0.5))
        self.play(self.pulse(1, run_time=0.5))
        beat.on("back", self.pulse(1, backward=True, run_time=0.5))
        self.play(self.pulse(0, backward=True, run_time=0.5))

    def build_the_network(self) -> None:
        self.wiring.built = 0
        with self.beat("network", hidden=str(self.model.hidden)) as beat:
            self.play(self.shot(self.both(self.wiring), 1.2))
            beat.on("hidden", self.wiring.to(1.2, built=1))
            beat.on("output", self.wiring.to(1.2, built=2))
        with self.beat("weights") as beat:
            beat.on("weight", Appear(Label.within(OVER_LEFT, self.label("key"), 40, "muted")))
            beat.on("guess", Appear(self.field, run_time=1))

    def go_forward(self) -> None:
        chain, plane = self.chain, self.plane
        row = np.abs(self.cost.x[plane.rows] - chain.inputs).sum(axis=1).argmin()
        spot = Spot(plane, plane.examples[row], radius=0.28)
        with self.beat("example", self.run, "disc" if chain.label else "ring") as beat:
            beat.on("this", spot.grow())
            origin = Shape("text").discs(plane.locate(spot.point), 0.1)
            beat.on("inputs", self.shot(full(self.board, self.wiring, window=WHOLE), 1.1))
            self.numbers = numbers = Numbers(self.board, chain, self.label)
            self.add(numbers)
            self.play(Fly(numbers.values[0], origin, 0.8), Appear(numbers.names[0]))
        squash = Squash(SQUASH, chain.journey().hidden, self.label)
        with self.beat("hidden") as beat:
            beat.on("sum", self.pulse(0, run_time=1.4), Appear(squash))
            beat.on("squash", squash.to(1, risen=1))
            self.play(Appear(numbers.values[1]))
        self.path = path_of(self.board, chain)
        chance, cost = map(two_places, chain.values()[2:])
        with self.beat("output", self.run, "disc" if chain.label else "ring", chance=chance, cost=cost) as beat:
            self.play(self.pulse(1, run_time=1.3), Vanish(squash))
            beat.on("chance", Appear(numbers.values[2], numbers.names[1]))
            beat.on("wanted", Appear(numbers.ending), self.forward_beads.along(self.path[2:]))
            beat.on("cost", Appear(numbers.values[3], numbers.names[2]))

    def nudge_one_weight(self) -> None:
        chain, numbers = self.chain, self.numbers
        self.wiring.focus = self.path
        self.links = links = Links(chain, self.label)
        with self.beat("ask") as beat:
            beat.on("this", self.wiring.to(0.8, dimming=1), Appear(numbers.weight))
            self.add(links)
            sources = (
                numbers.weight,
                numbers.values[1][min(chain.unit, len(numbers.values[1]) - 1)],
                *numbers.values[2:],
            )
            flights = (Fly(station, source, 1.3) for station, source in zip(links.stations, sources, strict=True))
            beat.on(
                "follow", *flights, Vanish(self.wiring, numbers), Appear(links.lines, run_time=1.3, during=(0.6, 1))
            )
        case = "falls" if chain.values(NUDGE)[3] < chain.values()[3] else "rises"
        with self.beat("nudge", self.run, case) as beat:
            beat.on("nudge", Appear(links.bars), links.nudge_up_to(0))
            for link, cue in enumerate(PLACES[1:]):
                beat.on(cue, links.bead(link, run_time=0.4))
                self.play(links.nudge_up_to(link + 1))
        with self.beat("factors") as beat:
            for link, cue in enumerate(("first", "second", "third")):
                beat.on(cue, links.bead(link), Appear(links.factors[link], links.origins[link]))
            beat.pause(1.5)

    def go_backward(self) -> None:
        links, slope = self.links, float(self.chain.slopes[0])
        with self.beat("backward") as beat:
            self.play(links.nudge_up_to(3, 0), Vanish(*links.origins, links.bars, run_time=0.8))
            beat.on("cost", Appear(links.slopes[3]))
            for link in 2, 1, 0:
                lit = Light(links.factors[link], ink="slope", run_time=1)
                cue = "multiply" if link == 2 else ""
                beat.on(cue, links.bead(link, backward=True, run_time=1), lit, Appear(links.returns[link]))
                self.play(Fly(links.slopes[link], links.slopes[link + 1], 0.7))
        with self.beat("answer", self.run, "positive" if slope > 0 else "negative") as beat:
            beat.on("slope", Light(links.slopes[0], ink="slope"))
            beat.on("move", Appear(links.bars), links.nudge_up_to(3, -NUDGE * np.sign(slope)))
            beat.pause(0.6)

    def sweep_the_whole_network(self) -> None:
        numbers, wiring = self.numbers, self.wiring
        wiring.slopes, wiring.dimming = self.chain.journey().slopes, 0
        for part in *numbers.values, *numbers.names, numbers.weight:
            set_presence(part, 0)
        with self.beat("all") as beat:
            key = Label.within(HEADER, self.label("slopes"), 52, "slope")
            self.play(self.shot(full(self.board, wiring, numbers, key, window=WHOLE)))
            self.play(Appear(numbers.slopes[3]), self.backward_beads.along(self.path[2:], backward=True, run_time=0.6))
            beat.on("node", Appear(numbers.slopes[2]))
            beat.on("hands", self.pulse(1, backward=True), wiring.to(1, green=np.array([0, 1.0])))
            self.play(Appear(numbers.slopes[1]))
            self.play(self.pulse(0, backward=True), wiring.to(1, green=np.ones(2)))
            self.play(Appear(numbers.weight_slope))
            beat.on("name", Vanish(key, run_time=0.3))
            self.play(Appear(Label.within(HEADER, self.label("title"), 72)))
            beat.pause(1.2)

    def average_the_slopes(self) -> Motion:
        """The examples are taken in turn, and the edges show the mean so far."""
        plane, point = self.plane, self.run.points[0]
        slopes = [Journey.of(self.model, point, self.cost.x[row], float(self.cost.y[row])).slopes for row in plane.rows]
        spot = Spot(plane, plane.examples[0], "slope", 0.26).grown_already()

        def take(t: float) -> None:
            taken = 1 + round(t**2 * (len(slopes) - 1))
            self.wiring.slopes = np.mean(slopes[:taken], axis=0)
            spot.point = plane.examples[taken - 1]
            spot.grown = t < 1
            self.wiring.redraw()
            spot.redraw()

        return Tween(take, spot, run_time=2.5, eased=False)

    def views_of(self, run: Trajectory) -> tuple[View, ...]:
        def score(point: Array) -> str:
            return self.label("wrong_now", wrong=count(self.cost.mistakes(point)))

        def cost(point: Array) -> str:
            return self.label("cost_now", value=brief(float(self.cost.cost(point)), 2))

        start, header = run.points[0], Header(run, self.label, [rule_for("w")])
        readouts = Readout(OVER_LEFT, cost, start), Readout(OVER_RIGHT, score, start, "text")
        return self.wiring, self.field, Mistakes(self.plane, self.cost, start), header, *readouts

    def take_one_step(self) -> None:
        self.views = self.views_of(self.run)
        with self.beat("update", self.run) as beat:
            self.play(self.shot(self.both(self.wiring), 1))
            beat.on("average", self.average_the_slopes())
            beat.on("weight", self.shot(self.both(*self.views), 0.8), self.wiring.to(0.8, green=np.zeros(2)))
            beat.on("step", Move(self.run, *self.views, run_time=1))

    def train(self) -> None:
        run = self.run
        with self.beat("train", run) as beat:
            self.sweep_both_ways(beat)
            beat.on("step", LongReplay(run, *self.views, first=1, seconds=7))
        with self.beat("ending", run, ending(run), poster=True, **self.score_of(run)) as beat:
            beat.on("result", Light(self.views[-1]))

    def score_of(self, run: Trajectory) -> dict[str, Any]:
        return {"wrong": count(self.cost.mistakes(run.points[-1]))}

    def show_the_units(self) -> None:
        if ending(self.run) in ("overflow", "bounces"):
            return
        lines = lines_of_units(self.plane, self.cost, self.model, self.run.points[-1])
        with self.beat("units") as beat:
            self.play(Fade(self.field, to=0.25))
            for unit, line in enumerate(lines):
                ring = Spot(self.board, self.board.layers[1][unit], line.ink, 0.8 * self.board.radius(1), solid=True)
                self.play(line.grow(), ring.grow(), run_time=2.7 / len(lines))
            beat.on("blends", self.pulse(1, run_time=0.7))
            self.play(Appear(self.field, run_time=0.8))
            beat.pause(0.6)

    def try_another_start(self) -> None:
        if not (others := other_starts(self.run, self.params)):
            return
        other = others[-1]
        case = f"{ending(self.run)}_{'differs' if contrasts(self.run, other) else 'alike'}"
        if case == "fits_alike":
            return
        views = self.views_of(other)
        with self.beat("another", other, case, **self.score_of(other)) as beat:
            self.play(
                self.shot(self.both(*views), 0.8),
                Drag(via(self.wiring.point, other.points[0]), *views[:2], run_time=0.8),
            )
            beat.until("result", Replay(other, *views, careful=0, seconds=4))
            self.play(Light(views[-1]))

    def conclude(self) -> None:
        run, closing = self.run, Closing(self.label("takeaway"), [rule_for("w")])
        with self.beat("takeaway", run):
            rewind = Drag(via(self.wiring.point, run.points[0]), self.wiring, self.field, run_time=0.8)
            self.play(self.shot(self.both(self.wiring, self.field, closing), 0.8), rewind)
            self.play(Replay(run, self.wiring, self.field, careful=0, seconds=5))


def _what_a_line_can_do(straight: TrainingCost) -> str:
    if straight.is_separable:
        return "separable"
    return "no_line" if straight.is_charted else ""


def _turning(t: float) -> Array:
    """A straight boundary that swings round, a little off the middle."""
    angle = 0.4 + 4.5 * ease(t)
    return np.array([2.5 * np.cos(angle), 2.5 * np.sin(angle), 1.4])
