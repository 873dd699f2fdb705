"""The cost's own formula, in a box."""

from manim import VGroup

from gdclips.stage.definition import definition_of
from gdclips.stage.layout import Box
from gdclips.stage.text import Math
from gdmath import Objective


def definition_within(box: Box, cost: Objective | None) -> VGroup:
    source = definition_of(cost, box.width, 32) if cost else ""
    return VGroup(Math(source, box.at(0.5, 0.5), 54, room=box.width, halo=True)) if source else VGroup()
