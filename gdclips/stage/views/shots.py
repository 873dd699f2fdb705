"""A shot names what is on stage and where its plots stand. A change of shot works out the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from manim import Mobject, Scene

from gdclips.stage.layout import SAFE, Box
from gdclips.stage.motion import Appear, AtOnce, During, Motion, Vanish, set_presence
from gdclips.stage.viewport import Viewport, Window
from gdclips.stage.views.plot import Plot, Travel

HEADER, _UNDER = SAFE.rows(1.45, 5.03, gap=0)
"""The top of the frame is for the formula, or for a title."""
PICTURE = _UNDER.inset(left=0.04, right=0.04, bottom=0.03)
LEFT, RIGHT = PICTURE.columns(1, 1.05, gap=0.3)


@dataclass(frozen=True)
class Shot:
    viewports: Mapping[Plot, Viewport]
    others: tuple[Mobject, ...] = ()
    """What rides on the plots, or has a place of its own."""

    def __iter__(self) -> Iterator[Mobject]:
        return iter((*self.viewports, *self.others))

    def arranged(self) -> list[Mobject]:
        for plot, viewport in self.viewports.items():
            plot.look(viewport)
        for each in self:
            set_presence(each, 1)
        return list(self)


def full(plot: Plot, *others: Mobject, window: Window | None = None) -> Shot:
    """One large picture. Without `window`, a plot shows the one that it opened with."""
    return within(PICTURE, plot, *others, window=window)


def within(box: Box, plot: Plot, *others: Mobject, window: Window | None = None) -> Shot:
    """A picture that leaves room for something else."""
    return Shot({plot: plot.fitted(box, window or plot.home)}, others)


def linked(
    left: Plot, right: Plot, *others: Mobject, window: Window | None = None, left_window: Window | None = None
) -> Shot:
    """Two pictures under a header. `window` is for the right one."""
    viewports = {left: left.fitted(LEFT, left_window or left.home), right: right.fitted(RIGHT, window or right.home)}
    return Shot(viewports, others)


class Change(AtOnce):
    """What leaves has gone before what is new comes in, so that the two never lie on top of each other."""

    def __init__(self, scene: Scene, shot: Shot, run_time: float) -> None:
        on_stage = set(scene.get_mobject_family_members())
        staying = {member for each in shot for member in each.get_family()}
        leaving = [each for each in scene.mobjects if each not in staying]
        for plot, viewport in shot.viewports.items():
            if plot not in on_stage:
                plot.look(viewport)
        moves: list[Motion] = [Travel(plot, viewport, run_time) for plot, viewport in shot.viewports.items()]
        # With nothing left to look at in between, they must overlap a little.
        entrance = 0.42 if on_stage & staying else 0.25
        # A plot that makes room has made it before anything comes in there.
        if any(view.box.width < plot.viewport.box.width - 2 for plot, view in shot.viewports.items()):
            moves, entrance = [During(0, 0.7, *moves)], 0.6
        arrivals = Appear(*shot, during=(entrance, 1))
        super().__init__(Vanish(*leaving, during=(0, 0.35)), *moves, arrivals, run_time=run_time)
