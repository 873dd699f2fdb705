"""Performs a planned clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from gdclips.narration.timing import Beat, WrittenBeat, chapters
from gdclips.studio.delivery import Delivery
from gdclips.studio.picture.dealing import Piece, dealt, pieces_of, play
from gdclips.studio.picture.engine import Stage, rehearse
from gdclips.studio.picture.footage import earlier_footage, footage
from gdclips.studio.picture.overlays import Overlays, logo
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video import writers
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import write_mp4
from gdclips.studio.video.writers import Writer, as_image


def film(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> dict[str, Any]:
    """Gives what the record must hold for the next render to reuse this one."""
    sound = None if (samples := plan.sound()) is None else [samples]
    reel = Reel(folder / request.video_name, request.size, plan.fps, chapters(plan.beats), sound, request.transparent)
    poster = folder / f"{request.stem}.png"
    if request.file_format != "mp4":
        _in_parts(request, plan, reel, poster, progress)
        return {}
    earlier = earlier_footage(request.out / request.video_name, Delivery(request.out, request.stem).record())
    beats = footage(request, plan, [plan.poster], earlier, progress)
    pieces = [piece for beat in beats for piece in beat]
    write_mp4(reel, (packet for piece in pieces for packet in piece.packets))
    poster.write_bytes(beats[plan.beats.index(plan.poster)][-1].still)
    return {"footage": [piece.receipt for piece in pieces]}


class _PartRecorder:
    def __init__(
        self, writer: Callable[[int], Writer], poster: tuple[int, Path], request: Request, piece: Piece
    ) -> None:
        self._writer, self._request, self._piece = writer(piece.frames.start), request, piece
        self._poster_frame, self._poster = poster
        self._painter, self._overlays = Painter(request.size, request.background), Overlays(request, [piece.beat])

    def shoot(self, stage: Stage, frames: range) -> None:
        for dressed, span in self._overlays.over(stage, frames):
            has_changed = bool(self._painter.paint(dressed))
            self._writer.write(self._painter.pixels, has_changed, len(span))
        if self._poster_frame in frames:
            as_image(self._painter.pixels, self._request.transparent).save(self._poster, compress_level=3)

    def finish(self) -> int:
        self._writer.finish()
        return len(self._piece.frames)


def _write_parts(
    beats: Sequence[Beat], recorder: Callable[[Request, Piece], _PartRecorder], request: Request, hand: Sequence[Piece]
) -> int:
    """Gives the number of frames."""
    return sum(play(request, beats, hand, partial(recorder, request)).values())


def _in_parts(request: Request, plan: Plan, reel: Reel, poster: Path, progress: Callable[[int, int], None]) -> None:
    writer = partial(_writer(request), replace(reel, chapters=(), sound=None))
    recorder = partial(_PartRecorder, writer, (plan.poster.frames[-1], poster))
    pieces, done = pieces_of(request, plan.beats), 0
    for frames in dealt(request, pieces, partial(_write_parts, plan.beats, recorder)):
        done += frames
        progress(done, plan.frames)
    if request.file_format == "png":
        writers.write_sound_beside_pictures(reel)
    else:
        writers.join_parts(reel, [piece.frames.start for piece in pieces])


def resting_frames(request: Request, size: tuple[int, int]) -> tuple[list[WrittenBeat], list[Image.Image]]:
    """The beats, and a picture of the end of each."""
    painter, pictures = Painter(size, request.look.colours["background"]), []
    corner = logo(request)

    def snap(_: WrittenBeat, stage: Stage) -> None:
        painter.paint([*stage, *corner])
        pictures.append(as_image(painter.pixels))

    return rehearse(request, snap), pictures


def _writer(request: Request) -> Callable[[Reel, int], Writer]:
    if request.file_format == "gif":
        _, stills = resting_frames(request, request.size_within(360))
        return partial(writers.GifWriter, writers.gif_palette([*stills, *_tints(request)]))
    return writers.PngWriter if request.file_format == "png" else writers.VideoWriter


def _tints(request: Request) -> list[Image.Image]:
    """Each colour on its way to the text's. A highlight passes through these, and no resting frame shows them."""
    swatches = {name: Image.new("RGB", (50, 50), colour) for name, colour in request.look.colours.items()}
    return [Image.blend(swatch, swatches["text"], share) for swatch in swatches.values() for share in (0.25, 0.5)]
