"""A lesson's words in one language: templates, chosen by what happened and filled with its numbers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.toml import read_toml

SHARED = Path(__file__).with_name("words.toml")
KINDS = ("say", "label", "chapter")
OTHERWISE = "otherwise"
PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|{}]*)\|([^|{}]*))?\}")
"""{steps} gives the value; {steps|step|steps} adds the noun that agrees with it."""

Phrases = Callable[..., str]
"""A lecture's `label` method, for views that write words of their own."""

Entries = dict[str, dict[str, str]]
"""Templates by key, then by case."""


@dataclass(frozen=True)
class Words:
    entries: Mapping[str, Entries]

    @classmethod
    def load(cls, path: Path, language: str) -> "Words":
        """The lesson's own words, laid case by case over those that all lessons share."""
        own = read_toml(path)
        if language not in own:
            raise InputError(f"{path.stem} has words in {', '.join(own)}, not '{language}'. To add one, see --script.")
        return cls({}).overlaid(read_toml(SHARED).get(language, {})).overlaid(own[language])

    def overlaid(self, tables: Mapping[str, Mapping[str, str | dict[str, str]]], broadly: bool = False) -> "Words":
        """With `broadly`, a case such as `diverges` also replaces finer ones such as `diverges_overflow`."""
        entries = {kind: dict(self.entries.get(kind, {})) for kind in KINDS}
        for kind in KINDS:
            for key, entry in tables.get(kind, {}).items():
                if isinstance(entry, str):
                    entries[kind][key] = {OTHERWISE: entry}
                    continue
                replaced = tuple(f"{case}_" for case in entry if broadly)
                kept = {c: t for c, t in entries[kind].get(key, {}).items() if c in entry or not c.startswith(replaced)}
                entries[kind][key] = kept | entry
        return Words(entries)

    def text(self, kind: str, key: str, cases: Iterable[str] = (), values: Mapping[str, str] = {}) -> str:
        """The template of the first of `cases` that has one, filled in."""
        # A key such as outcome-2 is for one run, and falls back on the entry for all runs.
        cases, shared = tuple(cases), self.entries[kind].get(re.sub(r"-\d+$", "", key), {})
        own = self.entries[kind].get(key, {})
        templates = own if own.keys() & {*cases, OTHERWISE} else shared
        case = next((case for case in (*cases, OTHERWISE) if case in templates), None)
        if case is None:
            raise InputError(f"The words have no '{key}' under [{kind}] that fits this run.")

        def fill(match: re.Match[str]) -> str:
            name, one, many = match.groups()
            if name not in values:
                raise InputError(
                    f"'{key}' uses {{{name}}}, which has no value for this run.{suggestion(name, values)} "
                    f"These have: {', '.join(sorted(values)) or 'nothing'}."
                )
            return values[name] if one is None else f"{values[name]} {one if values[name] == '1' else many}"

        return " ".join(PLACEHOLDER.sub(fill, templates[case]).split())
