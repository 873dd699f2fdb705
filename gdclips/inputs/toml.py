"""Reads the TOML files that users write: words, themes and courses."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError

FORMAT = 1


def read_toml(path: Path) -> dict[str, Any]:
    """Its contents, without the optional `format` key. They are shared between calls: do not change them."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        contents = _parsed(text)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8; for a script, use `script --output`.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.{_likely_cause(text, str(error))}") from None
    if contents.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} starts with format = {contents['format']!r}, but this gdclips reads format {FORMAT}.")
    return {key: value for key, value in contents.items() if key != "format"}


def _likely_cause(text: str, error: str) -> str:
    """Word processors and web pages put in characters that only look like TOML's."""
    if not (place := re.search(r"line (\d+), column (\d+)", error)):
        return ""
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    character = line[column : column + 1]
    if not character.isascii() and not character.isalnum():
        name = unicodedata.name(character, "special character").lower()
        return f" That is a {name} (U+{ord(character):04X}). Type a plain space, quotation mark or sign in its place."
    if "\\" in line[:column]:
        return " Text with a backslash, such as a Windows path, goes in 'single quotes'."
    return ""


_parsed = lru_cache(maxsize=64)(tomllib.loads)
