"""Lecture clips on gradient descent. `render`, `trace` and `explore` do what the commands of those names do."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"
__all__ = ["InputError", "Recorder", "explore", "render", "trace"]

if TYPE_CHECKING:
    from gdclips.api import InputError, explore, render, trace
    from gdclips.recorder import Recorder


def __getattr__(name: str) -> Any:
    """On first use, so that importing any one module does not import them all."""
    if name not in __all__:
        raise AttributeError(f"module 'gdclips' has no attribute '{name}'")
    return getattr(import_module("gdclips.recorder" if name == "Recorder" else "gdclips.api"), name)


def __dir__() -> list[str]:
    return __all__
