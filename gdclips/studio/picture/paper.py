"""The last frame of each beat, as a page of a PDF or as an SVG."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import cairo

from gdclips.export.pdf import PAGE, Page, Text, write_pdf
from gdclips.narration.timing import Beat
from gdclips.stage.layout import FRAME
from gdclips.stage.shapes import bounds
from gdclips.stage.theme import using
from gdclips.studio.picture.engine import Stage, perform
from gdclips.studio.picture.frame import texts_on
from gdclips.studio.picture.overlays import logo, words_below
from gdclips.studio.picture.painter import Painter
from gdclips.studio.picture.vectors import draw
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.writers import as_image


def print_pages(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    pages = pages_of(request, plan, progress, folder / f"{request.stem}.png")
    path = folder / request.video_name
    if request.file_format == "pdf":
        write_pdf(path, request.title, request.lang, [(request.title, pages)])
        return
    path.mkdir()
    for page in pages:
        name = re.sub(r"[^\w+-]", "_", page.name)  # An id may come from a record, and must not be a path.
        (path / f"{name}.svg").write_text(page.svg, encoding="utf-8")


def pages_of(request: Request, plan: Plan, progress: Callable[[int, int], None], poster: Path | None) -> list[Page]:
    corner, pages = logo(request), []

    def shoot(stage: Stage, frames: range) -> None:
        for beat in (each for each in plan.beats if each.frames[-1] in frames):
            with using(request.look, request.symbols):
                words = [words_below(beat.written.text, request.layout.captions)] if request.captions == "burn" else []
            pages.append(_page(request, beat, [*stage, *corner, *words]))
            if poster and beat is plan.poster:
                painter = Painter(request.size, request.background)
                painter.paint([*stage, *corner])
                as_image(painter.pixels, request.transparent).save(poster)
        progress(frames.stop, plan.frames)

    perform(request, [*map(_without_motion, plan.beats)], shoot)
    return pages


def _without_motion(beat: Beat) -> Beat:
    return replace(beat, dissolve=0, plays=(range(beat.frames.start, beat.frames.start),) * len(beat.plays))


def _page(request: Request, beat: Beat, stage: Stage) -> Page:
    written, svg = beat.written, io.BytesIO()
    with cairo.SVGSurface(svg, *PAGE) as surface:
        draw(surface, PAGE, stage, request.size, request.background)
    description = " ".join([*written.picture, written.text]).strip() or request.title
    return Page(written.id, written.chapter, svg.getvalue().decode(), description, list(_texts(stage)))


def _texts(stage: Stage) -> Iterator[Text]:
    """From the top down. The numbers of an axis would only get in a listener's way."""
    scale = PAGE[1] / FRAME.height
    boxes = {text: bounds(*parts) for text, parts in texts_on(stage).items() if not text.is_scenery}
    for text, box in sorted(boxes.items(), key=lambda each: (-round(2 * each[1].at(0, 0.5)[1]), each[1].left)):
        left, top = scale * (box.left - FRAME.left), scale * (FRAME.top - box.top)
        yield Text(text.in_words, left, top, scale * box.width, max(scale * box.height, 8))
