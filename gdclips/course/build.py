"""Builds what is out of date in a course, then its joined lectures and its review page."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import Popen

from gdclips.course.course_file import Course, Item, read_course
from gdclips.course.index import write_index
from gdclips.course.joining import JoinedLecture, join, lectures, obstacles
from gdclips.course.owners import PAGE, Owners
from gdclips.course.status import Status, check_expectation, status
from gdclips.inputs.errors import InputError, without_notices
from gdclips.studio.cores import cores
from gdclips.studio.delivery import Delivery
from gdclips.studio.render import Progress
from gdclips.studio.sources import product_code, sources_now
from gdclips.studio.worker import Job, Result, run_job, start_worker

log = logging.getLogger(__name__)


@dataclass
class Build:
    path: Path
    say: Callable[[str], None]
    """Told each result, a line at a time."""
    out: Path | None = None
    force: bool = False
    dry_run: bool = False
    join: bool = False
    drafts: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    cancel: threading.Event | None = None
    """Setting it ends the renders, and `run` raises CancelledError. It is also set once they are over."""
    problems: dict[str, str] = field(default_factory=dict)
    """Why a clip is not up to date after all, by stem."""
    _spares: "list[tuple[str, Popen[str]]]" = field(default_factory=list)

    def run(self, bar_for: Callable[[str], Progress]) -> None:
        """Raises InputError, before anything is rendered, if the file has mistakes."""
        self.problems = {}
        course = read_course(self.path, self.out, self.drafts)
        joined = lectures(course, self.drafts)
        if self.join:
            course.mistakes += obstacles(course, joined)
        statuses = _surveyed(course)
        owners = Owners(course.out, self.path)
        clips = [item.request.stem for item in course.items]
        written = clips + [lecture.stem for lecture in joined if self.join]
        if not self.force:
            owners.refuse_taken(written)
        if not self.join:  # Those of an earlier build could be mistaken for the course as it is now.
            joined = [each for each in joined if each.exists and not owners.rival_for(each.stem)]
        due = [item for item, current in statuses if self._is_due(item.request.stem, current)]
        pages = [item for item in course.items if item.has_a_page and self._page_is_due(item)]
        if self.dry_run:
            if self.join:
                for lecture in joined:
                    self._join(course, lecture, bar_for, pending=any(item.request in lecture.clips for item in due))
            return

        owners.claim(written, self.force)
        for item, result in self._render(due, bar_for):
            for notice in result.notices:
                log.warning("%s: %s", item.request.stem, notice)
            self._report(item.request.stem, result.error)
        for item in pages:
            stem = f"{item.request.stem}.explore"
            self._report(stem, run_job(replace(self._job(item), task="explore"), bar_for(stem)).error)
        remarks = {lecture.stem: self._join(course, lecture, bar_for) for lecture in joined}
        page = self.path.stem if owners.rival_for(PAGE) else PAGE
        page += ".draft" * self.drafts  # The finished clips keep their own page.
        if index := write_index(course, page, [*remarks, *clips], remarks | self.problems, self.force):
            self.say(f"Review: {index}")

    def _is_due(self, stem: str, current: Status) -> bool:
        reasons, altered = current.reasons, ", ".join(current.altered)
        if altered and not self.force:
            kept = f"{altered} is not as gdclips wrote it, and is kept; --force replaces it"
            if reasons:
                self.problems[stem] = f"Out of date ({'; '.join(reasons)}), but {kept}."
            state = self.problems.get(stem, f"up to date, but {kept}")
            self.say(f"{stem}: {state}")
            return False
        if altered:
            reasons = [*reasons, f"{altered} was altered"]
        verb = "would build" if self.dry_run else "building"
        self.say(f"{stem}: {verb} ({'; '.join(reasons)})" if reasons else f"{stem}: up to date")
        return bool(reasons)

    def _page_is_due(self, item: Item) -> bool:
        delivery = Delivery(item.request.out, f"{item.request.stem}.explore")
        made_from = sources_now(item.request, delivery.record())
        return self._is_due(delivery.stem, status(delivery, [f"{delivery.stem}.html"], made_from))

    def warm_up(self) -> None:
        """Starts a worker for the next build, which then need not wait for Manim to be imported."""
        if not self._spares:
            self._spares.append((product_code(), start_worker()))

    def _spare(self) -> "Popen[str] | None":
        with suppress(IndexError):
            code, worker = self._spares.pop()
            if code == product_code():
                return worker
            worker.communicate()
        return None

    def _job(self, item: Item) -> Job:
        return Job(str(item.request.lesson.path), item.given, str(self.path.parent), self.force)

    def _report(self, stem: str, error: str) -> None:
        if error:
            self.problems[stem] = error
            log.error("%s: failed. %s", stem, error)
        else:
            self.say(f"{stem}: built")

    def _render(self, items: Sequence[Item], bar_for: Callable[[str], Progress]) -> Iterator[tuple[Item, Result]]:
        if not items:
            return
        if self.scheduler:
            from gdclips.course.cluster import run_on_cluster

            bar = bar_for(self.scheduler)
            bar(0, len(items))
            for done, finished in enumerate(run_on_cluster(self.scheduler, items, self.force), 1):
                bar(done, len(items))
                yield finished
            return
        stop = self.cancel or threading.Event()
        total = self.jobs or cores()
        unfinished = set(range(len(items)))

        def work(index: int) -> Result:
            """Once there are fewer clips left than cores, each that starts gets several."""
            item, share = items[index], max(total // len(unfinished), 1)
            try:
                return run_job(replace(self._job(item), cores=share), bar_for(item.request.stem), stop, self._spare())
            finally:
                unfinished.remove(index)

        pool = ThreadPoolExecutor(total)
        try:
            futures = {pool.submit(work, index): item for index, item in enumerate(items)}
            for future in as_completed(futures):
                yield futures[future], future.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def _join(
        self, course: Course, lecture: JoinedLecture, bar_for: Callable[[str], Progress], pending: bool = False
    ) -> str:
        """Without --join it only looks, and returns what the page should say of the lecture."""
        behind = [request.stem for request in lecture.clips if request.stem in self.problems]
        delivery = Delivery(course.out, lecture.stem, self.force)
        made_from = lecture.sources()
        if pending or behind:
            made_from["a clip"] = ""  # No record has this digest, so the lecture is out of date.
        current = status(delivery, lecture.file_names, made_from)
        if not self.join:
            remark = current.reasons and f"out of date ({'; '.join(current.reasons)}); build --join makes it again"
            self.say(f"{lecture.stem}: {remark or 'up to date'}")
            return f"It is {remark}." if remark else ""
        if behind:
            self._report(lecture.stem, f"Not joined, since these are not up to date: {', '.join(behind)}.")
        elif self._is_due(lecture.stem, current) and not self.dry_run:
            try:
                join(lecture, delivery, bar_for(lecture.stem))
                self._report(lecture.stem, "")
            except InputError as error:
                self._report(lecture.stem, str(error))
        return ""


def _surveyed(course: Course) -> list[tuple[Item, Status]]:
    product_code.cache_clear()
    statuses = []
    for item in course.items:
        request = item.request
        # The render will give its notices again, under its clip's name.
        with course.noting(item.place), without_notices():
            delivery = Delivery(request.out, request.stem)
            current = status(delivery, request.file_names, sources_now(request, delivery.record()))
            statuses.append((item, current))
            if current.reasons:
                request.validate()
            check_expectation(item, current)
    course.refuse_if_mistaken()
    return statuses
