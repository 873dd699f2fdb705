"""Runs a Lecture. This module and `painter` hold all contact with Manim's renderer interface.

A scene runs twice. The rehearsal draws nothing and learns the beats; once they are timed,
the performance plays each animation over exactly the frames that it was given.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any

from manim import Mobject, Scene, tempconfig
from manim.renderer.cairo_renderer import CairoRenderer

from gdclips.inputs.errors import InputError
from gdclips.stage.theme import using
from gdclips.studio.clip import Clip
from gdclips.studio.picture.defaults import in_theme
from gdclips.studio.timing import Beat, Draft

Stage = Sequence[Mobject]
"""What is on screen."""


class _Director:
    """Stands in for Manim's renderer, with neither its cache nor its files."""

    capabilities = CairoRenderer.capabilities
    camera = SimpleNamespace(use_z_index=True)
    skip_animations = False
    time = 0.0
    num_plays = 0

    def init_scene(self, *_: object) -> None:
        pass

    def beat(self, scene: Scene, name: str, text: str, chapter: str, poster: bool) -> AbstractContextManager[None]:
        raise NotImplementedError

    def run(self, clip: Clip) -> None:
        settings = {"disable_caching": True, "dry_run": True, "verbosity": "ERROR", "frame_rate": 120}
        with tempconfig(settings), using(clip.look), in_theme(clip.look):
            scene = clip.lesson.lecture_class(
                clip.params, clip.runs, clip.words, self, not clip.no_title, renderer=self
            )
            scene.setup()
            scene.construct()

    @staticmethod
    def animate(scene: Scene, animations: Any, settings: Any, frames: int) -> Iterator[None]:
        """Pauses at each frame. The last shows the final state, which Manim itself never draws."""
        scene.compile_animation_data(*animations, **settings)
        playing = scene.animations or []
        for animation in playing:
            animation._setup_scene(scene)
            animation.begin()
        for frame in range(1, frames):
            scene.update_to_time(scene.duration * frame / frames)
            yield
        scene.update_to_time(scene.duration)
        for animation in playing:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        yield


class _Rehearsal(_Director):
    def __init__(self, at_rest: Callable[[Draft, Stage], None] | None) -> None:
        self.drafts: list[Draft] = []
        self._at_rest = at_rest
        self._current: Draft | None = None

    @contextmanager
    def beat(self, scene: Scene, name: str, text: str, chapter: str, poster: bool) -> Iterator[None]:
        if self._current or any(draft.id == name for draft in self.drafts):
            raise InputError(f"The beat '{name}' is inside another or used twice. For runs, pass each=True.")
        self._current = draft = Draft(name, text, chapter, poster)
        self.drafts.append(draft)
        yield
        self._current = None
        if self._at_rest:
            self._at_rest(draft, scene.mobjects)

    def play(self, scene: Scene, *animations: Any, **settings: Any) -> None:
        if self._current is None:
            raise InputError("The scene plays or waits outside a beat. Put it in `with self.beat(...):`.")
        for _ in self.animate(scene, animations, settings, frames=1):
            self._current.plays.append(scene.duration)


class _Performance(_Director):
    """Beats that were not given, as outside an excerpt, pass in no time."""

    def __init__(self, beats: Sequence[Beat], film: Callable[[Stage, range], None]) -> None:
        self._beats, self._film = {beat.draft.id: beat for beat in beats}, film
        self._plays: Iterator[range] = iter(())
        self._frame = beats[0].frames.start

    @contextmanager
    def beat(self, scene: Scene, name: str, *_: object) -> Iterator[None]:
        beat = self._beats.get(name)
        self._plays = iter(beat.plays if beat else ())
        yield
        self._hold(scene, beat.frames.stop if beat else 0)

    def play(self, scene: Scene, *animations: Any, **settings: Any) -> None:
        frames = next(self._plays, range(0))
        self._hold(scene, frames.start)
        for frame, _ in enumerate(self.animate(scene, animations, settings, len(frames)), frames.start):
            self._hold(scene, min(frame + 1, frames.stop))

    def _hold(self, scene: Scene, until: int) -> None:
        if until > self._frame:
            self._film(scene.mobjects, range(self._frame, until))
            self._frame = until


def rehearse(clip: Clip, at_rest: Callable[[Draft, Stage], None] | None = None) -> list[Draft]:
    """The clip's beats. `at_rest` sees the stage at the end of each."""
    rehearsal = _Rehearsal(at_rest)
    rehearsal.run(clip)
    if not rehearsal.drafts:
        raise InputError(f"{clip.lesson.path} has no beats, so there is nothing to film.")
    ids = [draft.id for draft in rehearsal.drafts]
    if unknown := [key for key in clip.words.entries["say"] if "-" in key and key not in ids]:
        raise InputError(f"The words name the beat '{unknown[0]}', but this clip's beats are: {', '.join(ids)}.")
    return rehearsal.drafts


def perform(clip: Clip, beats: Sequence[Beat], film: Callable[[Stage, range], None]) -> None:
    """Calls `film` with the stage and the frames for which it looks so, once for every frame in order."""
    _Performance(beats, film).run(clip)
