"""Progress bars on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[int, int], None]


@contextmanager
def progress_display() -> Iterator[Callable[[str], Report]]:
    """Gives a function that makes a bar. Nothing is drawn until a bar first reports."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    display = Progress(*columns, TimeRemainingColumn(elapsed_when_finished=True), console=Console(stderr=True))
    tasks = {}

    def bar_for(name: str) -> Report:
        def report(done: int, total: int) -> None:
            if name not in tasks:
                display.start()
                tasks[name] = display.add_task(name)
            display.update(tasks[name], completed=done, total=total)

        return report

    try:
        yield bar_for
    finally:
        if tasks:
            display.stop()
