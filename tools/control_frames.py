"""`make control-frames` and `make control-diff`: a small stored picture of the end of each beat."""

import argparse
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from gdclips.studio.lessons import built_in
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.request import Request

ROOT = Path(__file__).resolve().parents[1]
STORED, DIFFERENCES = ROOT / "tests" / "control", ROOT / "media" / "control"
_CUTS: dict[str, dict[str, object]] = {
    "": {},
    ".short": {"short": True},
    ".short.9x16": {"short": True, "aspect": "9:16"},
}
FILMS = {name + cut: options for name in built_in() for cut, options in _CUTS.items()}
"""The options of each film, by folder. A folder's name begins with its lesson's."""

_SIDE = 180
"""The shorter one, in pixels."""
_TOLERANCE = 24
"""Of 255, in any channel, once each pixel is averaged with its neighbours."""
_COLOUR_STEP = 15
"""Rounding to this keeps the files small. It divides 255."""

Frames = Mapping[str, Image.Image]
"""By beat."""


def drawn(film: str, fineness: int = 3) -> Frames:
    """They are drawn so many times too large and then reduced, so that the way edges are smoothed matters little."""
    request = Request.of(built_in()[film.partition(".")[0]], FILMS[film])
    beats, pictures = resting_frames(request, request.size_within(fineness * _SIDE))
    rounded = [_COLOUR_STEP * round(level / _COLOUR_STEP) for level in range(256)] * 3
    return {beat.id: picture.reduce(fineness).point(rounded) for beat, picture in zip(beats, pictures, strict=True)}


def stored(film: str) -> Frames:
    frames = {}
    for path in sorted((STORED / film).glob("*.webp")):
        with Image.open(path) as picture:
            frames[path.stem] = picture.convert("RGB")
    return frames


def _changed_pixels(old: Image.Image, new: Image.Image) -> np.ndarray:
    softened = (each.filter(ImageFilter.BoxBlur(1)) for each in (old, new))
    return np.asarray(np.asarray(ImageChops.difference(*softened)).max(axis=2) > _TOLERANCE)


def differences(old: Frames, new: Frames) -> dict[str, str]:
    """What is wrong, by beat."""
    found = {beat: "the film no longer has this beat" for beat in old if beat not in new}
    for beat, picture in new.items():
        if beat not in old:
            found[beat] = "no frame is stored"
        elif old[beat].size != picture.size:
            found[beat] = "its size differs"
        elif count := int(_changed_pixels(old[beat], picture).sum()):
            found[beat] = f"{count} pixels differ"
    return found


def side_by_side(old: Image.Image | None, new: Image.Image | None) -> Image.Image:
    """The stored frame, the new one, and the new one dimmed with what differs in red. One that is missing is black."""
    either = new or old
    assert either
    width, height = either.size
    old, new = ((each or Image.new("RGB", either.size)).resize(either.size) for each in (old, new))
    marked = np.asarray(new) // 3
    marked[_changed_pixels(old, new)] = 255, 0, 0
    sheet = Image.new("RGB", (3 * width + 4, height), "white")
    for index, picture in enumerate((old, new, Image.fromarray(marked))):
        sheet.paste(picture, (index * (width + 2), 0))
    return sheet.resize((2 * sheet.width, 2 * sheet.height), Image.Resampling.NEAREST)


def renew(film: str) -> None:
    """A frame that still passes is left alone, so that a commit holds only those that changed."""
    new, folder = drawn(film), STORED / film
    folder.mkdir(parents=True, exist_ok=True)
    changed = differences(stored(film), new)
    for beat in changed:
        if beat in new:
            new[beat].save(folder / f"{beat}.webp", lossless=True, quality=100)
        else:
            (folder / f"{beat}.webp").unlink()
    print(f"{film}: {len(new)} frames, {len(changed)} renewed or removed")


def show_differences(film: str) -> None:
    old, new, folder = stored(film), drawn(film), DIFFERENCES / film
    shutil.rmtree(folder, ignore_errors=True)
    found = differences(old, new)
    for beat, fault in found.items():
        folder.mkdir(parents=True, exist_ok=True)
        side_by_side(old.get(beat), new.get(beat)).save(folder / f"{beat}.png")
        print(f"{folder / beat}.png: {fault}")
    print(f"{film}: {len(found)} of {len(old.keys() | new.keys())} frames differ")


if __name__ == "__main__":
    tasks = {"renew": renew, "diff": show_differences}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("lessons", nargs="*", help="By default, all that have control frames.")
    asked = parser.parse_args()
    for name in FILMS:
        if not asked.lessons or name.partition(".")[0] in asked.lessons:
            tasks[asked.task](name)
