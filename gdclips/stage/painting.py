"""A picture made of pixels, which are worked out only when it is drawn, and at the size that it then has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape


@dataclass(frozen=True, eq=False)
class Brush:
    paint: Callable[[int, int], np.ndarray]
    """From a width and a height in pixels to rows of premultiplied BGRA, top first. Fewer are stretched smoothly."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Painting(Shape):
    """Its points are its box and its fill is its opacity, so it fades and moves as any mobject does."""

    def __init__(self) -> None:
        super().__init__(fill="cost")
        self.brush = Brush(lambda width, height: np.zeros((1, 1, 4), np.uint8))

    def cover(self, box: Box, paint: Callable[[int, int], np.ndarray]) -> Self:
        self.brush = Brush(paint)
        return self.polygons([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])


def premultiplied(rgb: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """From colours and opacities between 0 and 1."""
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    alpha = 255 * alpha.astype(np.float32)
    for channel, shares in enumerate([rgb[..., 2], rgb[..., 1], rgb[..., 0], np.ones((), np.float32)]):
        pixels[..., channel] = shares * alpha + 0.5
    return pixels
