"""Performs a timed clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

from gdclips.studio.clip import Clip
from gdclips.studio.encode import Mp4Writer
from gdclips.studio.picture.engine import Stage, perform
from gdclips.studio.picture.painter import Painter, Pixels
from gdclips.studio.timing import Beat, chapters


def film(clip: Clip, beats: Sequence[Beat], folder: Path, progress: Callable[[int, int], None]) -> None:
    painter = Painter(clip.size, clip.look.colours["background"])
    cuts = {beat.frames.start for beat in beats}
    poster_end = next((beat for beat in beats if beat.draft.poster), beats[-1]).frames.stop

    with Mp4Writer(folder / f"{clip.stem}.mp4", clip.size, clip.frame_rate, chapters(beats)) as writer:

        def shoot(stage: Stage, frames: range) -> None:
            damage = painter.paint(stage)
            parts = map(damage.get_rectangle, range(damage.num_rectangles()))
            rows = [range(part.y, part.y + part.height) for part in parts]
            writer.write(painter.pixels, rows, len(frames), key=frames.start in cuts)
            if frames.stop == poster_end:
                as_image(painter.pixels).save(folder / f"{clip.stem}.png", compress_level=3)
            progress(frames.stop, beats[-1].frames.stop)

        perform(clip, beats, shoot)


def as_image(pixels: Pixels) -> Image.Image:
    return Image.frombuffer("RGB", pixels.shape[1::-1], pixels.tobytes(), "raw", "BGRX", 0, 1)
