"""A tagged PDF. Each page is a picture with a description, and has its words as text that can be searched."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pypdf import PdfWriter

from gdclips.stage.theme import SANS
from gdclips.stage.typeset import as_pdf, quoted

PAGE = 960, 540
"""In points: the size of a wide slide."""

# The picture has the letters as outlines, so the text over them is clear, and is stretched to cover them.
_PREAMBLE = f"""
#set page(width: {PAGE[0]}pt, height: {PAGE[1]}pt, margin: 0pt, fill: none)
#set text(font: "{SANS}", fill: rgb(0, 0, 0, 0), top-edge: 0.85em, bottom-edge: -0.15em)
#show heading: it => place(top + left, text(8pt, it.body))
#let word(x, y, width, height, body) = context {{
  let body = box(text(height * 1pt, body))
  let stretch = width * 1pt / calc.max(measure(body).width, 1pt) * 100%
  place(top + left, dx: x * 1pt, dy: y * 1pt, block(width: 9999pt, scale(x: stretch, origin: left, body)))
}}
"""


@dataclass(frozen=True)
class Text:
    words: str
    left: float
    top: float
    width: float
    height: float
    """In points."""


@dataclass(frozen=True)
class Page:
    name: str
    chapter: str
    svg: str
    description: str
    texts: Sequence[Text]


Section = tuple[str, Sequence[Page]]


def write_pdf(path: Path, title: str, lang: str, sections: Sequence[Section]) -> None:
    """Each section's name and each chapter is a heading, and so a bookmark."""
    language = re.split("[-_]", lang)[0]
    parts = [f"#set document(title: {quoted(title)}, date: none)", f"#set text(lang: {quoted(language)})", _PREAMBLE]
    for name, pages in sections:
        for index, page in enumerate(pages):
            headings = [(1, name)] * (index == 0) + [(2, page.chapter)] * bool(page.chapter)
            parts.append(_page(page, headings))
    # Typst can label a page only by its number.
    document = PdfWriter(clone_from=io.BytesIO(as_pdf("\n".join(parts))))
    for number, page in enumerate(page for _, pages in sections for page in pages):
        document.set_page_label(number, number, prefix=page.name)
    document.add_metadata({"/Creator": "gdclips"})
    document.write(path)


def _page(page: Page, headings: Sequence[tuple[int, str]]) -> str:
    picture = f'image(bytes({quoted(page.svg)}), format: "svg", width: 100%, alt: {quoted(page.description)})'
    calls = [f"heading(level: {level}, {quoted(text)})" for level, text in headings] + [f"place({picture})"]
    calls += [
        f"word({each.left:.1f}, {each.top:.1f}, {each.width:.1f}, {each.height:.1f}, {quoted(each.words)})"
        for each in page.texts
    ]
    return "#page({\n" + "\n".join(calls) + "\n})"
