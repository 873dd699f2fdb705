"""The lines of one update, and the slip in them."""

from collections.abc import Sequence

from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    PIXEL,
    QUICK,
    Box,
    Figure,
    Keys,
    Pen,
    Value,
    active_notation,
    ease,
    in_turn,
    together,
    width_of,
)

from .study import Study

Piece = tuple[str, str]
"""A text, and its ink."""
Program = dict[str, dict[str, Piece]]
"""Lines and their pieces, by names that hold from one version to the next."""


def programs(study: Study) -> dict[str, Program]:
    """The right update, and a sketch of what the run did. Slopes are spelt out if the slip is in them."""
    knobs, mistake, data = "w" if study.knobs == 1 else "wb", study.steps.update.name, study.steps.cost.data
    slopes = {knob: f"slope_{active_notation().in_code(knob)}" for knob in knobs}
    # Long names would make the lines too small to read.
    arguments = ", ".join(knobs) if max(map(len, slopes.values())) < 9 else "…"
    doubling = "2*" * bool(data and study.steps.cost.is_quadratic and not data.convention.is_halved)

    def measure(knob: str, is_spelt: bool, is_wrong: bool) -> dict[str, Piece]:
        line = {"slope": (slopes[knob], "slope"), "=": (" = ", "text")}
        if not is_spelt:
            return line | {"how": (f"measure_{active_notation().in_code(knob)}({arguments})", "text")}
        sums = is_wrong and mistake == "summed"
        usual = "mean" if not data or data.convention.is_averaged else "sum"
        line |= {"how": (doubling + ("sum" if sums else usual), "trouble" if sums else "text"), "(": ("(", "text")}
        line["miss"] = "miss", "gap"
        if knob == "w" and not (is_wrong and mistake == "missing_x"):
            line["x"] = " * x", "text"
        return line | {")": (")", "text")}

    def move(knob: str, is_wrong: bool) -> dict[str, Piece]:
        adds, swaps = is_wrong and mistake in ("flipped", f"flipped_{knob}"), is_wrong and mistake == "swapped"
        sign = ("+", "trouble") if adds else ("-", "text")
        slope = (slopes["b" if knob == "w" else "w"], "trouble") if swaps else (slopes[knob], "slope")
        return {
            "knob": (f"{knob} = {knob} ", "text"),
            "sign": sign,
            "alpha": (" alpha", "alpha"),
            "*": (" * ", "text"),
            "slope": slope,
        }

    def program(is_spelt: bool, is_wrong: bool = False) -> Program:
        lines = {f"measure {knob}": measure(knob, is_spelt, is_wrong) for knob in knobs}
        lines |= {f"move {knob}": move(knob, is_wrong) for knob in knobs}
        if is_wrong and mistake in ("w_first", "b_first", "one_by_one"):
            order = "bw" if mistake == "b_first" else "wb"
            return {name: lines[name] for knob in order for name in (f"measure {knob}", f"move {knob}")}
        return lines

    is_spelt = mistake in ("missing_x", "summed")
    return {"right": program(is_spelt), "wrong": program(is_spelt, True)}


class Listing(Figure):
    def __init__(self, box: Box, versions: dict[str, Program], lines: Sequence[str] = (), largest: int = BODY) -> None:
        """If `lines` are named, it shows only those."""
        super().__init__()
        self._box = box
        self._versions = {
            name: {key: each[key] for key in lines or each if key in each} for name, each in versions.items()
        }
        widest = max(_width(line, len(line), 100) for each in versions.values() for line in each.values())
        self._size = min(int(100 * (box.width - 0.25) / widest), largest)
        self._before, self._after, self._turned = Value("right"), Value("right"), Value(1.0)
        self._lit, self._glow = Value[tuple[str, ...]](()), Value(0.0)
        self.lowered, self._marked = Value(0.0), Value(0.0)
        self._ink, self._written = Value("text"), {name: Value(1.0) for name in self._versions["right"]}

    def write(self, only: str = "") -> Keys:
        """Line by line. If one is named, the lines above it wait for their own turn."""
        names = list(self._written)
        waiting = names[: names.index(only) + 1] if only else names
        coming = (self._written[name].to(1, QUICK) for name in ([only] if only else names))
        return in_turn(together(*(self._written[name].jump(0) for name in waiting), self.appear(0)), *coming)

    def appear_as(self, version: str) -> Keys:
        return together(self._before.jump(version), self._after.jump(version), self.appear())

    def turn_into(self, version: str, seconds: float = CALM) -> Keys:
        turning = together(self._after.jump(version), self._turned.jump(0), self._turned.to(1, seconds))
        return in_turn(turning, self._before.jump(version))

    def light(self, *lines: str, ink: str = "text") -> Keys:
        return in_turn(self.unlight(0.1), together(self._lit.jump(lines), self._ink.jump(ink)), self._glow.to(1, BRISK))

    def pulse_the_slip(self) -> Keys:
        return in_turn(self._marked.to(0, 0.1), self._marked.to(1, QUICK))

    def unlight(self, seconds: float = BRISK) -> Keys:
        return self._glow.to(0, seconds)

    def paint(self, pen: Pen) -> None:
        before, after, t = self._versions[self._before()], self._versions[self._after()], self._turned()
        left, size, pitch = self._box.left + 0.14, self._size, 1.95 * self._size * PIXEL
        gone, moved, come = 1 - ease(t / 0.35), ease((t - 0.2) / 0.6), ease((t - 0.65) / 0.35)
        for name, line in after.items():
            old, (was, now) = before[name], (list(each).index(name) for each in (before, after))
            y = self._box.top - self.lowered() - (was + moved * (now - was) + 0.5) * pitch
            passing = 1 - (now > was) * min(12 * moved * (1 - moved), 1)  # It goes behind a line that rises.
            if name in self._lit():
                right = left + _width(line, len(line), size) + 0.14
                pen.outline(Box(left - 0.12, right, y - 0.46 * pitch, y + 0.46 * pitch), self._ink(), 3, self._glow())
            for key in old | line:
                x, new_x = (_width(each, list(each).index(key), size) if key in each else None for each in (old, line))
                if old.get(key) == line.get(key) and x is not None and new_x is not None:
                    drawn = [(line[key], x + moved * (new_x - x), 1.0)]
                else:
                    drawn = [
                        (each[key], at, strength)
                        for each, at, strength in ((old, x, gone), (line, new_x, come))
                        if at is not None
                    ]
                for (text, ink), at, strength in drawn:
                    indent = (len(text) - len(text.lstrip())) * width_of("_", size, "code")
                    label = pen.text(
                        text.strip(),
                        (left + at + indent - 0.14, y),
                        ink,
                        size,
                        (1, 0),
                        strength * passing * self._written[name](),
                        "code",
                    )
                    label.read_with = self
                    if ink == "trouble":
                        start, width = left + at + indent, width_of(text.strip(), size, "code")
                        mark = Box(start - 0.1, start + width + 0.1, y - 0.4 * pitch, y + 0.4 * pitch)
                        pen.outline(mark, "trouble", 4, strength * self._marked())


def _width(line: dict[str, Piece], pieces: int, size: float) -> float:
    """Of its first pieces, with their spaces."""
    texts = [text for text, _ in line.values()][:pieces]
    spaces = sum(len(text) - len(text.strip()) for text in texts)
    return sum(width_of(text.strip(), size, "code") for text in texts) + spaces * width_of("_", size, "code")
