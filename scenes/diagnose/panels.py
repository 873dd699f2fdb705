"""The left column: small tables, and the lines of one update."""

from collections.abc import Sequence

from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    PIXEL,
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

_GAP = 0.34


class Table(Figure):
    """Its first row is the header. `columns` and `rows` are how many of each have appeared."""

    def __init__(self, box: Box, cells: Sequence[Sequence[str]], inks: Sequence[str], heading: str = "") -> None:
        super().__init__()
        self._box, self._cells, self._inks, self._heading = box, cells, inks, heading
        self.columns, self.rows = Value(float(len(inks))), Value(float(len(cells)))
        self._lit, self._glow = Value((0.0, 0.0, 0.0, 0.0)), Value(0.0)
        self.headed, self.filled = Value(1.0), Value(1.0)
        """The strengths of the heading, and of the last column's numbers."""
        self.length = len(cells) - 1

    def light(self, rows: tuple[int, int], columns: tuple[int, int]) -> Keys:
        """From the first to the last of each. The header is row 0."""
        return in_turn(self.unlight(0.1), self._lit.jump((*rows, *columns)), self._glow.to(1, BRISK))

    def unlight(self, seconds: float = BRISK) -> Keys:
        return self._glow.to(0, seconds)

    def paint(self, pen: Pen) -> None:
        box, lines = self._box, len(self._cells) + bool(self._heading)
        widths = [max(width_of(text, BODY, "number") for text in column) for column in zip(*self._cells, strict=True)]
        scale = min((box.width - _GAP * len(widths)) / sum(widths), box.height / lines / 0.55, 1)
        size, pitch = int(scale * BODY), min(box.height / lines, 0.78)
        gap = (box.width - scale * sum(widths)) / len(widths)
        rights = [box.left + scale * sum(widths[: n + 1]) + gap * (n + 0.5) for n in range(len(widths))]
        top = box.at(0, 0.5)[1] + pitch * (lines - 1) / 2
        pen.text(self._heading, (box.at(0.5, 0)[0], top), "muted", size, opacity=self.headed())
        top -= pitch * bool(self._heading)
        pen.line([(box.left, top - pitch / 2), (box.right, top - pitch / 2)], "muted", 2, 0.6, "ground")
        for row, cells in enumerate(self._cells):
            for column, (text, ink) in enumerate(zip(cells, self._inks, strict=True)):
                strength = ease(self.rows() - row) * ease(self.columns() - column)
                strength *= self.filled() if row and column == len(cells) - 1 else 1
                pen.text(text, (rights[column] + 0.14, top - row * pitch), ink, size, (-1, 0), strength, "number")
        first, last, left, right = map(int, self._lit())
        lit = Box(
            rights[left] - scale * widths[left] - 0.14,
            rights[right] + 0.14,
            top - (last + 0.46) * pitch,
            top - (first - 0.46) * pitch,
        )
        pen.outline(lit, "text", 3, self._glow())


Piece = tuple[str, str]
"""A text, and its ink."""
Program = dict[str, dict[str, Piece]]
"""Lines and their pieces, by names that hold from one version to the next."""


def programs(study: Study) -> dict[str, Program]:
    """The right update, the same with its slopes spelt out, and a sketch of what the run did."""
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
    half_spelt = program(False) | {"measure b": measure("b", True, False)} if is_spelt else program(False)
    return {
        "rule": program(False),
        "half_spelt": half_spelt,
        "right": program(is_spelt),
        "wrong": program(is_spelt, True),
    }


class Listing(Figure):
    def __init__(self, box: Box, versions: dict[str, Program], lines: Sequence[str] = ()) -> None:
        """If `lines` are named, it shows only those."""
        super().__init__()
        self._box = box
        self._versions = {
            name: {key: each[key] for key in lines or each if key in each} for name, each in versions.items()
        }
        widest = max(_width(line, len(line), 100) for each in versions.values() for line in each.values())
        self._size = min(int(100 * (box.width - 0.25) / widest), BODY)
        self._before, self._after, self._turned = Value("rule"), Value("rule"), Value(1.0)
        self._lit, self._glow = Value[tuple[str, ...]](()), Value(0.0)
        self._ink, self.lines = Value("text"), Value(4.0)

    def turn_into(self, version: str, seconds: float = CALM) -> Keys:
        turning = together(self._after.jump(version), self._turned.jump(0), self._turned.to(1, seconds))
        return in_turn(turning, self._before.jump(version))

    def light(self, *lines: str, ink: str = "text") -> Keys:
        return in_turn(self.unlight(0.1), together(self._lit.jump(lines), self._ink.jump(ink)), self._glow.to(1, BRISK))

    def unlight(self, seconds: float = BRISK) -> Keys:
        return self._glow.to(0, seconds)

    def paint(self, pen: Pen) -> None:
        before, after, t = self._versions[self._before()], self._versions[self._after()], self._turned()
        left, size, pitch = self._box.left + 0.14, self._size, 1.95 * self._size * PIXEL
        gone, moved, come = 1 - ease(t / 0.35), ease((t - 0.2) / 0.6), ease((t - 0.65) / 0.35)
        for name, line in after.items():
            old, (was, now) = before[name], (list(each).index(name) for each in (before, after))
            y = self._box.top - (was + moved * (now - was) + 0.5) * pitch
            passing = 1 - (now > was) * min(12 * moved * (1 - moved), 1)  # It goes behind a line that rises.
            if name in self._lit():
                pen.plate(
                    Box(left - 0.12, self._box.right, y - pitch / 2, y + pitch / 2), self._ink(), 0.17 * self._glow()
                )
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
                        strength * passing * ease(self.lines() - now),
                        "code",
                    )
                    label.read_with = self


def _width(line: dict[str, Piece], pieces: int, size: float) -> float:
    """Of its first pieces, with their spaces."""
    texts = [text for text, _ in line.values()][:pieces]
    spaces = sum(len(text) - len(text.strip()) for text in texts)
    return sum(width_of(text.strip(), size, "code") for text in texts) + spaces * width_of("_", size, "code")
