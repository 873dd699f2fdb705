"""What is laid over a lesson: the logo, and words below the picture."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from manim import DR, ImageMobject, Mobject, VGroup

from gdclips.narration.captions import Caption, captions
from gdclips.narration.timing import Beat
from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape, bounds
from gdclips.stage.text import Label
from gdclips.stage.theme import using
from gdclips.studio.request import Request


class Overlays:
    def __init__(self, request: Request, beats: Sequence[Beat]) -> None:
        self._logo = logo(request)
        cards = captions(beats) if request.captions == "burn" else ()
        with using(request.look, request.symbols):
            self._cards = {each.frames: _burnt(each, request.layout.captions, request.transparent) for each in cards}

    def over(self, stage: Sequence[Mobject], frames: range) -> Iterator[tuple[list[Mobject], range]]:
        """The stage with them, for each stretch of these frames in which the caption stays."""
        changes = {edge for span in self._cards for edge in (span.start, span.stop) if edge in frames}
        for start, stop in pairwise(sorted({frames.start, *changes, frames.stop})):
            cards = [card for span, card in self._cards.items() if start in span]
            yield [*stage, *self._logo, *cards], range(start, stop)


def logo(request: Request) -> list[Mobject]:
    """It lies on a map or a wash, and under any line that strays into its corner."""
    theme, corner = request.look, request.layout.logo
    if theme.logo is None:
        return []
    image = ImageMobject(np.asarray(theme.logo)).set_z_index(-0.6)
    image.scale(min(corner.width / image.width, corner.height / image.height))
    return [image.move_to((*corner.at(1, 0), 0), aligned_edge=DR)]


def _burnt(caption: Caption, strip: Box, backed: bool) -> VGroup:
    rows = zip(strip.rows(1, 1, gap=0)[-len(caption.lines) :], caption.lines, strict=True)
    lines = VGroup(*(Label.within(row, line, 38, style="spoken") for row, line in rows))
    plate = Shape(fill="background", opacity=0.8 if backed else 0).plate(bounds(lines, margin=0.1))
    return VGroup(plate, lines).set_z_index(100)


def words_below(text: str, strip: Box) -> VGroup:
    """All of a beat's words, in two lines that stay clear of the logo."""
    breaks = [found.end() for found in re.finditer("[ ，。：；？！]", text)]
    middle = min(breaks, key=lambda place: abs(place - len(text) / 2), default=len(text))
    rows = strip.inset(left=1.5, right=1.5).rows(1, 1, gap=0)
    halves = zip(rows, (text[:middle].strip(), text[middle:].strip()), strict=True)
    return VGroup(*(Label.within(row, half, 30, style="spoken") for row, half in halves if half)).set_z_index(100)
