"""Finds text that a viewer could not read, in the resting frame of each beat."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from manim import VMobject

from gdclips.inputs.errors import MissingGlyphError
from gdclips.stage.effects import bounds
from gdclips.stage.layout import SAFE, SMALLEST_TEXT, Box
from gdclips.stage.mesh import Mesh
from gdclips.stage.shapes import NOTHING, clipped, inside
from gdclips.stage.text import Label, Tag, Writing
from gdclips.studio.clip import Clip
from gdclips.studio.picture.engine import Stage, rehearse
from gdclips.studio.picture.painter import in_drawing_order
from gdclips.studio.timing import Draft

_TOUCH = 0.01
"""Boxes may share this much, since glyphs do not fill their corners."""


def inspect(clip: Clip) -> tuple[list[Draft], list[str]]:
    """The beats, and a line for each fault."""
    faults: dict[str, str] = {}

    def look(draft: Draft, stage: Stage) -> None:
        for fault in _faults(stage):
            faults.setdefault(fault, draft.id)

    try:
        drafts = rehearse(clip, look)
    except MissingGlyphError as error:
        return [], [str(error)]
    return drafts, [f"{beat}: {fault}" for fault, beat in faults.items()]


def _faults(stage: Stage) -> Iterator[str]:
    texts = {
        text: bounds(text, margin=-_TOUCH)
        for text in _writings(stage)
        if any(map(_is_visible, in_drawing_order([text])))
    }
    glyphs = set(in_drawing_order(texts))
    # What lies behind everything else (grids, highlights) may pass under text.
    drawn = [m for m in in_drawing_order(stage) if m not in glyphs and m.z_index >= 0 and _is_visible(m)]
    lines = np.vstack([NOTHING, *map(_outline, drawn)])

    for text, box in texts.items():
        if not inside([box.at(0, 0), box.at(1, 1)], SAFE).all():
            yield f"'{text.text}' leaves the safe area"
        if text.size < SMALLEST_TEXT - 0.1:
            yield f"'{text.text}' is {text.size:.0f} px; the least is {SMALLEST_TEXT}"
        if isinstance(text, Label) and text.is_cut and text.style != "plain":
            yield f"'{text.text}' is too long for its place"
        if not isinstance(text, Tag) and any(len(clipped(lines, part)) for part in _part_boxes(text)):
            yield f"'{text.text}' is crossed by a line"
    for (first, a), (second, b) in combinations(texts.items(), 2):
        if a.overlaps(b):
            yield f"'{first.text}' overlaps '{second.text}'"


def _part_boxes(text: Writing) -> list[Box]:
    return [bounds(part, margin=-_TOUCH) for part in in_drawing_order([text])]


def _outline(mobject: VMobject) -> np.ndarray:
    if isinstance(mobject, Mesh):
        return mobject.corners().reshape(-1, 2, 2)
    return mobject.points[:, :2].reshape(-1, 4, 2)[:, ::3]


def _writings(stage: Stage) -> Iterator[Writing]:
    for mobject in stage:
        if isinstance(mobject, Writing):
            yield mobject
        else:
            yield from _writings(mobject.submobjects)


def _is_visible(mobject: VMobject) -> bool:
    stroke = mobject.stroke_rgbas[:, 3].max() if mobject.stroke_width else 0
    return bool(max(stroke, mobject.fill_rgbas[:, 3].max()) > 0.05)
