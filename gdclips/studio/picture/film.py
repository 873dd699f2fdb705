"""Performs a planned clip in front of the painter, and keeps the video and the poster."""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from manim import VGroup
from PIL import Image

from gdclips.stage.effects import bounds
from gdclips.stage.layout import CAPTIONS
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.theme import using
from gdclips.studio.captions import Caption, captions
from gdclips.studio.clip import Clip
from gdclips.studio.picture.engine import Stage, perform, rehearse
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.timing import Draft, chapters
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import Mp4Writer
from gdclips.studio.video.writers import GifWriter, PngWriter, ProResWriter, WebmWriter, Writer, as_image


def film(clip: Clip, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    beats = plan.beats
    painter = Painter(clip.size, None if clip.transparent else clip.look.colours["background"])
    cuts = {beat.frames.start for beat in beats}
    poster_end = next((beat for beat in beats if beat.draft.poster), beats[-1]).frames.stop
    with using(clip.look):
        burnt = {each.frames: _set(each, clip.transparent) for each in captions(beats) if clip.captions == "burn"}
    reel = Reel(folder / clip.video_name, clip.size, clip.frame_rate, chapters(beats), plan.sound(), clip.transparent)

    with closing(_writer(clip, reel)) as writer:

        def shoot(stage: Stage, frames: range) -> None:
            changes = {edge for span in burnt for edge in (span.start, span.stop) if edge in frames}
            for start, stop in pairwise(sorted({frames.start, *changes, frames.stop})):
                rows = painter.paint([*stage, *(caption for span, caption in burnt.items() if start in span)])
                # A key frame wipes the faint ghost that compression leaves of something large that has faded.
                writer.write(painter.pixels, rows, stop - start, key=start in cuts or painter.cleared > 0.08)
            if frames.stop == poster_end:
                as_image(painter.pixels, clip.transparent).save(folder / f"{clip.stem}.png", compress_level=3)
            progress(frames.stop, plan.frames)

        perform(clip, beats, shoot)
        writer.finish()


def resting_frames(clip: Clip, size: tuple[int, int]) -> tuple[list[Draft], list[Image.Image]]:
    """The beats, and a picture of the end of each."""
    painter, pictures = Painter(size, clip.look.colours["background"]), []

    def snap(_: Draft, stage: Stage) -> None:
        painter.paint(stage)
        pictures.append(as_image(painter.pixels))

    return rehearse(clip, snap), pictures


def _writer(clip: Clip, reel: Reel) -> Writer:
    if clip.file_format == "gif":
        return GifWriter(reel, resting_frames(clip, (640, 360))[1])
    writers: dict[str, Callable[[Reel], Writer]] = {"mp4": Mp4Writer, "mov": ProResWriter, "webm": WebmWriter}
    return writers.get(clip.file_format, PngWriter)(reel)


def _set(caption: Caption, backed: bool) -> VGroup:
    rows = zip(CAPTIONS.rows(1, 1, gap=0)[-len(caption.lines) :], caption.lines, strict=True)
    lines = VGroup(*(Label.within(row, line, 38) for row, line in rows))
    return VGroup(
        Shape(fill="background", opacity=0.8 if backed else 0).plate(bounds(lines, margin=0.1)), lines
    ).set_z_index(100)
