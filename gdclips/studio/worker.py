"""Renders one clip in a process of its own, so that no crash or leak can reach the others."""

import importlib
import json
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import traceback
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

import gdclips
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import is_a_closed_pipe
from gdclips.studio.cores import spare_the_collector
from gdclips.studio.inheriting import with_inherited
from gdclips.studio.lessons import Lesson
from gdclips.studio.render import Progress, explore, render, render_storyboard
from gdclips.studio.request import Request
from gdclips.studio.sources import product_code
from gdclips.studio.unused import SETTINGS
from gdmath import ProblemError, VerificationError


@dataclass(frozen=True)
class Job:
    scene: str
    """The path of its file."""
    given: dict[str, Any]
    folder: str
    """What paths in `given` are counted from."""
    force: bool = False
    into: str = ""
    cores: int = 0
    """Its share. By default, all."""
    task: Literal["render", "storyboard", "explore"] = "render"
    inherits: bool = False
    """Whether options are taken from the record in `timing`. A course file states them all."""


@dataclass(frozen=True)
class Result:
    error: str = ""
    notices: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    is_a_mistake: bool = False
    """Whether the error lies in the request."""


def start_worker() -> "subprocess.Popen[str]":
    """It imports what it can, and then waits to be told its job."""
    search_path = [str(Path(gdclips.__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)


def run_job(
    job: Job,
    progress: Progress = lambda done, total: None,
    stop: threading.Event | None = None,
    worker: "subprocess.Popen[str] | None" = None,
) -> Result:
    """Raises CancelledError if it is told to `stop`."""
    notices, result = [], Result()
    with worker or start_worker() as process:
        assert process.stdin and process.stdout
        # Windows would stop it dead, and leave its files. There it ends when it next reports, and finds no listener.
        if stop and sys.platform != "win32":
            threading.Thread(target=_end_when_told, args=(process, stop), daemon=True).start()
        with suppress(OSError):  # Its status will say that it has died.
            print(json.dumps(asdict(job)), file=process.stdin, flush=True)
        for line in process.stdout:
            if stop and stop.is_set():
                break
            match json.loads(line):
                case {"progress": [done, total]}:
                    progress(done, total)
                case {"notice": notice}:
                    notices.append(notice)
                case {"files": files}:
                    result = Result(files=tuple(files))
                case outcome:
                    result = Result(**outcome)
    if stop and stop.is_set():
        raise CancelledError
    if process.returncode and not result.error:
        result = Result(f"The render stopped with status {process.returncode}.")
    return replace(result, notices=tuple(notices))


def _end_when_told(process: "subprocess.Popen[str]", stop: threading.Event) -> None:
    while process.poll() is None:
        if stop.wait(0.2):
            process.terminate()
            return


def _end_now(*_: object) -> None:
    """Without waiting for the beats that are being drawn, but leaving no half-made files."""
    for child in multiprocessing.active_children():
        child.kill()
    if not isinstance(sys.exception(), KeyboardInterrupt):  # After Ctrl-C it is tidying up already.
        raise KeyboardInterrupt


def _carry_out(job: Job, progress: Progress) -> list[Path]:
    lesson = Lesson(Path(job.scene))
    given = with_inherited(lesson, job.given, SETTINGS[job.task]) if job.inherits else job.given
    request = Request.strictly_of(lesson, given, Path(job.folder))
    if job.task == "storyboard":
        return render_storyboard(request, job.force)
    if job.task == "explore":
        return explore(request, job.force, progress)
    return render(request, job.force, progress, Path(job.into) if job.into else None)


def _main() -> None:
    spare_the_collector()
    signal.signal(signal.SIGTERM, _end_now)
    # Reports get the real stdout to themselves, whatever a lesson prints.
    reports = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)

    def report(**message: object) -> None:
        print(json.dumps(message), file=reports)

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            report(notice=record.getMessage())

    logger = logging.getLogger("gdclips")
    logger.handlers, logger.propagate = [Notices()], False
    try:
        product_code()  # Of the code that is now loaded, however long the wait.
        importlib.import_module("gdclips.studio.picture.film")
        importlib.import_module("gdmath.formulas.symbolic")
        if not (line := sys.stdin.readline()):
            return
        job = Job(**json.loads(line))
        if job.cores:
            os.environ["GDCLIPS_CORES"] = str(job.cores)
        paths = _carry_out(job, lambda done, total: report(progress=[done, total]))
        report(files=[str(path) for path in paths])
    except KeyboardInterrupt:
        os._exit(130)
    except (InputError, ProblemError) as error:
        report(error=str(error), is_a_mistake=True)
    except (VerificationError, OSError) as error:
        if is_a_closed_pipe(error):
            os._exit(130)
        report(error=str(error))
    except Exception:
        report(error=traceback.format_exc(limit=-3).strip())


if __name__ == "__main__":
    _main()
