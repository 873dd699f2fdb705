"""The Manim scene that every lesson inherits. It adds runs, words and beats, and nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, Protocol, Self

from manim import Mobject, Scene

from gdclips.inputs.errors import InputError
from gdclips.inputs.params import Parameters
from gdclips.narration import facts, findings
from gdclips.narration.cues import END, Line
from gdclips.narration.timing import Wording, WrittenBeat
from gdclips.narration.words import Words
from gdclips.stage.figure import Figure
from gdclips.stage.layout import active_layout
from gdclips.stage.plot import Plot
from gdclips.stage.text import Label
from gdclips.stage.theme import active_notation
from gdclips.stage.values import QUICK, Keys, together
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
        if len(animations) != 1 and all(isinstance(each, Keys) for each in animations):
            animations = (together(*animations),)  # Two of them may key one value.
        self._scene.play(*animations, cue=cue, until=until, about=about, **settings)

    def until(self, cue: str, *animations: Any, **settings: Any) -> None:
        """Plays at once, and ends on the word."""
        self.on("", *animations, until=cue, **settings)

    def through(self, cue: str, *animations: Any, **settings: Any) -> None:
        """Plays from that word to the last one."""
        self.on(cue, *animations, until=END, **settings)

    def then(self, *animations: Any, **settings: Any) -> None:
        """Plays after whatever came before."""
        self.on("", *animations, **settings)

    def compares(self, *plots: Plot) -> None:
        """Says that things on these plots are being compared, so `check` sees that their scales hold."""
        self._scene.plots_compared = plots  # type: ignore[attr-defined]

    def pause(self, seconds: float = 0.9) -> None:
        """A silence after the words, for the viewer to think in."""
        self._written.pause = seconds


class Lecture(Scene):
    pace = 1.0
    """Against the usual 150 words a minute."""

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
        self.language = words.built_in.language if words.built_in else words.language
        self._chapter = ""
        self._defined: dict[str, str] = {}
        self.layout = active_layout()
        self.title = Label.within(self.layout.title, self.label("title") if titled else "", 54, align="left")
        self.add(self.title)

    def define(self, placeholders: Mapping[str, str]) -> None:
        """For all the sentences that follow. In a beat about one run, that run's own values come first."""
        self._defined = dict(placeholders)

    def open_with(self, *figures: Figure) -> None:
        """The first frame, of a film that plays only keys."""
        self.clear()
        self.add(*figures)

    def add(self, *mobjects: Any) -> Self:
        """A figure that is added by hand, or by one of Manim's animations, shows at once."""
        for figure in (each for each in mobjects if isinstance(each, Figure) and each not in self.mobjects):
            figure.shown.initial = figure.shown.now = 1
            figure.refresh()
        return super().add(*mobjects)

    def wait(self, duration: float = 1, *more: Any, **settings: Any) -> None:
        """Among figures it is a play without keys, so that the lesson keeps its score."""
        if more or settings or self.updaters or not all(isinstance(each, Figure) for each in self.mobjects):
            super().wait(duration, *more, **settings)
        else:
            self.play(Keys(), run_time=duration)

    def only(self, *figures: Figure, seconds: float = QUICK) -> Keys:
        """These figures come or stay, and all others leave."""
        others = [each for each in self.mobjects if isinstance(each, Figure) and each not in figures]
        return together(*(each.leave(seconds) for each in others), *(each.appear(seconds) for each in figures))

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
        cases, known = self._case_and_values(run, when, values)
        line = self._words.line("say", name, cases, known, active_notation())
        case, template = self._words.wording("say", name, cases) or ("", "")
        written = self._written(name, line, Wording(case, template, known))
        written.chapter, self._chapter = self._chapter, ""
        written.poster, written.picture = poster, [*filter(None, [self.description(name, run, when, **values)])]
        self.plots_compared: tuple[Plot, ...] = ()
        with self._director.beat(self, written):
            yield Cueing(self, written)
        while (added := self._words.added_after(name)) is not None:
            name += "+"
            line = self._words.filled("say", name, added, known, active_notation())
            with self._director.beat(self, self._written(name, line, Wording("", added, known))):
                pass

    def _written(self, name: str, line: Line, wording: Wording) -> WrittenBeat:
        return WrittenBeat(name, line.text, line.cues, pace=self.pace, pauses=line.pauses, wording=wording)

    def _line(self, kind: str, key: str, run: Trajectory | None, when: Cases, values: dict[str, str]) -> Line:
        return self._words.line(kind, key, *self._case_and_values(run, when, values), active_notation())

    def _case_and_values(
        self, run: Trajectory | None, when: Cases, values: dict[str, str]
    ) -> tuple[list[str], dict[str, str]]:
        cases = [when] if isinstance(when, str) else list(when)
        about = run or next(iter(self.runs), None)
        known = facts.values(about) if about else {}
        cases += findings.cases(about) if about else ()
        return cases, (self._defined | known if run else known | self._defined) | values

    def move_camera(self, *_: object, **__: object) -> NoReturn:
        raise InputError(NO_CAMERA)

    set_camera_orientation = begin_ambient_camera_rotation = move_camera


NO_CAMERA = "gdclips has no Manim camera. Each plot is its own: play plot.zoom(x, y), or surface.fly(turn, tilt)."
