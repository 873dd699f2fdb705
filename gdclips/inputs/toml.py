"""Reads the TOML files that users write: words, themes and courses."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError

FORMAT = 1


def read_toml(path: Path) -> dict[str, Any]:
    """Its contents, without the optional `format` key. They are shared between calls: do not change them."""
    try:
        contents = _parsed(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    if contents.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} starts with format = {contents['format']!r}, but this gdclips reads format {FORMAT}.")
    return {key: value for key, value in contents.items() if key != "format"}


_parsed = lru_cache(maxsize=64)(tomllib.loads)
