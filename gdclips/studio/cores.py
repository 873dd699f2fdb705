"""Shares one request's work among processes."""

import atexit
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from gdclips.studio.request import Request

Item = TypeVar("Item")
Done = TypeVar("Done")
Progress = Callable[[int, int], None]
"""Told how many frames or sentences are done, and how many there are."""

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""A fork starts with everything imported, but is safe only on Linux."""

_request: Request
"""In a helper process."""


def cores() -> int:
    """A build gives each of its clips a share."""
    if (share := os.environ.get("GDCLIPS_CORES", "")).isdecimal():
        return max(int(share), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spare_the_collector() -> None:
    """For our own processes. Manim makes many lasting objects, and searching them for cycles is wasted time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc keeps a frame's arrays for the next, and stops asking for new pages.
    bytes(24 << 20)


@contextmanager
def safe_to_fork() -> Iterator[None]:
    """A child must never collect its parent's garbage. That may own threads, for which it would wait for ever."""
    gc.freeze()
    parent = os.getpid()
    try:
        yield
    finally:
        if os.getpid() == parent:
            gc.unfreeze()


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Python would swallow a Ctrl-C that came while its hooks for a fork ran."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    interrupts = []
    usual = signal.signal(signal.SIGINT, lambda *_: interrupts.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if interrupts:
        signal.raise_signal(signal.SIGINT)


def side_by_side(work: Callable[[Request, Item], Done], request: Request, items: Sequence[Item]) -> Iterator[Done]:
    """In the order of `items`."""
    count = min(cores(), len(items))
    if count < 2:
        yield from (work(request, item) for item in items)
        return
    context = multiprocessing.get_context(START_METHOD)
    pool = ProcessPoolExecutor(count, context, initializer=_take_on, initargs=(request,))
    try:
        with _interrupts_put_off(), safe_to_fork():
            results = pool.map(partial(_on_the_request, work), items)
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def fresh_process(tasks: int | None = None) -> ProcessPoolExecutor:
    """For work whose memory should not stay with us. It starts on first use, and again after so many `tasks`."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_a_helper, max_tasks_per_child=tasks)


def _take_on(request: Request) -> None:
    global _request
    _request = request
    _become_a_helper()


def _become_a_helper() -> None:
    logging.disable(logging.WARNING)  # Its parent has given the notices.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _on_the_request(work: Callable[[Request, Item], Done], item: Item) -> Done:
    """On a new thread: PyAV keeps a converter for each, and one from before a fork waits for workers that are gone."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, _request, item).result()
