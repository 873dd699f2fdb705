"""`--watch`: builds again whenever the course file, or anything that it names, is saved."""

import logging
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import watchfiles

from gdclips.course.course_file import read_course
from gdclips.inputs.errors import InputError
from gdclips.studio.delivery import Delivery
from gdclips.studio.sources import files_read, input_files

log = logging.getLogger(__name__)


def watch(path: Path, build: Callable[[], None]) -> None:
    while True:
        folders = _folders(path)
        # Folders, not files: editors save by replacing the file.
        changes = watchfiles.watch(*folders, recursive=False, yield_on_timeout=True, rust_timeout=300)
        with closing(changes):
            # The first turn comes once watching has begun, so a save during the first build is not missed.
            for turn, changed in enumerate(changes):
                if turn and not any(_matters(Path(name)) for _, name in changed):
                    continue
                if _folders(path) - folders:
                    break
                try:
                    build()
                except Exception as error:  # A half-written scene file can raise anything.
                    log.error("Error: %s", error)
                log.warning("Watching %s. Ctrl-C stops.", path)


def _matters(path: Path) -> bool:
    return not path.name.startswith(".") and not path.is_dir()


def _folders(path: Path) -> set[Path]:
    files = [path]
    with suppress(Exception):  # The build will say what is wrong.
        for item in read_course(path, drafts=True).items:
            files += item.request.lesson.code_files
            record = Delivery(item.request.out, item.request.stem).record()
            files += [file / "any" if file.is_dir() else file for file in files_read(item.request, record)]
            files += [source / "any" for source in item.request.audio]
            with suppress(InputError):
                files += [file for each in input_files(item.request).values() for file in each]
    return {file.parent.resolve() for file in files if file.parent.is_dir()}
