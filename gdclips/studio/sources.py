"""Digests of all that a clip depends on. A clip is up to date exactly when its record has the same ones."""

from functools import cache
from importlib import metadata
from pathlib import Path

import gdclips
import gdmath
from gdclips.inputs.files import digest, digest_of
from gdclips.inputs.options import declared
from gdclips.narration import recordings
from gdclips.stage import theme_file
from gdclips.studio.request import Request

_LIBRARIES = ("manim", "numpy", "sympy", "typst", "pycairo", "av", "contourpy", "pillow", "noto-cjk-sans-otc")
_SHAPING = ("inputs", "narration", "stage", "export", "studio")
_CODE = (".py", ".toml", ".xml", ".html", ".css", ".js")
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
        files["voice"].append(Path(f"{request.voice}.json"))
    if isinstance(request.theme, Path):
        files["theme"] += filter(None, (theme_file.font_file(request.theme), theme_file.logo_file(request.theme)))
    return files


def sources(request: Request) -> dict[str, str]:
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
