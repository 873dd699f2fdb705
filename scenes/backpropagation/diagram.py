"""The network, with one example's numbers going forward through it and its slopes coming back."""

from collections import Counter
from itertools import pairwise

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Figure, Follower, Keys, Pen, Value, ease, evenly, together
from gdmath.objective import Array

from .fences import Plane
from .study import Study, written
from .wiring import COST, SCORE, Part, Wiring

_HALF_TURN = np.linspace(-np.pi / 2, np.pi / 2, 14)
_ARC = np.c_[np.cos(_HALF_TURN), np.sin(_HALF_TURN)]


def ink_of(weight: float) -> str:
    return "w" if weight >= 0 else "run6"


def _pill(centre: Array, radius: float, stretch: float) -> Array:
    right = radius * _ARC + (stretch, 0)
    return np.asarray(centre + np.vstack([right, -right]))


def _write(pen: Pen, number: float, place: Array, ink: str, opacity: float) -> None:
    if opacity > 0:
        pen.text(written(number), place, ink, BODY, opacity=opacity, style="number")


class Diagram(Figure):
    """Each part has four values: it is `built`, `lit`, `filled` with the example's number, and `sloped`."""

    def __init__(self, wiring: Wiring, study: Study, knobs: Follower, plane: Plane, say: Phrases) -> None:
        super().__init__()
        self._wiring, self._knobs, self._plane, self._say = wiring, knobs, plane, say
        parts, journey = [*wiring.nodes, *wiring.knobs], study.chain.journey
        self.built, self.lit, self.filled, self.sloped = ({part: Value(0.0) for part in parts} for _ in range(4))
        self.gathered, self.named, self.focused, self.joined = (Value(0.0) for _ in range(4))
        """The fences fly in; the columns get names; all but the path is dimmed; the neighbour joins the path."""
        numbers = *journey.inputs, *journey.sums, *journey.votes, journey.score, journey.cost, *journey.point
        self._numbers = dict(zip(parts, numbers, strict=True))
        slopes = *journey.sum_slopes, *journey.vote_slopes, journey.miss, *journey.slopes
        self._slopes = dict(zip([*wiring.sums, *wiring.votes, SCORE, *wiring.knobs], slopes, strict=True))

    def _strength(self, part: Part) -> float:
        wiring, built = self._wiring, self.built[part]()
        if part in wiring.path or wiring.multiplies.get(part) in wiring.path:
            return built
        aside = built * (1 - 0.7 * self.focused()) * ease(1 - 3 * wiring.pulled())
        return max(aside, self.joined()) if part == wiring.neighbour else aside

    def paint(self, pen: Pen) -> None:
        wiring = self._wiring
        for knob, size in zip(wiring.knobs, self._knobs.point, strict=True):
            self._paint_knob(pen, knob, size)
        for source, target in wiring.feeds.items():
            self._paint_link(pen, source, target)
        for node in wiring.nodes:
            self._paint_node(pen, node)
        pulled, top = wiring.pulled(), wiring.box()[3] + 0.25
        for part in wiring.inputs[0], *wiring.path:
            strength = {"input": ease(1 - 3 * pulled), "knob": ease(3 * pulled - 2)}.get(part.kind, 1)
            name = self._say("part", when=part.kind)
            pen.text(name, (wiring.at(part)[0], top), "muted", opacity=strength * self.named() * self.built[part]())

    def _paint_knob(self, pen: Pen, knob: Part, size: float) -> None:
        wiring, strength = self._wiring, self._strength(knob)
        source, target = wiring.multiplies.get(knob), wiring.feeds[knob]
        ink, width = ink_of(size) if source else "b", 2 + 3 * min(abs(size), 3) ** 0.7
        if source:
            start = wiring.ends(source, knob)[0]
            pen.line([start, wiring.at(knob)], ink, width, 0.7 * min(strength, self._strength(source)), "ground")
        pen.line([wiring.at(knob), wiring.ends(knob, target)[1]], ink, width, 0.7 * strength, "ground")
        place, room, green = wiring.at(knob), wiring.room(knob), ease(3 * self.sloped[knob]() - 2)
        radius, stretch = wiring.radius(knob), 0.31 * room
        is_behind = wiring.opened() and not room
        for coat, share in ("background", 4), (ink, 1), ("slope", green):
            pen.fill(_pill(place, radius, stretch), coat, share * strength, "ground" if is_behind else "marks")
        pen.line(np.tile(_pill(place, radius + 0.09, stretch), (2, 1)), "text", 4, self.lit[knob]())
        number = self._slopes[knob] if green > 0.5 else self._numbers[knob]
        legible = ease(5 * room - 4) * abs(2 * green - 1) * strength
        _write(pen, number, place, "background", legible)

    def _paint_link(self, pen: Pen, source: Part, target: Part) -> None:
        wiring, strength = self._wiring, min(self._strength(source), self._strength(target))
        way = wiring.link(source, target)
        if source.kind in ("sum", "score"):
            pen.line(way, "muted", 4, strength, "ground")
        if back := min(1.4 * self.sloped[source](), 1):
            pen.line(way[round(24 * (1 - back)) :], "slope", 7, strength, "ground")
        way = wiring.link(wiring.multiplies.get(source, source), target)
        if 0 < (ahead := 1.4 * self.filled[target]()) < 1:
            pen.dots([np.interp(24 * ahead, range(25), each) for each in way.T], "text", 0.1, strength, "marks")

    def _paint_node(self, pen: Pen, node: Part) -> None:
        wiring, strength = self._wiring, self._strength(node)
        place, radius, room = wiring.at(node), wiring.radius(node), ease(5 * wiring.room(node) - 4)
        filled, green = ease(3 * self.filled[node]() - 2), ease(3 * self.sloped[node]() - 2)
        if node.kind == "vote":
            view, away = self._plane.camera().box, 1 - self.gathered()
            place = place + away * (view.at(0.5, 0.5) - place)
            radius += away * (0.4 * min(view.width, view.height) - radius)
            self._plane.paint_unit(pen, node.number, place, radius, strength * (1 - filled * room))
        ink = "cost" if node == COST else "text"
        pen.ring(place, "cost" if node == COST else "muted", radius, 3, strength)
        pen.ring(place, "slope", radius, 6, strength * green)
        pen.ring(place, "text", radius + 0.09, 4, self.lit[node]())
        # A vote makes way for its slope but stays, since it is the next weight's input.
        below, kept = (green * (radius + 0.28), 1.0) if node.kind == "vote" else (0.0, 1 - 2 * green)
        legible = strength * room
        _write(pen, self._numbers[node], place - (0, below), ink, legible * filled * kept)
        if green > 0.5:
            _write(pen, self._slopes[node], place, "slope", legible * (2 * green - 1))


def sweep(values: dict[Part, Value[float]], parts: list[Part], seconds: float, to: float = 1, lag: float = 0) -> Keys:
    """The values of these parts, each `lag` after the last."""
    return together(*(values[part].to(to, seconds, evenly).after(lag * turn) for turn, part in enumerate(parts)))


class Trips(Figure):
    """Each knob's own trip to the cost leaves a strand, so shared links thicken. `made` counts them."""

    def __init__(self, wiring: Wiring, say: Phrases) -> None:
        super().__init__()
        self._wiring, self._say, self.made = wiring, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        wiring, made = self._wiring, self.made()
        trips = [list(pairwise(wiring.trip(knob))) for knob in wiring.knobs]
        users, crossed = Counter(link for trip in trips for link in trip), Counter[tuple[Part, Part]]()
        for turn, trip in enumerate(trips[: int(np.ceil(made))]):
            for leg, link in enumerate(trip):
                share = np.clip((made - turn) * len(trip) - leg, 0, 1)
                gap = min(0.11, 2.2 * wiring.radius(link[0]) / users[link])
                strand = wiring.link(*link) + (0, gap * ((users[link] - 1) / 2 - crossed[link]))
                pen.line(strand[: round(25 * share)], "text", 4 if turn == int(made) else 2.5, layer="ground")
                crossed[link] += 1
        above = (wiring.at(SCORE) + wiring.at(COST)) / 2 + (0, wiring.radius(COST) + 0.55)
        pen.text(self._say("trips", made=str(int(made))), above, "text", LARGE, opacity=min(int(made), 1))
