"""Films a clip, and cuts it into a slide for each beat."""

import io
from collections.abc import Callable
from pathlib import Path

import av
from PIL import Image

from gdclips.export.slides import Slide, write_deck
from gdclips.narration.sound.samples import RATE
from gdclips.studio.picture.film import film
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.splice import cut
from gdclips.studio.video.writers import as_image


def make_deck(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    whole, part, stills = folder / "whole.mp4", folder / "part.mp4", list[bytes]()
    film(request, plan, whole, progress, at_rest=lambda pixels: stills.append(_png(as_image(pixels))))
    with av.open(str(whole.absolute())) as file:
        opening = _png(Image.fromarray(next(file.decode(video=0)).to_ndarray(format="rgb24")))

    slides, sound, chapter = [], plan.sound(), request.title
    for beat, before, after in zip(plan.beats, [opening, *stills], stills, strict=False):
        first, stop = (round(frame / plan.fps * RATE) for frame in (beat.frames.start, beat.frames.stop))
        cut(whole, beat.frames, Reel(part, request.size, plan.fps, sound=None if sound is None else sound[first:stop]))
        written, chapter = beat.written, beat.written.chapter or chapter
        description = " ".join(written.picture) or written.text
        seconds = float(len(beat.frames) / plan.fps)
        slides.append(
            Slide(f"{chapter} ({written.id})", written.text, description, part.read_bytes(), seconds, before, after)
        )
    whole.unlink()
    part.unlink()
    write_deck(folder / request.video_name, request.title, request.look.colours, [(request.title, slides)])


def _png(image: Image.Image) -> bytes:
    image.save(buffer := io.BytesIO(), "png", compress_level=3)
    return buffer.getvalue()
