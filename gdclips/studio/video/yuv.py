"""Pixels in the colours of HD video."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import av
import cairo
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, Interpolation, VideoReformatter

_TILE_WIDTH, _TILE_HEIGHT = 128, 60
"""The height divides that of every picture size."""


def to_bt709(reformatter: VideoReformatter, pixels: np.ndarray, layout: str, pixel_format: str) -> av.VideoFrame:
    return reformatter.reformat(
        av.VideoFrame.from_numpy_buffer(pixels, layout),
        format=pixel_format,
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        dst_color_trc=ColorTrc.BT709,
        dst_color_primaries=ColorPrimaries.BT709,
        interpolation=Interpolation.AREA,
        threads=1,
    )


class YuvPicture:
    """A 4:2:0 copy of a picture, converted afresh only where that has changed."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.frame = av.VideoFrame(*size, "yuv420p")
        self._planes = _planes_of(self.frame)
        # One for each width, since setting one up takes longer than using it.
        self._reformatters: dict[int, VideoReformatter] = defaultdict(VideoReformatter)

    def update(self, pixels: np.ndarray, changed: Sequence[cairo.RectangleInt]) -> None:
        for top, left, right in _strips_over(changed):
            strip = pixels[top : top + _TILE_HEIGHT, left:right]
            converted = to_bt709(self._reformatters[strip.shape[1]], strip, "bgra", "yuv420p")
            for plane, new, shrink in zip(self._planes, _planes_of(converted), (1, 2, 2), strict=True):
                plane[top // shrink : top // shrink + len(new), left // shrink : right // shrink] = new


def _strips_over(parts: Sequence[cairo.RectangleInt]) -> Iterator[tuple[int, int, int]]:
    """The top, left and right of each row of adjoining tiles that the parts touch."""
    tiles = cairo.Region()
    for part in parts:
        left, top = part.x // _TILE_WIDTH, part.y // _TILE_HEIGHT
        right, bottom = (part.x + part.width - 1) // _TILE_WIDTH, (part.y + part.height - 1) // _TILE_HEIGHT
        tiles.union(cairo.RectangleInt(left, top, right - left + 1, bottom - top + 1))
    for block in map(tiles.get_rectangle, range(tiles.num_rectangles())):
        for row in range(block.y, block.y + block.height):
            yield row * _TILE_HEIGHT, block.x * _TILE_WIDTH, (block.x + block.width) * _TILE_WIDTH


def _planes_of(frame: av.VideoFrame) -> list[np.ndarray]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        for plane in frame.planes
    ]
