"""Where things stand, and what the chart and the map look at."""

from dataclasses import replace
from itertools import product

import numpy as np

from gdclips.stage import (
    BODY,
    PIXEL,
    Box,
    Layout,
    Plot,
    Span,
    Surface,
    SurfaceView,
    Viewport,
    Window,
    inside,
    padded,
    width_of,
)
from gdclips.stage.shapes import clipped
from gdmath import SquaredError
from gdmath.diagnosis.curves import Shape
from gdmath.diagnosis.findings import Finding
from gdmath.objective import Array

from .study import Step, Study

STRETCH = 1.2
"""How far our step is drawn out, to show that α leaves its direction alone."""

TWIN_STEPS = 3


class Places:
    """Words and code have a column at the left, or in an upright frame a band at the top. The picture has the rest."""

    def __init__(self, layout: Layout) -> None:
        safe, frame = layout.safe, layout.frame
        self.safe, self.frame, self.is_wide = safe, frame, layout.aspect == "16:9"
        self.title, self.body = safe.at(0.5, 0.94), safe.inset(top=1.15, right=0.2)
        self.stage = safe.inset(2.1, 1.7, 1.5, 0.9)
        """For arrows on a map that fills the frame, clear of its numbers and with room for their names."""
        self.band = replace(safe, left=safe.left + 1.5, bottom=safe.top - 1.45)
        self.heading = Box(-3.7, 3.7, safe.top - 1.6, safe.top)
        self.halves = self.body.columns(1, 1.1, gap=0.5)
        if self.is_wide:
            self.column = replace(safe, right=safe.left + 5.15)
            self.area = replace(frame, left=self.column.right + 0.3)
            self.picture = replace(safe, left=self.area.left)
        else:
            self.column = replace(safe, bottom=safe.top - 2.1)
            self.area = replace(frame, top=self.column.bottom)
            self.picture = replace(safe, top=self.column.bottom - 0.1)
        self.code = replace(self.column, bottom=safe.top - 2.6)
        self.under = replace(self.column, top=self.code.bottom - 0.35)


def chart_view(finding: Finding, box: Box) -> Viewport:
    """A first drop may be cut off, if what matters comes after it."""
    curves = [each.losses for each in (finding.curve, finding.held_out) if each]
    values = np.concatenate([each.values for each in curves]).clip(-1e150, 1e150)
    last = max(finding.recording.broke_at or 0, *(int(each.steps[-1]) for each in curves))
    across = padded([curves[0].steps[0], last], 0, 0.06)
    least, most = float(values.min()), float(values.max())
    if least > 0 and curves[0].values[-1] > 1000 * least:
        return replace(
            Plot.within(box.inset(left=0.5), Window(across, (0, 1))),
            window=Window(across, (least / 3, most * (most / least) ** 0.12)),
            log=1,
        )
    if finding.shape in (Shape.OVERFITS, Shape.JITTERS, Shape.ZIGZAGS):
        later = max(float(each.values[len(each) // 2 :].max()) for each in curves)
        most = min(most, least + 3 * (later - least))
    floor = 0 if 0 <= least < 0.7 * most or (least > 0 and finding.shape in (Shape.SINKS, Shape.FLAT)) else None
    return Plot.within(box, Window(across, padded([least, most], 0.1, 0.2) if floor is None else (0, 1.2 * most or 1)))


def rows_in_reach(study: Study) -> int:
    """A run that flies off is followed only until it has gone a few times as far as it needed to."""
    assert study.step
    points = study.steps.points.values
    home = 5 * study.step.ours + study.step.here if study.bottom is None else study.bottom
    is_near = np.abs(points - points[0]).max(axis=1) <= 2.2 * np.abs(home - points[0]).max()
    return max(int(np.argmin(np.append(is_near, False))), study.step.row + 1)


def featured(study: Study) -> Array:
    assert study.step
    points = study.steps.points.values[: rows_in_reach(study)]
    parts = [points[:: max(len(points) // 2000, 1)], points[-1], study.step.here + study.step.theirs()]
    if study.twin:
        parts.append(study.twin.points[: TWIN_STEPS + 1])
    if study.bottom is not None:
        parts.append(study.bottom)
    if study.mended and study.mended.objective is study.steps.cost and study.mended.has_arrived:
        parts.append(study.mended.points)
    return np.vstack(parts)


def holding_the_line(view: Viewport, cost: SquaredError, points: Array) -> Viewport:
    """Drawn back, within reason, until the line stays in view."""
    low, high = view.window.y
    ends = [cost.predict(point, np.array(view.window.x)[:, None]) for point in points[-2:]]
    if np.all(np.abs(np.subtract(ends, (low + high) / 2)) < high - low):
        return view
    heights = np.clip(ends, low - 30 * (high - low), high + 30 * (high - low))
    return replace(view, window=Window(view.window.x, padded([low, high, *heights.ravel()], 0.05)))


def showing(ground: Surface, points: Array, box: Box, area: Box, room: Box | None = None) -> SurfaceView:
    """These points at equal scales, as large as they can be in that `room` of the frame."""
    inner = Plot.within(box, Window(*(padded(each, 0.5) for each in points.T))).box
    room = room or inner.inset(0.9, 0.9, 1.2, 1.2)
    low, high = points.min(axis=0), points.max(axis=0)
    per_length = np.max((high - low) / np.maximum((room.width, room.height), 1))
    w, b = ((low + high) / 2 + per_length * (np.array([inner.at(0, 0), inner.at(1, 1)]) - room.at(0.5, 0.5))).T
    return ground.from_above(box, Window(padded(w, 0), padded(b, 0)), area)


def close_up(ground: Surface, step: Step, points: Array, places: Places) -> tuple[Box, Box]:
    """A corner for a table, and the room in which the steps are then largest without running into it."""
    safe, whole = places.safe, places.stage
    corners = safe.inset(1.5, 0.15, 0.95, 0.1)
    across, up = max(corners.width - 6, 0), corners.height - 2.15
    choices = []
    for is_low, is_right in product((False, True), repeat=2):
        panel = corners.inset(across * is_right, across * (not is_right), up * (not is_low), up * is_low)
        level = replace(whole, bottom=panel.top + 0.8) if is_low else replace(whole, top=panel.bottom - 0.8)
        upright = replace(whole, right=panel.left - 1.5) if is_right else replace(whole, left=panel.right + 1.5)
        choices += [(panel, room) for room in (whole, level, upright)]

    def merit(choice: tuple[Box, Box]) -> float:
        panel, room = choice
        view = showing(ground, points, safe, places.frame, room)
        *drawn, behind, ahead = step.lines_in(view.place)
        is_hit = len(clipped(np.array(drawn), panel.inset(-1.4, -1.4, -0.75, -0.75)))
        is_crossed = len(clipped(np.array([behind, ahead]), panel))
        return float((0.01 if is_hit else 0.7 if is_crossed else 1) / np.ptp(view.window.x))

    return max(choices, key=merit)


def label_box(text: str, place: Array, side: Span) -> Box:
    half = np.array([width_of(text, BODY), BODY * PIXEL]) / 2
    centre = place + np.multiply(side, half + 0.14)
    (left, bottom), (right, top) = centre - half - 0.08, centre + half + 0.08
    return Box(left, right, bottom, top)


def clear_side(text: str, place: Array, lines: Array, room: Box, rival: Array | None = None) -> Span:
    """Of a place in the frame, for a label that no line crosses, and that lies away from its `rival`."""

    def drawbacks(side: Span) -> float:
        box = label_box(text, place, side)
        crossings, centre = len(clipped(lines, box)), np.array(box.at(0.5, 0.5))
        is_outside = not inside(np.array(box.corners), room).all()
        nearness = 0 if rival is None else max(np.hypot(*(centre - place)) - np.hypot(*(centre - rival)) + 0.4, 0)
        return float(10 * is_outside + 3 * min(crossings, 3) + 4 * nearness + np.hypot(*(centre - place)))

    sides = [(across, up) for across in (0, -0.5, 0.5, -1.1, 1.1) for up in (1.3, -1.3, 2.2, -2.2)]
    return min([*sides, (1.15, 0), (-1.15, 0)], key=drawbacks)
