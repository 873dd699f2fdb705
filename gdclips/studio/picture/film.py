"""Performs a planned clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from PIL import Image

from gdclips.narration.timing import WrittenBeat, chapters
from gdclips.studio.delivery import Delivery
from gdclips.studio.picture.engine import Stage, perform, rehearse
from gdclips.studio.picture.footage import earlier_footage, footage
from gdclips.studio.picture.overlays import Overlays, logo
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import write_mp4
from gdclips.studio.video.writers import GifWriter, PngWriter, ProResWriter, WebmWriter, Writer, as_image


def film(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> dict[str, Any]:
    """Gives what the record must hold for the next render to reuse this one."""
    sound = None if (samples := plan.sound()) is None else [samples]
    reel = Reel(folder / request.video_name, request.size, plan.fps, chapters(plan.beats), sound, request.transparent)
    poster = folder / f"{request.stem}.png"
    if request.file_format != "mp4":
        _in_one_go(request, plan, reel, poster, progress)
        return {}
    earlier = earlier_footage(request.out / request.video_name, Delivery(request.out, request.stem).record())
    beats = footage(request, plan, [plan.poster], earlier, progress)
    pieces = [piece for beat in beats for piece in beat]
    write_mp4(reel, (packet for piece in pieces for packet in piece.packets))
    poster.write_bytes(beats[plan.beats.index(plan.poster)][-1].still)
    return {"footage": [piece.receipt for piece in pieces]}


def _in_one_go(request: Request, plan: Plan, reel: Reel, poster: Path, progress: Callable[[int, int], None]) -> None:
    painter, overlays = Painter(request.size, request.background), Overlays(request, plan.beats)
    with closing(_writer(request, reel)) as writer:

        def shoot(stage: Stage, frames: range) -> None:
            for dressed, span in overlays.over(stage, frames):
                writer.write(painter.pixels, bool(painter.paint(dressed)), len(span))
            if plan.poster.frames[-1] in frames:
                as_image(painter.pixels, request.transparent).save(poster, compress_level=3)
            progress(frames.stop, plan.frames)

        perform(request, plan.beats, shoot)
        writer.finish()


def resting_frames(request: Request, size: tuple[int, int]) -> tuple[list[WrittenBeat], list[Image.Image]]:
    """The beats, and a picture of the end of each."""
    painter, pictures = Painter(size, request.look.colours["background"]), []
    corner = logo(request)

    def snap(_: WrittenBeat, stage: Stage) -> None:
        painter.paint([*stage, *corner])
        pictures.append(as_image(painter.pixels))

    return rehearse(request, snap), pictures


def _writer(request: Request, reel: Reel) -> Writer:
    if request.file_format == "gif":
        return GifWriter(reel, resting_frames(request, request.size_within(360))[1])
    writers: dict[str, Callable[[Reel], Writer]] = {"mov": ProResWriter, "webm": WebmWriter}
    return writers.get(request.file_format, PngWriter)(reel)
