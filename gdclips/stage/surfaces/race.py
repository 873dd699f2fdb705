"""Several runs from one start, each on a small map of its own, with room for their standings."""

from collections.abc import Sequence

from manim import Animation, AnimationGroup, VGroup

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.rule import Tally
from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture
from gdclips.stage.replay import Replay
from gdclips.stage.surfaces.contours import ContourMap
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.track import Track
from gdclips.stage.text import Label
from gdmath import Trajectory
from gdmath.comparisons import finish, ranked


class Race(Picture):
    def __init__(self, box: Box, region: Region, runs: Sequence[Trajectory], say: Phrases) -> None:
        super().__init__()
        self._say, across = say, min(len(runs) + 1, 3)
        rows = box.rows(*[1] * (len(runs) // across + 1), gap=0.12)
        *cells, self._board = [cell for row in rows for cell in row.columns(*[1] * across, gap=0.3)][: len(runs) + 1]
        self.names, self._maps = VGroup(), []
        for run, cell in zip(runs, cells, strict=True):
            top, below = cell.rows(0.35, cell.height - 0.4, gap=0.05)
            self.names.add(Label.within(top, say("name", when=run.optimizer.name), 32))
            self._maps.append(ContourMap(below, region, equal=False))
        self.add(self.names, *self._maps)

    def heat(self, runs: Sequence[Trajectory], seconds: float) -> tuple[VGroup, VGroup, Animation]:
        """The runs' tracks, a step counter, and the animation that plays them step for step."""
        tracks = [Track(ground, run, width=2.2) for ground, run in zip(self._maps, runs, strict=True)]
        longest = max(runs, key=lambda run: run.moves)
        clock = Tally(self._board.inset(left=1.2), longest, self._say)
        clock.remove(clock.cost)
        replays = (
            Replay(run, view, last=longest.moves, careful=0, seconds=seconds, evenly=True)
            for run, view in zip((*runs, longest), (*tracks, clock), strict=True)
        )
        return VGroup(*tracks), clock, AnimationGroup(*replays)

    def standings(self, runs: Sequence[Trajectory]) -> VGroup:
        top, *rows = self._board.inset(left=0.4, top=max(0, self._board.height / 2 - 1.5)).rows(*[1] * 6, gap=0)
        alphas = {run.alpha for run in runs}
        table = VGroup(
            Label.within(top, f"α = {exact(*alphas)}" if len(alphas) == 1 else "", 34, "alpha", "left", "number")
        )
        for run, row in zip(ranked(runs), rows, strict=False):
            left, right = row.columns(1, 1, gap=0.1)
            has_finished = finish(run) is not None
            place = self._say("place", run, ["arrived"] * has_finished, at=count(finish(run) or 0))
            table.add(Label.within(left, self._say("name", when=run.optimizer.name), 30, align="left"))
            table.add(Label.within(right, place, 30, "w" if has_finished else "muted", "right"))
        return table
