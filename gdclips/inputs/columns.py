"""Which of a table's columns are x and y. Where the table leaves a choice, the user is asked."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gdclips.inputs.cells import SAMPLE_ROWS, Row
from gdclips.inputs.dates import looks_like_a_date, with_marks
from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.headings import LONGEST_NAME
from gdclips.inputs.labels import MOST_CLASSES, could_be_labels, holds_any, kinds
from gdclips.inputs.numerals import filled

_INDEX = re.compile(r"unnamed:\d+|index|idx|no\.?|nr\.?|row|rownames|rownumber|obs|s/n|.*(序号|编号|学号|工号)")
_PERSON = re.compile(r"(student|participant|subject|patient|customer|user|sample|roll|serial)(id|number)?")
_CLASS = re.compile(r"class|label|target|category|species|digit|y|类别|标签|种类")
_MOST_FEATURES = 1024
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])id($|[\W_])|[\W_](no|nr)\.?$|^#$)|[a-z]I[Dd]$")


@dataclass(frozen=True)
class Columns:
    names: list[str]
    """Empty where there is none."""
    numeric: list[int]
    sample: list[Row]
    """The first rows of data."""

    def listed(self, columns: Iterable[int]) -> str:
        names = self.names
        return ", ".join(f"{i + 1} '{names[i]}'" if names[i] else str(i + 1) for i in columns) or "none"

    def cells(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self.sample if column < len(cells)]

    def holds_dates(self, column: int) -> bool:
        cells = [with_marks(cell, self.names[column]) for cell in filled(self.cells(column))]
        return 2 * sum(map(looks_like_a_date, cells)) > len(cells)

    def for_a_fit(self, x: Sequence[str], y: str | None, notices: list[str]) -> list[int]:
        """The feature columns, then the target column."""
        features = [self._find(each, "--x") for each in x]
        target = [] if y is None else [self._find(y, "--y")]
        self._refuse_repeats(features + target)
        needed = [features, target].count([])
        if not needed:
            return features + target
        measured, dates = self._measured()
        usable = measured if len(measured) > 1 else measured + dates
        if len(self.names) == 2:  # Reading on names the very cell that is wrong.
            usable = [0, 1]
        spare = [i for i in sorted(usable, key=lambda i: (i not in dates, i)) if i not in features + target]
        if len(spare) > needed:
            choices = self.listed(sorted({*usable, *dates}))
            raise InputError(f"Choose with --x and --y among the columns of numbers: {choices}.")
        if len(spare) < needed:
            others = self.listed(i for i in range(len(self.names)) if i not in usable)
            raise InputError(
                f"It has too few columns of numbers ({self.listed(usable)}). --x and --y each need one. "
                f"An index, or a column with words in it, is used only if you name it: {others}."
            )
        chosen = (features or spare[:1]) + (target or spare[-1:])
        self._name_the_choice(chosen, [] if features else dates, notices)
        return chosen

    def for_a_classifier(
        self, x: Sequence[str], y: str | None, classes: Sequence[str], notices: list[str]
    ) -> list[int]:
        """By default the features are the one or two columns of numbers that are not the labels."""
        features = [self._find(each, "--x") for each in x]
        target = self._labels(features, classes) if y is None else self._find(y, "--y")
        self._refuse_repeats([*features, target])
        if features:
            return [*features, target]
        measured, dates = self._measured()
        spare = [i for i in measured if i != target] or [i for i in dates if i != target]
        if len(spare) not in (1, 2):
            raise InputError(f"Choose one or two columns of numbers with --x. It has: {self.listed(spare)}.")
        two_valued = [i for i in range(len(self.names)) if len(kinds(self.cells(i))) == 2]
        self._name_the_choice([*spare, target], dates + two_valued, notices)
        return [*spare, target]

    def for_several_classes(self, x: Sequence[str], y: str | None, notices: list[str]) -> list[int]:
        """By default the features are all the other columns of numbers."""
        features = [self._find(each, "--x") for each in x]
        target = self._classes(features, notices) if y is None else self._find(y, "--y")
        self._refuse_repeats([*features, target])
        if not features:
            measured, dates = self._measured()
            features = [i for i in measured if i != target]
            words = [i for i in range(len(self.names)) if i not in self.numeric and len(kinds(self.cells(i))) == 2]
            if passed_over := sorted({*dates, *words} - {target}):
                notices.append(f"Left out column {self.listed(passed_over)}. To choose the columns, give --x for each.")
        if not 1 <= len(features) <= _MOST_FEATURES:
            raise InputError(
                f"Besides the classes in column {self.listed([target])}, it has {len(features):,} columns of numbers. "
                f"This lesson takes from 1 to {_MOST_FEATURES:,}. Choose with --x and --y."
            )
        return [*features, target]

    def _classes(self, features: list[int], notices: list[str]) -> int:
        """By its header; or else a column of a few words, or one of a few numbers at either end."""
        counts = {i: len(kinds(self.cells(i))) for i in range(len(self.names)) if i not in features}
        if not counts:
            raise InputError("Every column is an --x, so none is left for the classes.")
        few = [i for i in counts if 2 <= counts[i] <= MOST_CLASSES]
        first, last = min(counts), max(counts)
        named = [i for i in counts if _CLASS.fullmatch(_key(self.names[i]))]
        # Points may be headed x and y.
        named = [i for i in named if _key(self.names[i]) != "y" or i == last]
        worded = [i for i in counts if i not in self.numeric and 1 <= counts[i] <= MOST_CLASSES]
        worded = [i for i in worded if counts[i] < len(self.sample)]
        if worded and last in few and last not in worded and counts[last] <= len(self.sample) / 2:
            worded.append(last)
        likely = named or worded or [first if first in few and last not in few else last]
        if len(likely) > 1:
            raise InputError(
                f"Choose the classes with --y, among the columns that could be them: {self.listed(likely)}."
            )
        if not (named or worded) and set(few) - set(likely):
            notices.append(f"Took column {self.listed(likely)} for the classes. To choose another, give --y.")
        return likely[0]

    def _labels(self, features: list[int], classes: Sequence[str]) -> int:
        found = {i: kinds(self.cells(i)) for i in range(len(self.names)) if i not in features}
        found = {i: each for i, each in found.items() if each}
        if classes:
            fitting = [i for i in found if holds_any(found[i], classes)]
            likely = [i for i in fitting if all(holds_any(found[i], [each]) for each in classes)] or fitting
            # Measurements may also be 1 and 2 here and there, but have many more values.
            likely = [i for i in likely if len(found[i]) <= 2 * min(len(found[j]) for j in likely)]
        else:
            # A long table may be sorted by its labels, so that only one of them has been seen yet.
            counts = (1, 2) if self.sample and len(self.sample) > SAMPLE_ROWS // 2 else (2,)
            fitting = [i for i in found if len(found[i]) in counts] or [i for i in found if len(found[i]) == 1]
            likely = [i for i in fitting if could_be_labels(found[i])] or fitting
            # Labels usually come last, even when there are three of them, or they are 2 and 4.
            last = len(self.names) - 1
            if last not in likely and 1 < len(found.get(last, ())) <= min(5, len(self.sample) / 2):
                likely.append(last)
        if len(likely) > 1:
            raise InputError(
                f"Choose the labels with --y, among the columns that could be them: {self.listed(likely)}."
            )
        # With none, reading on says what the likeliest column holds instead.
        return likely[0] if likely else min(reversed(found), key=lambda i: len(found[i]), default=len(self.names) - 1)

    def _measured(self) -> tuple[list[int], list[int]]:
        """The columns of numbers, without those that only tell the rows apart; and the columns of dates."""

        def is_an_index(column: int) -> bool:
            name = self.names[column]
            is_unnamed_first = column == 0 and not name and any(self.names)
            return is_unnamed_first or bool(
                _INDEX.fullmatch(key := _key(name)) or _PERSON.fullmatch(key) or _IDENTIFIER.search(name)
            )

        dates = [i for i in self.numeric if self.holds_dates(i)]
        return [i for i in self.numeric if i not in dates and not is_an_index(i)], dates

    def _name_the_choice(self, chosen: list[int], others: list[int], notices: list[str]) -> None:
        if passed_over := sorted(set(others) - set(chosen)):
            notices.append(
                f"Took column {self.listed(chosen[:-1])} for x and {self.listed(chosen[-1:])} for y. "
                f"To use {self.listed(passed_over)}, give --x."
            )

    def _find(self, wanted: str, option: str) -> int:
        names = self.names
        found = [i for i, name in enumerate(names) if wanted and name == wanted]
        found = found or [i for i in range(len(names)) if wanted.strip() == str(i + 1)]
        found = found or [i for i, name in enumerate(names) if name and _key(name) == _key(wanted)]
        if len(found) > 1:
            raise InputError(f"{option} '{wanted}' fits columns {self.listed(found)}. Give the position.")
        if not found:
            hint = suggestion(wanted, names) if any(names) else " There is no header, so give a position."
            raise InputError(f"{option} '{wanted}' is not among the columns: {self.listed(range(len(names)))}.{hint}")
        return found[0]

    def _refuse_repeats(self, chosen: list[int]) -> None:
        if twice := [i for i in chosen if chosen.count(i) > 1]:
            raise InputError(f"Column {self.listed(twice[:1])} is chosen twice. Give --x and --y different columns.")


def _key(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name[:LONGEST_NAME]).casefold()
    return "".join(plain.replace("_", " ").split()).lstrip("#")
