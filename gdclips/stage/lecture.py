"""The Manim scene that every lesson inherits. It adds runs, words, beats and shots, and nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, Protocol

from manim import Mobject, Scene

from gdclips.inputs.errors import InputError
from gdclips.inputs.params import Parameters
from gdclips.narration import facts, findings
from gdclips.narration.cues import Line
from gdclips.narration.timing import WrittenBeat
from gdclips.narration.words import Words
from gdclips.stage.layout import TITLE
from gdclips.stage.shots import Change, Shot
from gdclips.stage.text import Label
from gdclips.stage.theme import active_notation
from gdmath import Trajectory

Cases = str | Sequence[str]


class Director(Protocol):
    """The studio's side of a lecture: it decides how long things take."""

    def beat(self, scene: Scene, written: WrittenBeat) -> AbstractContextManager[None]: ...


@dataclass(frozen=True)
class Cueing:
    """What `with self.beat(...) as beat` gives."""

    _scene: Scene
    _written: WrittenBeat

    def on(self, cue: str, *animations: Any, until: str = "", about: Mobject | None = None, **settings: Any) -> None:
        """Plays from the word marked {@cue}, and with `until`, up to another. `check` sees that `about` is in view."""
        self._scene.play(*animations, cue=cue, until=until, about=about, **settings)

    def until(self, cue: str, *animations: Any, **settings: Any) -> None:
        """Plays at once, and ends on the word."""
        self.on("", *animations, until=cue, **settings)

    def pause(self, seconds: float = 0.9) -> None:
        """A silence after the words, for the viewer to think in."""
        self._written.pause = seconds


class Lecture(Scene):
    def __init__(
        self,
        params: Parameters,
        runs: Sequence[Trajectory],
        words: Words,
        director: Director,
        titled: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.params: Any = params
        self.runs = tuple(runs)
        self._words, self._director = words, director
        self._chapter = ""
        self.title = Label.within(TITLE, self.label("title") if titled else "", 54, align="left")
        self.add(self.title)

    def open_on(self, shot: Shot) -> None:
        """The first frame."""
        self.clear()
        self.add(*shot.arranged())

    def shot(self, shot: Shot, run_time: float = 1) -> Change:
        """Moves what stays, brings in what is new, and clears the rest."""
        return Change(self, shot, run_time)

    def label(self, key: str, run: Trajectory | None = None, when: Cases = (), **values: str) -> str:
        """Words for the screen, chosen and filled as a beat's are."""
        return self._line("label", key, run, when, values).text

    def description(self, key: str, run: Trajectory | None = None, when: Cases = (), **values: str) -> str:
        """Words for the transcript, if there are any under this key."""
        return self._line("see", key, run, when, values).text

    def short(self) -> None:
        """The storyboard for --short."""
        raise InputError("This lesson has no short cut. Give its class a method short(), written as construct() is.")

    def chapter(self, key: str, run: Trajectory | None = None, when: str = "") -> None:
        """The next beat opens a chapter."""
        self._chapter = self._line("chapter", key, run, when, {}).text

    @contextmanager
    def beat(
        self,
        key: str,
        run: Trajectory | None = None,
        when: Cases = (),
        *,
        each: bool = False,
        poster: bool = False,
        **values: Any,
    ) -> Iterator[Cueing]:
        """One narrated thought. Animations fire on its cues, or else are spread over the time that the words take.

        The sentence is the first that the words file has for `when`, then for the run's outcome.
        With `each`, the beat recurs for every run, and its id ends in the run's number.
        """
        name = f"{key}-{self.runs.index(run) + 1}" if each and run else key
        line = self._line("say", name, run, when, values)
        chapter, self._chapter = self._chapter, ""
        picture = self.description(name, run, when, **values)
        written = WrittenBeat(name, line.text, line.cues, chapter, poster, picture=[picture] if picture else [])
        with self._director.beat(self, written):
            yield Cueing(self, written)

    def _line(self, kind: str, key: str, run: Trajectory | None, when: Cases, values: dict[str, str]) -> Line:
        cases = [when] if isinstance(when, str) else list(when)
        run = run or next(iter(self.runs), None)
        if run:
            cases += findings.cases(run)
            values = facts.values(run) | values
        return self._words.line(kind, key, cases, values, active_notation())

    def move_camera(self, *_: object, **__: object) -> NoReturn:
        raise InputError(NO_CAMERA)

    set_camera_orientation = begin_ambient_camera_rotation = move_camera


NO_CAMERA = "gdclips has no Manim camera. Each plot is its own: play plot.zoom(x, y), or surface.fly(turn, tilt)."
