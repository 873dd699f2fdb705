"""A frozen request for one clip: lesson, parameters, language, look and format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import as_json, checked, one_of, option, path, whole
from gdclips.inputs.params import Parameters
from gdclips.stage.theme import THEMES, Theme
from gdclips.stage.words import Words
from gdclips.studio.lessons import Lesson
from gdmath import Trajectory, verify

SIZES = {"draft": (854, 480), "720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}


def _stem(text: str) -> str:
    if not text.strip(". ") or re.search(r"[/\\\x00-\x1f]", text) or len(text.encode()) > 200:
        raise InputError(f"needs a short file name without a folder, not '{text}'. Use --out for the folder.")
    return text


@dataclass(frozen=True)
class Clip:
    lesson: Lesson
    params: Parameters
    out: Path = option(path, "DIR", "The folder for the files.", Path("media"))
    name: str | None = option(_stem, "STEM", "The files' name. By default, the scene's.")
    quality: str = option(one_of(SIZES), "|".join(SIZES), "The picture size.", "1080p", short="-q")
    fps: int | None = option(whole(1, 120), "N", "Frames a second. By default 30, and 15 for a draft.")
    lang: str = option(str.lower, "en|zh", "The language of all words.", "en")
    theme: str = option(one_of(THEMES), "dark|light", "The colours.", "dark")

    @classmethod
    def of(cls, lesson: Lesson, given: Mapping[str, object]) -> "Clip":
        """From option values as the user wrote them."""
        return cls(lesson, lesson.params_class(**checked(lesson.params_class, given)), **checked(cls, given))

    @cached_property
    def runs(self) -> tuple[Trajectory, ...]:
        """Nothing is shown or printed that has not passed `verify`."""
        runs = tuple(self.params.runs())
        for run in runs:
            verify(run)
        return runs

    @cached_property
    def words(self) -> Words:
        return Words.load(self.lesson.words_path, self.lang)

    @property
    def look(self) -> Theme:
        return THEMES[self.theme]

    @property
    def size(self) -> tuple[int, int]:
        return SIZES[self.quality]

    @property
    def frame_rate(self) -> Fraction:
        return Fraction(self.fps or (15 if self.quality == "draft" else 30))

    @property
    def stem(self) -> str:
        """Other languages and drafts get their own names, so neither replaces a final English clip."""
        marks = [self.lang] * (self.lang != "en") + ["draft"] * (self.quality == "draft")
        return self.name or ".".join([self.lesson.name, *marks])

    def request(self) -> dict[str, Any]:
        """What was asked for. Where the files went is left out: it may name the user's home."""
        settings = {name: value for name, value in as_json(self).items() if name not in ("out", "name")}
        return {"scene": self.lesson.name, **as_json(self.params), **settings}
