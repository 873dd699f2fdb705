"""`--join`: a course's clips in one language as one video, one deck or one PDF. Nothing is encoded again."""

import logging
import math
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdclips.course.course_file import Course, collisions, stem_of
from gdclips.course.interludes import LESSON, interludes
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest, digest_of, recalled_digest
from gdclips.narration import captions
from gdclips.studio.cores import fresh_process
from gdclips.studio.delivery import Delivery
from gdclips.studio.record import transcript
from gdclips.studio.render import Progress, planned, render
from gdclips.studio.request import Request

if TYPE_CHECKING:
    from gdclips.export.pdf import Page

_FEWEST_CHAPTERS = 3
_SHORTEST_CHAPTER = 10
_INTERLUDES_TO_A_PROCESS = 4
"""Each leaves some memory behind, and a course may have any number."""


@dataclass(frozen=True)
class JoinedLecture:
    stem: str
    title: str
    clips: Sequence[Request]
    question: str = ""
    has_interludes: bool = False

    @property
    def interludes(self) -> list[Request]:
        return interludes(self.clips, self.title, self.question) if self.has_interludes else []

    @property
    def file_names(self) -> list[str]:
        own = (
            ("mp4", "png", "srt", "vtt", "chapters.txt", "transcript.md") if self.kind == "mp4" else (self.kind, "png")
        )
        return [f"{self.stem}.{suffix}" for suffix in (*own, "json")]

    @property
    def kind(self) -> str:
        return self.clips[0].file_format

    @property
    def exists(self) -> bool:
        return "a clip" in Delivery(self.clips[0].out, self.stem).record().get("sources", ())

    def sources(self) -> dict[str, str]:
        """The clips' files as they are now: captions that the user has corrected are joined as corrected."""
        suffixes = ("mp4", "srt", "png", "transcript.md") if self.kind == "mp4" else (self.kind,)
        paths = [request.out / f"{request.stem}.{suffix}" for request in self.clips for suffix in suffixes]
        found: dict[str, object] = {
            "a clip": [path.exists() and recalled_digest(path) for path in paths],
            "title": self.title,
        }
        if self.has_interludes:
            words = [[clip.words.entries["label"].get(key) for key in ("bridge", "recap")] for clip in self.clips]
            found["an interlude"] = [self.question, words, *map(digest, LESSON.code_files)]
        digests = {name: digest_of(value)[:16] for name, value in found.items()}
        return digests | {"gdclips code": digest(Path(__file__))[:16]}


def lectures(course: Course, drafts: bool) -> list[JoinedLecture]:
    """One for each language."""
    found = []
    for lang in dict.fromkeys(item.request.lang for item in course.items):
        stem = stem_of(course.path.stem, lang, drafts)
        clips = [item.request for item in course.items if item.request.lang == lang]
        found.append(JoinedLecture(stem, course.title_in(lang), clips, course.question_in(lang), course.has_interludes))
    return found


def obstacles(course: Course, joined: Sequence[JoinedLecture]) -> list[str]:
    """The mistakes that stand in the way of joining."""
    firsts = {lecture.clips[0].lang: lecture.clips[0] for lecture in joined}
    found = []
    for item in course.items:
        request, first = item.request, firsts[item.request.lang]
        is_of_pages = request.file_format == first.file_format in ("pptx", "pdf")
        is_alike = request.size == first.size and request.frame_rate == first.frame_rate
        can_be_spliced = request.file_format == "mp4" and is_alike
        if not (is_of_pages or can_be_spliced):
            found.append(
                f"{item.place}: --join needs every clip as mp4, of one quality and fps; or all pptx; or all pdf."
            )
    outputs = [("the joined lecture", each.file_names) for each in joined]
    return found + collisions(outputs + [(item.place, item.request.file_names) for item in course.items])


def join(lecture: JoinedLecture, delivery: Delivery, progress: Progress) -> None:
    made_from = lecture.sources()
    with delivery.opened(lecture.file_names), tempfile.TemporaryDirectory() as folder:
        if lecture.kind != "mp4":
            joined = _one_deck if lecture.kind == "pptx" else _one_pdf
            delivery.commit(joined(lecture, delivery.workshop / lecture.stem) | {"sources": made_from})
            return
        extra = [replace(request, out=Path(folder)) for request in lecture.interludes]
        with fresh_process(_INTERLUDES_TO_A_PROCESS) as helper:
            for done, request in enumerate(extra):
                progress(done, len(extra))
                helper.submit(render, request).result()
        # Each clip's chapter starts with the interlude that leads into it.
        sections = [[part for part in pair if part] for pair in zip_longest(extra, lecture.clips)]
        delivery.commit(_spliced(lecture, sections, delivery.workshop / lecture.stem) | {"sources": made_from})
        progress(1, 1)


def _one_deck(lecture: JoinedLecture, base: Path) -> dict[str, Any]:
    """Writes the files, and gives their record."""
    from gdclips.export.slides import slides_of, write_deck

    first, deliveries = lecture.clips[0], [Delivery(clip.out, clip.stem) for clip in lecture.clips]
    sections = []
    for clip, delivery in zip(lecture.clips, deliveries, strict=True):
        if clip.video_name in delivery.foreign([clip.video_name]):
            raise InputError(f"{clip.video_name} has been edited, so it cannot be joined. Rebuild with --force.")
        sections.append((delivery.record()["title"], list(slides_of(clip.out / clip.video_name))))
    question = lecture.question if lecture.has_interludes else None
    write_deck(Path(f"{base}.pptx"), lecture.title, first.lang, first.look.colours, sections, question)
    shutil.copyfile(first.out / f"{first.stem}.png", f"{base}.png")
    sizes = {key: deliveries[0].record()[key] for key in ("format", "width", "height", "fps")}
    seconds = sum(slide.seconds for _, slides in sections for slide in slides)
    return sizes | {"title": lecture.title, "request": {"lang": first.lang}, "frames": round(seconds * sizes["fps"])}


def _one_pdf(lecture: JoinedLecture, base: Path) -> dict[str, Any]:
    """Likewise. Its pages are drawn again, since joining the files would lose their tags."""
    from gdclips.export.pdf import write_pdf

    first = lecture.clips[0]
    with fresh_process() as helper:
        sections = [(clip.title, helper.submit(_pages, clip).result()) for clip in lecture.clips]
    write_pdf(Path(f"{base}.pdf"), lecture.title, first.lang, sections)
    shutil.copyfile(first.out / f"{first.stem}.png", f"{base}.png")
    records = [Delivery(clip.out, clip.stem).record() for clip in lecture.clips]
    sizes = {key: records[0][key] for key in ("format", "width", "height", "fps")}
    frames = sum(record["frames"] for record in records)
    return sizes | {"title": lecture.title, "request": {"lang": first.lang}, "frames": frames}


def _pages(clip: Request) -> "list[Page]":
    from gdclips.studio.picture.paper import pages_of

    silent = replace(clip, audio=(), voice=None, describe=False)
    return pages_of(silent, planned(silent), lambda done, total: None, None)


def _spliced(lecture: JoinedLecture, sections: Sequence[Sequence[Request]], base: Path) -> dict[str, Any]:
    """Writes the files, and gives their record."""
    from gdclips.studio.video.container import Reel
    from gdclips.studio.video.splice import sound_of, splice

    first = lecture.clips[0]
    fps = first.frame_rate
    parts = [part for section in sections for part in section]
    records = [Delivery(part.out, part.stem).record() for part in parts]
    starts = list(accumulate((record["frames"] for record in records), initial=0))
    spans = [range(start, stop) for start, stop in pairwise(starts)]
    placed = list(zip(parts, records, starts, strict=False))

    ends = list(accumulate(map(len, sections), initial=0))
    edges = [starts[index] for index in ends]
    outlines = [_outline(*placed[stop - 1], edge) for stop, edge in zip(ends[1:], edges, strict=False)]
    chapters = [(outline["title"], range(*span)) for outline, span in zip(outlines, pairwise(edges), strict=True)]
    cards = [
        replace(card, frames=range(start + card.frames.start, start + card.frames.stop))
        for part, _, start in placed
        for card in captions.read_srt(part.out / f"{part.stem}.srt", fps)
    ]
    beats = [
        _moved(beat, start) | {"id": f"{part.stem}/{beat['id']}"}
        for part, record, start in placed
        for beat in record["beats"]
    ]

    videos = [part.out / part.video_name for part in parts]
    splice(videos, spans, Reel(Path(f"{base}.mp4"), first.size, fps, chapters, sound_of(videos, spans, fps)))
    shutil.copyfile(parts[0].out / f"{parts[0].stem}.png", f"{base}.png")
    timed = {
        "title": lecture.title,
        "frames": starts[-1],
        "chapters": [{"title": title, "start_frame": span.start} for title, span in chapters],
        "beats": beats,
    }
    texts = {
        "srt": captions.as_srt(cards, fps),
        "vtt": captions.as_vtt(cards, fps),
        "chapters.txt": _chapter_list(outlines, edges, fps),
        "transcript.md": transcript(first, timed),
    }
    for suffix, text in texts.items():
        Path(f"{base}.{suffix}").write_text(text, encoding="utf-8")
    sizes = {key: records[0][key] for key in ("format", "width", "height", "fps")}
    return sizes | {"request": {"lang": first.lang}} | timed


def _outline(part: Request, record: dict[str, Any], start: int, section_start: int) -> dict[str, Any]:
    """A section's title and inner chapters, from its last part. The recap is named by its first words."""
    lead_in = start - section_start
    # The first chapter takes in the interlude before it.
    chapters = record["chapters"][:1] + [_moved(chapter, lead_in) for chapter in record["chapters"][1:]]
    title = record["beats"][0]["text"] if part.lesson == LESSON else record["title"]
    return {"title": title, "chapters": chapters}


def _moved(timed: dict[str, Any], offset: int) -> dict[str, Any]:
    """A beat of a record, or one of its words or cues."""
    frames = {key: value + offset for key, value in timed.items() if key.endswith("frame")}
    inner = {key: [_moved(each, offset) for each in timed[key]] for key in ("words", "cues") if key in timed}
    return timed | frames | inner


def _chapter_list(records: Sequence[dict[str, Any]], starts: Sequence[int], fps: Fraction) -> str:
    """YouTube ignores a list of under three chapters, or with one under ten seconds. Few clips lend their own."""
    clips = [(start, record["title"]) for record, start in zip(records, starts, strict=False)]
    inner = [
        (start + chapter["start_frame"], f"{record['title']}: {chapter['title']}")
        for record, start in zip(records, starts, strict=False)
        for chapter in record["chapters"] or [{"start_frame": 0, "title": record["title"]}]
    ]
    for marks in clips, inner:
        kept = marks[:1]
        for frame, title in marks[1:]:
            if min(frame - kept[-1][0], starts[-1] - frame) >= (_SHORTEST_CHAPTER + 1) * fps:
                kept.append((frame, title))
        if len(kept) >= _FEWEST_CHAPTERS:
            break
    else:
        logging.getLogger(__name__).warning("The lecture is too short for YouTube to show its chapters.")
        kept = clips
    return "".join(f"{_clock(frame, fps)} {title}\n" for frame, title in kept)


def _clock(frame: int, fps: Fraction) -> str:
    """As video sites read it. Rounding up lands a click inside the chapter, not at the end of the last."""
    minutes, seconds = divmod(math.ceil(frame / fps), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
