"""Colours by meaning. Views name an ink, such as "slope"; the active theme gives its colour."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str]
    font: str = "Noto Sans CJK SC"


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
            "trouble": "#ff6f6f",
            "ball": "#f7e24f",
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
            "trouble": "#c81e3a",
            "ball": "#ffd21f",
        }
    ),
}

_active = ContextVar("theme", default=THEMES["dark"])


def active_theme() -> Theme:
    return _active.get()


def colour(ink: str) -> str:
    return active_theme().colours[ink]


@contextmanager
def using(theme: Theme) -> Iterator[None]:
    token = _active.set(theme)
    try:
        yield
    finally:
        _active.reset(token)
