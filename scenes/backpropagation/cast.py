"""What appears in the film, where it stands, and the moves that take several figures at once."""

from dataclasses import astuple, replace

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.columns import Column, columns_of
from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    CALM,
    HEADING,
    LARGE,
    QUICK,
    SMALL,
    STEADY,
    Box,
    Equation,
    Figure,
    Follower,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Plot,
    Spot,
    Term,
    Value,
    Viewport,
    Window,
    evenly,
    in_turn,
    padded,
    rule_terms,
    size_to_fit,
    together,
)
from gdmath import Trajectory

from .diagram import Diagram, Trips, sweep
from .fences import CLASS_INKS, Plane, Squash, paint_examples
from .ribbon import Ribbon
from .study import Study
from .sums import forms_of
from .wiring import COST, SCORE, Part, Wiring


class Shots:
    """The plane is `large` beside a `side` column, or `small` beside the network. The network can have the `whole`."""

    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._layout = study, layout
        frame, safe = layout.frame, layout.safe
        if layout.aspect == "16:9":
            large, self.side = replace(frame, right=0.9), replace(safe, left=1.3)
        else:
            large = frame.inset(bottom=6.4) if layout.aspect == "9:16" else frame.inset(bottom=2.5)
            self.side = replace(safe, top=large.bottom - 0.2)
        self.large, self.small = self._view(large), self._view(replace(frame, right=-1))
        self.beside = replace(safe, left=-0.15).inset(right=0.4, bottom=0.7, top=0.5)
        spare = max(safe.height - 10, 0) / 2
        self.whole = safe.inset(0.55, 0.6, 0.6 + spare, 0.5 + spare)
        self.aside = self.side.inset(0.3, 0.3, 0.8, 1.4)
        self.foot = safe.at(0.5, 0)[0], safe.bottom + 0.3
        xs = np.linspace(safe.left + 0.7, safe.right - 1.3, 5)
        self.stations = np.c_[xs, np.full(5, safe.top - 1.1)]
        self.lines = replace(safe, bottom=safe.bottom + 1.85, top=safe.top - 2.2)

    def _view(self, area: Box) -> Viewport:
        data, safe = self._study.data, self._layout.safe
        if not data.builtin:
            edges = zip((max, min, max, min), astuple(area), astuple(safe), strict=True)
            box = Box(*(nearer(own, other) for nearer, own, other in edges))
            view = Plot.within(box, Window(*(padded(each, 0.1) for each in data.x[self._study.rows].T)))
            return replace(view, area=view.box)
        (x, y), half = area.at(0.5, 0.5), min(area.width, area.height) / 2
        return Viewport(Box(x - half, x + half, y - half, y + half), Window((-2.75, 2.75), (-2.75, 2.75)), area)


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self._say, self.shots = study, say, Shots(study, layout)
        shots, side, chain = self.shots, self.shots.side, study.chain
        self._run = Value(study.run)
        self.knobs = Follower(self._run)
        self.plane = Plane(shots.large, study, self.knobs)
        self.wiring = Wiring(study, shots.beside, shots.stations)
        self.diagram = Diagram(self.wiring, study, self.knobs, self.plane, say)
        self.trips = Trips(self.wiring, say)

        self.title = Note(title, side.at(0.5, 0.8), size_to_fit([title], HEADING, side.width))
        self.legend = Figure(self._paint_legend)
        self.tally = Note(self._tally, (side.at(0.5, 0)[0], side.bottom + 0.3), LARGE)
        self.rule = Equation(
            {"rule": rule_terms(Term(say("slope_name"), "slope", is_a_word=True))},
            (side.at(0.5, 0)[0], side.top - 0.3),
            room=side.width,
        )
        self.progress = Figure(self._paint_progress)
        self.sums = Equation(forms_of(study, say), shots.foot)
        self.name = Note(title, (layout.safe.right, shots.foot[1] + 0.15), HEADING, side=(-1, 0))
        self.chain_rule = Note(say("chain_rule"), shots.foot, LARGE)
        self.moral = Note(say("moral"), (shots.beside.at(0.5, 0)[0], shots.foot[1]), LARGE)

        position, total, vote = (say("part", when=each) for each in ("position", "sum", "vote"))
        self.walked = Value(0.0)
        self.walker = Figure(lambda pen: pen.ball(self.plane.locate(self.plane.crossing(self.walked())[0]), "text"))
        self.vote = Squash(side.inset(bottom=1, top=1), lambda: self.plane.crossing(self.walked())[1], (position, vote))
        curve = replace(shots.lines, left=0.9, top=shots.lines.top + 0.2, bottom=shots.lines.bottom - 0.4)
        self.curve = Squash(curve, chain.journey.sums[chain.unit], (total, vote), chain.factors[1])
        self.row = Value(float(chain.row))
        self.example = Spot(self.plane, lambda: study.data.x[study.rows[round(self.row())]])
        (x, y), seen = study.data.x[study.rows[chain.row]], shots.large.seen
        self.coordinates = Guide(self.plane, [(seen.x[0], y), (x, y), (x, seen.y[0])], "muted", is_dashed=True)

        both = [chain, replace(chain, source=1 - chain.source)]
        self.ribbon, self.second = (
            Ribbon(each, both, shots.stations[:, 0], shots.lines, shots.foot[1] + lift)
            for each, lift in zip(both, (0.7, 0), strict=True)
        )
        links = [say("link", when=each) for each in ("nudge", "input", "steepness", "weight", "miss")]
        self.link_names = Figure(lambda pen: self.ribbon.paint_names(pen, links))
        shared = replace(layout.safe, left=shots.stations[1, 0] + 0.25, right=shots.stations[4, 0] - 0.5)
        self.shared = Figure(lambda pen: pen.outline(replace(shared, top=shots.lines.bottom - 0.02), "text"))

    @property
    def names(self) -> dict[str, str]:
        """Of the user's columns and classes, and the number of fences, for speech."""
        data = self.study.data
        first, second = (Column.of(each).name for each in data.x_names)
        x_name = columns_of(data)[0].name if data.spoken_names[0] else self._say("both", no=first, yes=second)
        no, yes = (shortened(each, 30) for each in data.classes)
        return {"x_name": x_name, "no": no, "yes": yes, "fences": self._say("few", when=str(self.wiring.hidden))}

    def _paint_legend(self, pen: Pen) -> None:
        data, side = self.study.data, self.shots.side
        for label, name in enumerate(data.classes):
            name = self._say("class", when=str(label)) if data.builtin else shortened(name, 18)
            x, y = side.at(0.5, 0.4 + 0.11 * label)
            size = size_to_fit([name], LARGE, side.width - 0.8, "plain")
            left = x - min(0.16 * max(map(len, data.classes)) + 0.4, side.width / 2 - 0.3)
            paint_examples(pen, (left, y), label, 0.14)
            pen.text(name, (left + 0.2, y), CLASS_INKS[label], size, (1, 0), style="plain")
        if (drawn := len(self.study.rows)) < data.rows:
            pen.text(self._say("note", when="sampled", drawn=count(drawn)), side.at(0.5, 0.28), "muted")

    def _tally(self) -> str:
        with np.errstate(all="ignore"):
            return self._say("tally", right=count(self.study.right(self.knobs.point)))

    def _paint_progress(self, pen: Pen) -> None:
        knobs, side = self.knobs, self.shots.side
        cost = brief(knobs.run.costs[knobs.steps_done], 2)
        text = self._say("progress", alpha=exact(knobs.run.alpha), step=count(knobs.steps_done), value=cost)
        pen.text(text, (side.at(0.5, 0)[0], side.top - 0.95), "muted", size_to_fit([text], SMALL, side.width - 0.1))

    def judge(self, to: float) -> Keys:
        """The wrong examples are ringed, and the right ones counted."""
        return together(self.plane.marked.to(to, QUICK), self.tally.appear(QUICK, to))

    def pick_the_example(self) -> Keys:
        return together(self.example.grow(QUICK), self.coordinates.grow(STEADY))

    def draw_a_line(self) -> Keys:
        held = self.knobs.take_in_hand(self.study.tries[0], 0)
        gone = together(self.example.leave(), self.coordinates.leave())
        return together(gone, held, self.plane.first.to(1, QUICK), self.plane.shaded.to(1, QUICK), self.judge(1))

    def turn_the_line(self) -> Keys:
        return in_turn(*(self.knobs.hand.to(tuple(each), 0.1, evenly) for each in self.study.tries))

    def put_up_the_fences(self) -> Keys:
        plane = self.plane
        fences = together(self.knobs.slide_to(self.study.alone()), plane.others.to(1))
        return together(self.judge(0), plane.shaded.to(0, QUICK), fences.after(BRISK))

    def show(self, view: Viewport, box: Box, opened: float = 0) -> Keys:
        """Moves the plane and the network."""
        wiring = self.wiring
        return together(self.plane.look(view), wiring.box.to(astuple(box), CALM), wiring.opened.to(opened, CALM))

    def gather_the_fences(self) -> Keys:
        diagram = self.diagram
        flight = together(sweep(diagram.built, self.wiring.votes, QUICK), diagram.gathered.to(1, CALM))
        return together(self.plane.look(self.shots.small), diagram.appear(0), diagram.named.to(1, CALM), flight)

    def build(self, *parts: Part) -> Keys:
        return sweep(self.diagram.built, list(parts), QUICK)

    def light(self, *parts: Part, lag: float = 0, seconds: float = STEADY) -> Keys:
        lit = self.diagram.lit
        coming = sweep(lit, list(parts), BRISK, lag=lag)
        return in_turn(coming, sweep(lit, list(parts), BRISK, to=0).after(seconds))

    def fill(self, *parts: Part, seconds: float = STEADY, to: float = 1) -> Keys:
        return sweep(self.diagram.filled, list(parts), seconds, to)

    def send_back(self, *parts: Part, seconds: float = STEADY, lag: float = 0) -> Keys:
        return sweep(self.diagram.sloped, list(parts), seconds, lag=lag)

    def pass_forward(self, seconds: float) -> Keys:
        layers = self.wiring.sums, self.wiring.votes, [SCORE], [COST]
        return in_turn(
            self.fill(*self.wiring.nodes, seconds=0, to=0), *(self.fill(*each, seconds=seconds / 4) for each in layers)
        )

    def pass_back(self, seconds: float) -> Keys:
        wiring = self.wiring
        layers = [SCORE], wiring.votes + wiring.last_knobs, wiring.sums, wiring.knobs
        return in_turn(*(self.send_back(*each, seconds=seconds / 4) for each in layers))

    def forget_the_slopes(self) -> Keys:
        return sweep(self.diagram.sloped, list(self.diagram.sloped), QUICK, to=0)

    def put_the_path_back(self) -> Keys:
        moves = self.wiring.pulled, self.wiring.opened, self.diagram.joined
        return together(*(each.to(0, STEADY) for each in moves))

    def make_room_for_the_plane(self) -> Keys:
        diagram, shots = self.diagram, self.shots
        room = self.show(shots.large, shots.aside) if shots.aside.height > 1 else diagram.leave(CALM)
        return together(diagram.named.to(0, BRISK), room, self.plane.appear().after(STEADY))

    def point_at(self, *labels: int) -> Keys:
        return in_turn(*(self.plane.swollen[label].pulse() for label in labels))

    def set_up_the_short_cut(self) -> None:
        """It opens on the finished network."""
        diagram, plane, box = self.diagram, self.plane, self.wiring.box
        box.initial = box.now = astuple(self.shots.whole)
        for value in *diagram.built.values(), diagram.gathered, diagram.named, plane.shaded, plane.first, plane.others:
            value.initial = value.now = 1

    def visit_the_examples(self) -> Keys:
        tour = self.row.to(len(self.study.rows) - 1, CALM, evenly)
        return in_turn(self.row.jump(0), self.example.appear(BRISK), tour, self.example.leave(BRISK))

    def start_afresh(self, run: Trajectory) -> Keys:
        """The knobs slide to its start, from the end of the first run."""
        knobs = self.knobs
        slide = in_turn(
            knobs.take_in_hand(self.study.run.points[-1], 0), knobs.clock.jump(0), knobs.slide_to(run.points[0])
        )
        return in_turn(self.progress.leave(BRISK), slide, together(self._run.jump(run), knobs.let_go()))

    def replay(self, run: Trajectory, seconds: float, first: int = 0) -> Keys:
        """Most of the steps change little, so the time goes to those that move the knobs."""
        moves = np.abs(np.diff(np.arcsinh(run.points[first:]), axis=0)).sum(axis=1) + 1e-9
        done = np.append(0, moves.cumsum() / moves.sum())
        shares = np.linspace(0, 1, len(done))
        return self.knobs.clock.to(run.steps, seconds, lambda t: float(np.interp(t, done, shares)))
