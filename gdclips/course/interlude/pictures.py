"""Frames of finished clips, as things that can be moved about."""

import math
from collections import deque
from pathlib import Path

import av
import numpy as np
from manim import Group, ImageMobject
from PIL import Image

from gdclips.stage.layout import FRAME, Box
from gdclips.stage.motion import Motion, Tween, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.viewport import between

_GAP = 0.12


class Card(Group):
    """A picture with a thin border, which it loses as it fills the frame."""

    def __init__(self, picture: Image.Image, box: Box) -> None:
        self._image, self._border = ImageMobject(np.asarray(picture.convert("RGBA"))), Shape("muted", 1.5)
        super().__init__(self._image, self._border)
        self.put(box)

    @classmethod
    def of_poster(cls, path: Path, box: Box) -> "Card":
        with Image.open(path) as poster:
            poster.thumbnail((1280, 720))
            return cls(poster, box)

    @classmethod
    def of_video(cls, path: Path, box: Box, at_its_end: bool = False) -> "Card":
        with av.open(str(path.absolute())) as file:
            if at_its_end:
                file.seek(file.duration or 0)
            frames = file.decode(video=0)
            frame = deque(frames, maxlen=1)[0] if at_its_end else next(frames)
            return cls(Image.fromarray(frame.to_ndarray(format="rgb24")), box)

    def put(self, box: Box) -> None:
        self.box = box
        self._image.points = np.array([(*box.at(across, up), 0) for up in (1, 0) for across in (0, 1)])
        self._border.polygons([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])
        set_presence(self._border, min(1, FRAME.width - box.width))

    def go(self, box: Box, run_time: float = 1.1) -> Motion:
        start = self.box
        return Tween(lambda t: self.put(between(start, box, t)), self, run_time=run_time)


def screen_in(box: Box) -> Box:
    """The largest box of the frame's shape in the middle of this one."""
    scale = min(box.width / FRAME.width, box.height / FRAME.height)
    across, up = (box.width - scale * FRAME.width) / 2, (box.height - scale * FRAME.height) / 2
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
