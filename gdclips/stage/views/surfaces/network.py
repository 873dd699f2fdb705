"""A small neural network, as an emblem of a model with many parameters."""

from itertools import pairwise, product

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture
from gdclips.stage.shapes import Shape


class Network(Picture):
    def __init__(self, box: Box, sizes: tuple[int, ...] = (3, 5, 5, 2)) -> None:
        super().__init__()
        layers = [
            [box.at(across, 0.5 + 0.2 * (node - (size - 1) / 2)) for node in range(size)]
            for across, size in zip(np.linspace(0.08, 0.92, len(sizes)), sizes, strict=True)
        ]
        self._edges, self.wired = np.vstack([list(product(*pair)) for pair in pairwise(layers)]), 0.0
        self._weights = Shape("w", 2.2, opacity=0.7)
        self.add(self._weights, Shape("text", 3, fill="background").discs(np.vstack(layers), 0.16).set_z_index(1))

    def redraw(self) -> None:
        self._weights.lines(self._edges[: round(self.wired * len(self._edges))])
