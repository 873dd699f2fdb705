"""Digests of all that a clip depends on. A clip is up to date exactly when its record has the same ones."""

from functools import cache
from importlib import metadata
from pathlib import Path

import gdclips
import gdmath
from gdclips.inputs.options import declared
from gdclips.studio import recordings, theme_file
from gdclips.studio.clip import Clip
from gdclips.studio.files import digest, digest_of

_LIBRARIES = ("manim", "numpy", "sympy", "typst", "pycairo", "av", "contourpy", "pillow", "noto-cjk-sans-otc")
_SHAPING = ("inputs", "narration", "stage", "studio")
_READERS = {"data": ("python-calamine", "chardet"), "voice": ("piper-tts",)}


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not installed"


def versions(clip: Clip) -> dict[str, str]:
    request = clip.request()
    libraries = [*_LIBRARIES, *(name for option, names in _READERS.items() if request.get(option) for name in names)]
    return {"gdclips": gdclips.__version__} | {name: _version(name) for name in libraries}


@cache
def product_code() -> str:
    """The command line and the course builder are left out: they do not shape a clip."""
    roots = [Path(gdmath.__file__).parent, *(Path(gdclips.__file__).parent / n for n in _SHAPING)]
    files = (path for root in roots for path in root.rglob("*") if path.suffix in (".py", ".toml"))
    return digest_of(sorted(map(digest, files)))


def input_files(clip: Clip) -> dict[str, list[Path]]:
    """By the option that brings them in."""
    values = {name: getattr(owner, name) for owner in (clip.params, clip) for name in declared(owner)}
    files = {name: [value] for name, value in values.items() if isinstance(value, Path) and name != "out"}
    if clip.audio:
        visible = recordings.visible_files(clip.audio)
        files["audio"] = [path for path in visible if path.suffix.lower() in recordings.SUFFIXES]
    if isinstance(clip.voice, Path):
        files["voice"].append(Path(f"{clip.voice}.json"))
    if isinstance(clip.theme, Path) and (font := theme_file.font_file(clip.theme)):
        files["theme"].append(font)
    return files


def sources(clip: Clip) -> dict[str, str]:
    files = input_files(clip)
    found: dict[str, object] = {f"option {k}": v for k, v in clip.request().items() if k not in files}
    for name, paths in files.items():
        found[f"{name} file"] = [
            (path.stem if name == "audio" else "", path.is_file() and digest(path)) for path in paths
        ]
    if clip.cues:  # Only its cue times count, so that a clip can be timed by its own record.
        found["timing file"] = str(clip.cues.fps), list(clip.cues.lengths.items())
    if clip.timeline:
        found["folder"] = str(clip.out.absolute())
    found |= {"scene's code": digest(clip.lesson.path), "words": clip.words.entries, "gdclips code": product_code()}
    found |= {f"version of {name}": version for name, version in versions(clip).items()}
    return {name: digest_of(value)[:16] for name, value in found.items()}
