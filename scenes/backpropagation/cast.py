"""What appears in the film, and the moves that take several figures at once."""

from dataclasses import astuple, replace

import numpy as np

from gdclips import stage
from gdclips.narration.words import Phrases
from gdclips.stage import BRISK, CALM, QUICK, STEADY, Box, Figure, Keys, Note, Value, in_turn, together
from gdmath import Trajectory

from .diagram import Diagram, Trips
from .fences import Graph, Plane
from .path import Product, Ribbon, Slopes, inks_of
from .readouts import Readouts
from .shots import Shots
from .study import Study
from .sums import forms_of
from .wiring import Wiring


class Cast:
    def __init__(self, study: Study, layout: stage.Layout, say: Phrases, title: str) -> None:
        self.study, self.shots, self.run = study, Shots(study, layout), Value(study.run)
        shots, side, chain, journey = self.shots, self.shots.side, study.chain, study.chain.journey
        self.knobs = stage.Follower(self.run)
        self.plane = plane = Plane(shots.large, study, self.knobs)
        self.wiring = Wiring(study, shots.beside, shots.stations)
        self.diagram, self.trips = Diagram(self.wiring, study, plane, say), Trips(self.wiring, say)
        self.readouts = Readouts(study, self.knobs, side, say)
        self.sums = stage.Equation(forms_of(chain, say), shots.foot)
        self.title = Note(title, side.at(0.5, 0.8), stage.size_to_fit([title], stage.HEADING, side.width))
        captions = title, say("chain_rule"), say("moral")
        self.name, self.chain_rule, self.moral = (Note(each, shots.foot, stage.LARGE) for each in captions)

        (x, y), seen = study.data.x[study.rows[chain.row]], shots.large.seen
        self.example = stage.Spot(plane, (x, y))
        self.coordinates = stage.Guide(plane, [(seen.x[0], y), (x, y), (x, seen.y[0])], "muted", is_dashed=True)
        parts = "position", "sum", "vote", "score", "cost"
        position, total, vote, score, cost = (say("part", when=each) for each in parts)
        self.walked = walked = Value(0.0)
        self.walker = Figure(lambda pen: pen.ball(plane.locate(plane.crossing(walked(), study.nearest)[0]), "text"))
        self.vote = Graph(side, np.tanh, lambda: plane.crossing(walked(), study.nearest)[1], (position, vote))
        lines, tangents = shots.lines, list(zip(chain.factors, inks_of(chain), strict=True))
        self.squash = Graph(replace(lines, left=0.7), np.tanh, journey.sums[chain.unit], (total, vote), tangents[1])
        self.loss = Graph(replace(lines, right=1.5), study.loss, journey.score, (score, cost), tangents[3])

        xs, foot, other = shots.stations[:, 0], shots.foot[1], replace(chain, source=1 - chain.source)
        self.ribbon, self.other_ribbon = Ribbon(chain, xs, lines, say), Ribbon(other, xs, lines, say)
        self.product, self.other_product = Product(chain, xs, foot + 0.7, say), Product(other, xs, foot)
        shared = Box(xs[1] + 0.35, xs[4] - 0.6, foot - 0.35, foot + 1.55)
        self.shared = Figure(lambda pen: pen.plate(shared, "muted", 0.2))
        self.slopes = Slopes(chain, xs, shots.slopes, say)

    def judge(self, to: float) -> Keys:
        """The wrong examples are ringed, and the right ones counted."""
        return together(self.plane.marked.to(to, QUICK), self.readouts.tally.appear(QUICK, to))

    def point_at(self, *labels: int) -> Keys:
        return in_turn(*(self.plane.swollen[label].pulse() for label in labels))

    def pick_the_example(self) -> Keys:
        return together(self.example.grow(QUICK), self.coordinates.grow(STEADY))

    def try_a_line(self) -> Keys:
        plane, tries = self.plane, self.study.tries
        gone = self.example.leave(), self.coordinates.leave(), self.knobs.take_in_hand(tries[0], 0)
        drawn = together(*gone, plane.first.to(1, QUICK), plane.shaded.to(1, QUICK), self.judge(1))
        return in_turn(drawn, *(self.knobs.hand.to(tuple(each), 0.14, stage.evenly) for each in tries))

    def put_up_the_fences(self) -> Keys:
        fences = together(self.knobs.slide_to(self.study.alone()), self.plane.others.to(1))
        return together(self.judge(0), self.plane.shaded.to(0, QUICK), fences.after(BRISK))

    def gather_the_fences(self) -> Keys:
        diagram, votes = self.diagram, self.wiring.votes
        flights = diagram.built.to(1, votes, CALM, lag=STEADY / len(votes)).after(STEADY)
        return together(self.plane.look(self.shots.small), diagram.appear(0), diagram.named.to(1), flights)

    def try_the_knobs(self, turn: float = 0, slide: float = 0) -> Keys:
        """The last fence turns by an angle, or slides by a distance, and goes back."""
        point = self.study.fences.copy()
        unit = self.study.model.layers(point)[0][-1]
        unit[:] = *stage.turned(unit[:2], turn), unit[2] + slide * np.hypot(*unit[:2])
        *weights, bias = self.wiring.knobs_of(self.wiring.sums[-1])
        there_and_back = in_turn(self.knobs.slide_to(point), self.knobs.slide_to(self.study.fences))
        return together(there_and_back, self.diagram.light(*(weights if turn else [bias]), seconds=CALM))

    def move_the_network(self, box: Box, opened: float = 0) -> Keys:
        return together(self.wiring.box.to(astuple(box), CALM), self.wiring.opened.to(opened, CALM))

    def pull_the_path(self, to: float, joined: float = 0) -> Keys:
        wiring = self.wiring
        return together(wiring.pulled.to(to, CALM), wiring.opened.to(to, CALM), self.diagram.joined.to(joined, CALM))

    def make_room_for_the_plane(self) -> Keys:
        diagram, plane, shots = self.diagram, self.plane, self.shots
        room = self.move_the_network(shots.aside) if shots.aside.height > 1 else diagram.leave(CALM)
        return together(diagram.named.to(0, BRISK), room, plane.look(shots.large), plane.appear().after(STEADY))

    def start_training(self) -> Keys:
        no_slopes = self.diagram.sloped.to(0, self.diagram.sloped, QUICK)
        return together(no_slopes, self.readouts.rule.appear(), self.readouts.progress.appear(), self.judge(1))

    def replay(self, run: Trajectory, seconds: float, start: float = 0, end: float = 1) -> Keys:
        """Between two shares of the run. Most steps change little, so the time goes to those that move the knobs."""
        moves = np.abs(np.diff(np.arcsinh(run.points), axis=0)).sum(axis=1) + 1e-9
        done = np.append(0, moves.cumsum())
        shares = np.linspace(0, 1, 41)[1:] ** (3 if start else 1)  # Resumed, it lingers on the last mistakes.
        steps = np.interp(start + (end - start) * shares, done / done[-1], range(len(done)))
        return in_turn(*(self.knobs.step_to(each, seconds / 40) for each in steps))

    def set_up_the_short_cut(self) -> None:
        """It opens on the finished network."""
        diagram, plane, box = self.diagram, self.plane, self.wiring.box
        box.initial = box.now = astuple(self.shots.whole)
        for value in *diagram.built.values(), diagram.named, plane.shaded, plane.first, plane.others:
            value.initial = value.now = 1
