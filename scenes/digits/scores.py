"""From one example to its misses: a sum, and a bar for each class."""

from dataclasses import astuple

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Box, Figure, Pen, Value, ease, turned, width_of
from gdmath.objective import Array

from .drawing import between, level, mixed, paint_blocks, palette, staggered
from .props import Templates, fixed


class Sum(Figure):
    """Each weight times its input is `stacked`: the gains upward, and the losses back down. Then comes the bias."""

    def __init__(self, templates: Templates, box: Box, say: Phrases) -> None:
        super().__init__()
        study = templates.study
        self._tile, self._say = templates.tiles[study.label], say
        self._terms = terms = study.cost.model.by_class(study.by_hand)[study.label] * np.append(study.example, 1)
        order = np.argsort(terms < 0, kind="stable")
        ends = np.cumsum(terms[order])[np.argsort(order)]
        heights = box.bottom + np.sort(np.column_stack([ends - terms, ends])) * box.height / ends.max()
        up, down, total = box.columns(1, 1, 1, gap=0.1)
        sides = np.where(terms[:, None] < 0, astuple(down)[:2], astuple(up)[:2])
        self._stack = np.column_stack([sides, heights + np.array([0.008, -0.008])])
        self.stacked, self.biased = Value(0.0), Value(0.0)
        self.score = float(terms.sum())
        self.total = Value(total.inset(top=box.height * (1 - self.score / ends.max())), between)
        self.result = Figure(self._paint_result)

    def paint(self, pen: Pen) -> None:
        terms, is_drawn = self._terms[:-1], self._terms[:-1] != 0
        blocks, colours = self._tile.drawing.blocks(self._tile.box(), terms / (np.abs(terms).max() or 1))
        moved = staggered(self.stacked(), np.linspace(0, 1, len(terms)))
        colours = mixed(colours, palette("weights")[level(np.sign(terms))], moved)
        paint_blocks(pen, mixed(blocks, self._stack[:-1], moved)[is_drawn], colours[is_drawn])
        bias = Box(*self._stack[-1])
        pen.plate(bias, "b", self.biased())
        at, side = (bias.at(0.5, 0), (0, -1)) if self._terms[-1] < 0 else (bias.at(0.5, 1), (0, 1))
        pen.text(self._say("bias"), at, "b", side=side, opacity=self.biased())

    def _paint_result(self, pen: Pen) -> None:
        pen.plate(self.total(), "text", 1)
        pen.text(fixed(self.score), self.total().at(0.5, 1), size=BODY, side=(0, 1), style="number")


class Bars(Figure):
    """Over each template, its score. That is `raised` to an amount, `joined` to the rest and `divided` by the total."""

    def __init__(self, templates: Templates, box: Box, say: Phrases) -> None:
        super().__init__()
        self._templates, self._box, self._say = templates, box, say
        self.raised, self.joined, self.divided = Value(0.0), Value(0.0), Value(0.0)
        self.shared = Value(0.0)
        """The strength of the example's share, as a division."""
        self.warned, self.own_miss, self.other_misses = Value(0.0), Value(0.0), Value(0.0)

    def score_bar(self, tile: Box, score: float) -> Box:
        base = tile.top + 1.45
        return Box(tile.at(0.5, 0)[0] - 0.36, tile.at(0.5, 0)[0] + 0.36, base, base + 1.3 * score)

    def paint(self, pen: Pen) -> None:
        study, boxes = self._templates.study, [tile.box() for tile in self._templates.tiles]
        scores, joined = self._templates.scores(study.example), self.joined()
        amounts, base = np.exp(scores), boxes[0].top + 0.15 + 1.3 * (1 - self.raised())
        room = self._box.top - 0.5 - base
        scale = min(room / amounts.max(), self._box.width / amounts.sum())
        one = float(mixed(mixed(1.3, scale, self.raised()), room, self.divided()))
        lengths = mixed(1.3 * scores, scale * amounts, self.raised())
        lengths = mixed(lengths, room * amounts / amounts.sum(), self.divided())
        upright, middle = 1 - ease(4 * joined), self._box.at(0.5, 0.55)
        left, right = boxes[0].left, boxes[-1].right
        pen.line([(left, base), (right, base)], "muted", 2, upright, "ground")
        pen.dashes([[(left, base + one), (right, base + one)]], "muted", 0.7 * upright)
        pen.text("1", (left, base + one), "muted", side=(-1, 0), opacity=upright)

        along = middle[0] + np.cumsum(lengths) - lengths / 2 - lengths.sum() / 2
        for label, (box, length, x) in enumerate(zip(boxes, lengths, along, strict=True)):
            foot, is_own, half = box.at(0.5, 0)[0], label == study.label, min(0.4 * box.width, 0.36)
            corners = np.array(Box(-half, half, -length / 2 + 0.02 * joined, length / 2 - 0.02 * joined).corners)
            centre = mixed(np.array([foot, base + length / 2]), np.array([x, middle[1]]), joined)
            bar = centre + turned(corners, -np.pi / 2 * joined)
            pen.fill(bar, "text" if is_own else "muted")
            pen.fill(bar, "trouble", self.warned() * (length < 0), "ball")
            if width_of(name := study.classes[label], SMALL, "plain") < length:
                pen.text(name, (x, middle[1] - 0.36), side=(0, -1), opacity=8 * joined - 7, style="plain")
            top, number = (foot, base + max(length, 0)), length / one
            if is_own:
                pen.rectangle((foot - half, top[1]), (foot + half, base + one), "gap", self.own_miss())
                miss = self._say("its_miss", size=fixed(number - 1, 2))
                pen.text(miss, (foot, base + one), "gap", BODY, (0, 1), self.own_miss())
                self._paint_share(pen, amounts, (x, middle[1] + 0.36), lengths.sum())
            else:
                pen.fill(bar, "gap", self.other_misses(), "ball")
                pen.text("+" + brief(number, 2), top, "gap", side=(0, 1), opacity=self.other_misses())
            is_settled = {self.raised(), self.divided()} <= {0, 1}  # On the way, a length stands for no number.
            strength = upright * is_settled * (1 - (self.own_miss() if is_own else self.other_misses()))
            text, size = fixed(number, 1 + (self.divided() > 0)), SMALL if self.divided() and not is_own else BODY
            pen.text(text, top, size=size, side=(0, 1), opacity=strength, style="number", has_halo=True)

    def _paint_share(self, pen: Pen, amounts: Array, at: tuple[float, float], length: float) -> None:
        strength, (x, y) = 8 * self.joined() - 7, self._box.at(0.5, 0.55)
        own, total = amounts[self._templates.study.label], amounts.sum()
        share = f" / {fixed(total)} = {fixed(own / total, 2)}" * (self.shared() > 0)
        pen.text(fixed(own) + share, at, size=BODY, side=(0, 1), opacity=strength, style="number")
        ends = [(-length / 2, -0.95), (-length / 2, -1.1), (length / 2, -1.1), (length / 2, -0.95)]
        pen.line(np.add(ends, (x, y)), "text", 3, strength)
        pen.text(f"{self._say('total')} {fixed(total)}", (x, y - 1.1), size=BODY, side=(0, -1), opacity=strength)
