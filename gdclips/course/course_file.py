"""Reads a course file into clips, and gathers every mistake in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.options import declared, field_name, flag
from gdclips.inputs.toml import read_toml
from gdclips.narration.script_file import languages_in
from gdclips.studio import lessons
from gdclips.studio.request import Request
from gdmath import Outcome, ProblemError, VerificationError
from gdmath.diagnosis.recording import Diagnosis

_SECTIONS = ("title", "question", "interludes", "defaults", "clip")


@dataclass(frozen=True)
class Item:
    """One clip of a course, in one language."""

    number: int
    """Of its [[clip]], from 1."""
    place: str
    """How messages point to it."""
    request: Request
    given: dict[str, Any]
    """Its options as written, from which another process can make the same clip."""
    expect: tuple[str, ...] | None
    has_a_page: bool = False
    """For students to explore."""


@dataclass
class Course:
    path: Path
    headings: Mapping[str, Any] = field(default_factory=dict)
    """The title and the question as written, each perhaps by language."""
    out: Path = Path()
    has_interludes: bool = True
    items: list[Item] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)

    def title_in(self, lang: str) -> str:
        return str(_for_language(self.headings.get("title"), lang) or self.path.stem)

    def question_in(self, lang: str) -> str:
        return str(_for_language(self.headings.get("question"), lang) or "")

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        """A mistake made inside is noted, and the reading goes on."""
        try:
            yield
        except (InputError, ProblemError, VerificationError) as error:
            self.mistakes.append(f"{place}: {error}")

    def refuse_if_mistaken(self) -> None:
        if mistakes := list(dict.fromkeys(self.mistakes)):
            count = "a mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
            raise InputError("\n- ".join([f"{self.path} has {count}, so nothing was built:", *mistakes]))


def read_course(path: Path, out: Path | None = None, drafts: bool = False) -> Course:
    """With `drafts`, every clip becomes a draft under a name of its own."""
    contents = read_toml(path)
    defaults, entries = _tidied(contents.get("defaults", {})), contents.get("clip")
    if defaults is None or not isinstance(entries, list) or not entries or None in map(_tidied, entries):
        hint = "".join(suggestion(key, _SECTIONS) for key in contents if key not in _SECTIONS)
        raise InputError(f"{path} needs a [[clip]] table for each clip, and may have one [defaults] table.{hint}")
    folder = out or path.parent / Path(str(defaults.pop("out", "media"))).expanduser()
    course = Course(path, contents, folder, contents.get("interludes", True))
    if not isinstance(course.has_interludes, bool):
        course.mistakes.append("interludes is true or false, without quotation marks.")
    course.mistakes += [_unknown(key, _SECTIONS) for key in contents if key not in _SECTIONS]

    accepted = set(declared(Request)) - {"name", "without"} | {"explore"}
    for number, entry in enumerate(entries, 1):
        place = f"clip {number} ({entry.get('name', entry.get('scene', 'unnamed'))})"
        with course.noting(place):
            if "scene" not in entry:
                raise InputError(f"the key 'scene' is missing.{''.join(suggestion(key, ['scene']) for key in entry)}")
            lesson = lessons.find(str(entry["scene"]), path.parent)
            accepted |= set(declared(lesson.params_class))
            _read_entry(course, number, place, lesson, defaults, _tidied(entry) or {}, drafts)
    course.mistakes += [f"[defaults]: {_unknown(key, sorted(accepted))}" for key in defaults if key not in accepted]
    course.mistakes += collisions([(item.place, item.request.file_names) for item in course.items])
    course.mistakes += _shared_recordings(course.items)
    return course


def _shared_recordings(items: list[Item]) -> Iterator[str]:
    first: dict[Path, Request] = {}
    for item in items:
        request = item.request
        for source in request.audio:
            other = first.setdefault(source.resolve(), request)
            if other.lang != request.lang:
                yield (
                    f"{item.place}: the recordings in {source} cannot be both '{other.lang}' and '{request.lang}'. "
                    f'Give each its own, as in: audio = {{ {other.lang} = "...", {request.lang} = "..." }}'
                )


def collisions(outputs: list[tuple[str, list[str]]]) -> list[str]:
    """Letter case is ignored, as on most of the disks that a course will be copied to."""
    owners: dict[str, int] = {}
    found = []
    for index, (place, names) in enumerate(outputs):
        if taken := [name for name in names if owners.setdefault(name.casefold(), index) != index]:
            rival, _ = outputs[owners[taken[0].casefold()]]
            found.append(f"{place}: {rival} also writes {taken[0]}. Change a name.")
    return found


def _read_entry(
    course: Course,
    number: int,
    place: str,
    lesson: lessons.Lesson,
    defaults: dict[str, Any],
    entry: dict[str, Any],
    drafts: bool,
) -> None:
    options = declared(lesson.params_class) | declared(Request)
    del options["out"], options["without"]
    keys = [*options, "scene", "expect", "explore"]
    course.mistakes += [f"{place}: {_unknown(key, keys)}" for key in entry if key not in keys]
    expect = None
    with course.noting(place):
        expect = _expected(entry["expect"]) if "expect" in entry else None

    has_a_page = (defaults | entry).get("explore", False)
    if not isinstance(has_a_page, bool):
        raise InputError("explore is true or false, without quotation marks.")

    written = {key: value for key, value in (defaults | entry).items() if key in options}
    languages = _listed(written.get("lang", [None]))
    if not languages:
        raise InputError("lang needs at least one language.")
    known = {"en", *map(str, languages), *languages_in(lesson.words_path)}
    for key, value in written.items():
        if isinstance(value, Mapping) and (strays := sorted(value.keys() - known)):
            course.mistakes.append(f"{place}: a table for {key} goes by language, and '{strays[0]}' is not one here.")
    for lang in languages:
        given = {key: _for_language(value, lang or "en") for key, value in (written | {"lang": lang}).items()}
        given = {key: value for key, value in given.items() if value is not None}
        before = len(course.mistakes)
        for key, value in given.items():
            with course.noting(place if key in entry else "[defaults]"):
                try:
                    options[key].value(key, value)
                except InputError as error:
                    raise InputError(str(error).replace(flag(key), key, 1)) from None
        if len(course.mistakes) > before:
            continue
        if "name" in given:
            mark = str(lang).lower() if len(languages) > 1 else "en"
            given["name"] = stem_of(str(given["name"]), mark, drafts)
        given["out"] = str(course.out.absolute())
        if drafts:
            given["quality"] = "draft"
        request = Request.of(lesson, given, course.path.parent)
        course.items.append(Item(number, place, request, given, expect, has_a_page and not drafts))


def stem_of(name: str, lang: str, is_draft: bool) -> str:
    """Other languages and drafts get names of their own."""
    if lang != "en":
        name += f".{lang}"
    return f"{name}.draft" if is_draft else name


def _tidied(table: object) -> dict[str, Any] | None:
    return {field_name(key): value for key, value in table.items()} if isinstance(table, dict) else None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _for_language(value: Any, lang: str) -> Any:
    """Any option may be a table by language: voice = { en = "..." }."""
    return value.get(lang) if isinstance(value, Mapping) else value


def _expected(value: Any) -> tuple[str, ...]:
    known = (*Outcome, *Diagnosis)
    names = tuple(str(name).lower() for name in _listed(value))
    if name := next((name for name in names if name not in known), None):
        raise InputError(f"expect: '{name}' is not an outcome.{suggestion(name, known)} Use: {', '.join(Outcome)}.")
    return names


def _unknown(key: str, known: Any) -> str:
    hint = suggestion(key, known) or f" The keys are: {', '.join(known)}."
    return f"the key '{key}' is not known here.{hint}"
