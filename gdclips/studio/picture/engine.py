"""Runs a Lecture. This module and `painter` hold all contact with Manim's renderer interface.

A scene runs twice. The rehearsal draws nothing and learns the beats; once they are timed,
the performance plays each animation over exactly the frames that it was given.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NoReturn, cast

from manim import Mobject, Scene
from manim.renderer.cairo_renderer import CairoRenderer

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import cache_folder
from gdclips.narration.timing import Beat, Play, WrittenBeat
from gdclips.stage.callout import Callout
from gdclips.stage.lecture import NO_CAMERA, Lecture
from gdclips.stage.theme import using
from gdclips.studio.picture.defaults import configured, in_theme
from gdclips.studio.picture.describing import Describer
from gdclips.studio.picture.frame import Frame
from gdclips.studio.picture.mistakes import explained
from gdclips.studio.picture.placing import callouts_on, glide, make_room
from gdclips.studio.request import Request

Stage = Sequence[Mobject]
"""What is on screen."""


class _NoCamera:
    use_z_index = True

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else InputError(NO_CAMERA)


class Director:
    """Stands in for Manim's renderer, with neither its cache nor its files."""

    capabilities = CairoRenderer.capabilities
    camera: Any = _NoCamera()
    skip_animations = False
    time = 0.0
    num_plays = 0

    def init_scene(self, *_: object) -> None:
        pass

    def beat(self, scene: Scene, written: WrittenBeat) -> AbstractContextManager[None]:
        raise NotImplementedError

    def run(self, request: Request) -> None:
        lecture_class, runs, words = request.lesson.lecture_class, request.runs, request.words
        with (
            configured(
                disable_caching=True,
                dry_run=True,
                verbosity="ERROR",
                frame_rate=120,
                media_dir=cache_folder() / "manim",
            ),
            using(request.look, request.symbols),
            in_theme(request.look),
            request.lesson.at_home(),
            explained(request.lesson),
        ):
            scene = lecture_class(request.params, runs, words, self, not request.no_title, renderer=self)
            scene.setup()
            if request.short:
                scene.short()
            else:
                scene.construct()

    @staticmethod
    def begin(scene: Scene, animations: Any, settings: Any) -> list[Callout]:
        """Sets the animations going, and gives the callouts that are now on stage."""
        scene.compile_animation_data(*animations, **settings)
        for animation in scene.animations or []:
            animation._setup_scene(scene)
            animation.begin()
        return callouts_on(scene)

    @staticmethod
    def animate(scene: Scene, frames: int) -> Iterator[float]:
        """Pauses at each frame, with the share done. The last shows the final state, which Manim never draws."""
        for frame in range(1, frames):
            scene.update_to_time(scene.duration * frame / frames)
            yield frame / frames
        scene.update_to_time(scene.duration)
        for animation in scene.animations or []:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        yield 1


class Rehearsal(Director):
    def __init__(self, at_rest: Callable[[WrittenBeat, Stage], None] | None = None) -> None:
        self.script: list[WrittenBeat] = []
        self._at_rest, self._describer = at_rest, Describer()
        self._current: WrittenBeat | None = None

    @contextmanager
    def beat(self, scene: Scene, written: WrittenBeat) -> Iterator[None]:
        if self._current or any(each.id == written.id for each in self.script):
            raise InputError(f"The beat '{written.id}' is inside another or used twice. For runs, pass each=True.")
        self._current = written
        self.script.append(written)
        yield
        self._current = None
        written.picture += self._describer.at_rest(cast(Lecture, scene))
        if self._at_rest:
            self._at_rest(written, scene.mobjects)

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: object = None, **settings: Any
    ) -> None:
        if self._current is None:
            raise InputError("The scene plays or waits outside a beat. Put it in `with self.beat(...):`.")
        were_seen = Frame(scene).texts if callouts_on(scene) else {}
        callouts = self.begin(scene, animations, settings)
        before = [each.aside if each in were_seen else None for each in callouts]
        for _ in self.animate(scene, 1):
            make_room(scene, callouts)
        self._describer.watch(scene.animations or [])
        asides = tuple((start or each.aside, each.aside) for start, each in zip(before, callouts, strict=True))
        self._current.plays.append(Play(scene.duration, cue, until, asides))


Shoot = Callable[[Stage, range], bool | None]
"""It is shown the stage, and the frames for which that looks so. It returns True if it has seen enough."""


class _Cut(BaseException):
    """Leaves the scene early. No `except Exception` of a lesson's can catch it."""


class Performance(Director):
    """Only the frames that are `wanted` are shot. In a built-in lesson, all else passes in no time.

    A user's lesson is played throughout, since it may depend on the frames in between, as Manim's TracedPath does.
    """

    _may_skip = False

    def __init__(self, beats: Sequence[Beat], shoot: Shoot, wanted: range) -> None:
        self.shoot, self.wanted, self._frame = shoot, wanted, beats[0].frames.start
        self._ends = {beat.written.id: beat.frames.stop for beat in beats}
        self._schedule: dict[str, Iterator[tuple[range, Play]]] = {}
        for beat in beats:
            plays = zip(beat.plays, beat.written.plays, strict=True)
            self._schedule |= dict.fromkeys((*beat.written.absorbed, beat.written.id), plays)
        self._plays: Iterator[tuple[range, Play]] = iter(())

    def run(self, request: Request) -> None:
        self._may_skip = request.lesson.path.is_dir()
        with suppress(_Cut):
            super().run(request)

    def approach(self, frame: int) -> None:
        """The frames up to this one are about to be played or passed over."""

    @contextmanager
    def beat(self, scene: Scene, written: WrittenBeat) -> Iterator[None]:
        self._plays = self._schedule.get(written.id, iter(()))
        yield
        self.approach(self._ends.get(written.id, 0))
        self._hold(scene, self._ends.get(written.id, 0))

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: object = None, **settings: Any
    ) -> None:
        frames, play = next(self._plays, (range(0), Play(0)))
        self.approach(frames.stop)
        self._hold(scene, frames.start)
        callouts = self.begin(scene, animations, settings)
        count = 0 if self._may_skip and frames.start not in self.wanted else len(frames)
        for frame, t in enumerate(self.animate(scene, count), frames.start):
            glide(scene, callouts, play.asides, t)
            self._hold(scene, frames.stop if t == 1 else frame + 1)
        if not frames:
            make_room(scene, callouts)

    def _hold(self, scene: Scene, until: int) -> None:
        frames = range(max(self._frame, self.wanted.start), min(until, self.wanted.stop))
        self._frame = max(self._frame, until)
        if frames and (self.shoot(scene.mobjects, frames) or frames.stop == self.wanted.stop):
            raise _Cut


def rehearse(request: Request, at_rest: Callable[[WrittenBeat, Stage], None] | None = None) -> list[WrittenBeat]:
    """The clip's beats. `at_rest` sees the stage at the end of each."""
    rehearsal = Rehearsal(at_rest)
    rehearsal.run(request)
    if not rehearsal.script:
        raise InputError(f"{request.lesson.path} has no beats, so there is nothing to film.")
    ids = [written.id for written in rehearsal.script]
    unknown = [key for key in request.words.entries["say"] if "-" in key and key not in ids]
    if unknown and not request.short:
        raise InputError(f"The words name the beat '{unknown[0]}', but this clip's beats are: {', '.join(ids)}.")
    return rehearsal.script


def perform(request: Request, beats: Sequence[Beat], shoot: Shoot, wanted: range | None = None) -> None:
    """Calls `shoot` once for every frame in order, or for every one that is `wanted`."""
    Performance(beats, shoot, wanted or range(beats[0].frames.start, beats[-1].frames.stop)).run(request)
