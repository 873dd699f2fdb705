"""What the runs are drawn on: a curve, or a map with its rings."""

import base64
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np
from PIL import Image

from gdclips.narration.numbers import tick_labels
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.shading import coloured, ramp
from gdclips.stage.ticks import round_ticks
from gdclips.stage.viewport import Span, padded
from gdmath import Objective, Trajectory
from gdmath.objective import Array
from gdmath.studies.grids import stretch_of_curve


def axis(span: Span, name: str, whole: bool = False) -> dict[str, Any]:
    ticks = round_ticks(span, 6, whole)
    return {"span": span, "name": name, "ticks": list(zip(ticks, tick_labels(ticks), strict=True))}


def axis_of_costs(lowest: float, highest: float, name: str) -> dict[str, Any]:
    """By powers of ten, if the cost falls through several."""
    if not 0 <= 30 * lowest < highest:
        return axis(padded([lowest, highest], 0.06, 0.3), name)
    low, high = max(lowest / 2, highest / 1e7), 3 * highest
    powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
    ticks = [(10.0**power, tick_labels([float(f"1e{power}")])[0].removeprefix("1×")) for power in powers]
    return {"span": (low, high), "name": name, "ticks": ticks, "isLogarithmic": True}


@dataclass(frozen=True)
class SampledCost:
    cost: Objective
    across: Span
    up: Span
    minima: tuple[Array, ...] = ()

    @classmethod
    @np.errstate(all="ignore")
    def under(cls, runs: Sequence[Trajectory]) -> "SampledCost":
        cost = runs[0].objective
        if len(cost.names) == 2:
            region = Region.of_paths(runs, margin=0.35)
            return cls(cost, region.w, region.b, region.minima)
        across = stretch_of_curve(runs)
        costs = cost.cost(np.linspace(*across, 401)[:, None])
        usual = np.percentile(costs[np.isfinite(costs)], [1, 94])
        return cls(cost, across, padded([*usual, *(run.costs[0] for run in runs)], 0.12))

    @property
    def spans(self) -> list[Span]:
        """Of the parameters."""
        return [self.across, self.up][: len(self.cost.names)]

    def holds(self, points: Array) -> np.ndarray:
        """Clear of the edges, where a ball would be cut."""
        places = points if len(self.spans) == 2 else np.c_[points, self.cost.cost(points)]
        low, high = np.transpose([self.across, self.up])
        return np.asarray(np.all(np.abs((places - low) / (high - low) - 0.5) < 0.475, axis=1))

    @np.errstate(all="ignore")
    def picture(self) -> dict[str, Any]:
        """`lines` are lists of points, in thousandths of the window."""
        if len(self.spans) == 1:
            shares = np.linspace(0, 1, 601)
            costs = self.cost.cost(np.interp(shares, (0, 1), self.across)[:, None])
            points = np.c_[shares, ((costs - self.up[0]) / np.ptp(self.up)).clip(-9, 9)]
            stretches = np.split(points, np.flatnonzero(np.isnan(costs)))
            return {"lines": _thousandths([each[np.isfinite(each[:, 1])] for each in stretches])}
        region = Region(self.cost, self.across, self.up, self.minima)
        points, roots = region.roots(121, region.least)
        low, high = region.shade_range(region.least)
        shares = region.shares(points)
        tracer = contourpy.contour_generator(shares[..., 0], shares[..., 1], roots)
        rings = [np.asarray(line) for level in np.linspace(low, 2 * high - low, 21)[1:] for line in tracer.lines(level)]
        colours = coloured((roots.T[::-1] - low) / (high - low), ramp())
        fill = np.dstack([colours, np.isfinite(roots.T[::-1])])
        buffer = io.BytesIO()
        Image.fromarray((255 * fill).round().astype(np.uint8)).save(buffer, "png")
        return {"lines": _thousandths(rings), "fill": base64.b64encode(buffer.getvalue()).decode()}


def _thousandths(lines: Sequence[Array]) -> list[object]:
    return [(1000 * line).round(1).tolist() for line in lines if len(line) > 1]
