"""Animations that redraw things from a function of time. They copy nothing, so any may be played together."""

from collections.abc import Callable, Sequence
from typing import Any

from manim import Animation, Mobject, Scene, VGroup, linear


def ease(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


def presence_of(mobject: Mobject) -> float:
    """From 0 to 1. The painter multiplies the opacity of all its family by this."""
    return float(vars(mobject).get("presence", 1))


def set_presence(mobject: Mobject, presence: float) -> None:
    vars(mobject)["presence"] = presence


class Picture(VGroup):
    """A group that draws itself from data of its own."""

    def redraw(self) -> None:
        """Called when the plot that it rides on has moved."""

    def to(self, run_time: float = 1, **targets: Any) -> "Motion":
        """Comes on stage, and eases these attributes to new values, redrawing as it goes."""
        starts: dict[str, Any] = {}

        def change(t: float) -> None:
            for name, target in targets.items():
                start = starts.setdefault(name, getattr(self, name))
                setattr(self, name, target if t >= 1 else start + t * (target - start))
            set_presence(self, presence_of(self) or 1)
            self.redraw()

        return Tween(change, self, run_time=run_time)

    def __deepcopy__(self, memo: dict[int, Any]) -> VGroup:  # type: ignore[override]
        """Manim copies whatever it animates. It needs only the drawing, not the data."""
        return VGroup(*(part.copy() for part in self.submobjects))


class Motion(Animation):
    """Brings `cast` on stage, and calls `draw` with the share of its time that has passed."""

    def __init__(self, *cast: Mobject, run_time: float = 1) -> None:
        super().__init__(None, run_time=run_time, rate_func=linear, introducer=True)
        self.cast = cast

    def draw(self, t: float) -> None:
        raise NotImplementedError

    def _setup_scene(self, scene: Scene | None) -> None:
        if scene is not None:
            on_stage = set(scene.get_mobject_family_members())
            scene.add(*(each for each in self.cast if each not in on_stage))

    def begin(self) -> None:
        pass

    def update_mobjects(self, dt: float) -> None:
        pass

    def interpolate(self, alpha: float) -> None:
        self.draw(min(max(alpha, 0), 1))

    def finish(self) -> None:
        self.draw(1)


class Tween(Motion):
    """Calls `change` with a share from 0 to 1."""

    def __init__(
        self, change: Callable[[float], object], *cast: Mobject, run_time: float = 1, eased: bool = True
    ) -> None:
        super().__init__(*cast, run_time=run_time)
        self._change, self._eased, self._drawn = change, eased, -1.0

    def draw(self, t: float) -> None:
        if t != self._drawn:
            self._drawn = t
            self._change(ease(t) if self._eased else t)


class Fade(Motion):
    """To any presence. What is not yet on stage starts from nothing, and what fades to nothing leaves."""

    def __init__(self, *cast: Mobject, to: float, run_time: float = 0.5, during: tuple[float, float] = (0, 1)) -> None:
        super().__init__(*cast, run_time=run_time)
        self._to, self._during = to, during
        self._from: Sequence[float] = ()

    def _setup_scene(self, scene: Scene | None) -> None:
        on_stage = set(scene.get_mobject_family_members()) if scene else set()
        self._from = [presence_of(each) if each in on_stage else 0.0 for each in self.cast]
        for each, presence in zip(self.cast, self._from, strict=True):
            set_presence(each, presence)
        if self._to:
            super()._setup_scene(scene)

    def draw(self, t: float) -> None:
        share = ease((t - self._during[0]) / (self._during[1] - self._during[0]))
        for each, start in zip(self.cast, self._from, strict=True):
            was_gone = not presence_of(each)
            set_presence(each, start + share * (self._to - start))
            if was_gone and presence_of(each) and isinstance(each, Picture):
                each.redraw()

    def clean_up_from_scene(self, scene: Scene) -> None:
        if not self._to:
            scene.mobjects = [each for each in scene.mobjects if each not in self.cast]


class Appear(Fade):
    def __init__(self, *cast: Mobject, run_time: float = 0.5, during: tuple[float, float] = (0, 1)) -> None:
        super().__init__(*cast, to=1, run_time=run_time, during=during)


class Vanish(Fade):
    def __init__(self, *cast: Mobject, run_time: float = 0.4, during: tuple[float, float] = (0, 1)) -> None:
        super().__init__(*cast, to=0, run_time=run_time, during=during)


class AtOnce(Motion):
    """Several as one, each taking the whole time."""

    def __init__(self, *parts: Motion, run_time: float | None = None) -> None:
        super().__init__(run_time=run_time or max((part.run_time for part in parts), default=0.1))
        self.parts = list(parts)

    def _setup_scene(self, scene: Scene | None) -> None:
        for part in self.parts:
            part._setup_scene(scene)

    def begin(self) -> None:
        for part in self.parts:
            part.begin()

    def draw(self, t: float) -> None:
        for part in self.parts:
            part.draw(t)

    def clean_up_from_scene(self, scene: Scene) -> None:
        for part in self.parts:
            part.clean_up_from_scene(scene)


class During(AtOnce):
    """Plays a motion in a stretch of the time of those that it is played with, and holds it still outside that."""

    def __init__(self, start: float, end: float, *parts: Motion, run_time: float | None = None) -> None:
        super().__init__(*parts, run_time=run_time)
        self._start, self._end = start, end

    def draw(self, t: float) -> None:
        super().draw(min(max((t - self._start) / (self._end - self._start), 0), 1))
