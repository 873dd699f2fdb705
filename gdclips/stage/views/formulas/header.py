"""The top of a film's frame: the update rule, with α on one side and the count of steps on the other."""

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.text import Align, Label
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import HEADER

RIGHT_BOX = HEADER.columns(1, 1.05, 1, gap=0.2)[2]
LEVEL = HEADER.at(0, 0.5)[1]
UNDER = (0.0, HEADER.bottom - 0.3)
"""Where a line of text goes below the header."""


class Counter(View):
    """The steps made."""

    def __init__(self, say: Phrases, box: Box = RIGHT_BOX, align: Align = "left") -> None:
        super().__init__()
        self._say = say
        self.label = Label("", box.at(0.5 if align == "centre" else 0, 0.5), 50, align=align, room=box.width, halo=True)
        self.add(self.label)

    def follow(self, moment: Moment) -> None:
        self.label.write(self._say("steps_made", made=count(int(moment.position))))
