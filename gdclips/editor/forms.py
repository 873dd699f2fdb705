"""A form, made from declared options; and what was typed into it, as a course file would have it."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gdclips.editor.folder import Folder
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import OneOf, Option, declared, defaults, field_name, flag, one_of, plain
from gdclips.studio.lessons import Lesson
from gdclips.studio.request import Request
from gdmath import Outcome
from gdmath.diagnosis.recording import Diagnosis

_SWITCH = declared(Request)["short"].parse
_NOT_OFFERED = ("out", "without", "script", "audio", "lang")
"""The editor sets these itself, or a course has no use for them."""
_OF_A_CLIP = {
    "expect": Option(one_of(Outcome), "OUTCOME", "What each run must do. If one does not, the build stops.", most=8),
    "explore": Option(_SWITCH, "", "Also make a page on which students try it themselves."),
}
_OF_A_LOG = {"expect": Option(one_of(Diagnosis), "DIAGNOSIS", "If the diagnosis is another, the build stops.")}
HEADINGS = {
    "title": Option(str, "WORDS", "The name of the course."),
    "question": Option(str, "WORDS", "The question with which the joined lecture opens."),
}
_LANGUAGES = Option(declared(Request)["lang"].parse, "en|zh", "Each clip is made in each of these.", most=8)
_OF_THE_COURSE = ("theme", "notation", "quality", "voice", "pace", "captions")
_LABELS = {
    **{"alpha": "Learning rate α", "beta": "Momentum β", "lambda_": "Penalty λ", "lang": "Languages"},
    **{"x": "x columns", "y": "y column", "x_name": "Spoken name of x", "y_name": "Spoken name of y"},
    **{
        "fps": "Frame rate",
        "data": "Your data",
        "log": "The run's log",
        "expect": "Expected outcomes",
        "short": "Short cut",
    },
}
_FILES = {"data": "table", "log": "log"}
_KINDS = {"": "switch", "A": "rate", "W": "point", "W,B": "point", "FORMULA": "formula", "en|zh": "languages"}


def options_of(lesson: Lesson | None) -> dict[str, Option]:
    """All that the page may set: of a clip of this lesson, or else of the whole course."""
    common = {name: option for name, option in declared(Request).items() if name not in _NOT_OFFERED}
    if lesson is None:
        return HEADINGS | {"lang": _LANGUAGES} | {name: common[name] for name in _OF_THE_COURSE}
    own = declared(lesson.params_class)
    return own | common | _OF_A_CLIP | (_OF_A_LOG if "log" in own else {})


def form(
    lesson: Lesson | None, own: Mapping[str, Any], inherited: Mapping[str, Any], lang: str
) -> list[dict[str, Any]]:
    """`own` and `inherited` are tables of the course file."""
    of_the_lesson = defaults(lesson.params_class) if lesson else {}
    usual = defaults(Request) | of_the_lesson
    fields = []
    for name, option in options_of(lesson).items():
        given = _texts(option, _in_language(own, name, lang))
        otherwise = _texts(option, _in_language(inherited, name, lang)) or _texts(option, plain(usual.get(name)))
        kind = _FILES.get(name) or _KINDS.get(option.metavar, "text")
        fields.append(
            {
                "name": name,
                "flag": flag(name),
                "label": _LABELS.get(name, name.strip("_").replace("_", " ").capitalize()),
                "help": option.help,
                "kind": "choice" if isinstance(option.parse, OneOf) else kind,
                "choices": _choices(option),
                "parts": option.metavar.lower().split(",") if kind == "point" else [],
                "most": option.most,
                "values": given,
                "otherwise": otherwise,
                "is_of_the_lesson": name in of_the_lesson,
            }
        )
    return fields


def _choices(option: Option) -> list[str]:
    if isinstance(option.parse, OneOf):
        return list(option.parse.choices)
    return [each for each in option.metavar.split("|") if each.islower()]


def _in_language(table: Mapping[str, Any], name: str, lang: str) -> Any:
    value = next((value for key, value in table.items() if field_name(key) == name), None)
    return value.get(lang) if isinstance(value, Mapping) else value


def _texts(option: Option, value: Any) -> list[str]:
    def text_of(item: Any) -> str:
        if isinstance(item, list):
            return ",".join(map(text_of, item))
        return str(item).lower() if isinstance(item, bool) else str(item).removesuffix(".0" * isinstance(item, float))

    return [] if value in (None, "", []) else [*map(text_of, option.items(value))]


def as_written(name: str, option: Option, texts: Sequence[str], folder: Folder) -> Any:
    """Checked, with numbers as numbers. None if nothing was typed."""
    texts = [text.strip() for text in texts if text.strip()]
    if not texts:
        return None
    values = option.value(name, texts)
    items = []
    for text, value in zip(texts, values if option.most > 1 else [values], strict=True):
        if isinstance(value, Path):
            _refuse_unsafe(name, value, folder)
        items.append(_natural(text, value))
    return items[0] if len(items) == 1 else items


def _natural(text: str, value: Any) -> Any:
    """A number or a list of them, if the option took it so and TOML can write it so. Otherwise it stays text."""
    if isinstance(value, bool):
        return value
    parts = value if isinstance(value, tuple) else [value]
    number = r"-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?"
    is_plain = re.fullmatch(rf"{number}(, *{number})*", text, re.ASCII)
    if not is_plain or any(isinstance(part, str | Path) for part in parts):
        return text
    return json.loads(f"[{text}]" if "," in text else text)


def _refuse_unsafe(name: str, path: Path, folder: Folder) -> None:
    if name == "voice" or folder.inside(path).suffix.lower() in (".py", ".pyc", ".pyw"):
        raise InputError(f"{flag(name)}: the page cannot name a program or a model. Write that in the course file.")
    if not folder.inside(path).is_file():
        raise InputError(f"{flag(name)}: there is no file {path} in the course's folder.")
