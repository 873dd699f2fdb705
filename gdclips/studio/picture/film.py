"""Performs a planned clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import numpy as np
from manim import DR, ImageMobject, Mobject, VGroup
from PIL import Image

from gdclips.narration.captions import Caption, captions
from gdclips.narration.timing import WrittenBeat, chapters
from gdclips.stage.effects import bounds
from gdclips.stage.layout import CAPTIONS, LOGO
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.theme import Theme, using
from gdclips.studio.picture.engine import Stage, perform, rehearse
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import Mp4Writer
from gdclips.studio.video.writers import GifWriter, PngWriter, ProResWriter, WebmWriter, Writer, as_image


def film(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    beats = plan.beats
    painter = Painter(request.size, None if request.transparent else request.look.colours["background"])
    logo, cuts = _logo(request.look), {beat.frames.start for beat in beats}
    poster_end = next((beat for beat in beats if beat.written.poster), beats[-1]).frames.stop
    with using(request.look, request.symbols):
        burnt = {each.frames: _set(each, request.transparent) for each in captions(beats) if request.captions == "burn"}
    edges = cuts | {edge for span in burnt for edge in (span.start, span.stop)}
    reel = Reel(
        folder / request.video_name,
        request.size,
        request.frame_rate,
        chapters(beats),
        plan.sound(),
        request.transparent,
    )

    with closing(_writer(request, reel)) as writer:

        def shoot(stage: Stage, frames: range) -> None:
            changes = {edge for edge in edges if edge in frames}
            for start, stop in pairwise(sorted({frames.start, *changes, frames.stop})):
                rows = painter.paint([*stage, *logo, *(caption for span, caption in burnt.items() if start in span)])
                # A key frame wipes the faint ghost that compression leaves of something large that has faded.
                writer.write(painter.pixels, rows, stop - start, key=start in cuts or painter.cleared > 0.08)
            if frames.stop == poster_end:
                as_image(painter.pixels, request.transparent).save(folder / f"{request.stem}.png", compress_level=3)
            progress(frames.stop, plan.frames)

        perform(request, beats, shoot)
        writer.finish()


def resting_frames(request: Request, size: tuple[int, int]) -> tuple[list[WrittenBeat], list[Image.Image]]:
    """The beats, and a picture of the end of each."""
    painter, pictures = Painter(size, request.look.colours["background"]), []
    logo = _logo(request.look)

    def snap(_: WrittenBeat, stage: Stage) -> None:
        painter.paint([*stage, *logo])
        pictures.append(as_image(painter.pixels))

    return rehearse(request, snap), pictures


def _writer(request: Request, reel: Reel) -> Writer:
    if request.file_format == "gif":
        return GifWriter(reel, resting_frames(request, (640, 360))[1])
    writers: dict[str, Callable[[Reel], Writer]] = {"mp4": Mp4Writer, "mov": ProResWriter, "webm": WebmWriter}
    return writers.get(request.file_format, PngWriter)(reel)


def _logo(theme: Theme) -> list[Mobject]:
    """It lies on a map or a wash, and under any line that strays into its corner."""
    if theme.logo is None:
        return []
    logo = ImageMobject(np.asarray(theme.logo)).set_z_index(-0.6)
    logo.scale(min(LOGO.width / logo.width, LOGO.height / logo.height))
    return [logo.move_to((*LOGO.at(1, 0), 0), aligned_edge=DR)]


def _set(caption: Caption, backed: bool) -> VGroup:
    rows = zip(CAPTIONS.rows(1, 1, gap=0)[-len(caption.lines) :], caption.lines, strict=True)
    lines = VGroup(*(Label.within(row, line, 38, style="spoken") for row, line in rows))
    return VGroup(
        Shape(fill="background", opacity=0.8 if backed else 0).plate(bounds(lines, margin=0.1)), lines
    ).set_z_index(100)
