"""A small neural network, as an emblem of a model with many parameters."""

from itertools import pairwise, product

import numpy as np
from manim import Animation, Create, FadeIn, LaggedStart, VGroup

from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape


class Network(VGroup):
    def __init__(self, box: Box, sizes: tuple[int, ...] = (3, 5, 5, 2)) -> None:
        super().__init__()
        layers = [
            [box.at(across, 0.5 + 0.2 * (node - (size - 1) / 2)) for node in range(size)]
            for across, size in zip(np.linspace(0.15, 0.85, len(sizes)), sizes, strict=True)
        ]
        self.weights = [Shape("w", 1.6, opacity=0.6).lines(list(product(*pair))) for pair in pairwise(layers)]
        self.nodes = Shape("text", 2.5, fill="background").discs(np.vstack(layers), 0.13).set_z_index(1)
        self.add(*self.weights, self.nodes)

    def draw(self) -> Animation:
        return LaggedStart(FadeIn(self.nodes), *map(Create, self.weights), lag_ratio=0.6, run_time=3)
