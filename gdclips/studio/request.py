"""A frozen request for one clip: lesson, parameters, language, look and format."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.notation import NOTATIONS, Notation
from gdclips.inputs.notation_file import load_notation
from gdclips.inputs.options import as_json, between, checked, declared, frame_rate, one_of, option, path, switch
from gdclips.inputs.params import Parameters, TableParameters
from gdclips.narration import facts
from gdclips.narration.old_timing import OldTiming
from gdclips.narration.script_file import languages_in, words_for
from gdclips.narration.words import Words
from gdclips.stage.layout import ASPECTS, Layout
from gdclips.stage.theme import THEMES, Theme
from gdclips.stage.theme_file import load_theme
from gdclips.studio.lessons import Lesson
from gdclips.studio.symbols import symbols_for
from gdmath import Trajectory, verify

if TYPE_CHECKING:
    from gdmath.diagnosis.findings import Finding

SIZES = {"draft": (854, 480), "720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
FORMATS = ("mp4", "mov", "webm", "gif", "png", "pptx", "pdf", "svg")
PAPER = ("pdf", "svg")
_FOLDERS = {"png": "frames", "svg": "stills"}
_NOT_ON_WINDOWS = re.compile(r'(?i)[:*?"<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')


def _stem(text: str) -> str:
    if not text.strip(". ") or re.search(r"[/\\\x00-\x1f]", text) or len(text.encode()) > 200:
        raise InputError(f"needs a short file name without a folder, not '{text}'. Use --out for the folder.")
    if sys.platform == "win32" and _NOT_ON_WINDOWS.search(text):
        raise InputError(f"cannot be '{text}' on Windows, which keeps names such as CON, and : * ? \" < > |.")
    return text


def _language(text: str) -> str:
    if not re.fullmatch("[a-z]{2,3}([-_][a-z0-9]{2,8})?", text.lower()):
        raise InputError(f"needs a language's code, such as en or zh, not '{text}'.")
    return text.lower()


def _theme(text: str) -> str | Path:
    return path(text) if "." in text or "/" in text else one_of(THEMES)(text)


def _notation(text: str) -> str | Path:
    return path(text) if "." in text or "/" in text else one_of(NOTATIONS)(text)


def _notation_of(given: str | Path | None) -> Notation | None:
    return load_notation(given) if isinstance(given, Path) else NOTATIONS.get(given or "")


def _voice(text: str) -> str | Path:
    return path(text) if text.endswith((".onnx", ".bin")) else text


@dataclass(frozen=True)
class Request:
    lesson: Lesson
    params: Parameters
    out: Path = option(path, "DIR", "The folder for the files.", Path("media"))
    name: str | None = option(_stem, "STEM", "The files' name. By default, the scene's.")
    quality: str = option(one_of(SIZES), "|".join(SIZES), "The picture size.", "1080p", short="-q")
    fps: Fraction | None = option(frame_rate, "N", "Frames a second, such as 25 or 29.97. By default 30; drafts 15.")
    lang: str = option(_language, "en|zh", "The language of all words.", "en")
    theme: str | Path = option(_theme, "dark|light|FILE", "Colours, font and logo.", "dark")
    notation: str | Path | None = option(
        _notation, "default|theta|eta|FILE", "Your course's symbols. By default w, b, α and J, or those of --cost."
    )
    no_title: bool = switch("Leave the heading out.")

    script: Path | None = option(path, "FILE", "Your own words. `script SCENE --toml` prints a file to edit.")
    pace: float = option(between(0.5, 2), "X", "Reading speed: 1.2 is a fifth faster.", 1.0)
    audio: tuple[Path, ...] = option(
        path, "FILE|DIR", "Your voice: one take, or a folder with a file for each beat. Later ones win.", (), most=20
    )
    voice: str | Path | None = option(_voice, "NAME|FILE", "A synthetic voice of Kokoro or Piper, such as af_heart.")
    describe: bool = switch("Audio description: after each beat, the picture waits while --voice describes it.")
    timing: Path | None = option(path, "OLD.json", "Keep an earlier clip's beat boundaries, and its other options.")
    without: tuple[str, ...] = option(str, "OPTION", "An option not to take from --timing, or all.", (), most=40)

    format: str | None = option(one_of(FORMATS), "|".join(FORMATS), "By default mp4; mov when transparent.")
    transparent: bool = switch("No background. For mov, webm, png, pdf and svg.")
    captions: str = option(one_of(("files", "burn")), "files|burn", "burn also draws them in the picture.", "files")
    beats: str | None = option(str, "A..B", "Only the beats from id A to id B. Several ranges: A..B,C..D.")
    short: bool = switch("The lesson's core alone, in at most 30 seconds.")
    aspect: str = option(
        one_of(ASPECTS), "|".join(ASPECTS), "The last two are for --short and your own lessons.", "16:9"
    )
    timeline: bool = switch("Also write OpenTimelineIO and FCP7 XML, with a marker for each beat.")

    @classmethod
    def of(cls, lesson: Lesson, given: Mapping[str, object], folder: Path = Path()) -> "Request":
        """From option values as the user wrote them, with paths counted from `folder`."""
        settings = checked(cls, given, folder)
        if "script" in settings and "lang" not in settings:
            languages = languages_in(settings["script"])
            if len(languages) == 1 and re.fullmatch("[a-z]{2}([-_].+)?", languages[0]):
                settings["lang"] = languages[0]
        # A user's lesson runs in its own folder.
        start = folder if lesson.path.is_dir() else folder.absolute()
        params = lesson.params_class(**checked(lesson.params_class, given, start))
        if isinstance(params, TableParameters) and (notation := _notation_of(settings.get("notation"))):
            params = replace(params, convention=notation.squared_error)
        return cls(lesson, params, **settings)

    @classmethod
    def strictly_of(cls, lesson: Lesson, given: Mapping[str, object], folder: Path = Path()) -> "Request":
        """Likewise, but an option that the lesson lacks is a mistake."""
        known = [*declared(lesson.params_class), *declared(cls)]
        if unknown := next((name for name in given if name not in known), None):
            hint = suggestion(unknown, known) or f" It has: {', '.join(known)}."
            raise InputError(f"{lesson.name} has no option '{unknown}'.{hint}")
        return cls.of(lesson, given, folder)

    def __post_init__(self) -> None:
        kind = self.file_format
        if self.transparent and kind in ("mp4", "gif", "pptx"):
            raise InputError(
                f"--transparent needs --format mov, webm, png, pdf or svg: {kind} has no soft transparency."
            )
        if kind == "gif" and self.is_narrated:
            raise InputError("A GIF has no sound. Drop --audio and --voice, or choose another --format.")
        if kind == "gif" and (100 % self.frame_rate or self.frame_rate > 50):
            raise InputError("A GIF counts in hundredths of a second, so its --fps must be 5, 10, 20, 25 or 50.")
        if self.timeline and kind not in ("mp4", "mov", "webm"):
            raise InputError("--timeline needs a video for the editor to open: --format mp4, mov or webm.")
        if self.timeline and round(self.frame_rate) not in (24, 25, 30, 50, 60):
            raise InputError("--timeline needs an editor's frame rate: 23.976, 24, 25, 29.97, 30, 50, 59.94 or 60.")
        if self.aspect != "16:9" and self.lesson.path.is_dir() and not self.short:
            raise InputError(f"--aspect {self.aspect} is for the short cut. Add --short.")
        if self.aspect != "16:9" and kind in ("pptx", *PAPER):
            raise InputError(f"Slides and pages are 16:9. For --aspect {self.aspect}, choose a video's --format.")
        if self.without and not self.timing:
            raise InputError("--without names options not to take from a record. Give that with --timing.")
        if self.old_timing and self.lesson.path.is_dir():
            self.old_timing.refuse_another_cut(self.lesson.name, self.lesson.cut.number)
        if self.old_timing and self.frame_rate != self.old_timing.fps:
            raise InputError(
                f"--timing keeps the old clip's {float(self.old_timing.fps):.5g} frames a second. Drop --fps."
            )

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process must import the lesson before it can have the class of its parameters."""
        params = {field.name: getattr(self.params, field.name) for field in fields(self.params)}
        return _rebuilt, (self.lesson.path, params, {name: getattr(self, name) for name in declared(self)})

    def with_script(self, script: Path | None) -> "Request":
        """Its runs are not computed again."""
        other = replace(self, script=script)
        vars(other)["runs"] = self.runs
        return other

    def validate(self) -> None:
        """Raises now whatever can be known to be wrong without Manim."""
        _ = self.words, self.look, self.runs, self.symbols

    @cached_property
    def runs(self) -> tuple[Trajectory, ...]:
        """Nothing is shown or printed that has not passed `verify`."""
        with self.lesson.at_home():
            runs = tuple(self.params.runs())
            self.params.remark_on(runs)
        for run in runs:
            verify(run)
        return runs

    @property
    def finding(self) -> "Finding | None":
        """Of a recorded run, once the runs that it is held against have been verified."""
        _ = self.runs
        return self.params.recorded()

    @cached_property
    def words(self) -> Words:
        return words_for(self.lesson.name, self.lesson.words_path, self.lesson.cut, self.lang, self.script)

    @cached_property
    def look(self) -> Theme:
        return load_theme(self.theme) if isinstance(self.theme, Path) else THEMES[self.theme]

    @cached_property
    def symbols(self) -> Notation:
        symbols = symbols_for(_notation_of(self.notation), self.params, self.runs)
        return replace(symbols, decimal_mark=self.words.decimal_mark) if self.script else symbols

    @cached_property
    def old_timing(self) -> OldTiming | None:
        return OldTiming.load(self.timing) if self.timing else None

    @property
    def title(self) -> str:
        values = facts.values(self.runs[0]) if self.runs else {}
        title = self.words.line("label", "title", (), values, self.symbols).text
        return self.symbols.with_its_numbers(self.symbols.in_words(title))

    @property
    def is_narrated(self) -> bool:
        return bool(self.audio or self.voice)

    @property
    def background(self) -> str | None:
        return None if self.transparent else self.look.colours["background"]

    @property
    def size(self) -> tuple[int, int]:
        long, short = SIZES[self.quality]
        return {"16:9": (long, short), "9:16": (short, long), "1:1": (short, short)}[self.aspect]

    def size_within(self, side: int) -> tuple[int, int]:
        """Of a smaller picture in its shape, whose shorter side is this long."""
        width, height = (round(side * each / min(self.size)) for each in self.size)
        return width, height

    @property
    def layout(self) -> Layout:
        """A logo needs the same strip as captions do."""
        has_captions = self.captions == "burn" or self.look.logo is not None
        has_own_labels = (
            self.script and (self.words.built_in or self.words).entries["label"] != self.words.entries["label"]
        )
        is_the_default = (
            self.lesson.path.is_dir() and self.params == type(self.params)() and not (self.notation or has_own_labels)
        )
        return Layout(self.aspect, has_captions, is_tidied=not is_the_default)

    @cached_property
    def memo(self) -> dict[str, object]:
        """For what has been worked out from it in this process."""
        return {}

    @property
    def frame_rate(self) -> Fraction:
        if self.fps:
            return self.fps
        if self.old_timing:
            return self.old_timing.fps
        is_draft = self.quality == "draft"
        if self.file_format == "gif":
            return Fraction(10 if is_draft else 25)
        return Fraction(15 if is_draft and not self.timeline else 30)

    @property
    def file_format(self) -> str:
        return self.format or ("mov" if self.transparent else "mp4")

    @property
    def stem(self) -> str:
        return self.name or ".".join([self.lesson.name, *marks_of(vars(self))])

    @property
    def video_name(self) -> str:
        return f"{self.stem}.{_FOLDERS.get(self.file_format, self.file_format)}"

    @property
    def file_names(self) -> list[str]:
        """All that a render writes, the video first."""
        captions = [] if self.file_format in ("pptx", *PAPER) else ["srt", "vtt"]
        suffixes = ["png", *captions, "md", "transcript.md"]
        if any(source.is_file() for source in self.audio):
            suffixes.append("takes.md")
        if self.timing:
            suffixes.append("pickups.md")
        if self.timeline:
            suffixes += ["otio", "xml"]
        return [self.video_name, *(f"{self.stem}.{suffix}" for suffix in (*suffixes, "json"))]

    def options(self) -> dict[str, Any]:
        """What was asked for. Folders are left out: they may name the user's home, and records get shared."""
        settings = {name: value for name, value in as_json(self).items() if name not in ("out", "name", "without")}
        return {"scene": self.lesson.name, **as_json(self.params), **settings}


def marks_of(options: Mapping[str, Any]) -> list[str]:
    """Other languages, drafts and excerpts get their own names, so none replaces a final English clip."""
    marks = ["short"] if options.get("short") else []
    if options.get("describe"):
        marks.append("described")
    if options.get("aspect", "16:9") != "16:9":
        marks.append(options["aspect"].replace(":", "x"))
    if options.get("lang", "en") != "en":
        marks.append(options["lang"])
    if options.get("quality") == "draft":
        marks.append("draft")
    if options.get("beats"):
        marks.append("excerpt")
    return marks


def _rebuilt(scene: Path, params: Mapping[str, Any], settings: Mapping[str, Any]) -> Request:
    lesson = Lesson(scene)
    return Request(lesson, lesson.params_class(**params), **settings)
