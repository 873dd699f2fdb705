"""Runs a Lecture. This module and `painter` hold all contact with Manim's renderer interface.

The rehearsal draws nothing. It learns the beats, and the score if the scene plays only keys: any frame can then be
drawn from that. Any other scene runs again once its beats are timed, and plays each animation over exactly its frames.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, NoReturn, TypeVar, cast

from manim import Mobject, Scene
from manim.renderer.cairo_renderer import CairoRenderer

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import cache_folder
from gdclips.narration.timing import DESCRIBED, Beat, Play, WrittenBeat
from gdclips.stage.figure import Figure
from gdclips.stage.layout import laid_out_for
from gdclips.stage.lecture import NO_CAMERA, Lecture
from gdclips.stage.theme import using
from gdclips.studio.picture.defaults import configured, in_theme
from gdclips.studio.picture.describing import Describer
from gdclips.studio.picture.dissolve import Dissolve
from gdclips.studio.picture.scene_errors import explained
from gdclips.studio.picture.score import Score
from gdclips.studio.request import Request

Stage = Sequence[Mobject]
"""What is on screen."""
Seen = TypeVar("Seen")


class _NoCamera:
    use_z_index = True

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else InputError(NO_CAMERA)


@contextmanager
def _set_for(request: Request) -> Iterator[None]:
    with (
        configured(
            disable_caching=True, dry_run=True, verbosity="ERROR", frame_rate=120, media_dir=cache_folder() / "manim"
        ),
        using(request.look, request.symbols),
        laid_out_for(request.layout),
        in_theme(request.look),
        request.lesson.at_home(),
        explained(request.lesson),
    ):
        yield


class Renderer:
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
        with _set_for(request):
            scene = lecture_class(request.params, runs, words, self, not request.no_title, renderer=self)
            scene.setup()
            if request.short:
                scene.short()
            else:
                scene.construct()

    @staticmethod
    def begin(scene: Scene, animations: Any, settings: Any) -> None:
        scene.compile_animation_data(*animations, **settings)
        for animation in scene.animations or []:
            animation._setup_scene(scene)
            animation.begin()

    def animate(self, scene: Scene, frames: int) -> Iterator[float]:
        """Pauses at each frame, with the share done. The last shows the final state, which Manim never draws."""
        for frame in range(1, frames):
            scene.update_to_time(scene.duration * frame / frames)
            yield frame / frames
        self.finish(scene)
        yield 1

    @staticmethod
    def finish(scene: Scene) -> None:
        scene.update_to_time(scene.duration)
        for animation in scene.animations or []:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)


class Rehearsal(Renderer):
    def __init__(self, request: Request, at_rest: Callable[[WrittenBeat, Stage], None] | None) -> None:
        self._request = request
        self.script: list[WrittenBeat] = []
        self._at_rest, self._describer = at_rest, Describer()
        self._current: WrittenBeat | None = None
        self.score = Score()

    @contextmanager
    def beat(self, scene: Scene, written: WrittenBeat) -> Iterator[None]:
        if self._current or any(each.id == written.id for each in self.script):
            raise InputError(f"The beat '{written.id}' is inside another or used twice. For runs, pass each=True.")
        self._current = written
        self.script.append(written)
        self.score.open_beat(written.id, scene.mobjects)
        yield
        self._current = None
        self.score.compare(scene.mobjects)
        if not (self.score.is_whole and written.picture):
            written.picture += self._describer.at_rest(cast(Lecture, scene))
        if self._at_rest:
            self._at_rest(written, scene.mobjects)
        if self._request.describe and written.picture and not self._request.words.skips(written.id):
            self._describe(scene, written)

    def _describe(self, scene: Scene, written: WrittenBeat) -> None:
        """Its first word tells a listener that this is not the lecture."""
        opening = self._request.words.line("see", "picture", (), {}).text
        described = WrittenBeat(written.id + DESCRIBED, " ".join([opening, *written.picture]), pace=written.pace)
        written.picture = []
        self.script.append(described)
        self.score.open_beat(described.id, scene.mobjects)
        if self._at_rest:
            self._at_rest(described, scene.mobjects)

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: object = None, **settings: Any
    ) -> None:
        if self._current is None:
            raise InputError("The scene plays or waits outside a beat. Put it in `with self.beat(...):`.")
        self.begin(scene, animations, settings)
        self.score.note(self._current.id, scene.animations or [])
        self.score.compare(scene.mobjects)
        self.finish(scene)
        self._describer.watch(scene.animations or [])
        self._current.plays.append(Play(scene.duration, cue, until))


Shoot = Callable[[Stage, range], bool | None]
"""It is shown the stage, and the frames for which that looks so. It returns True if it has seen enough of a beat."""


class _Cut(BaseException):
    """Leaves the scene early. No `except Exception` of a lesson's can catch it."""


class Performance(Renderer):
    """For a scene without a score. Only the beats that are `wanted` are shot.

    The earlier ones are played too, since a frame may depend on all before it, as with Manim's TracedPath.
    """

    def __init__(self, beats: Sequence[Beat], shoot: Shoot, wanted: Sequence[Beat]) -> None:
        self._shoot, self._wanted, self._frame = shoot, list(wanted), beats[0].frames.start
        self._beats = {beat.written.id: beat for beat in beats}
        self._plays: Iterator[range] = iter(())
        self._dissolves: dict[str, Dissolve] = {}

    def run(self, request: Request) -> None:
        self._request = request
        with suppress(_Cut):
            super().run(request)
            self._hold(self._scene, self._wanted[-1].frames.stop)  # The last beat's description.

    @contextmanager
    def beat(self, scene: Scene, written: WrittenBeat) -> Iterator[None]:
        self._scene = scene
        if any(each.written.dissolves_from == written.id for each in self._wanted):
            self._dissolves[written.id] = Dissolve(self._request, scene.mobjects)
        beat = self._beats.get(written.id)
        self._plays = iter(beat.plays if beat else ())
        self._hold(scene, beat.frames.start if beat else 0)
        yield
        self._hold(scene, beat.frames.stop if beat else 0)

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: object = None, **settings: Any
    ) -> None:
        frames = next(self._plays, range(0))
        self._hold(scene, frames.start)
        self.begin(scene, animations, settings)
        for frame, t in enumerate(self.animate(scene, len(frames)), frames.start):
            self._hold(scene, frames.stop if t == 1 else frame + 1)

    def _hold(self, scene: Scene, until: int) -> None:
        for beat in list(self._wanted):
            frames = range(max(self._frame, beat.frames.start), min(until, beat.frames.stop))
            if frames and (self._shot(scene.mobjects, beat, frames) or frames.stop == beat.frames.stop):
                self._wanted.remove(beat)
        self._frame = max(self._frame, until)
        if not self._wanted:
            raise _Cut

    def _shot(self, stage: Stage, beat: Beat, frames: range) -> bool:
        dissolving = frames[: max(beat.frames.start + beat.dissolve - frames.start, 0)]
        for frame in dissolving:
            dissolve = self._dissolves[beat.written.dissolves_from]
            if self._shoot(dissolve.over(stage, beat, frame), range(frame, frame + 1)):
                return True
        rest = frames[len(dissolving) :]
        return bool(rest and self._shoot(stage, rest))


def rehearse(request: Request, at_rest: Callable[[WrittenBeat, Stage], None] | None = None) -> list[WrittenBeat]:
    """The clip's beats. `at_rest` sees the stage at the end of each."""
    rehearsal = Rehearsal(request, at_rest)
    rehearsal.run(request)
    if not rehearsal.script:
        raise InputError(f"{request.lesson.path} has no beats, so there is nothing to film.")
    ids = [written.id for written in rehearsal.script]
    unknown = [key for key in (request.words.built_in or request.words).entries["say"] if "-" in key and key not in ids]
    if unknown and not request.short:
        raise InputError(f"The words name the beat '{unknown[0]}', but this clip's beats are: {', '.join(ids)}.")
    request.memo["score"] = rehearsal.score if rehearsal.score.is_whole else None
    return rehearsal.script


class _ReadThrough(Renderer):
    def beat(self, scene: Scene, written: WrittenBeat) -> AbstractContextManager[None]:
        return nullcontext()

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: object = None, **settings: Any
    ) -> None:
        self.begin(scene, animations, settings)
        for _ in self.animate(scene, 2):
            for figure in (each for each in scene.mobjects if isinstance(each, Figure)):
                figure.refresh()


def ask_for_every_label(request: Request) -> None:
    """So that `request.words.used` is whole. Some labels are asked for only as a figure draws itself."""
    _ReadThrough().run(request)
    request.words.wording("see", "picture", ())  # The transcript's.


def score_of(request: Request) -> Score | None:
    """None, unless the scene plays nothing but keys."""
    if "score" not in request.memo:
        rehearse(request)
    return cast(Score | None, request.memo["score"])


def perform(
    request: Request, beats: Sequence[Beat], shoot: Shoot, wanted: Sequence[Beat] | None = None, first: int = 0
) -> None:
    """Calls `shoot` for every frame in order, or for those of the beats that are `wanted`.

    A film with a score can also begin in mid-beat, at the frame `first`.
    """
    score = score_of(request)
    if not (score and all(map(score.has, beats))):  # A beat that only an old record has is a hold between two others.
        Performance(beats, shoot, wanted or beats).run(request)
        return
    with _set_for(request):
        for beat in wanted or beats:
            for frames in score.stills(beat):
                if frames.start >= first and shoot(_stage_at(request, score, beat, frames.start), frames):
                    break


def draw_frame(request: Request, beat: Beat, frame: int, look: Callable[[Stage], Seen]) -> Seen:
    """What `look` makes of one frame of a film that has a score."""
    score = score_of(request)
    assert score
    with _set_for(request):
        return look(_stage_at(request, score, beat, frame))


def _stage_at(request: Request, score: Score, beat: Beat, frame: int) -> Stage:
    if frame >= beat.frames.start + beat.dissolve:
        return score.stage_at(beat, frame)
    source, last = beat.written.dissolves_from, cast(dict[str, Dissolve], request.memo.get("dissolve", {}))
    if source not in last:
        request.memo["dissolve"] = last = {source: Dissolve(request, score.stage_before(source))}
    return last[source].over(score.stage_at(beat, frame), beat, frame)
