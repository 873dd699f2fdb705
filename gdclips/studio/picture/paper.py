"""The last frame of each beat, as a page of a PDF or as an SVG."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import cairo

from gdclips.narration.timing import Beat
from gdclips.stage.theme import using
from gdclips.studio.picture.engine import Stage, perform
from gdclips.studio.picture.overlays import logo, words_below
from gdclips.studio.picture.painter import Painter
from gdclips.studio.picture.vectors import PAGE, draw
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.video.writers import as_image

Pages = Callable[[Beat, Stage], None]


def print_pages(request: Request, plan: Plan, folder: Path, progress: Callable[[int, int], None]) -> None:
    painter, corner = Painter(request.size, request.background), logo(request)
    open_pages = _pdf if request.file_format == "pdf" else _svgs
    with open_pages(request, folder / request.video_name) as add_page:

        def shoot(stage: Stage, frames: range) -> None:
            for beat in (each for each in plan.beats if each.frames[-1] in frames):
                with using(request.look, request.symbols):
                    words = (
                        [words_below(beat.written.text, request.layout.captions)] if request.captions == "burn" else []
                    )
                add_page(beat, [*stage, *corner, *words])
                if beat is plan.poster:
                    painter.paint([*stage, *corner])
                    as_image(painter.pixels, request.transparent).save(folder / f"{request.stem}.png")
            progress(frames.stop, plan.frames)

        perform(request, [*map(_without_motion, plan.beats)], shoot)


def _without_motion(beat: Beat) -> Beat:
    return replace(beat, dissolve=0, plays=(range(beat.frames.start, beat.frames.start),) * len(beat.plays))


@contextmanager
def _pdf(request: Request, path: Path) -> Iterator[Pages]:
    with path.open("wb") as file, cairo.PDFSurface(file, *PAGE) as surface:
        surface.restrict_to_version(cairo.PDF_VERSION_1_5)  # pdfTeX warns of anything newer.
        surface.set_metadata(cairo.PDFMetadata.TITLE, request.title)
        surface.set_metadata(cairo.PDFMetadata.CREATOR, "gdclips")
        added = []

        def add_page(beat: Beat, stage: Stage) -> None:
            added.append(beat)
            surface.set_page_label(beat.written.id)
            draw(surface, stage, request.size, request.background)
            if chapter := beat.written.chapter:
                surface.add_outline(cairo.PDF_OUTLINE_ROOT, chapter, f"page={len(added)}", cairo.PDFOutlineFlags.OPEN)
            surface.show_page()

        yield add_page


@contextmanager
def _svgs(request: Request, folder: Path) -> Iterator[Pages]:
    def add_page(beat: Beat, stage: Stage) -> None:
        name = re.sub(r"[^\w+-]", "_", beat.written.id)  # An id may come from a record, and must not be a path.
        with (folder / f"{name}.svg").open("wb") as file, cairo.SVGSurface(file, *PAGE) as surface:
            draw(surface, stage, request.size, request.background)

    folder.mkdir()
    yield add_page
