"""`--notation FILE`: a course's own symbols."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.notation import ASSIGNMENTS, NOTATIONS, ROLES, Notation
from gdclips.inputs.options import one_of
from gdclips.inputs.toml import read_toml
from gdmath import ProblemError
from gdmath.data import Convention
from gdmath.formulas.parameters import name_in
from gdmath.formulas.spelling import Spelling
from gdmath.names import LONGEST, Name

_KEYS = ("base", *ROLES.values(), "assign", "cost_word", "squared_error")
_ARROWS = ("<-", r"\leftarrow", r"\gets")


def load_notation(path: Path) -> Notation:
    contents = {key.lower().replace("-", "_"): value for key, value in read_toml(path).items()}
    notation = NOTATIONS["default"]
    for key in sorted(contents, key=lambda key: key != "base"):
        if key not in _KEYS:
            raise InputError(f"{path}: '{key}' is not known.{suggestion(key, _KEYS)} The keys are: {', '.join(_KEYS)}.")
        try:
            notation = _with(notation, key, contents[key])
        except InputError as error:
            raise InputError(f"{path}: {key} {error}") from None
    try:
        notation.refuse_clashes(ROLES)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return notation


def _with(notation: Notation, key: str, value: Any) -> Notation:
    text = str(value).strip()
    match key:
        case "base":
            return NOTATIONS[one_of(NOTATIONS)(text)]
        case "squared_error":
            return replace(notation, squared_error=Convention(one_of(Convention)(re.sub("[ -]", "_", text))))
        case "assign":
            return replace(notation, assign="←" if text in _ARROWS else one_of(ASSIGNMENTS)(text.replace("≔", ":=")))
        case "cost_word":
            return replace(notation, cost_words=_cost_words(notation, value))
    symbol: dict[str, Any] = {key: _symbol(str(value))}
    return replace(notation, **symbol)


def _symbol(text: str) -> Name:
    try:
        name = name_in(Spelling.of(text[:100]).text)
    except ProblemError:
        raise InputError("has lost a backslash. Put it in 'single quotes'.") from None
    if name is None:
        raise InputError(f"needs a letter or a word of up to {LONGEST}, such as θ, theta_1 or lr, not '{text}'.")
    return name


def _cost_words(notation: Notation, value: Any) -> tuple[str, str]:
    if not isinstance(value, dict):
        language = "en" if str(value).isascii() else "zh"
        value = {language: value}
    english, chinese = notation.cost_words
    english = str(value.get("en", english)).strip()
    chinese = str(value.get("zh", chinese)).strip()
    are_short = re.fullmatch(r"\w[\w -]{0,13}", english) and re.fullmatch(r"\w{1,5}", chinese)
    if value.keys() - {"en", "zh"} or not are_short:
        raise InputError('needs a short word for each language, as in { en = "loss", zh = "损失" }.')
    return english, chinese
