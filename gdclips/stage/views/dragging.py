"""Moving the parameters by hand, with no run behind it."""

from collections.abc import Callable

from gdclips.stage.motion import Motion, ease
from gdclips.stage.views.replay import View
from gdmath.objective import Array

Way = Callable[[float], Array]
"""The parameters for each share of the time."""


class Drag(Motion):
    def __init__(self, way: Way, *views: View, run_time: float = 2) -> None:
        super().__init__(*views, run_time=run_time)
        self._way, self._views = way, views

    def draw(self, t: float) -> None:
        point = self._way(t)
        for view in self._views:
            view.stand_at(point)


def via(*stops: Array) -> Way:
    """It eases to a halt at each."""

    def way(t: float) -> Array:
        leg = min(int(t * (len(stops) - 1)), len(stops) - 2)
        share = ease(t * (len(stops) - 1) - leg)
        return (1 - share) * stops[leg] + share * stops[leg + 1]

    return way
