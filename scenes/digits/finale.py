"""Into one knob, where the lecture began, and then out past all of them."""

from dataclasses import astuple

import numpy as np

from gdclips.stage import HEADING, LARGE, Box, Figure, Follower, Keys, Pen, Value, ease
from gdmath import Formula, Plain, descend
from gdmath.objective import Array

from .cast import Cast
from .drawing import between, level, mixed, paint_blocks, palette, zooming
from .props import plated

_FAR = 0.2
"""The size of the board, when the camera has drawn back."""


class Panorama(Figure):
    """The board, seen by a camera that puts one knob's `cell` in a given box. Round it lies a sketch of a `crowd`."""

    def __init__(self, cast: Cast) -> None:
        super().__init__()
        self._cast, shots = cast, cast.shots
        label, column = cast.study.strongest
        self.near, self.home = (cast.drawing.cell(box, [column]) for box in (shots.middle, shots.board[label]))
        (x, y), reach = shots.frame.at(0.5, 0.5), shots.frame.width / 2 + 0.05
        self.inside, self.far = (
            Box(x - reach, x + reach, y - reach, y + reach),
            between(Box(0, 0, 0, 0), self.home, _FAR),
        )
        self.cell, self.opened, self.others = Value(self.near, between), Value(0.0), Value(0.0)
        self.crowd, self.stirred = Value(0.0), Value(0.0)
        self.motto = Figure(self._paint_motto)
        self.ours = plated(cast.say("ours"), (0, -1.3))
        noise = np.random.RandomState(0).normal(0, 0.15, (2, 256, 256))
        self._noise = np.sum([np.roll(noise, shift, (1, 2)) for shift in np.ndindex(2, 2)], axis=0)

    def fly(self, start: Box, end: Box, seconds: float) -> Keys:
        return self.cell.to(end, seconds, zooming(end.width / start.width))

    def _seen(self, box: Box) -> Box:
        cell, home = self.cell(), self.home
        across = [cell.left + (x - home.left) * cell.width / home.width for x in (box.left, box.right)]
        return Box(*across, *(cell.top + (y - home.top) * cell.height / home.height for y in (box.bottom, box.top)))

    def paint(self, pen: Pen) -> None:
        cast, boxes = self._cast, [self._seen(box) for box in self._cast.shots.board]
        if self.crowd():
            self._paint_crowd(pen, self._seen(cast.shots.main.inset(-0.8, -0.8, -0.2, -0.5)))
        shares, blocks, colours = cast.templates.weights / (cast.templates.full_scale or 1), [], []
        for label, box in enumerate(boxes):
            cells, tints = cast.drawing.blocks(box, shares[label])
            if not cast.drawing.side:
                cells, tints = np.vstack([astuple(box), cells]), np.vstack([palette("grid")[-1], tints])
            blocks.append(cells)
            colours.append(tints * (1 if label == cast.study.strongest[0] else self.others()))
        paint_blocks(pen, np.vstack(blocks), np.vstack(colours))
        frame, cell = cast.shots.frame, self.cell()
        pen.fill(np.clip(cell.corners, frame.at(0, 0), frame.at(1, 1)), "background", self.opened(), "ground")

    def _paint_motto(self, pen: Pen) -> None:
        slope = self._cast.say("slope_name")
        pen.math(f'[w: w] <- [w: w] - [alpha: alpha] times [slope: "{slope}"]', (0, 2.1), HEADING)
        pen.plate(pen.written[0].box.inset(-0.6, -0.6, -0.4, -0.4), "background", 1)

    def _paint_crowd(self, pen: Pen, hole: Box) -> None:
        frame, pitch = self._cast.shots.frame, hole.width / 46
        weights = np.cos(self.stirred()) * self._noise[0] + np.sin(self.stirred()) * self._noise[1]
        colours = palette("weights")[level(weights.clip(-1, 1))]

        def pixels(width: int, height: int) -> np.ndarray:
            x, y = np.linspace(frame.left, frame.right, width), np.linspace(frame.top, frame.bottom, height)
            across, down = np.floor(x / pitch).astype(int), np.floor(y / pitch).astype(int)
            picture = colours[down % 256][:, across % 256]
            picture[down % 9 == 0] = picture[:, across % 9 == 0] = 0
            picture[np.ix_((hole.bottom < y) & (y < hole.top), (hole.left < x) & (x < hole.right))] = 0
            return np.asarray(picture)

        pen.picture(frame, pixels, self.crowd())
        pen.outline(hole, "text", 4, 2 * self.crowd() * ease(8 - hole.width))


class Hill(Follower):
    """The cost w², drawn inside the panorama's cell. Its height is `measured`, and then it is `sloped`."""

    def __init__(self, cast: Cast, panorama: Panorama) -> None:
        super().__init__(descend(Formula("w^2"), Plain(0.2), -3, 8))
        self._say, self._panorama, self._height = cast.say, panorama, cast.shots.frame.height
        self.measured, self.sloped, self.named = Value(0.0), Value(0.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        cell, inside = self._panorama.cell(), self._panorama.inside
        size, named = np.array([cell.width, cell.height]) / inside.width, self.named()

        def at(w: Array | float, cost: Array | float) -> Array:
            return np.asarray(cell.at(0.5, 0.5) + size * np.array([1.5 * w, self._height * (cost / 18 - 0.38)]).T)

        w, curve, done = self.w, np.linspace(-3.9, 3.9, 81), self.steps_done
        pen.line(at(curve, curve**2), "cost", 6)
        pen.line([at(-4.4, 0), at(4.4, 0)], "muted", 2)
        place, foot, start = at(w, w**2), at(w, 0), self.run.points[0, 0]
        pen.line([foot, mixed(foot, place, self.measured())], "cost", 14, named * min(9 * self.measured(), 1))
        first = named * (1 - ease(3 * self.clock()))
        pen.text(self._say("cost_name"), at(start, 4.5), "cost", LARGE, (-1.3, 0), first * self.measured())
        way = self.sloped() * np.array([-0.55, 0.55])
        rested = 1 - ease(6 * self.along) + ease(3 * self.risen - 2)
        pen.line(at(w + way, w**2 + 2 * w * way), "slope", 9, named * rested * min(9 * self.sloped(), 1))
        pen.text(self._say("slope_name"), at(start + 0.1, 11), "slope", LARGE, (1, 0), first * self.sloped())
        landings = np.append(self.run.points[: done + 1, 0], w)
        tails, tips = at(landings[:-1], landings[:-1] ** 2), at(landings[1:], landings[:-1] ** 2)
        pen.arrow(tails, tips, "text", 0.07, named)
        pen.text(self._say("step_name"), at(start + 1.3, 9), "text", LARGE, (1, 0), named * ease(2 * self.clock()))
        pen.dots(place, "ball", 0.05 + 0.17 * min(size))
