"""`--notation FILE`: a course's own symbols."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.notation import ASSIGNMENTS, NOTATIONS, ROLES, Y_HAT, Notation
from gdclips.inputs.options import one_of
from gdclips.inputs.toml import read_toml
from gdmath import ProblemError
from gdmath.data import Convention
from gdmath.formulas.parameters import name_in
from gdmath.formulas.spelling import Spelling
from gdmath.names import GREEK, LONGEST, Name

_KEYS = ("base", *ROLES.values(), "model", "assign", "cost_word", "squared_error")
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
        case "model":
            return replace(notation, model=_model(text))
        case "cost_word":
            return replace(notation, cost_words=_cost_words(notation, value))
    symbol: dict[str, Any] = {key: _symbol(str(value))}
    return replace(notation, **symbol)


def _model(text: str) -> Name:
    name = re.sub(r"\s*\(x\)$", "", unicodedata.normalize("NFC", text))
    if re.fullmatch(r"ŷ|y[ _-]?hat|\\?(wide)?hat ?[({]?y[)}]?", name, re.IGNORECASE):
        return Y_HAT
    letter, _, index = (part.strip("\\{} ") for part in name.partition("_"))
    letter, index = (GREEK.get(part, part) for part in (letter[:1], letter[1:] or index))
    if not (letter.isalpha() and letter not in "xyz" and re.fullmatch(r"[^\W_]?", index)):
        raise InputError(f"needs a letter with an optional index, such as f, h_θ or ŷ, not '{text}'.")
    return Name(letter, index)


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
