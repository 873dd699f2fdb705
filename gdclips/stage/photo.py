"""A photograph, or any other picture from a file."""

from os import PathLike
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.logo import read_picture
from gdclips.stage.figure import Figure
from gdclips.stage.layout import Box
from gdclips.stage.painting import premultiplied
from gdclips.stage.pen import SMALL, Pen

_LARGEST = 3840
"""In pixels, on a side."""
_CAPTION = 0.6


class Photo(Figure):
    """As large as it can be in the box, in its own proportions, with a caption under it."""

    def __init__(self, path: str | PathLike[str], box: Box, caption: str = "") -> None:
        super().__init__()
        if not Path(path).is_file():
            raise InputError(f"There is no picture {Path(path).absolute()}. Put it beside the lesson.")
        self._picture, self._caption, self._room = read_picture(Path(path), "picture"), caption, box.width
        self._picture.thumbnail((_LARGEST, _LARGEST))
        room = box.inset(bottom=_CAPTION * bool(caption))
        scale = min(room.width / self._picture.width, room.height / self._picture.height)
        across, up = (room.width - scale * self._picture.width) / 2, (room.height - scale * self._picture.height) / 2
        self.box = room.inset(across, across, up, up)

    def _pixels(self, width: int, height: int) -> np.ndarray:
        shares = np.asarray(self._picture.resize((width, height)), np.float32) / 255
        return premultiplied(shares[..., :3], shares[..., 3])

    def paint(self, pen: Pen) -> None:
        pen.picture(self.box, self._pixels)
        pen.paragraph(self._caption, self.box.at(0.5, 0), "muted", SMALL, (0, -1), room=self._room)
