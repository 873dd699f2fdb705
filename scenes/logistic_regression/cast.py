"""What appears in the film, and the moves that take several figures at once."""

from functools import partial

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration import facts
from gdclips.narration.numbers import brief, count, exact, figure
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    SLOW,
    SMALL,
    STEADY,
    Equation,
    Figure,
    Follower,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Plot,
    Replay,
    Spot,
    Value,
    Viewport,
    Window,
    evenly,
    in_turn,
    padded,
    together,
    width_of,
)
from gdmath.models.losses import sigmoid

from . import formulas
from .asides import LossPlot, Miss, paint_boundary
from .forecasts import Bet, Examples, Fit, Rival, paint_scores, percent
from .shots import LOW, Shots
from .stakes import Stakes
from .study import Study


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, data = self.shots, study.data
        self.no, self.yes = (say("fail"), say("pass")) if data.builtin else (shortened(c, 16) for c in data.classes)
        self.plot = plot = Examples(shots.chances(shots.body), self._axes(), study)
        self.grid = Figure(plot.paint_chances)
        self.title = Note(title, shots.heading, HEADING - 12)
        self.formula = Equation(formulas.forms(study, say), shots.heading)
        self.rules = [
            Equation(formulas.rule(k, say), at, BODY, room=6.2) for k, at in zip("wb", shots.rules, strict=True)
        ]

        self.cautious = Rival(plot, "run1", say("cautious"), study.tilts[0])
        self.bold = Rival(plot, "run3", say("bold"), study.tilts[1])
        self.rivals = self.cautious, self.bold
        self.names = [self._name(self.cautious, 0.7), self._name(self.bold, 0.84)]
        self.classes = [self._class(self.no, 0), self._class(self.yes, 1)]
        self.half = Guide(plot, [(x, 0.5) for x in shots.span], is_dashed=True)
        self.cut = Guide(plot, [(study.cut, 0), (study.cut, 1)], is_dashed=True)
        self.surprises = plot.ringed(np.flatnonzero(study.surprises), "trouble")
        worst = study.order[-2 if data.builtin else -1 :]
        self.bad_bets = [Bet(self.bold, row, say) for row in worst]

        self.line = Rival(plot, "w", "", 6.4 * study.way / (shots.span[1] - shots.span[0]))
        ends = np.array([(1, 9), (0, -9)])[..., None] / (self.line.line()[0], 1) + (study.cut, 0)
        self.beyond = [Guide(plot, each, "trouble", 10) for each in ends]
        self.sigmoid = Figure(lambda pen: pen.math(formulas.SIGMOID, shots.body.at(0.5 + 0.23 * study.way, 0.43), BODY))
        self.scores = Figure(lambda pen: paint_scores(pen, self.line, say("score_axis")))
        self.even = Spot(plot, (study.cut, 0.5))
        self.bets = [Bet(self.cautious, row, say) for row in study.pair]
        self.picked = [plot.ringed([row], "text") for row in (*study.pair, study.followed)]
        self.followed, self.negative = Miss(self.line, study.followed, say), Miss(self.line, study.pair[0], say)
        self.loss = LossPlot(shots.right, self.line, say)

        self.is_endless = Value(False)
        self.descent = Follower(lambda: (self.is_endless() and study.endless) or study.run)
        self.fit = Fit(plot, say("descent"), self.descent)
        self.fit.counted = Value(float(data.rows))
        self.stakes = Stakes(shots.safe, [*self.rivals, self.fit], say)
        self.product = Note(self._product, shots.heading, LARGE, "run1")
        self.status = Note(self._status, shots.status, SMALL, side=(-1, 0))
        self.moral = Note(say("moral"), shots.heading, LARGE)
        self.planes = [self._plane()] if study.columns == 2 else []
        self.boundaries = [Figure(partial(paint_boundary, plane=each, descent=self.descent)) for each in self.planes]
        self.mistakes = [plot, *self.planes][-1].ringed(np.flatnonzero(study.mistakes), "trouble")
        self.guessed, self.tally = Value(0.0), Figure(self._paint_tally)
        self.read_off, self.answer = Value(0.0), Figure(self._paint_answer)

    def placeholders(self) -> dict[str, str]:
        study, say, data = self.study, self.say, self.study.data
        first, second = study.bets_of(study.tilts[0])[list(study.pair)]
        words = {"no": self.no, "yes": self.yes, "columns": str(study.columns), "final": brief(study.run.costs[-1], 2)}
        words |= {"first": percent(first, say), "second": percent(1 - second, say), "rest": percent(second, say)}
        words |= {"worst": percent(study.bets_of(study.tilts[1])[study.order[-1]], say, is_fine=True)}
        words |= {"right": count(study.right), "guessed": count(data.right_by_guessing())}
        words |= {name: say(name, when=data.builtin) for name in ("one", "many")}
        if study.query:
            inputs = (facts.input_value(data, value, column) for column, value in enumerate(study.query))
            x = shortened(", ".join(inputs), 40)
            words |= {"x": x if study.columns == 1 else f"({x})", "percent": percent(study.prediction()[1], say)}
        return words

    def _axes(self) -> tuple[str, str]:
        study, say, data = self.study, self.say, self.study.data
        if data.builtin:
            return say("hours"), say("chance")
        across = shortened(data.spoken_names[0] or data.x_names[0], 24) if study.columns == 1 else say("blend")
        sampled = "sampled" * (len(study.drawn) < data.rows)
        return across, say("chance_of", when=sampled, yes=self.yes, drawn=count(len(study.drawn)))

    def _name(self, rival: Rival, chance: float) -> Note:
        """Under its curve, about where that has this chance."""
        x = np.clip(self.study.cut + np.log(chance / (1 - chance)) / rival.line()[0], *padded(self.shots.span, -0.2))
        y = sigmoid(rival.scores_at(x))
        return Note(rival.name, lambda: self.plot.at(x, y), BODY, rival.ink, (self.study.way, -0.8))

    def _class(self, name: str, label: int) -> Note:
        end = 1 if (self.study.way > 0) == label else -1
        x = self.shots.span[end > 0]
        return Note(name, lambda: self.plot.at(x, label), BODY, side=(-end, 1.3 - 2.6 * label), style="plain")

    def _plane(self) -> Examples:
        data = self.study.data
        names = shortened(data.x_names[0], 14), shortened(data.x_names[1], 14)
        return Examples(self._plane_view(LOW), names, self.study, is_a_plane=True)

    def _plane_view(self, pitch: float) -> Viewport:
        first, second = self.study.data.x.T
        box = self.shots.right.inset(top=0.5, bottom=3.1 * pitch)
        return Plot.within(box, Window(padded(first, 0.06), padded(second, 0.08, 0.2)))

    def _product(self) -> str:
        bets = self.study.bets_of(self.study.tilts[0])[self.study.order[: int(self.cautious.counted() + 0.4)]]
        more = ["…"] * (len(bets) > 3)
        return " × ".join([*(percent(bet, self.say) for bet in bets[:3]), *more])

    def _status(self) -> str:
        first = f"α = {exact(self.study.run.alpha)}"
        if self.is_endless():
            size = figure(float(np.linalg.norm(self.descent.point[:-1])), 3)
            first = self.say("w_size", when=self.study.data.builtin, size=size)
        under_way = min(int(np.ceil(self.descent.clock())), self.descent.run.steps)  # Step 0 is only the start.
        return f"{first}  ·  {self.say('step_count', step=count(under_way))}"

    def _paint_tally(self, pen: Pen) -> None:
        guessing = self.say("guessing")
        pen.text(guessing, self.shots.status, "muted", side=(-1, 0), opacity=self.guessed())
        pen.text(self.say("tally"), np.subtract(self.shots.status, (width_of(guessing, SMALL) + 0.4, 0)), side=(-1, 0))

    def _paint_answer(self, pen: Pen) -> None:
        (x, chance), (left, right) = self.study.prediction(), self.shots.span
        place = self.plot.at(np.clip(x, left, right), self.read_off() * chance)
        side = -1 if x > (left + right) / 2 else 1
        if left < x < right:
            pen.dashes([self.plot.at(x, 0), place], "text")
            pen.ball(place, "text")
        else:
            pen.arrow(place + (0.7 * side, 0), place, "text")
        at, strength = place + (0.2 * side, 0.5 if chance < 0.7 else -0.5), 20 * self.read_off() - 19
        pen.text(percent(chance, self.say), at, "text", BODY, (side, 0), strength, has_halo=True)

    def in_one_row(self) -> Examples:
        """The plot for a first frame, before the labels have been told apart."""
        self.plot.parted = Value((0.0, 0.0))
        return self.plot

    def draw(self, rival: Rival) -> Keys:
        return together(rival.grown.jump(0), rival.appear(0), rival.grown.to(1, STEADY))

    def draw_the_line(self) -> Keys:
        return together(self.line.bent.jump(0), self.draw(self.line), self.formula.appear_as("score"))

    def turn_w(self) -> Keys:
        study, tilt = self.study, self.line.line()[0]
        return self.line.line.to((2 * tilt, float(np.clip(tilt * (study.cut - study.pivot), -4.5, 4.5))), SLOW)

    def turn_b(self) -> Keys:
        tilt, height = self.line.line()
        return self.line.line.to((tilt, -2.0 if height > 0 else 2.0), SLOW)

    def squash(self) -> Keys:
        return in_turn(self.line.bent.to(1, SLOW), self.plot.look(self.shots.scores()))

    def make_room(self, pitch: float, is_halved: bool = False, seconds: float = STEADY) -> Keys:
        """For the stakes under the plot, and for a second picture beside it."""
        view = self.shots.chances(self.shots.left if is_halved else self.shots.body, pitch)
        planes = (plane.look(self._plane_view(pitch), seconds) for plane in self.planes)
        return together(self.plot.look(view, seconds), self.stakes.pitch.to(pitch or LOW, seconds), *planes)

    def count_to(self, rival: Rival, bets: int, seconds: float) -> Keys:
        return rival.counted.to(bets, seconds, evenly)

    def change_turns(self) -> Keys:
        leaving = together(self.cautious.leave(), self.product.leave())
        return together(leaving, self.bold.appear(), self.bold.bars.to(1))

    def fill_the_frame(self) -> Keys:
        leaving = (each.leave() for each in (self.plot, self.grid, self.bold, self.surprises, *self.bad_bets))
        return in_turn(together(*leaving), self.stakes.pitch.to(self.shots.body.height / 3.1, CALM))

    def bring_the_plot_back(self) -> Keys:
        hidden = together(self.miss_by(0.3, 0), self.make_room(0, seconds=0))
        coming = (each.appear() for each in (self.plot, self.grid, self.line))
        return in_turn(together(self.stakes.leave(BRISK), self.formula.leave(BRISK)), hidden, together(*coming))

    def look_at_one(self) -> Keys:
        left, right = sorted(self.study.across[self.study.followed] + np.array([-6, 6]) / self.study.tilts[1])
        view = self.shots.chances(self.shots.left, span=(float(left), float(right)))
        return together(self.plot.look(view, STEADY), self.plot.crowd.to(0), self.picked[2].leave())

    def miss_by(self, miss: float, seconds: float = CALM) -> Keys:
        """Slides the model until the example that is followed, whose label is 0, has this chance."""
        study, tilt, score = self.study, self.study.tilts[1], np.log(miss / (1 - miss))
        return self.line.line.to((tilt, float(score - tilt * (study.across[study.followed] - study.cut))), seconds)

    def draw_back(self) -> Keys:
        """To a poor curve, on which every miss can be seen."""
        leaving = together(self.loss.leave(BRISK), self.followed.leave(BRISK))
        poor = self.line.line.to((self.study.tilts[0], -1.1), CALM)
        return in_turn(leaving, together(self.make_room(0, seconds=CALM), self.plot.crowd.to(1), poor))

    def go_to_the_start(self) -> Keys:
        is_flat = self.study.start.startswith("zeros")
        fit = together(self.fit.pulls.jump((1, 1)), self.fit.appear(), self.line.leave(), self.status.appear())
        return in_turn(self.line.line.to((0.0, 0.0)), fit) if is_flat else fit

    def compare(self) -> Keys:
        """The fit's cost joins those of the rivals."""
        views = (each.appear() for each in (self.stakes, *self.planes, *self.boundaries))
        return in_turn(self.make_room(LOW, bool(self.planes)), together(self.stakes.fitted.jump(1), *views))

    def play(self, seconds: float, first: int = 0, last: int | None = None) -> Keys:
        return Replay(self.descent.run, self.descent, first=first, last=last, seconds=seconds)

    def leave_the_fit_alone(self) -> Keys:
        leaving = together(self.stakes.leave(), *(rival.leave() for rival in self.rivals))
        return in_turn(leaving, self.make_room(0, bool(self.planes)))

    def clear_the_top(self) -> Keys:
        return together(
            *(each.leave(BRISK) for each in (*self.rules, self.formula, self.status, self.tally, self.answer))
        )

    def write_the_fit(self) -> Keys:
        return in_turn(together(*(rule.leave(BRISK) for rule in self.rules)), self.formula.appear_as("fit"))

    def bring_the_rule_back(self) -> Keys:
        leaving = together(*(each.leave(BRISK) for each in (self.formula, self.tally, self.answer)))
        return in_turn(leaving, together(*(each.appear() for each in (*self.rules, self.status))))

    def keep_the_mistakes(self, share: float) -> Keys:
        return together(
            *(plot.kept.to(share) for plot in (self.plot, *self.planes)), self.mistakes.appear(STEADY, share)
        )

    def carry_on(self) -> Keys:
        return together(self.is_endless.jump(True), self.descent.clock.jump(0), self.fit.ghosts.jump(1))

    def relax(self) -> Keys:
        return together(self.descent.take_in_hand(self.study.run.points[-1], SLOW), self.fit.ghosts.to(0))
