"""The network, with one example's numbers going forward through it and its slopes coming back."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, BRISK, LARGE, STEADY, Box, Figure, Keys, Pen, Value, ease, evenly, in_turn, together
from gdmath.objective import Array

from .fences import Plane
from .study import Study, written
from .wiring import COST, SCORE, Part, Wiring


def ink_of(weight: float) -> str:
    return "w" if weight >= 0 else "run6"


def pill(centre: ArrayLike, radius: float, stretch: float) -> Array:
    angles = np.linspace(-np.pi / 2, np.pi / 2, 14)
    right = np.c_[radius * np.cos(angles) + stretch, radius * np.sin(angles)]
    return np.asarray(np.vstack([right, -right]) + centre)


class PerPart(dict[Part, Value[float]]):
    def to(self, end: float, parts: Iterable[Part], seconds: float = STEADY, lag: float = 0) -> Keys:
        """The values of these parts, each `lag` after the last."""
        return together(*(self[part].to(end, seconds, evenly).after(lag * turn) for turn, part in enumerate(parts)))


class Diagram(Figure):
    """Each part has four values: it is `built`, `lit`, `filled` with the example's number, and `sloped`."""

    def __init__(self, wiring: Wiring, study: Study, plane: Plane, say: Phrases) -> None:
        super().__init__()
        self._wiring, self._plane, self._say = wiring, plane, say
        parts, journey = [*wiring.nodes, *wiring.knobs], study.chain.journey
        self.built, self.lit, self.filled, self.sloped = (PerPart({p: Value(0.0) for p in parts}) for _ in range(4))
        self.named, self.focused, self.joined = Value(0.0), Value(0.0), Value(0.0)
        """The columns get names; all but the path is dimmed; the neighbour joins the path."""
        numbers = *journey.inputs, *journey.sums, *journey.votes, journey.score, journey.cost, *journey.point
        self._numbers = dict(zip(parts, numbers, strict=True))
        self._slopes = journey.slopes / (np.abs(journey.slopes).max() or 1)

    def light(self, *parts: Part, lag: float = 0, seconds: float = STEADY) -> Keys:
        return in_turn(self.lit.to(1, parts, BRISK, lag), self.lit.to(0, parts, BRISK).after(seconds))

    def pass_forward(self, seconds: float) -> Keys:
        layers = self._wiring.sums, self._wiring.votes, [SCORE], [COST]
        return in_turn(self.filled.to(0, self.filled, 0), *(self.filled.to(1, each, seconds / 4) for each in layers))

    def pass_back(self, seconds: float) -> Keys:
        wiring = self._wiring
        layers = [SCORE], wiring.votes + wiring.knobs_of(SCORE), wiring.sums, wiring.knobs
        return in_turn(*(self.sloped.to(1, each, seconds / 4) for each in layers))

    def _strength(self, part: Part) -> float:
        wiring = self._wiring
        aside = (1 - 0.7 * self.focused()) * ease(1 - 2 * wiring.pulled())
        return self.built[part]() * max(aside, part in wiring.stations, self.joined() * (part == wiring.neighbour))

    def paint(self, pen: Pen) -> None:
        wiring, named = self._wiring, self.named()
        for knob, size, slope in zip(wiring.knobs, self._plane.knobs.point, self._slopes, strict=True):
            self._paint_knob(pen, knob, size, slope)
        for source, target in wiring.feeds.items():
            self._paint_link(pen, source, target)
        for node in wiring.nodes:
            self._paint_node(pen, node)
        for part in wiring.inputs[0], *wiring.path:
            strength = ease(3 * wiring.pulled() - 2) if part == wiring.weight else self._strength(part)
            place = wiring.at(part)[0], wiring.box()[3] + 0.25
            pen.text(self._say("part", when=part.kind), place, "muted", opacity=strength * named)
        bias = wiring.knobs_of(wiring.sums[-1])[-1]
        strength = named * self._strength(bias) * (1 - wiring.opened()) * (1 - self.sloped[bias]())
        pen.text(self._say("part", when="bias"), wiring.at(bias) - (0.15, 0), "b", side=(-1, 0), opacity=strength)

    def _write(self, pen: Pen, part: Part, ink: str, opacity: float) -> None:
        if opacity := opacity * ease(5 * self._wiring.room(part) - 4):
            pen.text(written(self._numbers[part]), self._wiring.at(part), ink, BODY, opacity=opacity, style="number")

    def _paint_knob(self, pen: Pen, knob: Part, size: float, slope: float) -> None:
        """A bead on a wire, which turns into an arrow. `slope` is a share of the largest."""
        wiring, strength, green = self._wiring, self._strength(knob), ease(3 * self.sloped[knob]() - 2)
        source, place, radius = wiring.multiplies.get(knob), wiring.at(knob), wiring.radius(knob)
        ink, width = ink_of(size) if source else "b", 2 + 3 * min(abs(size), 3) ** 0.7
        for end in [wiring.feeds[knob], source] if source else [wiring.feeds[knob]]:
            opacity = (0.7 - 0.4 * green) * min(strength, self._strength(end))
            pen.line([place, wiring.ends(knob, end)[1]], ink, width, opacity, "floor")
        stretch = 0.31 * wiring.room(knob)
        for coat, share in ("background", 4), (ink, 1):
            pen.fill(pill(place, radius, stretch), coat, share * strength * (1 - green), "ground")
        pen.line(np.tile(pill(place, radius + 0.09, stretch), (2, 1)), "text", 4, self.lit[knob]())
        self._write(pen, knob, "background", strength)
        half = 0, 4.8 * wiring.radius(wiring.weight) * slope * green
        pen.dots(place, "slope", 0.25 * radius, green)
        pen.arrow(place - half, place + half, "slope", 0.5 * radius, green)

    def _paint_link(self, pen: Pen, source: Part, target: Part) -> None:
        wiring, strength = self._wiring, min(self._strength(source), self._strength(target))
        way, back = wiring.link(source, target), min(1.4 * self.sloped[source](), 1)
        pen.line(way, "muted", 4, strength * (source.kind in ("sum", "score")), "ground")
        pen.line(way[round(24 * (1 - back)) :], "slope", 4, 0.6 * strength * (back > 0), "ground")
        way = wiring.link(wiring.multiplies.get(source, source), target)
        if 0 < (ahead := 1.4 * self.filled[target]()) < 1:
            pen.dots([np.interp(24 * ahead, range(25), each) for each in way.T], "text", 0.1, strength, "marks")

    def _paint_node(self, pen: Pen, node: Part) -> None:
        wiring, strength, filled = self._wiring, self._strength(node), ease(3 * self.filled[node]() - 2)
        place, radius = wiring.at(node), wiring.radius(node)
        if node.kind == "vote":
            if away := 1 - ease(self.built[node]()):  # It grows out of its fence.
                place = place + away * (self._plane.locate(self._plane.crossing(0, node.number)[0]) - place)
                radius, strength = radius * (1 - 0.6 * away), min(6 * strength, 1)
            self._plane.paint_unit(pen, node.number, place, radius, strength * (1 - filled * wiring.room(node)))
        pen.ring(place, "cost" if node == COST else "muted", radius, 3, strength)
        pen.ring(place, "slope", radius, 4, strength * ease(3 * self.sloped[node]() - 2))
        pen.ring(place, "text", radius + 0.09, 4, self.lit[node]())
        self._write(pen, node, "cost" if node == COST else "text", strength * filled)


class Trips(Figure):
    """A strand for each knob's trip to the cost. They are `made`, lie `apart`, and get `crowded` by more units."""

    def __init__(self, wiring: Wiring, say: Phrases) -> None:
        super().__init__()
        self._wiring, self._say = wiring, say
        self.made, self.apart, self.crowded = Value(0.0), Value(1.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        wiring, made, crowded = self._wiring, self.made(), self.crowded()
        trips = [list(pairwise(wiring.trip(knob))) for knob in wiring.knobs]
        users, crossed = Counter(link for trip in trips for link in trip), Counter[tuple[Part, Part]]()
        for turn, trip in enumerate(trips[: int(np.ceil(made))]):
            for leg, link in enumerate(trip):
                share = np.clip((made - turn) * len(trip) - leg, 0, 1)
                gap = self.apart() * min(0.11, 2.2 * wiring.radius(link[0]) / users[link])
                strand = wiring.link(*link) + (0, gap * ((users[link] - 1) / 2 - crossed[link]))
                width, opacity = (2.5 + 6 * crowded, 1) if link[1] == COST else (2.5, 1 - 4 * crowded)
                pen.line(strand[: round(25 * share)], "text", width, opacity, "ground")
                crossed[link] += 1
        box = Box(*wiring.box())
        units = np.linspace(box.at(0.48, 0), box.at(0.48, 1), 3 + int(60 * crowded))
        rims = [wiring.ends(end, wiring.sums[wiring.hidden // 2])[0] for end in (*wiring.inputs, SCORE)]
        pen.segments([(rim, each) for rim in rims for each in units], "text", 1, min(4 * crowded, 0.6), "ground")
        pen.dots(units, "text", 0.04, 4 * crowded)
        for node in *wiring.inputs, SCORE, COST:
            pen.ring(wiring.at(node), "cost" if node == COST else "muted", wiring.radius(node), 3, 4 * crowded)
        text = self._say("trips", made=count(round(int(made) ** (1 - crowded) * 1e6**crowded)))
        above = wiring.at(COST) + (0.5, wiring.radius(COST) + 0.8)
        pen.text(text, above, "text", LARGE, (-1, 0), min(int(made), 1) * self.apart())
