"""Plays beats side by side. Each is reached by passing over all before it, so it looks the same whoever plays it."""

import os
import pickle
import signal
import threading
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Protocol, TypeVar

from gdclips.narration.timing import Beat
from gdclips.studio.cores import START_METHOD, cores, safe_to_fork, side_by_side
from gdclips.studio.picture.engine import Performance, Stage, perform
from gdclips.studio.reading import Reads
from gdclips.studio.request import Request

Made = TypeVar("Made", covariant=True)

CAN_FORK = START_METHOD == "fork"


class Camera(Protocol[Made]):
    def shoot(self, stage: Stage, frames: range) -> bool | None: ...

    def finish(self) -> Made: ...


def each_beat(
    request: Request,
    beats: Sequence[Beat],
    chosen: Sequence[Beat],
    camera: Callable[[Request, Beat], Camera[Made]],
    receive: Callable[[Beat, Made], None],
) -> None:
    """Each of the `chosen` is played before a camera of its own, and what that made is handed to `receive`."""
    if CAN_FORK and chosen:
        _Branches(request, beats, chosen, camera, receive).run_all()
        return
    results = side_by_side(partial(_from_the_top, beats, camera), request, chosen)
    for beat, (made, reads) in zip(chosen, results, strict=True):
        request.lesson.reads.update(reads | request.lesson.reads)
        receive(beat, made)


def _from_the_top(
    beats: Sequence[Beat], camera: Callable[[Request, Beat], Camera[Made]], request: Request, beat: Beat
) -> tuple[Made, Reads]:
    own = camera(request, beat)
    perform(request, beats, own.shoot, beat.frames)
    return own.finish(), request.lesson.reads


class _Branches(Performance):
    """One process passes through the scene, and forks at the start of each beat. That saves going from the top."""

    def __init__(
        self,
        request: Request,
        beats: Sequence[Beat],
        chosen: Sequence[Beat],
        camera: Callable[[Request, Beat], Camera[Any]],
        receive: Callable[[Beat, Any], None],
    ) -> None:
        super().__init__(beats, lambda stage, frames: None, range(0))
        self._request, self._waiting, self._camera, self._receive = request, deque(chosen), camera, receive
        self._running: dict[Connection, tuple[int, Beat]] = {}
        self._line: Connection | None = None
        """In a branch: to the process that it was forked from."""
        self._own: Camera[Any]

    def run_all(self) -> None:
        try:
            self.run(self._request)
            if self._line:
                self._line.send((self._own.finish(), self._request.lesson.reads))
            while self._running:
                self._collect()
        except Exception as error:
            if not self._line:
                raise
            self._line.send(_portable(error))
        finally:
            if self._line:
                os._exit(0)  # None of the parent's tidying up may run here.
            for pid, _ in self._running.values():
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    def approach(self, frame: int) -> None:
        while self._waiting and self._waiting[0].frames.start < frame:
            while len(self._running) >= cores():
                self._collect()
            self._branch_off(self._waiting.popleft())

    def _branch_off(self, beat: Beat) -> None:
        ours, theirs = Pipe()
        pid = _fork()
        if pid:
            self._running[ours] = pid, beat
            theirs.close()
            return
        self._line = theirs
        for line in ours, *self._running:
            line.close()
        self._waiting, self._running = deque(), {}
        self._own = self._camera(self._request, beat)
        self.shoot, self.wanted = self._own.shoot, beat.frames
        threading.Thread(target=_end_with_the_parent, args=(theirs,), daemon=True).start()

    def _collect(self) -> None:
        line = wait(list(self._running))[0]
        assert isinstance(line, Connection)
        try:
            made = line.recv()
        except EOFError:
            made = OSError(f"The process that drew '{self._running[line][1].written.id}' died. Is memory short?")
        pid, beat = self._running.pop(line)
        line.close()
        os.waitpid(pid, 0)
        if isinstance(made, Exception):
            raise made
        made, reads = made
        self._request.lesson.reads.update(reads | self._request.lesson.reads)
        self._receive(beat, made)


def _fork() -> int:
    """Python would swallow a Ctrl-C that came while its own hooks ran, so that is put off until they have."""
    interrupts, is_main = [], threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupts.append(True)) if is_main else None
    # Python warns of other threads, but a branch needs none of their locks.
    with safe_to_fork(), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pid = os.fork()
    if is_main:
        signal.signal(signal.SIGINT, usual if pid else signal.SIG_DFL)
    if interrupts and pid:
        signal.raise_signal(signal.SIGINT)
    return pid


def _end_with_the_parent(line: Connection) -> None:
    wait([line])
    os._exit(1)


def _portable(error: Exception) -> Exception:
    error.add_note("".join(traceback.format_tb(error.__traceback__, limit=-4)))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError("".join(traceback.format_exception(error, limit=-4)))
    return error
