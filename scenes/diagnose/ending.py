"""The viewer's turn, and the two morals: a few words in a band over the steps."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Box, Figure, Pen, size_to_fit
from gdmath.studies.choices import rounded

from .steps import QUIZ_INKS
from .study import LONGER, Step
from .tables import paint_plate, signed


def _card(box: Box, heading: str, ink: str, text: str) -> Figure:
    x, y = box.at(0.5, 0.5)

    def paint(pen: Pen) -> None:
        pen.text(heading, (x, y + 0.33), ink, BODY)
        pen.text(text, (x, y - 0.33), "text", size_to_fit([text], BODY, box.width - 0.3))

    return Figure(paint)


class Ending:
    def __init__(self, box: Box, step: Step, say: Phrases) -> None:
        self.plate = Figure(lambda pen: paint_plate(pen, box))
        halves = box.columns(1, 1) if box.width > box.height * 2 else box.inset(bottom=0.8).rows(1, 1)
        self.morals = [
            _card(half, say("check", when=key), ink, say("then", when=key))
            for half, key, ink in zip(halves, ("direction", "length"), QUIZ_INKS, strict=True)
        ]
        self.moves: list[Figure] = []
        """Of our step, and of the two that are to be judged."""
        if len(step.here) == 2:
            ours = np.array([rounded(each, 2) for each in step.ours])  # First, so that B's numbers are its doubles.
            named = zip(
                (say("our_step"), *"AB"), ("text", *QUIZ_INKS), (ours, step.others[0], LONGER * ours), strict=True
            )
            for third, (name, ink, (w, b)) in zip(box.columns(1, 1, 1), named, strict=True):
                self.moves.append(_card(third, name, ink, f"w {signed(w)},  b {signed(b)}"))
