"""A lesson's words in one language: templates, chosen by what happened and filled with its numbers."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.notation import DEFAULT, Notation
from gdclips.inputs.toml import read_toml
from gdclips.narration.columns import spaced_between
from gdclips.narration.cues import CUE, Line, without_marks
from gdclips.narration.numbers import brief, in_words
from gdclips.narration.unedited import Unedited

SHARED = Path(__file__).with_name("words.toml")
KINDS = ("say", "label", "chapter", "see")
OTHERWISE = "otherwise"
RETIRED = "retired"
"""A lesson's list of names that users' files may still have, such as "label.zone.flat"."""
PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|{}]*)\|([^|{}]*))?\}")
"""{steps} gives the value; {steps|step|steps} adds the noun that agrees with it."""
_SENTENCE_START = re.compile(r"^ *$|[.?!] +$")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
"""They come along when text is pasted, and XML cannot hold them."""

_NAMES = ("x_name", "y_name", "each_extra")
_VERBATIM = (*_NAMES, "x_amount", "y_amount", "heading", "sentence", "texts", "no", "yes")
"""Placeholders for the user's own words, and for those that have their symbols already."""

Phrases = Callable[..., str]
"""A lecture's `label` method, for views that write words of their own."""

Entries = dict[str, dict[str, str]]
"""Templates by key, then by case."""
Tables = Mapping[str, Mapping[str, str | dict[str, str]]]
"""One language of a words file."""


@dataclass(frozen=True)
class Words:
    entries: Mapping[str, Entries]
    language: str
    own: Mapping[str, Entries] = field(default_factory=dict)
    """The user's entries, which `entries` holds too."""
    built_in: "Words | None" = None
    added: Mapping[str, str] = field(default_factory=dict)
    """The words of the user's own beats, by the id of the beat that each follows."""
    skipped: tuple[str, ...] = ()
    """The beats that the user leaves out."""
    decimal_mark: str = "."
    used: dict[tuple[str, str, str], None] = field(default_factory=dict, compare=False, repr=False)
    """The kind, key and case of each template that has been asked for, in order."""

    @classmethod
    def load(cls, path: Path, language: str) -> "Words":
        """The lesson's own words, laid case by case over those that all lessons share."""
        own = {code: tables for code, tables in read_toml(path).items() if code != RETIRED}
        if language not in own:
            raise InputError(f"The lesson has words in {', '.join(own)}, not '{language}'. To add one, see --script.")
        return cls(_merged(_merged({}, read_toml(SHARED).get(language, {})), own[language]), language)

    def reworded(self, tables: Tables, language: str) -> "Words":
        """With the user's words on top."""
        return Words(_merged(self.entries, tables), language, _merged({}, tables), self)

    @property
    def is_a_translation(self) -> bool:
        """Into a language that the lesson lacks."""
        return bool(self.built_in and self.built_in.language != self.language)

    def skips(self, beat: str) -> bool:
        return beat in self.skipped or without_number(beat) in self.skipped

    def added_after(self, beat: str) -> str | None:
        return self.added.get(beat, self.added.get(without_number(beat)))

    def wording(self, kind: str, key: str, cases: Sequence[str]) -> tuple[str, str] | None:
        """The first of `cases` that has a template, and that. A key such as outcome-2 falls back on outcome."""
        for each in key, without_number(key):
            if found := self._wording(kind, each, cases):
                self.used[kind, each, found[0]] = None
                return found
        return None

    def _wording(self, kind: str, key: str, cases: Sequence[str]) -> tuple[str, str] | None:
        templates = self.entries[kind].get(key, {})
        if self.built_in:
            # The user's sentence for a case also stands for its finer ones, unless it is only a copy of ours.
            # A copy of an earlier sentence is still said in its own case, since it may have been recorded.
            own, ours = self.own[kind].get(key, {}), self.built_in.entries[kind].get(key, {})
            chosen = next((case for case in _with_broader_ones(cases) if case in own), None)
            if chosen and not isinstance(own[chosen], Unedited):
                return chosen, own[chosen]
            copied = [case for case in templates if case in ours and is_copy(templates[case], ours[case])]
            templates = templates | {case: ours[case] for case in copied}
        return next(((case, templates[case]) for case in (*cases, OTHERWISE) if case in templates), None)

    def line(
        self, kind: str, key: str, cases: Iterable[str], values: Mapping[str, object], notation: Notation = DEFAULT
    ) -> Line:
        """The template of the first of `cases` that has one, filled in. Labels get their symbols as they are set."""
        if wording := self.wording(kind, key, tuple(cases)):
            return self.filled(kind, key, wording[1], values, notation)
        if kind == "see":
            return Line("")
        raise InputError(f"The words have no '{key}' under [{kind}] that fits this run. Add {key}.{OTHERWISE}.")

    def filled(self, kind: str, key: str, template: str, values: Mapping[str, object], notation: Notation) -> Line:
        def fill(match: re.Match[str]) -> str:
            name, one, many = match.groups()
            if name not in values:
                raise InputError(
                    f"'{key}' uses {{{name}}}, which has no value for this run.{suggestion(name, values)} "
                    f"These have: {', '.join(sorted(values)) or 'nothing'}."
                )
            value = _as_text(values[name])
            value = in_words(value, self.language) if name == "needed" else value
            value = value.replace("{@", "{ @")  # A column's name is not a cue.
            if kind != "label" and name not in _VERBATIM:
                value = notation.with_its_numbers(notation.in_words(value))
            elif kind != "label" and name.endswith("_amount"):
                value = notation.with_its_numbers(value)
            if name in (*_NAMES, "heading"):
                before, after = without_marks(match.string[: match.start()]), without_marks(match.string[match.end() :])
                if name in _NAMES and kind != "label" and _SENTENCE_START.search(before):
                    value = re.sub("^[a-z](?=[a-z])", lambda letter: letter[0].upper(), value)
                value = spaced_between(before, value, after)
            return value if one is None else f"{value} {one if value == '1' else many}"

        template = notation.with_its_cost_word(template)
        template = template if kind == "label" else notation.in_words(template)
        text = _UNPRINTABLE.sub("", " ".join(PLACEHOLDER.sub(fill, template).split()))
        return Line.marked(re.sub("(?<=[万亿]) (?=[一-龥])", "", text))  # The space was left for digits.


def without_number(beat: str) -> str:
    """outcome-2 is the beat outcome, for the second run."""
    return re.sub(r"-\d+(?=\+*$)", "", beat)


def _as_text(value: object) -> str:
    """A lesson may give a number for a placeholder."""
    if isinstance(value, Integral):
        return str(value).replace("-", "−")
    return brief(float(value), 4) if isinstance(value, Real) and math.isfinite(value) else str(value)


def _with_broader_ones(cases: Sequence[str]) -> Iterator[str]:
    """After slow_cut_short come slow_cut and slow."""
    for case in cases:
        parts = case.split("_")
        for length in range(len(parts), 0, -1):
            yield "_".join(parts[:length])


def is_copy(theirs: str, ours: str) -> bool:
    """A copy may have been made without cues, and then ours serves better."""
    return theirs in (ours, CUE.sub("", ours))


def _merged(entries: Mapping[str, Entries], tables: Tables) -> dict[str, Entries]:
    """An entry without cases replaces them all."""
    merged = {kind: dict(entries.get(kind, {})) for kind in KINDS}
    for kind in KINDS:
        for key, entry in tables.get(kind, {}).items():
            merged[kind][key] = {OTHERWISE: entry} if isinstance(entry, str) else merged[kind].get(key, {}) | entry
    return merged
