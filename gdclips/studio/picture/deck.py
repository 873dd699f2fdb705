"""Films each beat for a slide of its own."""

import io
from collections.abc import Callable
from pathlib import Path

import av
from PIL import Image

from gdclips.export.slides import Slide, write_deck
from gdclips.narration.sound.samples import RATE
from gdclips.studio.picture.footage import footage
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import write_mp4


def make_deck(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    beats, part, sound = footage(request, plan, plan.beats, {}, progress), folder / "part.mp4", plan.sound()
    slides, chapter = list[Slide](), request.title
    for beat, shot in zip(plan.beats, beats, strict=True):
        first, stop = (round(frame / plan.fps * RATE) for frame in (beat.frames.start, beat.frames.stop))
        write_mp4(Reel(part, request.size, plan.fps, sound=None if sound is None else sound[first:stop]), shot.packets)
        before, after = slides[-1].after if slides else _first_frame(part), shot.still
        written, chapter = beat.written, beat.written.chapter or chapter
        description = " ".join(written.picture) or written.text
        seconds = float(len(beat.frames) / plan.fps)
        slides.append(
            Slide(f"{chapter} ({written.id})", written.text, description, part.read_bytes(), seconds, before, after)
        )
    (folder / f"{request.stem}.png").write_bytes(beats[plan.beats.index(plan.poster)].still)
    part.unlink()
    write_deck(folder / request.video_name, request.title, request.look.colours, [(request.title, slides)])


def _first_frame(video: Path) -> bytes:
    with av.open(str(video.absolute())) as file:
        Image.fromarray(next(file.decode(video=0)).to_ndarray(format="rgb24")).save(buffer := io.BytesIO(), "png")
    return buffer.getvalue()
