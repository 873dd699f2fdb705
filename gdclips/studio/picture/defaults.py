"""Manim's settings and defaults, for as long as a scene runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType

import manim

from gdclips.stage.theme import Theme

_INKS = {
    "text": [manim.WHITE],
    "background": [manim.BLACK],
    "muted": [manim.GREY, manim.LIGHT_GREY],
    "w": [manim.YELLOW, manim.PURE_YELLOW],
    "cost": [manim.BLUE],
    "slope": [manim.GREEN],
    "trouble": [manim.RED, manim.PURE_RED],
}


@contextmanager
def configured(**settings: object) -> Iterator[None]:
    """Manim's `tempconfig` sets every setting, and setting `renderer` takes it a third of a second."""
    before = {name: getattr(manim.config, name) for name in settings}
    for name, value in settings.items():
        setattr(manim.config, name, value)
    try:
        yield
    finally:
        for name, value in before.items():
            setattr(manim.config, name, value)


@contextmanager
def in_theme(theme: Theme) -> Iterator[None]:
    """Gives Manim's objects the theme's colours, where a scene names none. Its white vanishes on a light ground."""
    colours = {old.to_hex(): manim.ManimColor(theme.colours[ink]) for ink, olds in _INKS.items() for old in olds}

    def themed(default: object) -> object:
        return colours.get(default.to_hex(), default) if isinstance(default, manim.ManimColor) else default

    kinds = (each for each in vars(manim).values() if isinstance(each, type))
    inits = {kind.__init__ for kind in kinds if issubclass(kind, manim.Mobject | manim.Animation)}
    before = {init: (init.__defaults__, init.__kwdefaults__) for init in inits if isinstance(init, FunctionType)}
    for init, (positional, named) in before.items():
        init.__defaults__ = positional and tuple(map(themed, positional))
        init.__kwdefaults__ = named and {name: themed(default) for name, default in named.items()}
    try:
        yield
    finally:
        for init, defaults in before.items():
            init.__defaults__, init.__kwdefaults__ = defaults
