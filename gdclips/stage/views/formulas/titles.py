"""The few words that a film puts over its picture."""

import re

from manim import VGroup

from gdclips.stage.callout import Backing, Callout
from gdclips.stage.effects import bounds
from gdclips.stage.layout import SAFE, Box
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.views.formulas.definition import definition_within
from gdclips.stage.views.formulas.header import LEVEL, UNDER, Rule
from gdmath import Objective


class Opening(VGroup):
    """The title, and under it the cost."""

    def __init__(self, title: str, cost: Objective | None = None) -> None:
        line = Box(SAFE.left + 1.6, SAFE.right - 1.6, UNDER[1], UNDER[1] + 0.5)
        heading = Label(title, (0, LEVEL + 0.12), 80, room=SAFE.width, halo=True)
        definition = definition_within(line, cost)
        super().__init__(heading, definition, *(Backing(bounds(each, margin=0.06)) for each in definition))


class TermName(VGroup):
    """Names a term of the rule, from below."""

    def __init__(self, rule: Rule, term: str, text: str) -> None:
        box, side = bounds(rule.term(term)), 1 if term == "slope" else -1
        x = box.at(0.5, 0)[0]
        foot = x, UNDER[1] + 0.12
        label = Callout(46, term).beside(text, (x - 0.15 * side, UNDER[1] - 0.2), (side, 0), along=(foot, foot))
        super().__init__(Shape(term, 2).lines([(x, box.bottom - 0.1), foot]), label)


def announcement(text: str, ink: str = "text", x: float = 0, size: float = 50) -> Callout:
    """A line under the header. It may go anywhere along that row, or a little lower."""
    y = UNDER[1]
    return Callout(size, ink).beside(text, (x, y), (0, 0), SAFE.inset(top=1.3), along=((x - 2, y), (x + 2, y - 0.01)))


def moral(text: str) -> Callout:
    """The sentence to keep, under a rule that stays."""
    return announcement(text, size=64)


def in_two_lines(text: str) -> tuple[str, str]:
    """It breaks at the punctuation, or else the space, that is nearest its middle."""
    marks = [found.end() for found in re.finditer("[,.?:] |[，。？：]", text[:-1])]
    spaces = [found.end() for found in re.finditer(" ", text[:-1])]
    cut = min(marks or spaces, key=lambda index: abs(index - len(text) / 2), default=len(text))
    return text[:cut].strip(), text[cut:].strip()
