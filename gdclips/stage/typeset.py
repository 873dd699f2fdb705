"""Typst source to outlines, in memory and with our own fonts only."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from xml.etree import ElementTree

import noto_cjk_sans_otc
import numpy as np
import svgelements
import typst

from gdclips.stage.theme import SANS, Font
from gdmath.objective import Array

_EM = 10
_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"
_MARK = "#0000ff"
# Parts are told apart by their red channel. The two blue dots mark the baseline, and keep edge spaces.
_PREAMBLE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {_EM}pt, cjk-latin-spacing: none, overhang: false)
#let part(number, body) = text(fill: rgb(number, 0, 0), body)
#let mark = box(width: 0pt, text(fill: rgb("{_MARK}"), "."))
"""


@dataclass(frozen=True)
class Outlines:
    """Bézier points by part number, in ems, from the left end of the baseline."""

    parts: dict[int, Array]
    width: float
    glyphs: frozenset[str]


def quoted(text: str) -> str:
    """A Typst string literal, inside which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def set_text(text: str, font: Font) -> Outlines:
    family, folder = font
    return _outlines(f"#text(font: ({quoted(family)}, {quoted(SANS)}), {quoted(text)})", folder)


def set_math(source: str) -> Outlines:
    return _outlines(f"$#math.display(${source}$)$")


def missing_glyphs(text: str, font: Font) -> list[str]:
    """The characters that no font has, and that would be drawn as boxes."""
    box = set_text("\U0010fffd", font).glyphs | set_text("\U0010fffd", (SANS, None)).glyphs
    if not box & set_text(text, font).glyphs:
        return []
    return [character for character in dict.fromkeys(text) if box & set_text(character, font).glyphs]


@cache
def _compiler(font_folder: Path | None) -> typst.Compiler:
    fonts = [Path(str(noto_cjk_sans_otc.FONT_PATH)).parent, *filter(None, [font_folder])]
    return typst.Compiler(root=fonts[0], font_paths=fonts, ignore_system_fonts=True)


def as_pdf(source: str) -> bytes:
    """Of version 1.5, since pdfTeX warns of anything newer."""
    pdf = _compiler(None).compile(source.encode(), format="pdf", pdf_standards=["1.5"])
    assert isinstance(pdf, bytes)
    return pdf


@lru_cache(maxsize=4096)
def _outlines(body: str, font_folder: Path | None = None) -> Outlines:
    svg = _compiler(font_folder).compile(f"{_PREAMBLE}#mark;{body}#mark".encode(), format="svg")
    assert isinstance(svg, bytes)
    root = ElementTree.fromstring(svg)
    shapes = {f"#{symbol.get('id')}": symbol[0].attrib["d"] for symbol in root.iter(f"{_SVG}symbol")}
    pieces: dict[int, list[Array]] = {}
    marks: list[Array] = []
    glyphs: set[str] = set()

    def walk(element: ElementTree.Element, outer: svgelements.Matrix) -> None:
        matrix = svgelements.Matrix(element.get("transform", "")) * outer
        linear, shift = np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]]), np.array([matrix.e, matrix.f])
        paint = element.get("stroke") or element.get("fill")
        if paint is None:
            for child in element:
                if child.tag != f"{_SVG}defs":
                    walk(child, matrix)
            return
        origin = np.array([float(element.get("x", 0)), float(element.get("y", 0))])
        if paint == _MARK:
            marks.append(origin @ linear + shift)
            return
        if glyph := element.get(_HREF):
            glyphs.add(glyph)
        points = _curves(shapes[glyph] if glyph else _bar(element))
        pieces.setdefault(int(paint[1:3], 16), []).append((points + origin) @ linear + shift)

    walk(root, svgelements.Matrix())
    parts = {number: (np.vstack(each) - marks[0]) * (1 / _EM, -1 / _EM) for number, each in pieces.items()}
    return Outlines(parts, float(marks[-1][0] - marks[0][0]) / _EM, frozenset(glyphs))


def _bar(line: ElementTree.Element) -> str:
    """Fraction bars arrive as strokes. As filled shapes they keep their weight at every size."""
    length = re.findall(r"[\d.]+", line.attrib["d"])[-1]
    weight = float(line.attrib["stroke-width"])
    return f"M 0 {-weight / 2} h {length} v {weight} h -{length} Z"


@cache
def _curves(path: str) -> Array:
    """Four control points for each segment, as Manim stores them."""
    points: list[complex] = []
    for segment in svgelements.Path(path):
        if isinstance(segment, svgelements.Move):
            continue
        start, end = complex(segment.start), complex(segment.end)
        if isinstance(segment, svgelements.CubicBezier):
            points += start, complex(segment.control1), complex(segment.control2), end
        elif isinstance(segment, svgelements.QuadraticBezier):
            control = complex(segment.control)
            points += start, (start + 2 * control) / 3, (end + 2 * control) / 3, end
        elif start != end:
            points += start, (2 * start + end) / 3, (start + 2 * end) / 3, end
    return np.column_stack([np.real(points), np.imag(points)])
