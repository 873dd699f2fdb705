"""Digests of all that a clip depends on. A clip is up to date exactly when its record has the same ones."""

from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import gdclips
import gdmath
from gdclips.inputs.files import PASSING, digest, digest_of, relative_path
from gdclips.inputs.options import declared
from gdclips.narration import recordings
from gdclips.stage import theme_file
from gdclips.studio.reading import state_of
from gdclips.studio.request import Request

_LIBRARIES = ("manim", "numpy", "sympy", "typst", "pycairo", "av", "contourpy", "pillow", "noto-cjk-sans-otc")
_SHAPING = ("inputs", "narration", "stage", "export", "studio")
_CODE = (".py", ".toml", ".xml", ".html", ".css", ".js")
_OF_THE_TIMES = {
    "words",
    "script",
    "audio",
    "voice",
    "describe",
    "timing",
    "pace",
    "beats",
    "fps",
    "piper-tts",
    "pocketsphinx",
}
_READERS = {"data": ("python-calamine", "chardet"), "voice": ("piper-tts",), "audio": ("pocketsphinx",)}


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not installed"


def versions(request: Request) -> dict[str, str]:
    given = request.options()
    libraries = list(_LIBRARIES)
    for option, readers in _READERS.items():
        if given.get(option):
            libraries += readers
    if request.format == "pptx":
        libraries.append("python-pptx")
    return {"gdclips": gdclips.__version__} | {name: _version(name) for name in libraries}


@cache
def product_code() -> str:
    """The command line, the course builder and its page are left out: they do not shape a clip."""
    roots = [Path(gdmath.__file__).parent, *(Path(gdclips.__file__).parent / n for n in _SHAPING)]
    files = (path for root in roots for path in root.rglob("*") if path.suffix in _CODE)
    return digest_of(sorted(digest(path) for path in files if path.parent.name != "review"))


def paths_given(request: Request) -> dict[str, Path]:
    """The options that name one file to read."""
    values = {name: getattr(owner, name) for owner in (request.params, request) for name in declared(owner)}
    return {name: value for name, value in values.items() if isinstance(value, Path) and name != "out"}


def input_files(request: Request) -> dict[str, list[Path]]:
    """By the option that brings them in."""
    files = {name: [path] for name, path in paths_given(request).items()}
    if request.audio:
        files["audio"] = [path for source in request.audio for path in recordings.files_of(source)]
    if isinstance(request.voice, Path):
        from gdclips.narration.sound.kokoro import files_beside

        is_kokoros = request.voice.suffix == ".bin"
        files["voice"] += files_beside(request.voice) if is_kokoros else [Path(f"{request.voice}.json")]
    if isinstance(request.theme, Path):
        files["theme"] += theme_file.files_of_theme(request.theme)
    return files


def locations(request: Request) -> dict[str, list[str]]:
    """By option, the way from the record to its files. A full path would name the user's home."""
    given = {name: [path] for name, path in paths_given(request).items() if name != "timing"}
    found = {}
    for name, paths in (given | {"audio": list(request.audio)}).items():
        ways = [relative_path(path, request.out) for path in paths if not path.parent.name.startswith(PASSING)]
        if paths and len(known := [way for way in ways if way]) == len(paths):
            found[name] = known
    return found


def lesson_files(request: Request) -> dict[str, str]:
    """The state of each file that a user's lesson has read, by its way from the lesson's folder."""
    lesson = request.lesson
    if not lesson.reads:
        return {}
    known = [
        lesson.words_path,
        *lesson.code_files,
        *(path for paths in input_files(request).values() for path in paths),
    ]
    others = {path.resolve() for path in known}
    reads = sorted((path, state) for path, state in lesson.reads.items() if path.resolve() not in others)
    return {relative_path(path, lesson.path.parent) or path.name: state for path, state in reads}


def files_read(request: Request, record: Mapping[str, Any]) -> list[Path]:
    """By the lesson, when the clip of this record was made."""
    return [request.lesson.path.parent / way for way in record.get("lesson_files", ())]


def with_sources(request: Request, made_from: Mapping[str, str]) -> dict[str, Any]:
    """For the record, once the lesson has been played."""
    read = lesson_files(request)
    found = dict(made_from) | _of_lesson_files(list(read.values()))
    return {"inputs": locations(request), "lesson_files": list(read), "sources": found}


def sources_now(request: Request, record: Mapping[str, Any]) -> dict[str, str]:
    """To compare with those of this record."""
    return sources(request) | _of_lesson_files([*map(state_of, files_read(request, record))])


def of_the_picture(request: Request) -> dict[str, object]:
    """Those that can change what a film's figures draw. Its sound and its sentences only move its keys in time."""
    found = sources(request) | _of_lesson_files(list(lesson_files(request).values()))
    kept = {name: each for name, each in found.items() if not set(name.split()) & _OF_THE_TIMES}
    kept["decimal_mark"] = request.words.decimal_mark
    return {**kept, "labels": request.words.entries["label"], "fps": str(request.frame_rate)}


def _of_lesson_files(states: list[str]) -> dict[str, str]:
    return {"a file that the scene reads": digest_of(states)[:16]} if states else {}


def sources(request: Request) -> dict[str, str]:
    """Those that are known before the lesson is played."""
    files = input_files(request)
    found: dict[str, object] = {f"option {k}": v for k, v in request.options().items() if k not in files}
    for name, paths in files.items():
        found[f"{name} file"] = [
            (path.stem if name == "audio" else "", path.is_file() and digest(path)) for path in paths
        ]
    if request.old_timing:  # Only its cue times count, so that a clip can be timed by its own record.
        found["timing file"] = str(request.old_timing.fps), list(request.old_timing.lengths.items())
    if request.timeline:
        found["folder"] = str(request.out.absolute())
    found |= {
        "scene's code": list(map(digest, request.lesson.code_files)),
        "words": request.words.entries,
        "gdclips code": product_code(),
    }
    found |= {f"version of {name}": version for name, version in versions(request).items()}
    return {name: digest_of(value)[:16] for name, value in found.items()}
