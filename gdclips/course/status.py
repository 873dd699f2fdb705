"""Whether a clip must be built again, and why; and whether it still teaches what the course expects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gdclips.course.course_file import Item
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import recalled_digest
from gdclips.studio.delivery import Delivery
from gdclips.studio.request import Request
from gdmath import Outcome, Trajectory
from gdmath.judging.forecast import alphas_that


@dataclass(frozen=True)
class Status:
    reasons: list[str]
    """Why the files are out of date. Empty if they are not."""
    altered: list[str]
    """Files that are not as gdclips wrote them."""
    record: dict[str, Any]


def status(delivery: Delivery, names: list[str], sources: dict[str, str]) -> Status:
    record = delivery.record()
    if delivery.was_interrupted:
        return Status(["its last build was interrupted"], [], record)
    if not record:
        return Status(["not built yet"], delivery.foreign(names), record)
    before = record.get("sources", {})
    changed = [name for name in sources | before if sources.get(name) != before.get(name)]
    # A library that is used only now, or no longer, goes with the option that needs it.
    libraries = {name for name in sources.keys() ^ before.keys() if name.startswith("version of")}
    changed = [name for name in changed if name not in libraries] or changed
    # When an option comes to name a file, that is one change and not two.
    changed = [name for name in changed if f"{name.removeprefix('option ')} file" not in changed]
    reasons = [f"{name} changed" for name in changed]
    reasons += [f"{name} is missing" for name in names if not (delivery.folder / name).exists() and not changed]
    return Status(reasons, delivery.foreign(names, recalled_digest), record)


def check_expectation(item: Item, current: Status) -> None:
    """An up-to-date clip's outcomes are in its record, so it need not be computed again."""
    if item.expect is None:
        return
    runs = current.record.get("runs", ())
    if not current.reasons and tuple(run.get("outcome") or run["diagnosis"] for run in runs) == item.expect:
        return
    if message := broken_expectation(item.request, item.expect):
        raise InputError(message)


def broken_expectation(request: Request, expect: Sequence[str]) -> str:
    """Empty if it holds."""
    if finding := request.finding:
        is_met = tuple(expect) == (finding.diagnosis,)
        return "" if is_met else f"expect says '{', '.join(expect)}', but the diagnosis is '{finding.diagnosis}'."
    runs = request.runs
    if name := next((name for name in expect if name not in set(Outcome)), None):
        return f"expect: '{name}' is a diagnosis of a recorded run. For this lesson, use: {', '.join(Outcome)}."
    if len(runs) != len(expect):
        outcomes = ", ".join(run.outcome for run in runs)
        return f"expect needs one outcome for each of the clip's {len(runs)} runs. They are now: {outcomes}."
    pairs = zip(runs, expect, strict=True)
    return " ".join(_advice(run, Outcome(wanted)) for run, wanted in pairs if run.outcome != wanted)


def _advice(run: Trajectory, wanted: Outcome) -> str:
    def written(low: float, high: float) -> str:
        if not low:
            return f"up to {high:.3g}" if high < float("inf") else "of any size"
        if high == float("inf"):
            return f"above {low:.3g}"
        return f"of {low:.3g}" if high / low < 1.002 else f"from {low:.3g} to {high:.3g}"

    ranges = ", or ".join(written(*each) for each in alphas_that(run, wanted))
    way_out = f"It takes an alpha {ranges}." if ranges else "No alpha was found that does; change start, steps or cost."
    return f"expect says '{wanted}', but with alpha = {run.alpha:g} the outcome is '{run.outcome}'. {way_out}"
