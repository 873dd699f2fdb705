"""Colours by meaning. Views name an ink, such as "slope"; the active theme gives its colour."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.notation import DEFAULT, Notation

if TYPE_CHECKING:
    from PIL.Image import Image

SANS = "Noto Sans CJK SC"
Font = tuple[str, Path | None]
"""A family, and its folder unless it is one that comes with gdclips."""

RUN_INKS = ("run1", "run2", "run3", "run4", "run5", "run6")
"""For runs that are compared."""


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str]
    font: Font = (SANS, None)
    logo: "Image | None" = None


THEMES = {
    "dark": Theme(
        {
            "background": "#10141c",
            "grid": "#242b39",
            "text": "#eef1f6",
            "muted": "#9ba5b8",
            "w": "#f7e24f",
            "b": "#d3a0ff",
            "alpha": "#ffa133",
            "slope": "#41d9a6",
            "cost": "#5ab5f0",
            "gap": "#e3cba5",
            "trouble": "#ff6f6f",
            "ball": "#f7e24f",
            "run1": "#7fe7f2",
            "run2": "#c4e86b",
            "run3": "#ff9ad5",
            "run4": "#d9c3a5",
            "run5": "#c0c2c8",
            "run6": "#9db4ff",
        }
    ),
    "light": Theme(
        {
            "background": "#fbfaf7",
            "grid": "#e3e3df",
            "text": "#1a2030",
            "muted": "#596274",
            "w": "#836c00",
            "b": "#7a3ec4",
            "alpha": "#b94d00",
            "slope": "#087857",
            "cost": "#1467b0",
            "gap": "#7a5a30",
            "trouble": "#c81e3a",
            "ball": "#836c00",
            "run1": "#00707e",
            "run2": "#4f7000",
            "run3": "#b0247c",
            "run4": "#7a5a30",
            "run5": "#4a5160",
            "run6": "#384aae",
        }
    ),
}

_active = ContextVar("look", default=(THEMES["dark"], DEFAULT))


def active_theme() -> Theme:
    return _active.get()[0]


def active_notation() -> Notation:
    return _active.get()[1]


def colour(ink: str) -> str:
    colours = active_theme().colours
    if str(ink) not in colours:
        raise InputError(f"There is no ink '{ink}'. The theme has: {', '.join(colours)}.")
    return colours[ink]


def rgb(ink: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour(ink)[1:]), np.uint8) / 255


def contrast(first: str, second: str) -> float:
    """The ratio of WCAG 2, from 1 to 21. Text needs 4.5."""

    def luminance(code: str) -> float:
        channels = [byte / 255 for byte in bytes.fromhex(code[1:])]
        red, green, blue = (c / 12.92 if c <= 0.04045 else float(((c + 0.055) / 1.055) ** 2.4) for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


@contextmanager
def using(theme: Theme, notation: Notation = DEFAULT) -> Iterator[None]:
    token = _active.set((theme, notation))
    try:
        yield
    finally:
        _active.reset(token)
