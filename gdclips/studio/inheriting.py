"""With `--timing`, every option that is not given is taken from that record."""

import json
import logging
import os
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.options import Option, checked, declared, defaults, field_name, flag, plain
from gdclips.inputs.params import OF_A_TABLE
from gdclips.narration.old_timing import OldTiming
from gdclips.studio.lessons import Lesson, built_in
from gdclips.studio.request import Request, marks_of

log = logging.getLogger(__name__)


def with_inherited(lesson: Lesson, given: Mapping[str, object], settings: Iterable[str]) -> dict[str, object]:
    """`given`, and from the record the lesson's options and these `settings`. It says what it takes."""
    asked = checked(Request, given)
    if "timing" not in asked:
        return dict(given)
    path: Path = asked["timing"]
    timing = OldTiming.load(path)  # It explains a file that is no record.
    record = json.loads(path.read_bytes())
    old = {field_name(key): value for key, value in _table(record, "request").items()}
    if old.get("scene", lesson.name) != lesson.name and lesson.path.is_dir() and old["scene"] in built_in():
        raise InputError(f"{path} is the record of a clip of {old['scene']}, not of {lesson.name}.")
    if lesson.path.is_dir():  # Before its options, which it would be no use to mend.
        timing.refuse_another_cut(lesson.name, lesson.cut.number)

    options = declared(lesson.params_class) | {name: declared(Request)[name] for name in settings}
    usual = defaults(lesson.params_class) | defaults(Request)
    wanted = options.keys() - given.keys() - _left_out(asked.get("without", ()), options) - {"timing", "without"}
    taken: dict[str, Any] = {}
    for name in (name for name in options if name in wanted):
        if old.get(name) not in (None, [], plain(usual[name])):
            taken[name] = _value(name, options[name], old[name], record, path)
    if old.get("scene") == lesson.name:  # Another lesson's clip is not to be replaced unasked.
        taken |= {name: value for name, value in _place(record, path, old, taken | asked).items() if name in wanted}

    if taken:
        written = " ".join(_as_typed(name, value, options[name]) for name, value in taken.items())
        log.warning("From %s: %s", path, written)
    _name_dropped_recordings(old, asked)
    return taken | dict(given)


def _table(record: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A record that was written by hand may have only its beats."""
    found = record.get(key)
    return found if isinstance(found, dict) else {}


def _left_out(names: Iterable[str], options: Mapping[str, Option]) -> set[str]:
    wanted = {field_name(each.strip(" -")) for name in names for each in name.lower().split(",")}
    known = [*options, *declared(Request), "all"]
    if unknown := sorted(wanted - set(known)):
        raise InputError(f"--without: there is no option '{unknown[0]}'.{suggestion(unknown[0], known)}")
    if "data" in wanted:
        wanted |= {*OF_A_TABLE, "holdout"}
    return set(options) if "all" in wanted else wanted


def _value(name: str, option: Option, value: object, record: Mapping[str, Any], path: Path) -> object:
    """Files are found again from where the record lies."""
    way_out = f"Give {flag(name)} again, or leave it out with --without {flag(name)[2:]}."
    if places := _table(record, "inputs").get(name):
        files = [Path(os.path.normpath(path.resolve().parent / str(place))) for place in places]
        if missing := [file for file in files if not file.exists()]:
            raise InputError(f"{path} was made with {flag(name)} {_from_here(missing[0])}, which is gone. {way_out}")
        return [_from_here(file) for file in files]
    try:
        read = option.value(name, value)
    except InputError as error:
        raise InputError(f"In {path}, {error} {way_out}") from None
    if files := [each for each in (read if isinstance(read, tuple) else [read]) if isinstance(each, Path)]:
        names = ", ".join(map(str, files))
        raise InputError(f"{path} was made with {flag(name)} {names}, but does not say where that is. {way_out}")
    return value


def _from_here(path: Path) -> str:
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _place(record: Mapping[str, Any], path: Path, old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, str]:
    """The name and the folder of the old clip. A draft or a translation of it still gets a name of its own."""
    files, folder, found = _table(record, "files"), path.parent.resolve(), {}
    if any((folder / name).exists() for name in files) and folder != Path("media").resolve():
        found["out"] = _from_here(folder)
    stem = min((name.removesuffix(".md") for name in files if name.endswith(".md")), key=len, default="")
    before, now = marks_of(old), marks_of(new)
    if stem and stem != ".".join([str(old.get("scene")), *before]):
        first, *rest = stem.split(".")
        kept = [part for part in rest if part in now or part not in before]
        found["name"] = ".".join([first, *kept, *(mark for mark in now if mark not in before)])
    return found


def _as_typed(name: str, value: object, option: Option) -> str:
    if not option.metavar:
        return flag(name)
    values = value if isinstance(value, list) and option.most > 1 else [value]
    texts = (",".join(map(str, each)) if isinstance(each, list) else str(each) for each in values)
    return " ".join(f"{flag(name)} {shlex.quote(text)}" for text in texts)


def _name_dropped_recordings(old: Mapping[str, Any], asked: Mapping[str, Any]) -> None:
    """Whoever gives only their pickups most likely meant them to go with the take."""
    before = old.get("audio") or []
    now = [each.name for each in asked.get("audio", ())]
    if now and (dropped := [name for name in ([before] if isinstance(before, str) else before) if name not in now]):
        log.warning("The old clip also used --audio %s. To keep that, give it first.", ", ".join(map(str, dropped)))
