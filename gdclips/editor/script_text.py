"""Changes the text of a script file, and keeps its comments."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from gdclips.narration.script_file import ADD, SKIP
from gdclips.narration.words import OTHERWISE


def new_script(lesson: str, cut: int, languages: Sequence[str]) -> str:
    tables = "".join(f"\n[{lang}.say]\n" for lang in languages)
    return (
        f"# Your words for {lesson}. All the others are the lesson's own.\n"
        f'format = 1\nprinted = {{ cut = {cut}, checksums = "" }}\n{tables}'
    )


def skipping(text: str, beats: Sequence[str]) -> str:
    document = tomlkit.parse(text)
    document[SKIP] = list(beats)
    return tomlkit.dumps(document)


def adding(text: str, lang: str, added: Mapping[str, str | None]) -> str:
    """By the beat that each follows. None deletes."""
    for beat, words in added.items():
        text = _with_entry(text, lang, ADD, beat, words)
    return text


def saying(text: str, lang: str, beat: str, case: str, words: str | None, has_cases: bool) -> str:
    """For this case alone, so that the words are not said of a run that ends otherwise. None restores the lesson's."""
    entry = tomllib.loads(text).get(lang, {}).get("say", {}).get(beat)
    if isinstance(entry, str) or (entry is None and case == OTHERWISE and not has_cases):
        return _with_entry(text, lang, "say", beat, words)
    if entry is None:
        return text if words is None else _with_entry(text, lang, "say", tomlkit.key([beat, case]), words)
    document: Any = tomlkit.parse(text)
    if words is not None:
        document[lang]["say"][beat][case] = words
    elif list(entry) == [case]:
        del document[lang]["say"][beat]
    elif case in entry:
        del document[lang]["say"][beat][case]
    return tomlkit.dumps(document)


def _with_entry(text: str, lang: str, kind: str, key: Any, words: str | None) -> str:
    if kind not in tomllib.loads(text).get(lang, {}):
        text = f"{text.rstrip()}\n\n[{lang}.{kind}]\n"
    document: Any = tomlkit.parse(text)
    if words is None:
        document[lang][kind].pop(key, None)
    else:
        document[lang][kind][key] = words
    return tomlkit.dumps(document)
