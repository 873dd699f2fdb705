"""`trace`: the numbers alone."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from gdclips.cli.diagnosis import in_words
from gdclips.cli.scene_command import SceneCommand
from gdclips.inputs.errors import InputError
from gdclips.inputs.notation import Notation
from gdclips.studio.request import Request
from gdclips.studio.trace import described
from gdclips.studio.unused import SETTINGS, name_unused_options

_TABLE_ROWS = 20
_MOST_COLUMNS_NAMED = 6


def _trace(request: Request, as_json: bool, as_csv: bool) -> None:
    """Print the runs of a scene, without making a video."""
    if as_json and as_csv:
        raise InputError("Choose one of --json and --csv.")
    name_unused_options(request, "trace")
    finding = request.finding
    if as_json:
        click.echo(json.dumps({"runs": described(request)}, allow_nan=False))
    elif finding and as_csv:
        raise InputError("A diagnosis is not a table. Drop --csv, or give --json.")
    elif finding:
        click.echo(in_words(finding, request.symbols))
    elif as_csv:
        _print_csv(described(request))
    else:
        click.echo("\n\n".join(_table(run, request.symbols) for run in described(request, _TABLE_ROWS + 1)))


def _headings(run: dict[str, Any]) -> list[str]:
    return ["step", *run["parameters"], "cost", *(f"dJ/d{name}" for name in run["parameters"])]


def _numbers(step: dict[str, Any]) -> list[float]:
    return [step["step"], *step["point"], step["cost"], *step["gradient"]]


def _print_csv(runs: Sequence[dict[str, Any]]) -> None:
    if "columns" in runs[0]:
        click.echo(f"Fitted {_columns(runs[0])}.", err=True)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["run", "optimizer", "alpha", "outcome", *_headings(runs[0])])
    for number, run in enumerate(runs, 1):
        writer.writerows(
            [number, run["optimizer"], run["alpha"], run["outcome"], *_numbers(step)] for step in run["steps"]
        )


def _summary(run: dict[str, Any]) -> str:
    summary = f"alpha = {run['alpha']!r}: {run['outcome']}"
    if run["detail"]:
        summary += f" ({run['detail']})"
    if run["optimizer"] == "mini_batch":
        summary = f"batch size {run['batch_size']}, {summary}"
    elif run["optimizer"] != "plain":
        settings = "".join(f"{key} = {value:g}, " for key, value in run["settings"].items())
        summary = f"{run['optimizer']}, {settings}{summary}"
    if run.get("lambda"):
        summary = f"lambda = {run['lambda']:g}, {summary}"
    if needed := run["steps_to_arrive"]:
        verb = "arrives" if needed <= run["steps"][-1]["step"] else "would arrive"
        summary += f"; {verb} at step {needed:,.12g}"
    return summary


def _columns(run: dict[str, Any]) -> str:
    names = run["columns"]["x"]
    x = " and ".join(f"'{name}'" for name in names)
    if "held_out" in run and len(names) > _MOST_COLUMNS_NAMED:
        x = f"{len(names):,} columns from '{names[0]}' to '{names[-1]}'"
    return f"with {x} for x and '{run['columns']['y']}' for y"


def _lines(headings: Sequence[str], rows: Iterable[Sequence[float]], symbols: Notation) -> list[str]:
    """Each row begins with its step."""
    lines = ["".join(f"{symbols.in_words(heading):>14}" for heading in headings)]
    expected = 0.0
    for row in rows:
        if row[0] != expected and expected <= _TABLE_ROWS // 2:
            lines.append(f"{'...':>14}")
        lines.append("".join(f"{value:>14.7g}" for value in row))
        expected = row[0] + 1
    return lines


def _table_of_softmax(run: dict[str, Any], symbols: Notation) -> str:
    """It has too many parameters to give each a column."""
    headings = ["step", "cost", "largest slope", "unseen right"][: 4 if run["held_out"] else 3]
    rows = (
        [step["step"], step["cost"], max(map(abs, step["gradient"])), step["held_out_right"]][: len(headings)]
        for step in run["steps"]
    )
    scaling = "standardised x" if run["scale"] == "zscore" else f"x / {run['unit']:g}"
    classes = ", ".join(f"'{name}'" for name in run["classes"])
    lines = [
        _summary(run),
        *_lines(headings, rows, symbols),
        f"{len(run['parameters']):,} parameters, which --json and --csv list",
        f"{run['rows']:,} rows, {_columns(run)}; descent ran on {scaling}",
        f"the classes are {classes}",
    ]
    for what, total, prefix in ("training rows", run["rows"], ""), ("held out", run["held_out"], "held_out_"):
        if total:
            lines.append(
                f"{run[prefix + 'right']:,} of {total:,} {what} classified rightly; "
                f"always guessing their commonest class gets {run[prefix + 'right_by_guessing']:,}"
            )
    return "\n".join(lines)


def _table(run: dict[str, Any], symbols: Notation) -> str:
    if "held_out" in run:
        return _table_of_softmax(run, symbols)
    lines = [_summary(run), *_lines(_headings(run), map(_numbers, run["steps"]), symbols)]
    if "fit" in run:
        scaling = "; descent ran on standardised x" if run["scale"] == "zscore" else ""
        fit = ", ".join(f"{name} = {value}" for name, value in run["fit"].items())
        lines.append(symbols.in_words(f"last fit, in the data's units: {fit}"))
        lines.append(f"{run['rows']:,} rows, {_columns(run)}{scaling}")
    if "classes" in run:
        if not any(run["steps"][-1]["point"]):
            lines.append("every chance is a half, which counts as a guess of 1")
        lines.append(f"0 is '{run['classes'][0]}' and 1 is '{run['classes'][1]}'")
        lines.append(
            f"{run['right']:,} of {run['rows']:,} classified rightly; "
            f"always guessing the commoner class gets {run['right_by_guessing']:,}"
        )
    return "\n".join(lines)


trace = SceneCommand(
    "trace",
    _trace,
    settings=SETTINGS["trace"],
    extras=[
        click.Option(["--json", "as_json"], is_flag=True, help="Every step, as strict JSON."),
        click.Option(["--csv", "as_csv"], is_flag=True, help="Every step, as CSV."),
    ],
)
