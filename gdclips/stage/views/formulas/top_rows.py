"""The header in two rows: the rules for w and b, and under them whatever is being read off the picture."""

from collections.abc import Sequence
from dataclasses import replace

from manim import VGroup

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.text import Label, Math
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import HEADER
from gdmath import Trajectory

FIRST_ROW, SECOND_ROW = HEADER.inset(left=0.05, right=0.05, top=0.03).rows(1, 1, gap=0.04)
_ALPHA, _RULES, _COUNTER = FIRST_ROW.columns(2.3, 7.4, 2.4, gap=0.2)
OVER_LEFT, OVER_RIGHT = SECOND_ROW.columns(1, 1.05, gap=0.3)
CURVE_RULE = "[w: w] <- [w: w] - [alpha: alpha] thin [slope: d J slash d w]"


def rule_for(name: str, target: str = "", cost: str = "J") -> str:
    """The source of one parameter's rule, such as w ← w − α ∂J/∂w. `name` is Typst: w, b or w_j."""
    ink, slope = name[0], f"partial {cost} slash partial {name}"
    start = f"[{ink}.new: {target or name}] [text.arrow: <-] [{ink}.old: {name}] [text.minus: -]"
    return f"{start} [alpha.rate: alpha] thin [slope.rate: {slope}]"


def rules_of(run: Trajectory) -> list[str]:
    names = run.objective.names
    return [CURVE_RULE] if len(names) == 1 else [rule_for("w" if len(names) == 2 else "w_j"), rule_for("b")]


def side_by_side(sources: Sequence[str], box: Box, size: float = 54) -> list[Math]:
    """All in one size, and together in the middle of `box`."""
    if not sources:
        return []
    gap, widths = 0.6, [Math(source, size=size).width + 0.05 for source in sources]
    shrink = min(1, (box.width - gap * (len(sources) - 1)) / sum(widths))
    spare = (box.width - shrink * sum(widths) - gap * (len(sources) - 1)) / 2
    cells = box.inset(spare, spare).columns(*widths, gap=gap)
    return [Math(each, cell.at(0.5, 0.5), shrink * size, halo=True) for each, cell in zip(sources, cells, strict=True)]


class Header(View):
    """α, the rules, and the count of steps once there are any."""

    def __init__(self, run: Trajectory, say: Phrases, sources: Sequence[str] = (), counts: bool = True) -> None:
        """Unless it `counts`, the rules have the counter's room too."""
        super().__init__()
        self._say = say
        self.alpha = Label.within(_ALPHA, f"α = {exact(run.alpha)}", 50, "alpha", "left", "number")
        self.rules = side_by_side(sources or rules_of(run), _RULES if counts else replace(_RULES, right=_COUNTER.right))
        self.counter = Label.within(_COUNTER, "", 48, align="right")
        self.add(self.alpha, *self.rules, self.counter)

    def follow(self, moment: Moment) -> None:
        made = int(moment.position)
        self.counter.write(self._say("steps_made", made=count(made)) if made else "")


class Closing(VGroup):
    """The sentence to keep, over the rule."""

    def __init__(self, moral: str, sources: Sequence[str]) -> None:
        words = Label(moral, FIRST_ROW.at(0.5, 0.5), 62, room=FIRST_ROW.width, halo=True)
        super().__init__(words, *side_by_side(sources, SECOND_ROW, 48))
