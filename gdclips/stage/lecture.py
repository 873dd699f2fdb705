"""The Manim scene that every lesson inherits. It adds runs, words and beats, and nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from manim import Animation, Scene

from gdclips.inputs.params import Parameters
from gdclips.narration import facts, findings
from gdclips.narration.words import Words
from gdclips.stage.effects import Swap
from gdclips.stage.layout import TITLE
from gdclips.stage.text import Label
from gdmath import Trajectory


class Director(Protocol):
    """The studio's side of a lecture: it decides how long things take."""

    def beat(self, scene: Scene, name: str, text: str, chapter: str, poster: bool) -> AbstractContextManager[None]: ...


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
        self._words, self._director, self._titled = words, director, titled
        self._chapter = ""
        self.title = self._heading(self.label("title"))
        self.add(self.title)

    def _heading(self, text: str) -> Label:
        return Label.within(TITLE, text if self._titled else "", 54, align="left")

    def retitle(self, text: str) -> Animation:
        old, self.title = self.title, self._heading(text)
        return Swap(old, self.title)

    def label(self, key: str, run: Trajectory | None = None, when: str | Sequence[str] = (), **values: str) -> str:
        """Words for the screen, chosen and filled as a beat's are."""
        return self._text("label", key, run, when, values)

    def chapter(self, key: str, run: Trajectory | None = None, when: str = "") -> None:
        """The next beat opens a chapter."""
        self._chapter = self._text("chapter", key, run, when, {})

    @contextmanager
    def beat(
        self,
        key: str,
        run: Trajectory | None = None,
        when: str | Sequence[str] = (),
        *,
        each: bool = False,
        poster: bool = False,
        **values: Any,
    ) -> Iterator[None]:
        """One narrated thought. What is played inside is spread over the time that the words take.

        The sentence is the first that the words file has for `when`, then for the run's outcome.
        With `each`, the beat recurs for every run, and its id ends in the run's number.
        """
        name = f"{key}-{self.runs.index(run) + 1}" if each and run else key
        chapter, self._chapter = self._chapter, ""
        with self._director.beat(self, name, self._text("say", name, run, when, values), chapter, poster):
            yield

    def _text(
        self, kind: str, key: str, run: Trajectory | None, when: str | Sequence[str], values: dict[str, str]
    ) -> str:
        run, cases = run or self.runs[0], [when] if isinstance(when, str) else list(when)
        return self._words.text(kind, key, [*cases, *findings.cases(run)], facts.values(run) | values)
