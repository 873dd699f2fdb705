"""What storyboards are made of. The names here are imported on first use, since most of them need Manim."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_HOMES = {
    "lecture": ("Lecture",),
    "layout": ("Box", "Layout"),
    "viewport": ("Viewport", "Window"),
    "values": ("Value", "Keys", "together", "in_turn", "QUICK", "STEADY", "SLOW"),
    "figures.pen": ("Pen", "SMALL", "BODY", "LARGE", "HEADING"),
    "figures.figure": ("Figure",),
    "figures.plot": ("Plot",),
    "figures.curve": ("Curve",),
    "figures.ball": ("Ball",),
    "figures.measures": ("Length", "Tangent"),
    "figures.dial": ("Dial", "Zone"),
    "figures.equation": ("Equation", "Term"),
}
__all__ = [
    "BODY",
    "HEADING",
    "LARGE",
    "QUICK",
    "SLOW",
    "SMALL",
    "STEADY",
    "Ball",
    "Box",
    "Curve",
    "Dial",
    "Equation",
    "Figure",
    "Keys",
    "Layout",
    "Lecture",
    "Length",
    "Pen",
    "Plot",
    "Tangent",
    "Term",
    "Value",
    "Viewport",
    "Window",
    "Zone",
    "in_turn",
    "together",
]

if TYPE_CHECKING:
    from gdclips.stage.figures.ball import Ball
    from gdclips.stage.figures.curve import Curve
    from gdclips.stage.figures.dial import Dial, Zone
    from gdclips.stage.figures.equation import Equation, Term
    from gdclips.stage.figures.figure import Figure
    from gdclips.stage.figures.measures import Length, Tangent
    from gdclips.stage.figures.pen import BODY, HEADING, LARGE, SMALL, Pen
    from gdclips.stage.figures.plot import Plot
    from gdclips.stage.layout import Box, Layout
    from gdclips.stage.lecture import Lecture
    from gdclips.stage.values import QUICK, SLOW, STEADY, Keys, Value, in_turn, together
    from gdclips.stage.viewport import Viewport, Window


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
