"""A course's files as they are on disk at one moment."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from gdclips.course.course_file import Course, Item, read_course
from gdclips.editor.course_text import NEW_COURSE
from gdclips.editor.folder import Folder
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest_of
from gdclips.inputs.toml import read_toml
from gdclips.studio import lessons
from gdclips.studio.sources import input_files, paths_given

_BOM = "\ufeff"


def text_of(contents: bytes) -> str:
    return contents.decode().removeprefix(_BOM).replace("\r\n", "\n")


def saved_like(old: bytes | None, text: str) -> bytes:
    """With the line ends and the byte order mark that the file had."""
    tomllib.loads(text)  # Whatever has gone wrong, a file that cannot be read is never saved.
    old = old or b""
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return (_BOM * old.startswith(_BOM.encode()) + text).encode()


class OpenCourse:
    def __init__(self, folder: Folder, path: Path) -> None:
        self.folder, self.path, self.contents = folder, path, folder.read(path)

    @cached_property
    def tables(self) -> dict[str, Any]:
        """Raises InputError if the file cannot be read."""
        if self.contents is None:
            return tomllib.loads(NEW_COURSE)
        tables = read_toml(self.path)
        clips, defaults = tables.get("clip", []), tables.get("defaults", {})
        if not isinstance(clips, list) or not all(isinstance(each, dict) for each in (*clips, defaults)):
            raise InputError(
                f"{self.path.name} needs a [[clip]] table for each clip, and may have one [defaults] table."
            )
        return tables

    @property
    def text(self) -> str:
        """Likewise."""
        _ = self.tables
        return NEW_COURSE if self.contents is None else text_of(self.contents)

    @property
    def clips(self) -> list[dict[str, Any]]:
        return list(self.tables.get("clip", []))

    @property
    def defaults(self) -> dict[str, Any]:
        return dict(self.tables.get("defaults", {}))

    @cached_property
    def version(self) -> str:
        """Of the course file and its scripts: all that the page's edits could overwrite."""
        contents = [self.contents]
        with suppress(InputError):
            for table in self.defaults, *self.clips:
                given = table.get("script", {})
                for name in given.values() if isinstance(given, Mapping) else [given]:
                    with suppress(InputError):
                        contents.append(self.folder.read(Path(str(name))))
        return digest_of([repr(each) for each in contents])[:24]

    def entry(self, clip: int) -> dict[str, Any]:
        if not 0 <= clip < len(self.clips):
            raise InputError(f"There is no clip {clip + 1}.")
        return self.clips[clip]

    def name_of(self, clip: int) -> str:
        entry = self.entry(clip)
        return str(entry.get("name") or Path(str(entry.get("scene", "clip"))).stem)

    def languages_of(self, clip: int) -> list[str]:
        given = (self.defaults | self.entry(clip)).get("lang")
        if given is None:  # A script in one language sets that.
            with suppress(InputError):
                return [item.request.lang for item in self.course.items if item.number == clip + 1] or ["en"]
        return [str(each).lower() for each in (given if isinstance(given, list) and given else [given or "en"])]

    def lesson_of(self, clip: int) -> lessons.Lesson:
        scene = str(self.entry(clip).get("scene", ""))
        if scene.lower().endswith(".py"):
            self.folder.inside(Path(scene).expanduser())
        return lessons.find(scene, self.path.parent)

    @cached_property
    def course(self) -> Course:
        for table in self.defaults, *self.clips:
            for key in "scene", "script", "notation", "timing":  # These are read as the course is.
                given = table.get(key, {})
                for name in given.values() if isinstance(given, Mapping) else [given]:
                    self.folder.inside(Path(str(name)).expanduser())
        return read_course(self.path)

    def item(self, clip: int, lang: str) -> Item:
        """Raises the clip's mistakes."""
        self.entry(clip)
        found = [item for item in self.course.items if item.number == clip + 1]
        item = next((item for item in found if item.request.lang == lang), None)
        if item is None:
            own = [each for each in self.course.mistakes if each.startswith((f"clip {clip + 1} (", "[defaults]"))]
            messages = [each.partition("): ")[2] or each for each in dict.fromkeys(own)]
            raise InputError("\n".join(messages) or f"This clip is not made in '{lang}'.")
        self.refuse_outside(item)
        return item

    def refuse_outside(self, item: Item) -> None:
        for path in *paths_given(item.request).values(), *item.request.audio:
            self.folder.inside(path)
        for paths in input_files(item.request).values():
            for path in paths:
                self.folder.inside(path)
