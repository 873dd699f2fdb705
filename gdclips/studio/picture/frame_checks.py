"""What can be wrong with one frame."""

from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np
from manim import Mobject, VMobject

from gdclips.stage.ball import Ball
from gdclips.stage.layout import FRAME, SMALLEST_TEXT, Box
from gdclips.stage.shapes import bounds, clipped, inside
from gdclips.stage.text import Label, Writing
from gdclips.stage.theme import contrast
from gdclips.studio.picture.frame import TOUCH, Frame, own_opacity
from gdclips.studio.picture.painter import Painter

_SKETCH = 22.5
"""Pixels to a unit."""
_LEAST_BALL = 0.12
_LEAST_LINE = FRAME.width / 20


def faults_in_motion(frame: Frame) -> Iterator[str]:
    """Text may pass over text only while one of them is faint, or flies to its place."""
    clear = [text for text in frame.texts if frame.opacity_of(text) > 0.6]
    yield from _collisions(frame, [text for text in clear if not vars(text).get("is_in_flight")])


def _collisions(frame: Frame, texts: Iterable[Writing]) -> Iterator[str]:
    for (first, a), (second, b) in combinations([(text, frame.box_of(text)) for text in texts], 2):
        # A formula's box has room in it, under a short term beside a tall one.
        if a.overlaps(b) and any(bounds(part, margin=-TOUCH).overlaps(b) for part in frame.texts[first]):
            yield f"'{first.text}' overlaps '{second.text}'"


def faults_at_rest(frame: Frame, background: str) -> Iterator[str]:
    for text, parts in frame.texts.items():
        box = frame.box_of(text)
        if not _lies_within(box, frame.safe):
            yield f"'{text.text}' leaves the safe area"
        if text.size < SMALLEST_TEXT - 0.1:
            yield f"'{text.text}' is {text.size:.0f} px; the least is {SMALLEST_TEXT}"
        if isinstance(text, Label) and text.is_cut and text.style != "plain":
            yield f"'{text.text}' is too long for its place"
        lines = frame.bold_lines if text.has_halo else frame.lines
        is_shielded = any(_lies_within(box, backing) for backing in frame.backings)
        if is_shielded or text.is_scenery:
            continue
        if any(len(clipped(lines, bounds(part, margin=-TOUCH))) for part in parts):
            yield f"'{text.text}' is crossed by a line"
    yield from _collisions(frame, frame.texts)
    yield from _weak_contrasts(frame, background)


def _lies_within(box: Box, outer: Box) -> bool:
    return bool(inside([box.at(0, 0), box.at(1, 1)], outer).all())


def _weak_contrasts(frame: Frame, background: str) -> Iterator[str]:
    """Against a sketch of what lies behind. Text that was dimmed on purpose is not meant to be read."""
    painter = Painter((round(_SKETCH * frame.whole.width), round(_SKETCH * frame.whole.height)), background)
    painter.paint(frame.stage, leaving_out=frame.glyphs)
    for text, parts in frame.texts.items():
        behind = _rgb(background) if text.has_halo else _colour_within(painter.pixels, frame.box_of(text), frame.whole)
        for glyph in parts:
            if not isinstance(glyph, VMobject) or _is_dimmed(frame, glyph):
                continue
            *ink, opacity = glyph.fill_rgbas[0]
            ratio = contrast(_code(behind + opacity * (ink - behind)), _code(behind))
            if ratio < 4.45:
                yield f"'{text.text}' has a contrast of {ratio:.1f} to 1; the least is 4.5"
                break


def _is_dimmed(frame: Frame, glyph: VMobject) -> bool:
    own = own_opacity(glyph)
    return own <= 0.7 or frame.opacities[glyph] < 0.99 * own


def _colour_within(pixels: np.ndarray, box: Box, whole: Box) -> np.ndarray:
    height, width = pixels.shape[:2]
    left, right = (int(np.clip((x - whole.left) / whole.width * width, 0, width - 1)) for x in (box.left, box.right))
    top, bottom = (int(np.clip((whole.top - y) / whole.height * height, 0, height - 1)) for y in (box.top, box.bottom))
    patch = pixels[top : max(top, bottom) + 1, left : max(left, right) + 1, 2::-1]
    return np.asarray(np.median(patch, axis=(0, 1)) / 255)


def _rgb(code: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(code[1:]), np.uint8) / 255


def _code(rgb: np.ndarray) -> str:
    return "#" + bytes(np.round(255 * rgb).astype(np.uint8)).hex()


def fault_of_subject(frame: Frame, subject: Mobject, cue: str) -> str | None:
    """A ball, a line or a step, which the word at `cue` is about."""
    parts = [each for each in subject.get_family() if each in frame.opacities]
    is_away = isinstance(subject, Ball) and not subject.is_in_view
    if is_away or not parts or not (box := bounds(*parts, margin=0.01)).overlaps(frame.whole):
        return f"what '{cue}' is about is out of view"
    width = min(box.right, frame.whole.right) - max(box.left, frame.whole.left)
    height = min(box.top, frame.whole.top) - max(box.bottom, frame.whole.bottom)
    is_round = 0.9 < box.width / box.height < 1.1 and sum(len(part.points) for part in parts) % 16 == 0
    if max(width, height) < (_LEAST_BALL if is_round else _LEAST_LINE):
        return f"what '{cue}' is about is too small to see"
    return None
