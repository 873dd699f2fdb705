"""`--scheduler`: the same jobs on Dask workers. Inputs travel with the job, and files come back with its result."""

import json
import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gdclips.course.course_file import Item
from gdclips.inputs.errors import InputError
from gdclips.narration.ledger import USED, Ledger
from gdclips.narration.recordings import ledger_folder
from gdclips.studio.delivery import Delivery
from gdclips.studio.render import name_a_lost_voice
from gdclips.studio.sources import input_files, locations, paths_given, sources
from gdclips.studio.worker import Job, Result, run_job

Files = dict[str, bytes]
"""Contents by relative path."""


def run_on_cluster(address: str, items: Sequence[Item], force: bool) -> Iterator[tuple[Item, Result]]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise InputError('--scheduler needs Dask. In a clone of gdclips, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from None
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            logging.getLogger(__name__).warning("Waiting for a worker. Start one with: dask worker %s", address)
        waiting = {client.submit(_work, *_packed(item), pure=False): (item, sources(item.request)) for item in items}
        for future in as_completed(list(waiting), loop=client.loop):  # type: ignore[no-untyped-call]
            item, expected = waiting.pop(future)
            try:
                result, files, ledgers = future.result()
                if not result.error:
                    _deliver(item, files, ledgers, expected, force)
            except Exception as error:  # Whatever a worker raised arrives here, and fails only its own clip.
                result = Result(str(error) or repr(error))
            future.release()
            yield item, result


def _mirrored(path: Path) -> str:
    """Inputs keep their places relative to one another, so that a theme still finds its font."""
    whole = path.resolve() if path.is_dir() else path.absolute()
    return Path(*(part if part != ".." else "up" for part in whole.parent.resolve().parts[1:]), whole.name).as_posix()


def _packed(item: Item) -> tuple[Job, Files, list[str]]:
    request = item.request
    paths = [*request.lesson.code_files, request.lesson.words_path]
    for files in input_files(request).values():
        paths += files
    if request.lesson.path.is_file():
        from gdclips.studio.picture.engine import rehearse

        with suppress(InputError):  # The worker will meet it too, and fail this clip alone.
            rehearse(request)
        paths += filter(Path.is_file, request.lesson.reads)
    folders = [ledger_folder(source) for source in request.audio]
    paths += filter(Path.exists, (Ledger(folder).path for folder in folders))
    moved: dict[str, object] = {name: _mirrored(path) for name, path in paths_given(request).items()}
    if request.audio:
        moved["audio"] = [_mirrored(source) for source in request.audio]
    job = Job(_mirrored(request.lesson.path), item.given | moved, folder="", cores=1)
    return job, {_mirrored(path): path.read_bytes() for path in paths}, [*map(_mirrored, folders)]


def _work(job: Job, inputs: Files, recording_folders: list[str]) -> tuple[Result, Files, list[dict[str, str]]]:
    """Runs on a worker."""
    with tempfile.TemporaryDirectory(prefix="gdclips-") as scratch:
        root, made = Path(scratch) / "in", Path(scratch) / "out"
        _unpack(inputs, root)
        for folder in recording_folders:
            (root / folder).mkdir(parents=True, exist_ok=True)
        result = run_job(replace(job, scene=str(root / job.scene), folder=str(root), into=str(made)))
        files = {path.relative_to(made).as_posix(): path.read_bytes() for path in made.rglob("*") if path.is_file()}
        return result, files, [Ledger(root / folder).read() for folder in recording_folders]


def _unpack(files: Files, root: Path) -> None:
    for name, data in files.items():
        path = (root / name).resolve()
        if not path.is_relative_to(root.resolve()):
            raise InputError(f"'{name}' would be written outside {root}.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _deliver(item: Item, files: Files, ledgers: list[dict[str, str]], expected: dict[str, str], force: bool) -> None:
    request = item.request
    delivery = Delivery(request.out, request.stem, force)
    record = json.loads(files.pop(delivery.record_path.name))
    if differences := [name for name in expected if record["sources"].get(name) != expected[name]]:
        raise InputError(f"The worker differs from this machine in: {', '.join(differences)}. Install the same there.")
    for source, entries in zip(request.audio, ledgers, strict=True):
        ledger = Ledger(ledger_folder(source))
        ledger.add(entries, dropping=[key for key in entries if key.endswith(USED)])
    with delivery.opened(request.file_names):
        _unpack(files, delivery.workshop)
        name_a_lost_voice(request, delivery.record())
        delivery.commit(record | {"inputs": locations(request)})
