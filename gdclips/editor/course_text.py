"""Changes the text of a course file. A table moves with the comments above it, and all else stays as it was typed."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import field_name

NEW_COURSE = """\
# `gdclips edit` opens this file in a browser, and `gdclips build` makes its clips.
format = 1
title = "My course"
"""

_TABLE = re.compile(r"""(?:^[ \t]*#.*\n)*^[ \t]*\[\[?[ \t]*["']?(clip|defaults)["']?[ \t]*\]\]?[ \t]*(?:#.*)?$""", re.M)


class CourseText:
    """tomlkit counts a comment above a table as the end of the table before, so each is edited by itself."""

    def __init__(self, text: str) -> None:
        found = list(_TABLE.finditer(text))
        starts = [each.start() for each in found]
        if found and not starts[0]:  # Comments that open the file are about all of it.
            starts[0] = text.rfind("\n", 0, found[0].start(1)) + 1
        self._kinds = ["top", *(each[1] for each in found)]
        self._blocks = [text[start:stop] for start, stop in zip([0, *starts], [*starts, len(text)], strict=True)]
        contents = tomllib.loads(text)
        has_all = self._kinds.count("clip") == len(contents.get("clip", []))
        if not has_all or ("defaults" in contents) != ("defaults" in self._kinds):
            raise InputError("The editor needs a [[clip]] line for each clip, and a [defaults] line for the defaults.")

    def __str__(self) -> str:
        return "".join(self._blocks)

    def _place_of(self, clip: int) -> int:
        return [index for index, kind in enumerate(self._kinds) if kind == "clip"][clip]

    def _insert(self, place: int, kind: str, block: str) -> None:
        self._blocks[place - 1] = _with_a_blank_line(self._blocks[place - 1])
        self._blocks.insert(place, _with_a_blank_line(block) if place < len(self._blocks) else block.rstrip() + "\n")
        self._kinds.insert(place, kind)

    def add(self, keys: Mapping[str, Any]) -> None:
        self._insert(len(self._blocks), "clip", "[[clip]]\n" + tomlkit.dumps(keys))

    def copy(self, clip: int) -> None:
        self._insert(self._place_of(clip) + 1, "clip", self._blocks[self._place_of(clip)])

    def remove(self, clip: int) -> str:
        place = self._place_of(clip)
        del self._kinds[place]
        return self._blocks.pop(place)

    def move(self, clip: int, to: int) -> None:
        block = self.remove(clip)
        is_last = to >= self._kinds.count("clip")
        self._insert(len(self._blocks) if is_last else self._place_of(to), "clip", block)

    def set(self, where: int | str, key: str, value: Any, lang: str = "") -> None:
        """In a clip, "defaults" or "top". None deletes. Of a value that goes by language, only `lang`'s changes."""
        if where == "defaults" and where not in self._kinds:
            self._insert(1, "defaults", "[defaults]\n")
        place = self._place_of(where) if isinstance(where, int) else self._kinds.index(where)
        block = self._blocks[place]
        body = block.rstrip() + "\n" * bool(block.strip())
        document: Any = tomlkit.parse(body)
        table = document if where == "top" else document["defaults"] if where == "defaults" else document["clip"][0]
        name = next((each for each in table if field_name(each) == key), key.rstrip("_"))
        if lang and isinstance(table.get(name), Mapping):
            _assign(table[name], lang, value)
            if not table[name]:
                del table[name]
        else:
            _assign(table, name, value)
        self._blocks[place] = tomlkit.dumps(document) + block[len(body) :]


def _assign(table: Any, key: str, value: Any) -> None:
    if value is None:
        table.pop(key, None)
    elif isinstance(value, Mapping):
        inline = tomlkit.inline_table()
        inline.update(value)
        table[key] = inline
    else:
        table[key] = value


def _with_a_blank_line(block: str) -> str:
    return block.rstrip() + "\n\n" if block.strip() else ""
