"""Finds room for callouts. It is done in rehearsal, for the end of each play, so that they can glide there."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from manim import Scene

from gdclips.narration.timing import Aside
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import ease
from gdclips.studio.picture.frame import Frame, writings

_MOVES = np.array([*product(np.arange(-26, 27) * 0.15, np.arange(-14, 15) * 0.1)])
_CLEARANCE = np.array([0.09, 0.05])
_SPACING = 0.07
"""Between the points that stand for a line."""
_OF_A_BACKING = 2.2
"""What hiding a line costs, in the units in which straying from the subject costs 2 for each of the frame's."""


def callouts_on(scene: Scene) -> list[Callout]:
    """In the order in which they choose their places."""
    found = (each for each in dict.fromkeys(writings(scene.mobjects)) if isinstance(each, Callout))
    return sorted(found, key=lambda callout: callout.is_minor)


def make_room(scene: Scene, callouts: Sequence[Callout]) -> None:
    """Each goes as near its wish as lines and earlier texts allow."""
    if not callouts:
        return
    frame = Frame(scene)
    taken = [frame.box_of(text) for text in frame.texts if not isinstance(text, Callout)]
    obstacles = _points_on(frame.bold_lines)
    for callout in (each for each in callouts if each in frame.texts):
        callout.step(_best(callout, obstacles, taken))
        taken.append(callout.box)


def glide(scene: Scene, callouts: Sequence[Callout], asides: Sequence[tuple[Aside, Aside]], t: float) -> None:
    """On the way, one that meets other text dims until it has passed."""
    share = ease(1.6 * t)
    for callout, (start, end) in zip(callouts, asides, strict=False):
        callout.step(end if start == end or share == 1 else Aside(*np.add(start, share * np.subtract(end, start))))
        callout.give_way(1)
    if not callouts or t == 1:
        return
    frame = Frame(scene)
    clear = [text for text in frame.texts if frame.opacity_of(text) > 0.4]
    taken = [frame.box_of(text) for text in clear if not isinstance(text, Callout)]
    for callout in (each for each in callouts if each in clear):
        box = frame.box_of(callout)
        callout.give_way(ease(min(map(box.gap_to, taken), default=1) / 0.02))
        taken.append(box)


def _points_on(segments: np.ndarray) -> np.ndarray:
    counts = np.ceil(np.hypot(*(segments[:, 1] - segments[:, 0]).T) / _SPACING).astype(int) + 1
    owners = np.repeat(np.arange(len(segments)), counts)
    shares = (np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]) / np.maximum(counts[owners] - 1, 1)
    return np.asarray(segments[owners, 0] + shares[:, None] * (segments[owners, 1] - segments[owners, 0]))


def _best(callout: Callout, obstacles: np.ndarray, taken: Sequence[Box]) -> Aside:
    half = callout.half_of(callout.text)
    centres = callout.kept_within(callout.text, callout.wish + np.vstack([(0, 0), callout.aside[:2], _MOVES]))
    gaps = np.hypot(*np.maximum(np.abs(centres[:, None] - callout.subject) - half, 0).T).min(axis=0)
    costs = 2 * np.maximum(gaps - gaps[0], 0) + 0.25 * np.hypot(*(centres - centres[0]).T)
    costs[1] = max(costs[1] - 0.25, 1e-6)  # Staying put is worth a little.
    for box in taken:
        reach = half + (box.width / 2 + 0.12, box.height / 2 + 0.05)
        costs += 100 * (np.abs(centres - box.at(0.5, 0.5)) < reach).all(axis=1)

    order = np.argsort(costs, kind="stable")
    for index in order[costs[order] < costs.min() + _OF_A_BACKING]:
        if not (np.abs(obstacles - centres[index]) < half + _CLEARANCE).all(axis=1).any():
            return Aside(*(centres[index] - callout.wish).tolist())
    right, up = (centres[order[0]] - callout.wish).tolist()
    return Aside(right, up, backing=1)
