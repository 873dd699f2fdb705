"""What is written beside the plane: the legend, the count of right answers, and the rule with its progress."""

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.columns import Column, columns_of
from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import LARGE, SMALL, Box, Equation, Figure, Follower, Pen, Term, rule_terms, size_to_fit

from .fences import CLASS_INKS, paint_examples
from .study import Study


class Readouts:
    def __init__(self, study: Study, knobs: Follower, side: Box, say: Phrases) -> None:
        self._study, self._knobs, self._side, self._say, self._x = study, knobs, side, say, side.at(0.5, 0)[0]
        self.legend, self.tally, self.progress = Figure(self._legend), Figure(self._tally), Figure(self._progress)
        rule = rule_terms(Term(say("slope_name"), "slope", is_a_word=True))
        self.rule = Equation({"rule": rule}, (self._x, side.top - 0.3), room=side.width)
        self._classes = [say("class", when=each) for each in "01"] if study.data.builtin else study.data.classes

    @property
    def names(self) -> dict[str, str]:
        """Of the columns and the classes, and the number of fences, for speech."""
        study, data = self._study, self._study.data
        first, second = (Column.of(each).name for each in data.x_names)
        x_name = columns_of(data)[0].name if data.spoken_names[0] else self._say("both", no=first, yes=second)
        no, yes = (shortened(each, 30) for each in self._classes)
        fences = self._say("few", when=str(study.model.hidden))
        return {"x_name": x_name, "no": no, "yes": yes, "truth": (no, yes)[study.chain.journey.label], "fences": fences}

    def _legend(self, pen: Pen) -> None:
        side, names = self._side, [shortened(each, 18) for each in self._classes]
        size = size_to_fit(names, LARGE, side.width - 0.8, "plain")
        left = max(self._x - 0.16 * max(map(len, names)) - 0.3, side.left + 0.3)
        for label, y in enumerate([side.at(0, 0.4)[1], side.at(0, 0.51)[1]]):
            paint_examples(pen, (left, y), label, 0.14)
            pen.text(names[label], (left + 0.2, y), CLASS_INKS[label], size, (1, 0), style="plain")
        if (drawn := len(self._study.rows)) < self._study.data.rows:
            pen.text(self._say("note", when="sampled", drawn=count(drawn)), side.at(0.5, 0.28), "muted")

    @np.errstate(all="ignore")
    def _tally(self, pen: Pen) -> None:
        right = count(self._study.right(self._knobs.point))
        pen.text(self._say("tally", right=right), (self._x, self._side.bottom + 0.3), size=LARGE)

    def _progress(self, pen: Pen) -> None:
        run, done, side = self._knobs.run, self._knobs.steps_done, self._side
        text = self._say("progress", alpha=exact(run.alpha), step=count(done), value=brief(run.costs[done], 2))
        pen.text(text, (self._x, side.top - 0.95), "muted", size_to_fit([text], SMALL, side.width - 0.1))
