"""Times seeded requests through every interface: python -m benchmarks.untuned [--rows N] FIRST LAST

A seed gives a lesson with awkward options, or with a large table if --rows is given. Formats take turns.
"""

import json
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import click
import numpy as np
import tomlkit

from benchmarks.editor import opened
from benchmarks.run import CLI, OTHER_FORMATS, PYTHON, Bench, Command
from gdclips.inputs.options import declared, flag
from gdclips.studio.lessons import Lesson
from tests import awkward

_SCRUBS = 15
Options = dict[str, Any]


def large_table(lesson: Lesson, rows: int, seed: int, folder: Path) -> Options:
    is_labelled = getattr(lesson.params_class, "is_labelled", False)
    has_classes = getattr(lesson.params_class, "has_several_classes", False)
    columns = 8 if has_classes else 2 if "hidden" in declared(lesson.params_class) else 1
    chance = np.random.default_rng(seed)
    x, noise = chance.normal(size=(rows, columns)), chance.normal(size=rows)
    if has_classes:
        y = x[:, :5].argmax(axis=1)
    elif is_labelled:
        y = 1 * (x.prod(axis=1) + 0.3 * noise > 0)
    else:
        y = 3 * x[:, 0] + np.sin(2 * x[:, 0]) + noise
    np.savetxt(folder / "large.csv", np.c_[x + 2, y], "%.6g", ",")
    return {"data": str(folder / "large.csv")}


def as_typed(value: object) -> object:
    if isinstance(value, list):
        return as_typed(value[0]) if len(value) == 1 else value
    return str(value) if isinstance(value, Path) else value


def as_flags(given: Options) -> list[str]:
    lists = {name: value if isinstance(value, list) else [value] for name, value in given.items()}
    return [f"{flag(name)}={each}" for name, values in lists.items() for each in values]


def commands(lesson: str, given: Options, file_format: str) -> dict[str, Command]:
    flags = as_flags(given)
    draft = [*CLI, "render", lesson, *flags, "-q", "draft"]
    in_python = f"import gdclips; gdclips.render({lesson!r}, quality='draft', **{given})"
    of_the_runs = {name: value for name, value in given.items() if name != "lang"}
    return {
        "trace": [*CLI, "trace", lesson, *as_flags(of_the_runs)],
        "script": [*CLI, "script", lesson, *flags],
        "mp4": draft,
        "from Python": [PYTHON, "-c", in_python],
        file_format: [*draft, "--format", file_format],
    }


def in_the_editor(lesson: str, given: Options, folder: Path) -> Iterator[str]:
    clip = {name.rstrip("_"): value for name, value in given.items() if name != "lang"}
    (course := folder / "course.toml").write_text(tomlkit.dumps({"clip": [{"scene": lesson} | clip]}), "utf-8")
    with opened(course) as page:
        began = time.perf_counter()
        preview = page.ask("preview", clip=0)
        page.seconds_to_scrub(preview, preview["poster"])
        yield f"opening {time.perf_counter() - began:.1f} s"
        frames = random.Random(0).sample(range(preview["frames"]), _SCRUBS)
        scrubs = [page.seconds_to_scrub(preview, frame) for frame in frames]
        yield f"scrubbing {median(scrubs):.2f} s, at most {max(scrubs):.2f}"
        yield f"new words {page.seconds_to_reword(0, preview, 'So.'):.2f} s"
        if preview["alphas"]:
            yield f"a new α {page.seconds_to_scale_alpha(0, preview, 0.7):.2f} s"


@click.command()
@click.argument("first", type=int)
@click.argument("last", type=int)
@click.option("--rows", type=int, help="Give each lesson that takes a table one of this length.")
def main(first: int, last: int, rows: int | None) -> None:
    for seed in range(first, last + 1):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            lesson, given = awkward.request(seed, folder)
            if awkward.due_refusal(given) and not rows:
                continue
            given = {name: as_typed(value) for name, value in given.items() if name != "short"}
            if rows and ("data" not in declared(lesson.params_class) or "log" in given):
                continue
            if rows:
                given = large_table(lesson, rows, seed, folder)
            cells, bench = [], Bench(folder, 1, None)
            for kind, command in commands(lesson.name, given, OTHER_FORMATS[seed % len(OTHER_FORMATS)]).items():
                cost = bench.once(command)
                cells.append(f"{kind} {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
            cells += in_the_editor(lesson.name, given, folder)
            print("", seed, lesson.name, *cells, json.dumps(given, ensure_ascii=False), "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
