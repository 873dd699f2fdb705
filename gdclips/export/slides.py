"""A PowerPoint deck with a video on each slide.

Each video's poster is the picture that the slide before ended on, so nothing flashes. Over it lies its own last frame,
which a slide show reveals when the video ends, and which is what prints, or shows wherever video does not play.
"""

import io
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from typing import Any

from lxml.etree import SubElement
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

_SIZE = 12_192_000, 6_858_000
_TITLE_SLIDE, _TITLE_ONLY = 0, 5
_DARK = {"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"}
_SECTIONS = "http://schemas.microsoft.com/office/powerpoint/2010/main"
_TRACKS = "http://schemas.microsoft.com/office/powerpoint/2017/3/main"
_TRACK = "http://schemas.microsoft.com/office/2017/04/relationships/track"


@dataclass(frozen=True)
class Slide:
    title: str
    """It lies under the video, for the outline and for screen readers."""
    notes: str
    description: str
    captions: bytes
    """As WebVTT."""
    video: bytes
    seconds: float
    before: bytes
    after: bytes


Section = tuple[str, Sequence[Slide]]


def write_deck(
    path: Path,
    title: str,
    lang: str,
    colours: Mapping[str, str],
    sections: Sequence[Section],
    question: str | None = None,
) -> None:
    """With a `question`, even an empty one, it opens on a title slide."""
    deck = _blank_deck(title, colours)
    ids = [(title, [_add_title(deck, title, question, colours)])] if question is not None else []
    ids += [(name, [_add_slide(deck, slide, lang) for slide in slides]) for name, slides in sections]
    _state_the_language(deck, lang)
    _list_the_notes_master(deck)
    _name_sections(deck, ids)
    deck.save(str(path))


def slides_of(path: Path) -> Iterator[Slide]:
    """Of one clip's deck, as `write_deck` left it."""
    for slide in Presentation(str(path)).slides:
        page: Any = slide
        title, movie, still = page.shapes
        video = page.part.related_part(movie.element.xpath(".//a:videoFile/@r:link")[0]).blob
        seconds = int(page.element.xpath(".//p:cmd//p:cTn/@dur")[0]) / 1000
        notes, description = page.notes_slide.notes_text_frame.text, _properties(still).get("descr")
        captions = page.part.part_related_by(_TRACK).blob
        yield Slide(title.text, notes, description, captions, video, seconds, movie.poster_frame.blob, still.image.blob)


def _blank_deck(title: str, colours: Mapping[str, str]) -> Any:
    deck: Any = Presentation()
    widening = _SIZE[0] / deck.slide_width
    deck.slide_width, deck.slide_height = _SIZE
    del deck.element.sldSz.attrib["type"]  # The template is 4:3.
    for page in deck.slide_master, *deck.slide_layouts:
        for offset in page.element.xpath(".//p:spPr/a:xfrm"):
            offset.x, offset.cx = round(offset.x * widening), round(offset.cx * widening)
    deck.slide_master.background.fill.solid()
    deck.slide_master.background.fill.fore_color.rgb = _colour(colours["background"])
    if _colour(colours["text"]) > _colour(colours["background"]):  # Slides that the user adds need light text too.
        deck.slide_master.element.find(qn("p:clrMap")).attrib.update(_DARK)
    properties = deck.core_properties
    properties.title = title[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    return deck


def _add_title(deck: Any, title: str, question: str, colours: Mapping[str, str]) -> int:
    page = deck.slides.add_slide(deck.slide_layouts[_TITLE_SLIDE])
    for shape, text, ink in zip(page.placeholders, (title, question), ("text", "muted"), strict=True):
        shape.text = text
        for run in shape.text_frame.paragraphs[0].runs:
            run.font.color.rgb = _colour(colours[ink])
    return int(page.slide_id)


def _add_slide(deck: Any, slide: Slide, lang: str) -> int:
    page = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    page.shapes.title.text = slide.title
    page.notes_slide.notes_text_frame.text = slide.notes
    movie = page.shapes.add_movie(io.BytesIO(slide.video), 0, 0, *_SIZE, io.BytesIO(slide.before), "video/mp4")
    still = page.shapes.add_picture(io.BytesIO(slide.after), 0, 0, *_SIZE)
    for shape, name in (movie, "Video"), (still, "Last frame"):
        _properties(shape).attrib.update({"name": name, "descr": slide.description})
    _add_captions(page, movie, slide.captions, lang)
    # python-pptx can only make a video wait for a click.
    timing = Template(Path(__file__).with_name("slide_timing.xml").read_text(encoding="utf-8"))
    filled = timing.substitute(movie=movie.shape_id, still=still.shape_id, length=round(1000 * slide.seconds))
    page.element.replace(page.element.find(qn("p:timing")), parse_xml(filled))
    return int(page.slide_id)


def _add_captions(page: Any, movie: Any, captions: bytes, lang: str) -> None:
    """As PowerPoint's Insert Captions does."""
    part = Part(PackURI(f"/ppt/media/track{page.slide_id}.vtt"), "text/vtt", page.part.package, captions)
    link, identity = page.part.relate_to(part, _TRACK), f"{{{uuid.UUID(int=page.slide_id)}}}".upper()
    extension = parse_xml(
        f'<p14:extLst xmlns:p14="{_SECTIONS}" {nsdecls("p")}><p:ext uri="{{3AFAAA56-56D3-431D-BCD4-E75A35582382}}">'
        f'<p173:tracksInfo xmlns:p173="{_TRACKS}" displayLoc="media"><p173:trackLst/></p173:tracksInfo>'
        "</p:ext></p14:extLst>"
    )
    attributes = {"id": identity, "label": lang, "lang": lang, qn("r:embed"): link}
    SubElement(extension[0][0][0], f"{{{_TRACKS}}}track", attributes)
    movie.element.find(f".//{{{_SECTIONS}}}media").append(extension)


def _state_the_language(deck: Any, lang: str) -> None:
    """For a screen reader, which goes by that of each run of text."""
    deck.core_properties.language = tag = {"en": "en-US", "zh": "zh-CN"}.get(lang, lang.replace("_", "-"))
    for slide in deck.slides:
        for page in (slide, slide.notes_slide) if slide.has_notes_slide else (slide,):
            for run in page.element.xpath(".//a:r"):
                run.get_or_add_rPr().set("lang", tag)


def _list_the_notes_master(deck: Any) -> None:
    """python-pptx leaves this out, and Keynote then refuses the deck."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
    deck.element.sldMasterIdLst.addnext(parse_xml(listing))


def _name_sections(deck: Any, sections: Sequence[tuple[str, Sequence[int]]]) -> None:
    extension = parse_xml(
        f'<p:extLst {nsdecls("p")}><p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">'
        f'<p14:sectionLst xmlns:p14="{_SECTIONS}"/></p:ext></p:extLst>'
    )
    for name, ids in sections:
        identity = f"{{{uuid.UUID(int=ids[0])}}}".upper()
        section = SubElement(extension[0][0], f"{{{_SECTIONS}}}section", name=name, id=identity)
        members = SubElement(section, f"{{{_SECTIONS}}}sldIdLst")
        for each in ids:
            SubElement(members, f"{{{_SECTIONS}}}sldId", id=str(each))
    deck.element.append(extension)


def _properties(shape: Any) -> Any:
    return shape.element.xpath("./p:nvPicPr/p:cNvPr")[0]


def _colour(code: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(code[1:]))
