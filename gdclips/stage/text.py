"""Words, numbers and formulas on screen. Sizes are pixels at 1080p; `at` is on a capital's midline."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import Literal, Self, cast

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike
from typst import TypstError

from gdclips.inputs.errors import InputError, MissingGlyphError
from gdclips.inputs.notation import WORD_END, WORD_START, Notation
from gdclips.inputs.text import shortened
from gdclips.narration.numbers import SUPERSCRIPTS
from gdclips.stage.layout import PIXEL, SMALLEST_TEXT, Box
from gdclips.stage.shapes import Shape
from gdclips.stage.theme import Font, active_notation, active_theme, colour
from gdclips.stage.typeset import Outlines, missing_glyphs, set_math, set_text
from gdmath.objective import Array

Align = Literal["left", "centre", "right"]
Style = Literal["words", "number", "spoken", "plain", "code"]
"""words and number set w, b, α and J in the clip's notation, and in colour. spoken colours text that is in that
notation already, and plain is for the user's own text."""

_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MIDLINE = 0.35
_LONGEST_LINE = 200
"""In characters. No more would fit the frame, so no more are set."""
_FONTS = {"number": ("New Computer Modern", None), "code": ("DejaVu Sans Mono", None)}
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_LOWER = str.maketrans(SUPERSCRIPTS + _SUBSCRIPTS, "−" + 2 * "0123456789")
_SYMBOLS = {
    "dJ/dw": ("slope", "d J slash d w"),
    "∂J/∂w": ("slope", "partial J slash partial w"),
    "∂J/∂b": ("slope", "partial J slash partial b"),
    "J(w,b)": ("cost", "J(w, b)"),
    "J(w)": ("cost", "J(w)"),
    "J": ("cost", "J"),
    "f(x)": ("", "f(x)"),
    "f": ("", "f"),
    "x": ("", "x"),
    "y": ("", "y"),
    "z": ("", "z"),
    **{f"w{n}": ("w", f"w_({n})") for n in range(50, 0, -1)},
    "w": ("w", "w"),
    "b": ("b", "b"),
    "tmp_w": ("w", '"tmp"_(w)'),
    "tmp_b": ("b", '"tmp"_(b)'),
    "α": ("alpha", "alpha"),
    "m": ("", "m"),
    "←": ("", "<-"),
}
# Digits are set one by one, so a changing number is joined from outlines that are already made.
_DIGIT = f"[0-9{SUPERSCRIPTS}{_SUBSCRIPTS}]"
_NAMES_IN_CODE = {"w": "w", "b": "b", "alpha": "alpha", "dj_dw": "slope", "dj_db": "slope", "cost": "cost"}
_TYPED = {
    "partial ?": "∂",
    r"\balpha\b": "α",
    r"\bbeta\b": "β",
    r"\bsigma\b": "σ",
    r"\bmu\b": "μ",
    r"\bpi\b": "π",
    r"\bsum\b": "Σ",
    r"\bsqrt\b": "√",
    r"\bnabla ?": "∇",
    r" ?\bslash\b ?": "/",
    r"\bdots\.\w": "…",
    r"\bdot\b": "·",
    r'\\|""': "",
    r"\( ": "(",
    r" \)": ")",
    r"\btimes\b": "×",
    r"\b(thin|quad|wide)\b": " ",
    "<-": "←",
    "-": "−",
    r"\^2\b": "²",
    r"\bd ([Jw])\b": r"d\1",
}
_BREAKS = re.compile(r"(?<=[ 一-鿿，。：；？、])(?![ ，。：；？、）])")
_TERM = re.compile(r"\[(\w+): *(.*?)\]")


class Writing(VGroup):
    """Anything that is read. It knows its text and its size, so that the layout can be checked."""

    text: str
    has_halo = False
    is_scenery = False
    """Such as the numbers of an axis. They are not read out, and a run may pass over them as it does the grid."""
    read_with: object = None
    """What it has in common with the other pieces of a sum."""
    _set_size: float
    _set_width: float

    @property
    def in_words(self) -> str:
        """As it is read in the clip's notation."""
        return active_notation().with_its_numbers(active_notation().in_words(self.text))

    @property
    def size(self) -> float:
        """The size now, after any scaling."""
        return self._set_size * float(np.ptp(self.get_all_points()[:, 0])) / self._set_width

    def _glyphs(self, ink: str, size: float) -> Shape:
        shape = Shape(fill=ink)
        if not self.has_halo:
            return shape.set_z_index(self.z_index)
        shape.set_z_index(self.z_index or 5)
        return shape.set_stroke(colour("background"), 0.2 * size, 0.7, background=True)

    def _remember_size(self, size: float, outlines: list[Array]) -> None:
        self._set_size = size
        self._set_width = float(np.ptp(np.vstack(outlines)[:, 0])) if outlines else 0


class Label(Writing):
    """One line of text, which `write` can change on every frame.

    To fit `room` it shrinks as far as the smallest legible size, and is then cut short.
    A `halo` keeps it legible where lines pass behind it.
    """

    def __init__(
        self,
        text: str,
        at: tuple[float, float] = (0, 0),
        size: float = 32,
        ink: str = "text",
        align: Align = "centre",
        style: Style = "words",
        room: float = np.inf,
        halo: bool = False,
    ) -> None:
        super().__init__()
        self.has_halo = halo
        self.anchor, self.full_size, self.ink, self.room = at, size, ink, room
        self.alignment, self.style = align, style
        self._shapes: dict[str, Shape] = {}
        self._written: object = None
        self.write(text)

    @classmethod
    def within(
        cls, box: Box, text: str, size: float = 32, ink: str = "text", align: Align = "centre", style: Style = "words"
    ) -> Self:
        return cls(text, box.at(_ANCHOR[align], 0.5), size, ink, align, style, box.width)

    def write(self, text: str, ink: str = "") -> Self:
        request = text, ink, self.anchor, self.room
        if request == self._written:
            return self
        fitting = _cut_to_fit(text, self.room, self.style, ink or self.ink)
        self._written, self.is_cut, text = request, fitting != text, fitting
        outlines, width = _line(text, self.style, ink or self.ink, active_theme().font, active_notation())
        size = min(self.full_size, self.room / (width or 1e-9) / PIXEL)
        origin = (_ANCHOR[self.alignment] * width, _MIDLINE)
        placed = {name: (points - origin) * size * PIXEL + self.anchor for name, points in outlines.items()}
        for name in placed.keys() - self._shapes.keys():
            self._shapes[name] = self._glyphs(name, self.full_size)
        self.submobjects = [self._shapes[name].curves(points) for name, points in placed.items()]
        self.text = text
        self._remember_size(size, list(placed.values()))
        return self

    @property
    def in_words(self) -> str:
        if self.style == "code":
            return active_notation().in_code(self.text)
        return self.text if self.style in ("plain", "spoken") else super().in_words

    def put(self, text: str, at: ArrayLike, ink: str = "") -> Self:
        """Writes it in another place."""
        x, y = np.asarray(at, float).tolist()
        self.anchor = x, y
        return self.write(text, ink)

    @property
    def box(self) -> Box:
        """Of the line, whatever its letters."""
        size = min(self.full_size, self._set_size)
        width = width_of(self.text, size, self.style)
        x, y = self.anchor
        left = x - _ANCHOR[self.alignment] * width
        return Box(left, left + width, y - 0.5 * size * PIXEL, y + 0.5 * size * PIXEL)


def _cut_to_fit(text: str, room: float, style: Style, ink: str) -> str:
    def is_too_wide(length: int) -> bool:
        _, width = _line(shortened(text, length), style, ink, active_theme().font, active_notation())
        return width * SMALLEST_TEXT * PIXEL > room

    length = min(len(text), _LONGEST_LINE)
    if length > 1 and is_too_wide(length):
        length = max(bisect_left(range(1, length), True, key=is_too_wide), 1)
    return shortened(text, length)


def width_of(text: str, size: float, style: Style = "words") -> float:
    return (
        _line(shortened(text, _LONGEST_LINE), style, "text", active_theme().font, active_notation())[1] * size * PIXEL
    )


def wrapped(text: str, size: float, style: Style, room: float) -> list[str]:
    """Lines break after a space or a Chinese character, but never before a mark that closes a clause."""
    lines = [""]
    for piece in _BREAKS.split(text):
        if lines[-1] and width_of((lines[-1] + piece).rstrip(), size, style) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


@lru_cache(maxsize=16)
def _symbols(style: Style, notation: Notation) -> tuple[re.Pattern[str], dict[str, tuple[str, str]]]:
    """What cuts a text into chunks, and the ink and the source of each chunk that is a symbol."""
    if style == "code":
        table = {notation.in_code(name): (ink, "") for name, ink in _NAMES_IN_CODE.items()}
        return re.compile(rf"\b({'|'.join(table)})\b"), table
    found = _SYMBOLS.items() if style != "plain" else ()
    table = {text: (ink, notation.in_math(source)) for text, (ink, source) in found}
    if style == "spoken":  # A parameter called x is no longer the input.
        inked_last = sorted(table, key=lambda text: bool(table[text][0]))
        table = {notation.in_words(text): table[text] for text in inked_last}
    choices = "|".join(map(re.escape, sorted(table, key=len, reverse=True))) or "(?!)"
    return re.compile(f"((?<!_){WORD_START}(?:{choices}){WORD_END}(?![_'])|{_DIGIT})"), table


@lru_cache(maxsize=2048)
def _line(text: str, style: Style, ink: str, font: Font, notation: Notation) -> tuple[dict[str, Array], float]:
    """Outlines by ink, and their total advance, in ems."""
    font = _FONTS.get(style, font)
    chunks, symbols = _symbols(style, notation)
    pieces: dict[str, list[Array]] = {}
    cursor = 0.0
    text = notation.with_its_numbers(text) if style in ("words", "number") else text
    for chunk in filter(None, chunks.split(notation.in_code(text) if style == "code" else text)):
        own_ink, source = symbols.get(chunk, ("", ""))
        chunk_ink = own_ink or ink
        scale, rise = 1.0, 0.0
        if source:
            outlines = set_math(source)
            scale = 1.0 if style == "number" else 1.16
        elif len(chunk) == 1 and chunk in SUPERSCRIPTS + _SUBSCRIPTS:
            outlines, scale = set_text(chunk.translate(_LOWER), font), 0.72
            rise = 0.38 if chunk in SUPERSCRIPTS else -0.16
        elif missing := missing_glyphs(chunk, font):
            raise MissingGlyphError(f"No font here can draw {' '.join(missing)} in '{text}'. Please reword it.")
        else:
            outlines = set_text(chunk, font)
        for points in outlines.parts.values():
            pieces.setdefault(chunk_ink, []).append(points * scale + (cursor, rise))
        cursor += outlines.width * scale
    return {name: np.vstack(each) for name, each in pieces.items()}, cursor


class Math(Writing):
    """Typst mathematics, written by us and never by the user. It shrinks to fit `room`.

    `[slope: d J]` gives a term an ink.
    """

    def __init__(
        self,
        source: str,
        at: tuple[float, float] = (0, 0),
        size: float = 44,
        ink: str = "text",
        align: Align = "centre",
        room: float = np.inf,
        halo: bool = False,
    ) -> None:
        super().__init__()
        self.text, self.has_halo = _TERM.sub(r"\2", source), halo
        inks = [ink]

        def numbered(term: re.Match[str]) -> str:
            inks.append(term[1])
            return f"part(#{len(inks) - 1}, {term[2]})"

        outlines = _set_or_explain(_TERM.sub(numbered, source), source)
        size = min(size, room / outlines.width / PIXEL)
        origin = (_ANCHOR[align] * outlines.width, _MIDLINE)
        placed = {n: (points - origin) * size * PIXEL + at for n, points in outlines.parts.items()}
        self.add(*(self._glyphs(inks[n], size).curves(points) for n, points in placed.items()))
        self._remember_size(size, list(placed.values()))
        self._outlines = [points - at for points in placed.values()]

    def put(self, at: ArrayLike) -> Self:
        """In another place."""
        for part, points in zip(self.submobjects, self._outlines, strict=True):
            cast(Shape, part).curves(points + np.asarray(at))
        return self

    @property
    def in_words(self) -> str:
        """As it would be typed in a letter."""
        text = re.sub(r"\((partial|d) (\S+)\)/\((partial|d) (\S+)\)", r"\1\2/\3\4", self.text)
        text = re.sub(r'op\("(\w+)"\)|"(.*?)"|\^\((\w)\)', lambda found: found[1] or found[2] or f"^{found[3]}", text)
        text = re.sub(r"_\((\w)\)", r"_\1", text)
        for name, sign in _TYPED.items():
            text = re.sub(name, sign, text)
        return active_notation().with_its_numbers(active_notation().in_words(" ".join(text.split())))


def width_of_math(source: str, size: float) -> float:
    return _set_or_explain(_TERM.sub(r"\2", source), source).width * size * PIXEL


def height_of_math(source: str, size: float) -> float:
    points = np.vstack([*_set_or_explain(_TERM.sub(r"\2", source), source).parts.values()])
    return float(np.ptp(points[:, 1])) * size * PIXEL


def _set_or_explain(source: str, as_written: str) -> Outlines:
    if re.search(r"\\[A-Za-z]{2}|[\a\b\f\v]|[\^_]\{", source):  # Without an r before it, \alpha is a bell.
        raise InputError("Math takes Typst, not LaTeX: write (a + b)/c and alpha for \\frac{a + b}{c} and \\alpha.")
    try:
        return set_math(active_notation().in_math(source))
    except TypstError as error:
        hint = "It takes Typst, in which wx is written w x."
        raise InputError(f"Math cannot set '{as_written}': {error}. {hint}") from None
