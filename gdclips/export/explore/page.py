"""The page's one file, with everything inside it."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from gdclips.export.explore.ground import axis
from gdclips.export.explore.packing import compressed
from gdclips.export.explore.telling import Teller
from gdclips.stage.viewport import padded
from gdmath import SquaredError

WORDS = Path(__file__).with_name("words.toml")
_MOST_DOTS = 300


def explore_page(title: str, teller: Teller, colours: Mapping[str, str], contents: Mapping[str, Any]) -> str:
    labels = {case: teller.label("page", case) for case in teller.words.entries["label"]["page"]}
    return Template(_assets("page.html")).substitute(
        {case: escape(text) for case, text in labels.items()},
        title=escape(title),
        lang=escape(teller.words.language),
        inks=" ".join(f"--{ink}: {code};" for ink, code in colours.items()),
        style=_assets("page.css"),
        script=_assets("unpack.js", "plots.js", "writing.js", "page.js"),
        contents=compressed({**contents, "labels": labels}),
    )


def examples(cost: SquaredError, teller: Teller) -> dict[str, Any]:
    """As descent sees them, so that w and b are the line's own."""
    data, rows = cost.data, cost.data.sample(_MOST_DOTS)
    if data.builtin:
        x_name, y_name = teller.label("size", data.builtin), teller.label("price")
    else:
        x_name, y_name = data.x_names[0], data.y_name
    if cost.standardised:
        x_name = teller.label("scaled_name", x_name=x_name)
    x, y = cost.x[rows, 0], data.y[rows]
    return {"across": axis(padded(x, 0.1), x_name), "up": axis(padded(y, 0.4), y_name), "dots": np.c_[x, y].tolist()}


def _assets(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
