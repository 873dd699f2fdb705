"""The few words that a film puts over its picture."""

import re

from manim import VGroup

from gdclips.stage.effects import bounds
from gdclips.stage.formulas.definition import definition_within
from gdclips.stage.formulas.header import LEVEL, UNDER, Rule
from gdclips.stage.layout import SAFE, Box
from gdclips.stage.shapes import Shape
from gdclips.stage.shots import MAIN, OVER_MAIN
from gdclips.stage.text import Label
from gdmath import Objective


class Opening(VGroup):
    """The title, and under it the cost."""

    def __init__(self, title: str, cost: Objective) -> None:
        line = Box(SAFE.left + 1, SAFE.right - 1, UNDER[1], UNDER[1] + 0.5)
        heading = Label(title, (0, LEVEL + 0.12), 80, room=SAFE.width, halo=True)
        super().__init__(heading, definition_within(line, cost))


class TermName(VGroup):
    """Names a term of the rule, from below."""

    def __init__(self, rule: Rule, term: str, text: str) -> None:
        box, side = bounds(rule.term(term)), 1 if term == "slope" else -1
        x = box.at(0.5, 0)[0]
        label = Label(text, (x - 0.02 * side, UNDER[1] - 0.2), 46, term, "left" if side > 0 else "right", halo=True)
        super().__init__(Shape(term, 2).lines([(x, box.bottom - 0.1), (x, UNDER[1] + 0.12)]), label)


def moral_in_two_lines(text: str) -> tuple[Label, Label]:
    """Over the picture that stands beside a panel. It breaks at the comma or the space that is nearest its middle."""
    breaks = [found.end() for found in re.finditer("[,，:：]", text)] or [
        found.end() for found in re.finditer(" ", text)
    ]
    cut = min(breaks, key=lambda index: abs(index - len(text) / 2), default=len(text))
    first, second = (
        Label(line.strip(), (OVER_MAIN, UNDER[1] - drop), 54, room=MAIN.width - 0.2, halo=True)
        for line, drop in ((text[:cut], 0.2), (text[cut:], 0.82))
    )
    return first, second
