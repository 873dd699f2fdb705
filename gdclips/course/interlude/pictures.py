"""Frames of finished clips, as figures that can be moved about."""

import math
from collections import deque
from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from PIL import Image

from gdclips.stage import STEADY, Box, Figure, Keys, Pen, Value, active_layout
from gdclips.stage.viewport import between

_GAP = 0.12


class Card(Figure):
    """A picture with a thin border, which it loses as it fills the frame."""

    def __init__(self, picture: Path | Image.Image, box: Box) -> None:
        """A file is read only when it is painted, so that a wall of posters takes no more memory than one."""
        super().__init__()
        self._picture, self._box = picture, Value(box, between)

    @classmethod
    def of_video(cls, path: Path, box: Box, at_its_end: bool = False) -> "Card":
        with av.open(str(path.absolute())) as file:
            if at_its_end:
                file.seek(file.duration or 0)
            frames = file.decode(video=0)
            frame = deque(frames, maxlen=1)[0] if at_its_end else next(frames)
            return cls(Image.fromarray(frame.to_ndarray(format="rgb24")), box)

    def move(self, box: Box, seconds: float = STEADY) -> Keys:
        return self._box.to(box, seconds)

    def paint(self, pen: Pen) -> None:
        box = self._box()
        pen.picture(box, self._pixels)
        pen.outline(box, "muted", 1.5, active_layout().whole.width - box.width, "pixels")

    def _pixels(self, width: int, height: int) -> np.ndarray:
        picture = _read(self._picture) if isinstance(self._picture, Path) else self._picture
        scaled = picture.resize((width, height), Image.Resampling.HAMMING).convert("RGBA")
        return np.frombuffer(scaled.tobytes("raw", "BGRA"), np.uint8).reshape(height, width, 4)


@lru_cache(maxsize=2)
def _read(poster: Path) -> Image.Image:
    with Image.open(poster) as picture:
        return picture.convert("RGB")


def screen_in(box: Box) -> Box:
    """The largest box of the frame's shape in the middle of this one."""
    whole = active_layout().whole
    scale = min(box.width / whole.width, box.height / whole.height)
    across, up = (box.width - scale * whole.width) / 2, (box.height - scale * whole.height) / 2
    return box.inset(across, across, up, up)


def wall(box: Box, count: int) -> list[Box]:
    """Screens in centred rows, as large as they can be."""

    def arranged(columns: int) -> list[Box]:
        screens: list[Box] = []
        rows = box.rows(*[1] * math.ceil(count / columns), gap=_GAP)
        width = screen_in(rows[0].columns(*[1] * columns, gap=_GAP)[0]).width
        for row in rows:
            in_row = min(columns, count - len(screens))
            margin = (row.width - in_row * (width + _GAP) + _GAP) / 2
            screens += map(screen_in, row.inset(left=margin, right=margin).columns(*[1] * in_row, gap=_GAP))
        return screens

    return max((arranged(columns) for columns in range(1, min(count, 24) + 1)), key=lambda cells: cells[0].width)
