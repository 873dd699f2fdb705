"""Draws a stage as paths, for a PDF or an SVG. Only what is made of pixels stays so."""

from collections.abc import Iterable
from typing import Any

import cairo
import numpy as np
from manim import ManimColor, Mobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.stage.painting import Painting
from gdclips.studio.picture.looks import in_drawing_order
from gdclips.studio.picture.outlines import (
    Size,
    fading,
    ink,
    lay,
    outline_of,
    pattern,
    picture_of,
    widths_of,
)


def draw(surface: cairo.Surface, page: Size, stage: Iterable[Mobject], size: Size, background: str | None) -> None:
    """`page` is in points, and `size` is the same in the pixels of any pictures on it."""
    context = cairo.Context(surface)
    context.scale(page[0] / size[0], page[1] / size[1])
    if background:
        context.set_source_rgb(*ManimColor(background).to_rgb())
        context.paint()
    for mobject, presence in in_drawing_order(stage).items():
        if isinstance(mobject, Painting):
            _picture(context, mobject, presence * mobject.fill_rgbas[0, 3], size)
        elif isinstance(mobject, AbstractImageMobject):
            _picture(context, mobject, presence, size)
        elif isinstance(mobject, VMobject):
            draw_outline(context, mobject, presence, outline_of(mobject, size), size)


def draw_outline(
    context: "cairo.Context[Any]", mobject: VMobject, presence: float, points: np.ndarray, size: Size
) -> None:
    for name, width in widths_of(mobject):
        rgbas = getattr(mobject, name) * (1, 1, 1, presence)
        context.set_source(
            fading(mobject, rgbas[0], points, size) if len(rgbas) == 1 else pattern(mobject, rgbas, size)
        )
        ink(context, mobject, points, width, size)


def _picture(
    context: "cairo.Context[Any]", mobject: Painting | AbstractImageMobject, opacity: float, size: Size
) -> None:
    if opacity:
        pixels, corners = picture_of(mobject, size)
        lay(context, (pixels * opacity).round().astype(np.uint8), corners)
