"""Lines, dots and arrows that are cheap to redraw: one mobject each, its points set from arrays."""

from typing import Self

import numpy as np
from manim import CapStyleType, LineJointType, Mobject, VMobject
from numpy.typing import ArrayLike

from gdclips.stage.layout import Box
from gdclips.stage.theme import colour
from gdmath.objective import Array

_THIRDS = np.linspace(0, 1, 4)[:, None]
_AS_A_CURVE = np.kron(np.hstack([1 - _THIRDS, _THIRDS]).T, np.eye(2))
"""From the x and y of a segment's two ends to those of its four control points."""
_QUARTER = np.array([1, 1 + 0.5523j, 0.5523 + 1j, 1j])
_CIRCLE = np.concatenate([_QUARTER * 1j**turn for turn in range(4)])
_UNIT_CIRCLE = np.column_stack([_CIRCLE.real, _CIRCLE.imag])
NOTHING = np.empty((0, 2, 2))


def presence_of(mobject: Mobject) -> float:
    """From 0 to 1. The painter multiplies the opacity of all its family by this."""
    return float(vars(mobject).get("presence", 1))


def set_presence(mobject: Mobject, presence: float) -> None:
    vars(mobject)["presence"] = presence


def bounds(*mobjects: Mobject, margin: float = 0) -> Box:
    x, y, _ = np.concatenate([mobject.get_all_points() for mobject in mobjects]).T
    return Box(float(x.min()) - margin, float(x.max()) + margin, float(y.min()) - margin, float(y.max()) + margin)


class Shape(VMobject):
    """A stroke, a fill or both, in the theme's inks. Widths are Manim's: 1 is 1.35 px at 1080p."""

    def __init__(self, stroke: str = "", width: float = 3, fill: str = "", opacity: float = 1) -> None:
        super().__init__(
            stroke_color=colour(stroke or fill),
            stroke_width=width if stroke else 0,
            stroke_opacity=opacity,
            fill_color=colour(fill or stroke),
            fill_opacity=opacity if fill else 0,
            joint_type=LineJointType.ROUND,
            cap_style=CapStyleType.ROUND,
        )

    def curves(self, points: ArrayLike) -> Self:
        flat = np.reshape(points, (-1, 2))
        self.points = np.zeros((len(flat), 3))
        self.points[:, :2] = flat
        return self

    def lines(self, segments: ArrayLike) -> Self:
        """Straight pieces, as (start, end) pairs. Those that meet are joined."""
        return self.curves(np.reshape(segments, (-1, 4)) @ _AS_A_CURVE)

    def discs(self, centres: ArrayLike, radius: float) -> Self:
        return self.curves(np.reshape(centres, (-1, 1, 2)) + radius * _UNIT_CIRCLE)

    def polygons(self, corners: ArrayLike) -> Self:
        """One polygon, or several with the same number of corners."""
        twice = np.repeat(corners, 2, axis=-2)  # Each corner ends one side, and begins the next.
        return self.lines(np.concatenate([twice[..., 1:, :], twice[..., :1, :]], axis=-2))

    def plate(self, box: Box, radius: float = 0.1) -> Self:
        """A rectangle with rounded corners."""
        inner = box.inset(radius, radius, radius, radius)
        centres = np.array([inner.at(1, 1), inner.at(0, 1), inner.at(0, 0), inner.at(1, 0)])
        arcs = centres[:, None] + radius * _UNIT_CIRCLE.reshape(4, 4, 2)
        sides = arcs[:, -1:] * (1 - _THIRDS) + np.roll(arcs, -1, axis=0)[:, :1] * _THIRDS
        return self.curves(np.concatenate([arcs, sides], axis=1))

    def faded(self, stops: tuple[tuple[float, float], ...]) -> Self:
        """Its opacity is multiplied by a share that depends on height in the frame: (y, share), from the top down."""
        self.fading = stops
        return self


def turned(ways: ArrayLike, angle: float) -> Array:
    """Anticlockwise about the origin, in radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(np.asarray(ways) @ np.array([[cos, sin], [-sin, cos]]))


def through(points: ArrayLike) -> Array:
    """The segments of the line through `points`."""
    corners = np.asarray(points, dtype=float)
    return np.stack([corners[:-1], corners[1:]], axis=1)


def dashed(start: ArrayLike, end: ArrayLike, dash: float = 0.03, gap: float = 0.08) -> Array:
    """Dashes that are counted from `start`, so they stay still while `end` moves."""
    along = np.subtract(end, start, dtype=float)
    length = float(np.hypot(*along))
    if not length:
        return NOTHING
    marks = np.minimum(np.arange(0, length, dash + gap)[:, None] + (0, dash), length)
    return np.asarray(start + marks[..., None] * along / length)


def dashed_along(segments: Array, dash: float, gap: float) -> Array:
    """Dashes along pieces that follow one another, counted from the first."""
    lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    ends = np.cumsum(lengths)
    if not len(ends) or not ends[-1]:
        return NOTHING
    starts = np.arange(0, min(ends[-1], 500), dash + gap)
    cuts = np.union1d(np.r_[starts, starts + dash], ends).clip(max=ends[-1])
    pieces = np.stack([cuts[:-1], cuts[1:]], axis=1)
    pieces = pieces[pieces.mean(axis=1) % (dash + gap) < dash]
    index = np.searchsorted(ends, pieces.mean(axis=1)).clip(max=len(ends) - 1)
    shares = (pieces - (ends - lengths)[index, None]) / np.maximum(lengths[index, None], 1e-12)
    return np.asarray(segments[index, :1] + shares[..., None] * (segments[index, 1:] - segments[index, :1]))


@np.errstate(all="ignore")
def clipped(segments: ArrayLike, box: Box) -> Array:
    """The parts of the segments inside the box. Segments with an undefined end are dropped."""
    pairs = np.reshape(segments, (-1, 2, 2)).astype(float)
    x, y = pairs.reshape(-1, 2).T
    if not len(x) or (box.left <= x.min() and x.max() <= box.right and box.bottom <= y.min() and y.max() <= box.top):
        return pairs

    start, along = pairs[:, 0], pairs[:, 1] - pairs[:, 0]
    enter, leave = np.zeros(len(pairs)), np.ones(len(pairs))
    for axis, (low, high) in enumerate([(box.left, box.right), (box.bottom, box.top)]):
        # The shares of each segment at which it meets the two edges.
        first, second = ((edge - start[:, axis]) / along[:, axis] for edge in (low - 1e-9, high + 1e-9))
        enter, leave = np.maximum(enter, np.minimum(first, second)), np.minimum(leave, np.maximum(first, second))
    kept = enter < leave
    shares = np.column_stack([enter, leave])[kept, :, None]
    return np.asarray(start[kept, None] + shares * along[kept, None])


def inside(points: ArrayLike, box: Box) -> np.ndarray:
    x, y = np.moveaxis(np.asarray(points), -1, 0)
    slack = 1e-6
    within = (box.left - slack <= x) & (x <= box.right + slack)
    return np.asarray(within & (box.bottom - slack <= y) & (y <= box.top + slack))


def distinct(places: Array, spacing: float) -> np.ndarray:
    """Indices of the places that are not on top of an earlier one, so a trail stays small on any run."""
    return np.sort(np.unique(np.round(places / spacing), axis=0, return_index=True)[1])


class Arrow(Shape):
    """A straight arrow whose head shrinks with it."""

    def __init__(self, ink: str, thickness: float = 0.045, opacity: float = 1) -> None:
        super().__init__(fill=ink, opacity=opacity)
        self.thickness = thickness

    def between(self, tails: ArrayLike, tips: ArrayLike) -> Self:
        """One arrow, or one for each row of `tails` and `tips`."""
        tail, tip = (np.reshape(each, (-1, 2)) @ np.array([[1], [1j]]) for each in (tails, tips))
        length = np.abs(tip - tail)
        head = np.minimum(4.2 * self.thickness, 0.75 * length)
        barb, shaft = np.maximum(0.55 * head, self.thickness), np.full_like(head, self.thickness / 2)
        neck = length - head
        upper = [1j * shaft, neck + 1j * shaft, neck + 1j * barb]
        outline = np.hstack([*upper, length, *(np.conj(corner) for corner in reversed(upper))])
        placed = (tail + outline * np.exp(1j * np.angle(tip - tail)))[length[:, 0] > 0]
        return self.polygons(np.stack([placed.real, placed.imag], axis=-1))
