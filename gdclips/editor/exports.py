"""Makes a clip or the whole course in the background, as `render` and `build` do."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from gdclips.course.build import Build
from gdclips.course.course_file import stem_of
from gdclips.course.joining import lectures
from gdclips.editor.open_course import OpenCourse
from gdclips.inputs.errors import InputError, noting_notices
from gdclips.studio.request import PAPER
from gdclips.studio.worker import Job, run_job

PAGE = "page"
"""The format of the page for students."""


@dataclass
class Export:
    state: str = "running"
    """Then stopping, cancelled, failed or done."""
    shares: dict[str, float] = field(default_factory=dict)
    """How much is done, of each thing that has been begun."""
    notices: list[str] = field(default_factory=list)
    error: str = ""
    files: list[Path] = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)

    @property
    def is_busy(self) -> bool:
        return self.state in ("running", "stopping")

    def cancel(self) -> None:
        if self.state == "running":
            self.state = "stopping"
            self.stop.set()

    def progress(self, name: str, done: int, total: int) -> None:
        if self.state == "stopping":
            raise CancelledError
        self.shares[name] = done / max(total, 1)

    def start(self, work: Callable[["Export"], None]) -> "Export":
        def run() -> None:
            try:
                work(self)
                self.state = "failed" if self.error else "done"
            except CancelledError:
                self.state = "cancelled"
            except Exception as error:  # The page must hear of it, whatever it is.
                self.error, self.state = str(error), "failed"

        threading.Thread(target=run, daemon=True).start()
        return self


def of_a_clip(course: OpenCourse, clip: int, lang: str, file_format: str, quality: str) -> Export:
    item = course.item(clip, lang)
    course.folder.inside(item.request.out)
    given: dict[str, Any] = dict(item.given)
    if file_format != item.request.file_format:
        given = {name: value for name, value in given.items() if name not in ("transparent", "timeline", "fps")}
    if file_format in ("gif", *PAPER, PAGE):
        given = {name: value for name, value in given.items() if name not in ("audio", "voice", "timing")}
    if file_format != PAGE:
        given |= {"format": file_format, "quality": quality}
    if "name" in given and quality == "draft" and item.request.quality != "draft":
        given["name"] = stem_of(given["name"], "en", is_draft=True)
    job = Job(
        str(item.request.lesson.path),
        given,
        str(course.path.parent),
        task="explore" if file_format == PAGE else "render",
    )

    def work(export: Export) -> None:
        export.progress(course.name_of(clip), 0, 1)
        result = run_job(job, partial(export.progress, course.name_of(clip)), export.stop)
        export.notices, export.error, export.files = list(result.notices), result.error, [*map(Path, result.files)]

    return Export().start(work)


def of_the_course(course: OpenCourse, join: bool) -> Export:
    course.folder.inside(course.course.out)
    for item in course.course.items:
        course.refuse_outside(item)

    def work(export: Export) -> None:
        build = Build(course.path, lambda line: export.progress("", 0, 1), join=join, cancel=export.stop)
        with noting_notices() as export.notices:
            build.run(lambda name: partial(export.progress, name))
        if build.problems:
            raise InputError("\n".join(f"{stem}: {problem}" for stem, problem in build.problems.items()))
        names = [each.file_names[0] for each in lectures(course.course, drafts=False) if join]
        names += [item.request.video_name for item in course.course.items]
        export.files = [course.course.out / name for name in names]

    return Export().start(work)
