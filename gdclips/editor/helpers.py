"""The server's side of the preview. Lessons are played in other processes, so that none can hold up a save."""

import importlib
import json
import logging
import threading
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, cast

from gdclips.course.course_file import Item
from gdclips.editor.folder import ConflictError
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest_of
from gdclips.narration.timing import Beat
from gdclips.studio.cores import fresh_process
from gdclips.studio.sources import sources

_MOST_KEPT = 6


@dataclass(frozen=True)
class Subject:
    """One clip in one language, with its files as they are now."""

    key: str
    key_of_runs: str
    """The same for clips that differ only in their script."""
    scene: str
    given: str
    """Its options, in JSON."""
    folder: str
    expect: tuple[str, ...] | None

    @classmethod
    def of(cls, item: Item, folder: str) -> "Subject":
        made_from = sources(item.request)
        of_runs = {name: each for name, each in made_from.items() if not {"script", "words"} & set(name.split())}
        key = digest_of([made_from, item.expect])[:24]
        return cls(
            key,
            digest_of(of_runs),
            str(item.request.lesson.path),
            json.dumps(item.given, default=str),
            folder,
            item.expect,
        )


@dataclass(frozen=True)
class Timed:
    about: dict[str, Any]
    """What the page is told."""
    beats: list[Beat]
    wav: bytes = b""


def _call(name: str, *arguments: Any) -> Any:
    """By name, so that the server need not import Manim."""
    logging.disable(logging.NOTSET)
    logging.getLogger("gdclips").addHandler(_QUIET)
    return getattr(importlib.import_module("gdclips.editor.preview"), name)(*arguments)


_QUIET = logging.NullHandler()


class _Helper:
    def __init__(self) -> None:
        self._pool = fresh_process()

    def warm_up(self) -> None:
        self._pool.submit(_call, "warm_up")

    def call(self, name: str, *arguments: Any) -> Any:
        pool = self._pool
        try:
            return pool.submit(_call, name, *arguments).result()
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = fresh_process()
            raise InputError("The preview stopped while it played this clip. Change something to try again.") from None

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Previews:
    """Sound is slow to make, so it has a helper of its own, and the picture does not wait for it."""

    def __init__(self) -> None:
        self._picture, self._sound = _Helper(), _Helper()
        self._timed: dict[str, tuple[Subject, Timed]] = {}
        self._lock = threading.Lock()
        self._picture.warm_up()

    def about(self, subject: Subject, is_narrated: bool) -> dict[str, Any]:
        """Its `key` names these times and frames."""
        key = subject.key + "-narrated" * is_narrated
        if found := self._timed.get(key):
            timed = found[1]
        else:
            timed = self._sound.call("narrated", subject) if is_narrated else self._picture.call("silent", subject)
        with self._lock:
            self._timed.pop(key, None)
            self._timed[key] = subject, timed
            self._timed = dict(list(self._timed.items())[-_MOST_KEPT:])
        return timed.about | {"key": key, "has_sound": is_narrated}

    def _known(self, key: str) -> tuple[Subject, Timed]:
        if not (found := self._timed.get(key)):
            raise ConflictError
        return found

    def frame(self, key: str, frame: int, side: int, is_playing: bool) -> bytes:
        subject, timed = self._known(key)
        frame = min(max(frame, 0), timed.beats[-1].frames[-1])
        return cast(bytes, self._picture.call("frame_of", subject, timed.beats, frame, side, is_playing))

    def wav(self, key: str) -> bytes:
        return self._known(key)[1].wav

    def formula(self, text: str) -> bytes:
        return cast(bytes, self._picture.call("formula", text))

    def close(self) -> None:
        self._picture.close()
        self._sound.close()
