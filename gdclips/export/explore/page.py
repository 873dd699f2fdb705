"""The page's one file, with everything inside it."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from gdclips.export.explore.ground import axis
from gdclips.export.explore.packing import compressed
from gdclips.inputs.notation import Notation
from gdclips.narration.words import PLACEHOLDER, Words
from gdclips.stage.viewport import padded
from gdmath import SquaredError

_MOST_DOTS = 300
_SCRIPTS = "unpack", "writing", "plots", "constructions", "verdicts", "address", "gestures", "page"


def labels_of(words: Words, symbols: Notation) -> dict[str, str]:
    """The page's own words, with their placeholders left for its script to fill."""
    labels = {}
    for case, template in (words.built_in or words).entries["label"]["page"].items():
        kept = {found[1]: f"{{{found[1]}}}" for found in PLACEHOLDER.finditer(template)}
        labels[case] = label(words, symbols, "page", case, **kept)
    return labels


def label(words: Words, symbols: Notation, key: str, case: str = "", **values: str) -> str:
    return symbols.in_words(words.line("label", key, [case], values, symbols).text)


def explore_page(
    title: str, lang: str, colours: Mapping[str, str], contents: Mapping[str, Any], numbers: Sequence[np.ndarray]
) -> str:
    return Template(_assets("page.html")).substitute(
        {case: escape(text) for case, text in contents["labels"].items()},
        title=escape(title),
        lang=escape(lang),
        inks=" ".join(f"--{ink}: {code};" for ink, code in colours.items()),
        style=_assets("page.css"),
        script=_assets(*(f"{name}.js" for name in _SCRIPTS)),
        contents=compressed({**contents, "count": sum(each.size for each in numbers)}, numbers),
    )


def examples(cost: SquaredError, words: Words, symbols: Notation) -> dict[str, Any]:
    """As descent sees them, so that w and b are the line's own."""
    data, rows = cost.data, cost.data.sample(_MOST_DOTS)
    if data.builtin:
        x_name, y_name = label(words, symbols, "size", data.builtin), label(words, symbols, "price")
    else:
        x_name, y_name = data.x_names[0], data.y_name
    if cost.standardised:
        x_name = words.line("label", "scaled_name", [], {"x_name": x_name}, symbols).text
    x, y = cost.x[rows, 0], data.y[rows]
    return {"across": axis(padded(x, 0.1), x_name), "up": axis(padded(y, 0.4), y_name), "dots": np.c_[x, y].tolist()}


def _assets(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
