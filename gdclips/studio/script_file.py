"""`--script`: the user's own words, laid over a lesson's."""

import json
import logging
import re
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.toml import read_toml
from gdclips.narration import facts
from gdclips.narration.words import KINDS, OTHERWISE, PLACEHOLDER, Words
from gdclips.studio.lessons import Lesson
from gdmath import Detail, Outcome

_FALLBACK = "en"
_HEADER = """\
# The words of {name}. Edit what you like and delete the rest, then: render {name} --script THIS_FILE
# An entry with cases has a sentence for each thing that can happen; `otherwise` is for all the rest.
# To reword a single run's beat, use its id as the key, such as outcome-2.
# Placeholders: {placeholders}, and any that an entry already has.
# {{steps|step|steps}} writes a number and the noun that agrees with it.
format = 1"""


def languages_in(path: Path) -> list[str]:
    return [key.lower() for key in read_toml(path)]


def words_for(lesson: Lesson, lang: str, script: Path | None) -> Words:
    if script is None:
        return Words.load(lesson.words_path, lang)
    tables = {key.lower(): value for key, value in read_toml(script).items()}
    if lang not in tables:
        raise InputError(
            f"{script} has [{'], ['.join(tables)}], but no [{lang}.say] or [{lang}.label] for --lang {lang}."
        )
    base = built_in_words(lesson, lang)
    if faults := _faults(tables[lang], base, lang):
        raise InputError(f"{script}: " + "\n".join(faults))
    words = base.reworded(tables[lang])
    if lang not in languages_in(lesson.words_path):
        left = [key for kind in KINDS for key in base.entries[kind] if key not in tables[lang].get(kind, {})]
        if left:
            logging.getLogger(__name__).warning("Not in %s, so still in English: %s", script, ", ".join(left))
    return words


def built_in_words(lesson: Lesson, lang: str) -> Words:
    """English stands in for a new language. Shared sentences that this lesson never says are left out."""
    words = Words.load(lesson.words_path, lang if lang in languages_in(lesson.words_path) else _FALLBACK)
    own = {key for tables in read_toml(lesson.words_path).values() for key in tables.get("say", {})}
    said = {key: cases for key, cases in words.entries["say"].items() if key in own or key in lesson.beat_keys}
    return Words({**words.entries, "say": said})


def as_toml(lesson: Lesson, words: Words, lang: str) -> str:
    placeholders = ", ".join(f"{{{name}}}" for name in facts.PLACEHOLDERS)
    lines = [_HEADER.format(name=lesson.name, placeholders=placeholders)]
    for kind in KINDS:
        lines.append(f"\n[{lang}.{kind}]")
        order = lesson.beat_keys if kind == "say" else []
        for key in sorted(words.entries[kind], key=lambda key: order.index(key) if key in order else len(order)):
            cases = words.entries[kind][key]
            for case, template in cases.items():
                name = key if list(cases) == [OTHERWISE] else f"{key}.{case}"
                lines.append(f"{name} = {json.dumps(template, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def _faults(tables: Any, base: Words, lang: str) -> list[str]:
    if not isinstance(tables, dict) or not all(kind in KINDS and isinstance(tables[kind], dict) for kind in tables):
        return [f"words belong under {', '.join(f'[{lang}.{kind}]' for kind in KINDS)}, and nowhere else."]
    faults = []
    for kind, entries in tables.items():
        for name, entry in entries.items():
            noun = "beat" if kind == "say" else kind
            if (known := base.entries[kind].get(re.sub(r"-\d+$", "", name) if kind == "say" else name)) is None:
                faults.append(_unknown(noun, name, list(base.entries[kind])))
                continue
            own = [match[1] for template in known.values() for match in PLACEHOLDER.finditer(template)]
            cases = list(dict.fromkeys([*known, *Outcome, Detail.UNDECIDED, OTHERWISE]))
            for case, template in (entry if isinstance(entry, dict) else {OTHERWISE: entry}).items():
                if case not in cases:
                    faults.append(f"'{name}': {_unknown('case', case, cases)}")
                elif not isinstance(template, str):
                    faults.append(f"'{name}' needs text in quotation marks.")
                else:
                    valid = list(dict.fromkeys([*facts.PLACEHOLDERS, *own]))
                    used = re.findall(r"\{([^{}]*)\}", PLACEHOLDER.sub(r"{\1}", template))
                    faults += [
                        f"'{name}': {_unknown('placeholder', each, valid)}" for each in used if each not in valid
                    ]
    return faults


def _unknown(noun: str, name: str, valid: list[str]) -> str:
    return f"there is no {noun} '{name}'.{suggestion(name, valid)} The {noun}s are: {', '.join(valid)}."
