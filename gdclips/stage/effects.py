"""Ways to bring things on and to point at them."""

from typing import Any

import numpy as np
from manim import Animation, Mobject, linear

from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, ease, set_presence
from gdclips.stage.shapes import Shape


def bounds(*mobjects: Mobject, margin: float = 0) -> Box:
    x, y, _ = np.vstack([mobject.get_all_points() for mobject in mobjects]).T
    return Box(x.min() - margin, x.max() + margin, y.min() - margin, y.max() + margin)


class _Passing(Animation):
    """A shape that is there only while the animation lasts."""

    def __init__(self, shape: Shape, **kwargs: Any) -> None:
        super().__init__(shape, rate_func=linear, introducer=True, remover=True, **kwargs)
        self.shape = shape.strength(0)

    def begin(self) -> None:
        pass

    def update_mobjects(self, dt: float) -> None:
        pass


class Light(_Passing):
    """A soft plate behind whatever is being named; round a whole picture, a frame."""

    def __init__(self, *targets: Mobject, ink: str = "text", run_time: float = 1.6) -> None:
        super().__init__(Shape(fill=ink).set_z_index(-1), run_time=run_time)
        self._brightest = 0.28
        # Measured now, since a FadeIn played alongside displaces its mobject when it begins.
        if any(target.get_all_points().size for target in targets):
            box = bounds(*targets, margin=0.1)
            self.shape.plate(box)
            if min(box.width, box.height) > 2.2:
                self.shape.set_fill(opacity=0).set_stroke(width=3)
                self._brightest = 0.8

    def interpolate(self, alpha: float) -> None:
        self.shape.strength(self._brightest * ease(5 * min(alpha, 1 - alpha)))


class Ping(_Passing):
    """Rings that spread from the centre of each target."""

    def __init__(self, *targets: Mobject, ink: str = "w", run_time: float = 1.2) -> None:
        super().__init__(Shape(ink, 4).set_z_index(5), run_time=run_time)
        self.targets = targets

    def interpolate(self, alpha: float) -> None:
        centres = [target.get_center()[:2] for target in self.targets if target.get_all_points().size]
        self.shape.discs(centres, 0.12 + 0.3 * (1 - (1 - alpha) ** 2)).strength(min(8 * alpha, 1 - alpha))


class Fly(Motion):
    """Something comes on by flying from `source` to its own place."""

    def __init__(self, flier: Mobject, source: Mobject, run_time: float = 0.9) -> None:
        super().__init__(flier, run_time=run_time)
        self._flier, self._offset = flier, np.zeros(3)
        has_points = flier.get_all_points().size and source.get_all_points().size
        self._way_back = source.get_center() - flier.get_center() if has_points else np.zeros(3)

    def draw(self, t: float) -> None:
        offset = (1 - ease(t)) * self._way_back
        self._flier.shift(offset - self._offset)
        self._offset = offset
        set_presence(self._flier, ease(4 * t))
        vars(self._flier)["is_in_flight"] = t < 1
