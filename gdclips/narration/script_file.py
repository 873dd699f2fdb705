"""`--script`: the user's own words, laid over a lesson's."""

import json
import logging
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.toml import read_toml
from gdclips.narration import facts
from gdclips.narration.cues import CUE, END, PAUSE, seconds_of, without_marks
from gdclips.narration.film_cut import FIRST_CUT, FilmCut
from gdclips.narration.timing import WrittenBeat
from gdclips.narration.unedited import Unedited, checksum, released_checksums
from gdclips.narration.words import KINDS, OTHERWISE, PLACEHOLDER, RETIRED, SHARED, Words, is_copy, without_number
from gdmath import Detail, Outcome

_FALLBACK = "en"
_PRINTED = "printed"
_DECIMAL_MARK = "decimal_mark"
_LATER = "# This request has no use for the rest of this table. Other options may need it."
SKIP, ADD = "skip", "add"
_HEADER = """\
# The words of {name}. Edit what you like and delete the rest, then give this file as --script.
# An entry with cases has a sentence for each thing that can happen; `otherwise` is for all the rest.
# To reword a single run's beat, use its id as the key, such as outcome-2.
# Placeholders: {placeholders}, and any that an entry already has.
# {{steps|step|steps}} writes a number and the noun that agrees with it.
# A mark such as {{@slope}} makes an animation fire on the next word. Without marks, they are spread over the sentence.
# {{@pause 2}} is a silence of two seconds. To leave beats out, put their ids in `skip`.
# To add a beat after `rule`, write rule = "Your words." under [{lang}.add].
format = 1
skip = {skip}
# Keep the next line. It tells a later version which sentences you have left as they were.
printed = {{ cut = {cut}, checksums = "{checksums}" }}"""

log = logging.getLogger(__name__)


def languages_in(path: Path) -> list[str]:
    return [key.lower() for key in read_toml(path) if key not in (RETIRED, _PRINTED) and key.lower() != SKIP]


def words_for(lesson: str, words_path: Path, cut: FilmCut, lang: str, script: Path | None) -> Words:
    if script is None:
        return Words.load(words_path, lang)
    tables = {key.lower(): value for key, value in read_toml(script).items()}
    printed_cut, checksums = _as_printed(script, lesson, tables.pop(_PRINTED, None))
    skipped = _ids_in(tables.pop(SKIP, []), script)
    if tables and lang not in tables:
        raise InputError(
            f"{script} has [{'], ['.join(tables)}], but no [{lang}.say] or [{lang}.label] for --lang {lang}."
        )
    own, kinds = tables.get(lang, {}), (*KINDS, ADD)
    mark = own.get(_DECIMAL_MARK, ".") if isinstance(own, dict) else "."
    if mark not in (".", ","):
        raise InputError(f'{script}: {_DECIMAL_MARK} is "." or ",".')
    own = {kind: entries for kind, entries in own.items() if kind != _DECIMAL_MARK} if isinstance(own, dict) else own
    if isinstance(own, dict) and any(SKIP in each for each in (own, *own.values()) if isinstance(each, dict)):
        raise InputError(f"{script}: move {SKIP} to the top of the file, above the first line in [brackets].")
    if not isinstance(own, dict) or not all(kind in kinds and isinstance(own[kind], dict) for kind in own):
        raise InputError(f"{script}: words belong under {', '.join(f'[{lang}.{k}]' for k in kinds)}, and nowhere else.")
    added = {name.strip().lower(): text for name, text in own.get(ADD, {}).items()}
    own = {kind: entries for kind, entries in own.items() if kind != ADD}
    base = built_in_words(words_path, lang)
    own = _with_unedited_marked(own, base, checksums)
    if printed_cut < cut.number:
        own = _with_cases_succeeded(own, cut)
    retired = [name for path in (SHARED, words_path) for name in read_toml(path).get(RETIRED, [])]
    own, gone = _without_retired(own, [*retired, *cut.retired])
    if gone:
        log.warning("%s has words for things that are no longer in the lesson: %s", script, ", ".join(gone))
    if printed_cut < cut.number:
        own, has_old_sentences = _with_unedited_renewed(own, base)
        if has_old_sentences:
            log.warning(
                "%s is from an earlier cut of %s. What you left unedited gives way to the new words.", script, lesson
            )
    own = _without_retired_placeholders(own, cut, script)
    if faults := [*_faults(own, base), *_faults_of_the_cut(skipped, added, base, cut)]:
        raise InputError(f"{script}: " + "\n".join(faults))
    return replace(base.reworded(own, lang), added=added, skipped=skipped, decimal_mark=mark)


def _ids_in(skip: object, script: Path) -> tuple[str, ...]:
    names = [skip] if isinstance(skip, str) else skip
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f'{script}: {SKIP} needs a list of beats, such as {SKIP} = ["rule", "outcome-2"].')
    return tuple(part for name in names for part in re.split(r"[\s,，]+", name.lower()) if part)


def _as_printed(script: Path, lesson: str, printed: object) -> tuple[int, set[str]]:
    """The cut for which the script was printed, and the checksums of the sentences that it had then."""
    match printed:
        case None:
            return FIRST_CUT, released_checksums(lesson)
        case {"cut": int(cut), "checksums": str(checksums)}:
            return cut, set(checksums.split())
    raise InputError(f"{script}: the line '{_PRINTED} = ...' is not as gdclips wrote it. Restore it, or delete it.")


def built_in_words(words_path: Path, lang: str) -> Words:
    """English stands in for a new language."""
    return Words.load(words_path, lang if lang in languages_in(words_path) else _FALLBACK)


def name_what_is_untranslated(words: Words) -> None:
    """Of the lines that have been used. 'w = 3' needs no translating, and a copy of 'Adam' may be meant."""
    left = []
    for kind, key, case in words.used:
        cases, own = words.entries[kind][key], words.own[kind].get(key, {})
        is_a_copy = isinstance(own.get(case), Unedited)
        has_words = re.search(r"\b[a-z]{3}" if is_a_copy else "[A-Za-z]{3}", re.sub(r"\{.*?\}", "", cases[case]))
        if has_words and (is_a_copy or case not in own):
            left.append(f"{kind}.{_name_of(key, case, cases)}")
    if left:
        log.warning("These lines are still in English: %s", ", ".join(left))


def _name_of(key: str, case: str, cases: Collection[str]) -> str:
    return key if list(cases) == [OTHERWISE] else f"{key}.{case}"


def name_unused_words(words: Words, words_path: Path, script: Sequence[WrittenBeat], is_short: bool) -> None:
    """The user's sentences that this clip does not say, and their cues for which no animation waits."""
    if not words.built_in:
        return
    of_the_lesson = read_toml(words_path)[words.built_in.language].get("say", {})
    unspoken = []
    for name, templates in words.own["say"].items():
        key = without_number(name)
        ours = words.built_in.entries["say"][key]
        beats = [each for each in script if name in (each.id, without_number(each.id))]
        is_edited = not all(isinstance(text, Unedited) for text in templates.values())
        # A printed script has the sentences of beats that play only now and then, and of the short cut.
        if not beats and (is_edited or not (is_short or key in of_the_lesson)):
            unspoken.append(name)
        known = {cue for text in ours.values() for cue in CUE.findall(text)}
        known |= {
            cue for beat in beats for play in beat.plays for cue in (play.cue, play.until) if cue not in ("", END)
        }
        for cue in sorted({cue for text in templates.values() for cue in CUE.findall(text)} - known if beats else ()):
            advice = suggestion(cue, known) or f" Its cues are: {', '.join(sorted(known)) or 'none'}."
            log.warning("In your script, no animation of '%s' waits for {@%s}.%s", name, cue, advice)
    ids = {name for each in script for name in (each.id, without_number(each.id))}
    unspoken += [f"{name}+" for name in words.added if name not in ids]
    if absent := [name for name in words.skipped if name not in ids]:
        log.warning("This clip has no such beats to skip: %s", ", ".join(absent))
    if unspoken:
        log.warning("This clip has no such beats, so your words for them are not spoken: %s", ", ".join(unspoken))


def _keys_in_use(words: Words, kind: str, beat_ids: Sequence[str]) -> list[str]:
    """Of the sentences that lessons share, only those that this one says."""
    if kind != "say":
        return list(words.entries[kind])
    shared = read_toml(SHARED)[_FALLBACK][kind]
    said = [without_number(name) for name in beat_ids if not name.endswith("+")]
    return list(dict.fromkeys([*said, *(key for key in words.entries[kind] if key not in shared)]))


def as_toml(lesson: str, cut: FilmCut, words: Words, lang: str, beat_ids: Sequence[str]) -> str:
    # The shared words may still have what this lesson has retired.
    entries, _ = _without_retired(dict(words.entries), cut.retired)
    lines, checksums = [], []
    if lang not in ("en", "zh") or words.decimal_mark != ".":
        lines.append(f'\n[{lang}]\n{_DECIMAL_MARK} = "{words.decimal_mark}"  # Or ",", for numbers such as 0,5.')
    for kind in KINDS:
        lines.append(f"\n[{lang}.{kind}]")
        every = [(key, case) for key in _keys_in_use(words, kind, beat_ids) for case in entries[kind].get(key, {})]
        used = [(key, case) for each, key, case in words.used if each == kind and case in entries[kind].get(key, {})]
        for index, (key, case) in enumerate(dict.fromkeys([*used, *every])):
            if index == len(used):
                lines.append(_LATER)
            cases, own = entries[kind][key], words.own.get(kind, {}).get(key, {})
            lines.append(f"{_name_of(key, case, cases)} = {json.dumps(cases[case], ensure_ascii=False)}")
            if case not in own or isinstance(cases[case], Unedited):
                checksums.append(checksum(kind, key, case, cases[case]))
    placeholders = ", ".join(f"{{{name}}}" for name in facts.PLACEHOLDERS)
    lines.append(f"\n[{lang}.{ADD}]")
    lines += [f"{json.dumps(name)} = {json.dumps(text, ensure_ascii=False)}" for name, text in words.added.items()]
    header = _HEADER.format(
        name=lesson,
        lang=lang,
        placeholders=placeholders,
        skip=json.dumps(words.skipped),
        cut=cut.number,
        checksums=" ".join(checksums),
    )
    return "\n".join([header, *lines]) + "\n"


def _sentences(tables: dict[str, Any]) -> Iterator[tuple[str, str, str, Any]]:
    """The kind, key, case and text of each. The case is empty for an entry that has none."""
    for kind, entries in tables.items():
        for key, entry in entries.items():
            for case, text in entry.items() if isinstance(entry, dict) else [("", entry)]:
                yield kind, key, case, text


def _tables_of(sentences: Iterable[tuple[str, str, str, Any]]) -> dict[str, Any]:
    tables: dict[str, Any] = {kind: {} for kind in KINDS}
    for kind, key, case, text in sentences:
        if case:
            tables[kind].setdefault(key, {})[case] = text
        else:
            tables[kind][key] = text
    return tables


def _with_unedited_marked(tables: dict[str, Any], base: Words, checksums: Collection[str]) -> dict[str, Any]:
    marked = []
    for kind, key, case, text in _sentences(tables):
        ours = base.entries[kind].get(key, {}).get(case or OTHERWISE)
        is_todays = ours is not None and is_copy(text, ours)
        is_unedited = is_todays or checksum(kind, key, case or OTHERWISE, text) in checksums
        marked.append((kind, key, case, Unedited(text) if is_unedited else text))
    return _tables_of(marked)


def _with_unedited_renewed(tables: dict[str, Any], base: Words) -> tuple[dict[str, Any], bool]:
    """Also tells whether that changed any. Ours keep their places, so that no edited one comes to stand for them."""
    kept, has_changed = [], False
    for kind, key, case, text in _sentences(tables):
        if not isinstance(text, Unedited):
            kept.append((kind, key, case, text))
            continue
        ours = base.entries[kind].get(key, {}).get(case or OTHERWISE)
        if ours is not None:
            kept.append((kind, key, case or OTHERWISE, Unedited(ours)))
        has_changed |= ours is None or not is_copy(text, ours)
    return _tables_of(kept), has_changed


def _with_cases_succeeded(tables: dict[str, Any], cut: FilmCut) -> dict[str, Any]:
    """An edited `otherwise` is also said in the case that has taken over from it, unless the script has that too."""
    copies = [
        (kind, key, cut.cases[key], text)
        for kind, key, case, text in _sentences(tables)
        if (kind, case) == ("say", OTHERWISE) and key in cut.cases and not isinstance(text, Unedited)
    ]
    return _tables_of([*copies, *_sentences(tables)])


def _without_retired(tables: dict[str, Any], retired: Collection[str]) -> tuple[dict[str, Any], list[str]]:
    """The tables without the entries and cases that are named, and the names of those that were there."""
    kept, gone = [], []
    for kind, key, case, text in _sentences(tables):
        entry = f"{kind}.{without_number(key)}"
        if entry in retired:
            gone.append(f"{kind}.{key}")
        elif f"{entry}.{case}" in retired:
            gone.append(f"{kind}.{key}.{case}")
        else:
            kept.append((kind, key, case, text))
    return _tables_of(kept), list(dict.fromkeys(name.removeprefix("say.") for name in gone))


def _without_retired_placeholders(tables: dict[str, Any], cut: FilmCut, script: Path) -> dict[str, Any]:
    kept = []
    for kind, key, case, text in _sentences(tables):
        retired = cut.placeholders.get(without_number(key), ()) if kind == "say" else ()
        if used := [match[1] for match in PLACEHOLDER.finditer(str(text)) if match[1] in retired]:
            name = f"{key}.{case}" if case else key
            log.warning("%s: {%s} is no longer in the lesson, so your '%s' is not spoken.", script, used[0], name)
        else:
            kept.append((kind, key, case, text))
    return _tables_of(kept)


def _faults(tables: dict[str, Any], base: Words) -> list[str]:
    faults: list[str] = []
    for kind, entries in tables.items():
        for name, entry in entries.items():
            key = without_number(name) if kind == "say" else name
            if key in base.entries[kind]:
                faults += _faults_of_entry(name, entry, base.entries[kind][key])
            else:
                faults.append(_unknown("beat" if kind == "say" else kind, name, list(base.entries[kind])))
    return faults


def _faults_of_the_cut(skipped: Sequence[str], added: dict[str, Any], base: Words, cut: FilmCut) -> Iterator[str]:
    said = base.entries["say"]
    for where, name in [*((SKIP, name) for name in skipped), *((ADD, name) for name in added)]:
        key = without_number(name).rstrip("+")
        if key not in said and name not in cut.beats:
            yield f"{where}: {_unknown('beat', name, list(said))}"
        elif where == ADD and not isinstance(added[name], str):
            yield f"'{name}+' needs text in quotation marks."
        elif where == ADD:
            yield from _faults_of_entry(f"{name}+", added[name], said.get(key, {}))


def placeholders_of(built_in: dict[str, str]) -> list[str]:
    """Those that the user may put in a sentence, given the lesson's own templates for it."""
    own = [match[1] for template in built_in.values() for match in PLACEHOLDER.finditer(template)]
    return list(dict.fromkeys([*facts.PLACEHOLDERS, *own]))


def _faults_of_entry(name: str, entry: object, built_in: dict[str, str]) -> Iterator[str]:
    placeholders = placeholders_of(built_in)
    cases = list(dict.fromkeys([*built_in, *Outcome, Detail.UNDECIDED, OTHERWISE]))
    templates = entry if isinstance(entry, dict) else {OTHERWISE: entry}
    for case, template in templates.items():
        if case not in cases:
            yield f"'{name}': {_unknown('case', case, cases)}"
        elif not isinstance(template, str):
            yield f"'{name}' needs text in quotation marks."
        else:
            for pause in PAUSE.finditer(template):
                try:
                    seconds_of(pause)
                except InputError as error:
                    yield f"'{name}': {error}"
            bare = PLACEHOLDER.sub(r"{\1}", without_marks(template))
            for used in re.findall(r"\{([^{}]*)\}", bare):
                if used not in placeholders:
                    yield f"'{name}': {_unknown('placeholder', used, placeholders)}"


def _unknown(noun: str, name: str, valid: list[str]) -> str:
    return f"there is no {noun} '{name}'.{suggestion(name, valid)} The {noun}s are: {', '.join(valid)}."
