"""Draws a stage as paths, for a PDF or an SVG. Only what is made of pixels stays so."""

from collections.abc import Iterable
from typing import Any

import cairo
import numpy as np
from manim import ManimColor, Mobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.stage.painting import Painting
from gdclips.studio.picture.outlines import Size, in_pixels, ink, lay, pattern, picture_of, widths_of
from gdclips.studio.picture.painter import in_drawing_order

PAGE = 960, 540
"""In points: the size of a wide slide."""


def draw(surface: cairo.Surface, stage: Iterable[Mobject], size: Size, background: str | None) -> None:
    """`size` is the page's, in the pixels of any pictures on it."""
    context = cairo.Context(surface)
    context.scale(PAGE[0] / size[0], PAGE[1] / size[1])
    if background:
        context.set_source_rgb(*ManimColor(background).to_rgb())
        context.paint()
    for mobject, presence in in_drawing_order(stage).items():
        if isinstance(mobject, Painting):
            _picture(context, mobject, presence * mobject.fill_rgbas[0, 3], size)
        elif isinstance(mobject, AbstractImageMobject):
            _picture(context, mobject, presence, size)
        elif isinstance(mobject, VMobject):
            points = in_pixels(mobject.points[: len(mobject.points) // 4 * 4], size)
            for name, width in widths_of(mobject):
                context.set_source(_paint(mobject, getattr(mobject, name) * (1, 1, 1, presence), points, size))
                ink(context, mobject, points, width, size)


def _picture(
    context: "cairo.Context[Any]", mobject: Painting | AbstractImageMobject, opacity: float, size: Size
) -> None:
    if opacity:
        pixels, corners = picture_of(mobject, size)
        lay(context, (pixels * opacity).round().astype(np.uint8), corners)


def _paint(mobject: VMobject, rgbas: np.ndarray, points: np.ndarray, size: Size) -> cairo.Pattern:
    """A line that fades out toward the top gets a gradient."""
    stops = vars(mobject).get("fading")
    if not stops or len(rgbas) > 1:
        return pattern(mobject, rgbas, size)
    heights, shares = np.transpose(stops)
    rows = in_pixels(np.c_[heights, heights], size)[:, 1]
    if shares[-1] == 1 and np.all(points[:, 1] > rows[-1]):
        return pattern(mobject, rgbas, size)
    gradient = cairo.LinearGradient(0, 0, 0, size[1])
    for row, share in zip(rows, shares, strict=True):
        gradient.add_color_stop_rgba(row / size[1], *rgbas[0] * (1, 1, 1, share))
    return gradient
