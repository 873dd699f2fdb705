"""Progress bars on stderr."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from gdclips.studio.render import Progress as Report


@contextmanager
def progress_display() -> Iterator[Callable[[str], "Report"]]:
    """Gives a function that makes a bar. Nothing is drawn, or imported, until a bar first reports."""
    with ExitStack() as stack:
        lock = threading.Lock()

        @cache
        def display() -> "Progress":
            from rich import console, progress

            bars = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(compact=True, elapsed_when_finished=True),
                console=console.Console(stderr=True),
                # Results must stay on stdout when that is a file or a pipe.
                redirect_stdout=sys.stdout.isatty(),
            )
            return stack.enter_context(bars)

        @cache
        def task(name: str) -> "TaskID":
            return display().add_task(name)

        def bar_for(name: str) -> "Report":
            def report(done: int, total: int) -> None:
                with lock:
                    display().update(task(name), completed=done, total=total)

            return report

        yield bar_for
