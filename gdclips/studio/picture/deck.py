"""Films each beat for a slide of its own."""

from collections.abc import Callable
from pathlib import Path

import av
from PIL import Image

from gdclips.export.slides import Slide, write_deck
from gdclips.narration.captions import as_vtt, captions
from gdclips.narration.sound.samples import RATE
from gdclips.narration.timing import excerpt
from gdclips.studio.picture.footage import footage
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import write_mp4
from gdclips.studio.video.writers import as_png


def make_deck(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    shots = footage(request, plan, plan.beats, {}, progress)
    sound = plan.sound()
    part = folder / "part.mp4"
    slides: list[Slide] = []
    chapter = request.title
    for beat, pieces in zip(plan.beats, shots, strict=True):
        first, stop = (round(frame / plan.fps * RATE) for frame in (beat.frames.start, beat.frames.stop))
        reel = Reel(part, request.size, plan.fps, sound=None if sound is None else [sound[first:stop]])
        write_mp4(reel, (packet for piece in pieces for packet in piece.packets))
        written = beat.written
        chapter = written.chapter or chapter
        slide = Slide(
            title=f"{chapter} ({written.id})",
            notes=written.text,
            description=" ".join(written.picture) or written.text,
            captions=as_vtt(captions(excerpt([beat], [0])), plan.fps).encode(),
            video=part.read_bytes(),
            seconds=float(len(beat.frames) / plan.fps),
            before=slides[-1].after if slides else _first_frame(part),
            after=pieces[-1].still,
        )
        slides.append(slide)
    (folder / f"{request.stem}.png").write_bytes(shots[plan.beats.index(plan.poster)][-1].still)
    part.unlink()
    write_deck(
        folder / request.video_name, request.title, request.lang, request.look.colours, [(request.title, slides)]
    )


def _first_frame(video: Path) -> bytes:
    with av.open(str(video.absolute())) as file:
        frame = next(file.decode(video=0))
        return as_png(Image.fromarray(frame.to_ndarray(format="rgb24")))
