"""Keeps the text of figures legible in a clip that no author has seen, whatever its curves and numbers.

It looks at one frame only, so a frame is still a function of time.
"""

from collections.abc import Sequence

import numpy as np

from gdclips.stage.figure import Figure
from gdclips.stage.layout import Box, active_layout
from gdclips.stage.pen import Written
from gdclips.stage.shapes import NOTHING, Shape, bounds, clipped, set_presence
from gdclips.stage.values import ease

_CLEARANCE = 0.03


class Backing(Shape):
    """A plate of the background, which hides the lines that pass behind text."""

    def __init__(self) -> None:
        super().__init__(fill="background", opacity=0.85)
        self.set_z_index(2.5)


def tidy(figures: Sequence[Figure]) -> None:
    """Text steps aside from balls and other text, and gets a plate where a line crosses it. Axis numbers give way."""
    shown = [figure for figure in figures if figure.shown.now]
    for figure in shown:
        figure.refresh()
        figure.plates = []
    texts = [(figure, each, figure.shown.now * each.opacity) for figure in shown for each in figure.pen.written]
    taken: list[tuple[Box, object, float]] = [
        (ball, None, figure.shown.now) for figure in shown for ball in figure.pen.balls
    ]
    lines = np.vstack([NOTHING, *(figure.pen.lines for figure in shown)])
    low, high = np.minimum(lines[:, 0], lines[:, 1]).T.copy(), np.maximum(lines[:, 0], lines[:, 1]).T.copy()
    # What cannot move goes first, so that the rest can keep clear of it.
    for figure, text, opacity in sorted(texts, key=lambda each: not _is_fixed(each[1])):
        if text.writing.is_scenery:
            continue
        group = text.writing.read_with
        obstacles = [(box, share) for box, other, share in taken if group is None or other is not group]
        lift = 0 if _is_fixed(text) else _lift(text.box, obstacles)
        text.move(lift)
        taken.append((text.box.inset(bottom=lift, top=-lift), group, opacity))
        box = bounds(text.writing)
        is_near = (low[0] <= box.right) & (high[0] >= box.left) & (low[1] <= box.top) & (high[1] >= box.bottom)
        if text.ink != "background" and len(clipped(lines[is_near], box)):
            figure.plates.append(_plate(text, box))
    for _, text, _ in texts:
        if text.writing.is_scenery:
            gaps = ((text.box.gap_to(box), share) for box, _, share in taken)
            covers = (ease(2 - gap / 0.04) * ease(5 * share) for gap, share in gaps if gap < 0.08)
            set_presence(text.writing, text.opacity * (1 - max(covers, default=0)))


def _is_fixed(text: Written) -> bool:
    """A term of an equation, or a number on a bar."""
    return text.writing.read_with is not None or "is_in_flight" in vars(text.writing) or text.ink == "background"


def _weight(opacity: float) -> float:
    """What is fading in or out is hardly in the way, as where one text takes the place of another."""
    return ease(6 * opacity - 2.6)


def _lift(box: Box, obstacles: Sequence[tuple[Box, float]]) -> float:
    """The least move up or down that clears them all, inside the safe area."""
    near = [(each, _weight(share)) for each, share in obstacles if each.left < box.right and box.left < each.right]
    near = [(each, weight) for each, weight in near if weight]
    if not (weights := [weight for each, weight in near if each.overlaps(box)]):
        return 0
    safe = active_layout().safe
    lifts = [
        lift for each, _ in near for lift in (each.top + _CLEARANCE - box.bottom, each.bottom - _CLEARANCE - box.top)
    ]
    for lift in sorted(lifts, key=abs):
        moved = box.inset(bottom=lift, top=-lift)
        is_safe = safe.bottom <= moved.bottom and moved.top <= safe.top
        if is_safe and not any(moved.overlaps(each) for each, _ in near):
            return lift * max(weights)
    return 0


def _plate(text: Written, box: Box) -> Backing:
    plate = vars(text.writing).get("plate") or vars(text.writing).setdefault("plate", Backing())
    set_presence(plate, text.opacity)
    return plate.plate(box.inset(-0.08, -0.08, -0.07, -0.07))  # type: ignore[no-any-return]
