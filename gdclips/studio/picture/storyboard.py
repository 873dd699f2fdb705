"""One sheet with each beat's resting frame and its words."""

import math

from PIL import Image

from gdclips.narration.captions import split
from gdclips.narration.timing import Beat, WrittenBeat
from gdclips.narration.writing import clock
from gdclips.stage.layout import FRAME
from gdclips.stage.text import Label
from gdclips.stage.theme import using
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import plan
from gdclips.studio.request import Request
from gdclips.studio.video.writers import as_image

_WIDTH, _HEIGHT = 768, 432
_LINE = 30
_GUTTER = 12


def storyboard(request: Request) -> tuple[Image.Image, list[WrittenBeat], list[Beat]]:
    colours = request.look.colours
    script, pictures = resting_frames(request, request.size_within(_HEIGHT * min(request.size) // request.size[1]))
    beats = plan(request, script).beats
    by_id = {written.id: picture for written, picture in zip(script, pictures, strict=True)}
    frames = [by_id.get(beat.written.id, Image.new("RGB", (1, 1))) for beat in beats]
    notes = [
        [
            f"{clock(beat.frames.start, request.frame_rate)}   {beat.written.id}",
            *map(" ".join, split(beat.written.text)),
        ]
        for beat in beats
    ]
    cell_height = _HEIGHT + _LINE * max(map(len, notes)) + _GUTTER
    columns = math.ceil(math.sqrt(len(beats) * 0.9))
    size = columns * (_WIDTH + _GUTTER) + _GUTTER, math.ceil(len(beats) / columns) * cell_height + _GUTTER
    sheet = Image.new("RGB", size, colours["grid"])
    painter, unit = Painter((_WIDTH, _HEIGHT), colours["grid"]), FRAME.height / _HEIGHT
    with using(request.look, request.symbols):
        for index, (frame, lines) in enumerate(zip(frames, notes, strict=True)):
            row, column = divmod(index, columns)
            left, top = _GUTTER + column * (_WIDTH + _GUTTER), _GUTTER + row * cell_height
            spots = ((FRAME.left + 0.1, FRAME.top - (n + 0.6) * _LINE * unit) for n in range(len(lines)))
            painter.paint(
                Label(line, spot, 48, "text" if n else "muted", "left", "spoken", room=FRAME.width - 0.2)
                for n, (line, spot) in enumerate(zip(lines, spots, strict=True))
            )
            sheet.paste(frame, (left, top))
            sheet.paste(as_image(painter.pixels[: _LINE * len(lines)]), (left, top + _HEIGHT))
    return sheet, script, beats
