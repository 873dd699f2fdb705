"""Performs a planned clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from gdclips.narration.captions import captions
from gdclips.narration.timing import WrittenBeat, chapters
from gdclips.stage.theme import using
from gdclips.studio.picture.engine import Stage, perform, rehearse
from gdclips.studio.picture.overlays import burnt, logo
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import Mp4Writer
from gdclips.studio.video.writers import GifWriter, PngWriter, ProResWriter, WebmWriter, Writer, as_image


def film(
    request: Request,
    plan: Plan,
    video: Path,
    progress: Callable[[int, int], None],
    at_rest: Callable[[np.ndarray], None] = lambda pixels: None,
) -> None:
    """The poster goes beside `video`. `at_rest` sees the last frame of each beat."""
    beats, painter = plan.beats, Painter(request.size, request.background)
    corner, cuts = logo(request.look), {beat.frames.start for beat in beats}
    with using(request.look, request.symbols):
        cards = {
            each.frames: burnt(each, request.transparent) for each in captions(beats) if request.captions == "burn"
        }
    edges = cuts | {edge for span in cards for edge in (span.start, span.stop)}
    reel = Reel(video, request.size, request.frame_rate, chapters(beats), plan.sound(), request.transparent)

    with closing(_writer(request, reel)) as writer:

        def shoot(stage: Stage, frames: range) -> None:
            changes = {edge for edge in edges if edge in frames}
            for start, stop in pairwise(sorted({frames.start, *changes, frames.stop})):
                rows = painter.paint([*stage, *corner, *(card for span, card in cards.items() if start in span)])
                # A key frame wipes the faint ghost that compression leaves of something large that has faded.
                writer.write(painter.pixels, rows, stop - start, key=start in cuts or painter.cleared > 0.08)
                if stop in cuts or stop == plan.frames:
                    at_rest(painter.pixels)
                if stop == plan.poster.frames.stop:
                    poster = as_image(painter.pixels, request.transparent)
                    poster.save(video.with_name(f"{request.stem}.png"), compress_level=3)
            progress(frames.stop, plan.frames)

        perform(request, beats, shoot)
        writer.finish()


def resting_frames(request: Request, size: tuple[int, int]) -> tuple[list[WrittenBeat], list[Image.Image]]:
    """The beats, and a picture of the end of each."""
    painter, pictures = Painter(size, request.look.colours["background"]), []
    corner = logo(request.look)

    def snap(_: WrittenBeat, stage: Stage) -> None:
        painter.paint([*stage, *corner])
        pictures.append(as_image(painter.pixels))

    return rehearse(request, snap), pictures


def _writer(request: Request, reel: Reel) -> Writer:
    if request.file_format == "gif":
        return GifWriter(reel, resting_frames(request, (640, 360))[1])
    writers: dict[str, Callable[[Reel], Writer]] = {"mp4": Mp4Writer, "mov": ProResWriter, "webm": WebmWriter}
    return writers.get(reel.path.suffix[1:], PngWriter)(reel)
