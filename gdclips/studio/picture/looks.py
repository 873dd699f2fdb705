"""What a stage looks like: all that the painter is told of it. So equal digests mean equal pictures."""

import hashlib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from operator import attrgetter

import numpy as np
from manim import Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.inputs.errors import InputError
from gdclips.stage.figure import Figure
from gdclips.stage.layout import active_layout
from gdclips.stage.painting import Brush, Painting
from gdclips.stage.shapes import presence_of
from gdclips.studio.picture.outlines import Size, picture_of
from gdclips.studio.picture.tidying import tidy

Drawable = VMobject | AbstractImageMobject

_ONE_COLOUR = 32
"""In bytes. With more, it has a gradient."""


def in_drawing_order(mobjects: Iterable[Mobject]) -> dict[Drawable, float]:
    """Each that has points, with its presence: families in order, then by z_index.

    One that is on stage twice is drawn in its last place.
    """
    found: dict[Drawable, float] = {}
    waiting = [(each, 1.0) for each in mobjects][::-1]
    if active_layout().is_tidied:
        tidy([each for each, _ in reversed(waiting) if isinstance(each, Figure)])
    while waiting:
        mobject, presence = waiting.pop()
        if isinstance(mobject, Figure):
            mobject.refresh()
            presence *= mobject.shown.now
        if not (presence := presence * presence_of(mobject)):
            continue
        if isinstance(mobject, Figure):
            waiting += [(each, presence) for each in mobject.plates]
        if mobject.submobjects:
            waiting += [(each, presence) for each in reversed(mobject.submobjects)]
        if len(mobject.points) and isinstance(mobject, Drawable):
            found.pop(mobject, None)
            found[mobject] = presence
        elif len(mobject.points) and isinstance(mobject, PMobject):
            raise InputError(f"The scene shows a {type(mobject).__name__}, but gdclips draws no point clouds.")
    return {each: found[each] for each in sorted(found, key=attrgetter("z_index"))}


@dataclass(frozen=True, eq=False)
class Look:
    """Of one mobject, until that next changes."""

    mobject: Drawable
    serial: int
    """Its place among all the mobjects seen, which tells a thing that has changed from one that is new."""
    shape: tuple[object, ...]
    colours: tuple[bytes, ...]
    presence: float
    picture: tuple[np.ndarray, np.ndarray] | None
    """If it is made of pixels: those, and their corners."""

    @cached_property
    def digest(self) -> bytes:
        plain = [each for each in self.shape if not isinstance(each, bytes | Brush)]
        found = hashlib.sha1(repr((self.serial, float(self.presence), plain)).encode(), usedforsecurity=False)
        for part in *self.shape, *self.colours:
            if isinstance(part, bytes):
                found.update(len(part).to_bytes(8))
                found.update(part)
        if self.picture:
            found.update(repr(self.picture[0].shape).encode())
            found.update(np.ascontiguousarray(self.picture[0]).data)
        return found.digest()


class Watcher:
    """It gives the very same Look again for whatever has not changed."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._last: dict[Mobject, Look] = {}
        self._serials = count()

    def see(self, mobjects: Iterable[Mobject], leaving_out: Container[Mobject] = ()) -> list[Look]:
        order = in_drawing_order(mobjects).items()
        self._last = {each: self._look(each, presence) for each, presence in order if each not in leaving_out}
        return list(self._last.values())

    def _look(self, mobject: Drawable, presence: float) -> Look:
        old, state = self._last.get(mobject), vars(mobject)
        shape: tuple[object, ...]
        colours: tuple[bytes, ...] = ()
        if isinstance(mobject, VMobject):
            widths = mobject.stroke_width, mobject.background_stroke_width
            shape = (
                mobject.points.tobytes(),
                widths,
                mobject.joint_type,
                mobject.cap_style,
                state.get("brush"),
                state.get("fading"),
            )
            colours = (
                mobject.fill_rgbas.tobytes(),
                mobject.stroke_rgbas.tobytes(),
                mobject.background_stroke_rgbas.tobytes(),
            )
            if max(map(len, colours)) > _ONE_COLOUR:
                colours += (np.array(mobject.get_gradient_start_and_end_points()).tobytes(),)
        else:
            shape = mobject.points.tobytes(), mobject.get_pixel_array().shape, mobject.get_pixel_array().tobytes()
        if old and old.shape == shape:
            is_the_same = old.colours == colours and old.presence == presence
            return old if is_the_same else Look(mobject, old.serial, old.shape, colours, presence, old.picture)
        picture = picture_of(mobject, self._size) if isinstance(mobject, Painting | AbstractImageMobject) else None
        return Look(mobject, old.serial if old else next(self._serials), shape, colours, presence, picture)
