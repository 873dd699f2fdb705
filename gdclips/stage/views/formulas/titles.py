"""The few words that a film puts over its picture."""

import re

from manim import VGroup

from gdclips.stage.callout import Backing
from gdclips.stage.effects import bounds
from gdclips.stage.layout import SAFE, Box
from gdclips.stage.text import Label
from gdclips.stage.views.formulas.definition import definition_within
from gdclips.stage.views.formulas.header import LEVEL, UNDER
from gdmath import Objective


class Opening(VGroup):
    """The title, and under it the cost."""

    def __init__(self, title: str, cost: Objective | None = None) -> None:
        line = Box(SAFE.left + 1.6, SAFE.right - 1.6, UNDER[1], UNDER[1] + 0.5)
        heading = Label(title, (0, LEVEL + 0.12), 80, room=SAFE.width, halo=True)
        definition = definition_within(line, cost)
        super().__init__(heading, definition, *(Backing(bounds(each, margin=0.06)) for each in definition))


def in_two_lines(text: str) -> tuple[str, str]:
    """It breaks at the punctuation, or else the space, that is nearest its middle."""
    marks = [found.end() for found in re.finditer("[,.?:] |[，。？：]", text[:-1])]
    spaces = [found.end() for found in re.finditer(" ", text[:-1])]
    cut = min(marks or spaces, key=lambda index: abs(index - len(text) / 2), default=len(text))
    return text[:cut].strip(), text[cut:].strip()
