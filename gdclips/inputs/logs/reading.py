"""The user's log as a recording: the reader behind --log and --loss."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.logs.formats import Columns, read_columns
from gdclips.inputs.logs.names import Role, role_of, words_of
from gdmath import Objective
from gdmath.diagnosis.recording import Recording, Series
from gdmath.objective import Array

_LARGEST = 1e300
_LAST_STEP = 10**12
_USUAL_LOSS = re.compile(r"(train(ing)? |total )?(loss(es)?|costs?|j)( step| epoch| history)?")


def read_log(
    path: Path, loss: str | None = None, cost: Objective | None = None, encoding: str | None = None
) -> tuple[Recording, list[str]]:
    """`loss` names the column of losses, by header or position. `cost` says which parameters to look for."""
    notices: list[str] = []
    own = [words_of(str(name)) for name in cost.reading.parameters] if cost and cost.reading else []

    def is_wanted(name: str) -> bool:
        return (
            bool(loss and loss.isdigit()) or role_of(name) is not None or words_of(name) in (*own, words_of(loss or ""))
        )

    try:
        columns, names = read_columns(path, is_wanted, encoding, notices)
        return _recording(_Log(columns, names, own, notices), loss, cost), notices
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


class _Log:
    def __init__(self, columns: Columns, names: list[str], own: Sequence[str], notices: list[str]) -> None:
        """`own` are the names of a formula's parameters, which win over any other meaning."""
        self.columns = {name: each for name, each in columns.items() if not np.isnan(each).all()}
        self.names, self.notices = names, notices
        by_words = {words_of(name): name for name in self.columns}
        self.own = [by_words[each] for each in own] if set(own) <= set(by_words) else []
        self.roles = {name: role_of(name) for name in self.columns if name not in self.own}
        unnamed = self.of(Role.UNNAMED)
        if len(unnamed) > 1 and not self.of(Role.STEP) and _counts_up(self.columns[unnamed[0]]):
            self.roles[unnamed[0]] = Role.STEP

    def of(self, role: Role) -> list[str]:
        return [name for name, each in self.roles.items() if each is role]

    def fullest(self, names: Sequence[str]) -> str | None:
        return max(names, key=lambda name: np.count_nonzero(~np.isnan(self.columns[name])), default=None)

    @property
    def listed(self) -> str:
        names = [name if name.isdigit() else f"'{name[:40]}'" for name in self.names]
        return ", ".join(names[:12]) + ", …" * (len(names) > 12) or "none"


def _counts_up(column: Array) -> bool:
    return bool(
        np.isfinite(column).all()
        and (column % 1 == 0).all()
        and (np.diff(column) > 0).all()
        and column[0] <= column[-1] / 2
    )


def _recording(log: _Log, asked: str | None, cost: Objective | None) -> Recording:
    loss = _named(log, asked) if asked else _loss_column(log, cost)
    log.roles.pop(loss or "", None)
    parameters, is_order_known = _parameters(log, cost)
    if not loss and not (parameters and cost):
        raise InputError(f"No column of training losses was found. Name it with --loss. It has: {log.listed}.")
    lead = log.columns[loss or parameters[0]]
    lead[_unwritten_end(log, lead)] = np.inf
    steps = _steps(log, ~np.isnan(lead))

    def series(names: Sequence[str | None], notices: list[str] | None = None) -> Series | None:
        values = np.column_stack([log.columns[name] for name in names if name]) if any(names) else None
        return None if values is None else _latest(steps, values, [] if notices is None else notices)

    logged = series([loss or parameters[0]], log.notices)
    assert logged is not None
    kept = _finite(logged)
    if not kept:
        raise InputError("None of its losses is a finite number. Look for NaN in the data, and at the first update.")
    broken = logged.steps[logged.steps > kept.steps[-1]]
    if len(kept) < 2 and not broken.size:
        raise InputError("It has only one row, and a curve needs at least two.")
    if dropped := len(logged) - len(kept) - len(broken):
        log.notices.append(f"Left out {dropped:,} of its rows, which are not finite although the run goes on.")
    return Recording(
        losses=_single(kept) if loss else None,
        held_out=_single(series([log.fullest(log.of(Role.HELD_OUT))])),
        points=_finite(series(parameters)),
        slopes=_single(series(log.of(Role.SLOPE)[:1])),
        alpha=_constant(_single(series(log.of(Role.ALPHA)[:1]))),
        broke_at=int(broken[0]) if broken.size else None,
        is_order_known=is_order_known,
    )


def _named(log: _Log, asked: str) -> str:
    by_place = [name for place, name in enumerate(log.names, 1) if asked.strip() == str(place)]
    found = [name for name in log.names if words_of(name) == words_of(asked)] or by_place
    if not found or found[0] not in log.columns:
        raise InputError(
            f"--loss '{asked}' is not a column of numbers.{suggestion(asked, log.names)} It has: {log.listed}."
        )
    return found[0]


def _loss_column(log: _Log, cost: Objective | None) -> str | None:
    losses, unnamed = log.of(Role.LOSS), log.of(Role.UNNAMED)
    if usual := [name for name in losses if _USUAL_LOSS.fullmatch(words_of(name))]:
        return log.fullest(usual)
    if len(losses) > 1:
        raise InputError(f"Choose with --loss among its losses: {', '.join(map(repr, losses[:12]))}.")
    if losses or len(unnamed) == 1:
        return (losses or unnamed)[0]
    if cost and len(unnamed) == len(cost.names) + 1:
        return _end_that_is_the_cost(log, unnamed, cost)
    if unnamed and not (cost and len(unnamed) == len(cost.names)):
        raise InputError(f"Its columns have no names. Give --loss the position of the losses, among {log.listed}.")
    return None


@np.errstate(all="ignore")
def _end_that_is_the_cost(log: _Log, unnamed: list[str], cost: Objective) -> str:
    table = np.column_stack([log.columns[name][:20] for name in unnamed])
    for end in 0, -1:
        costs, losses = cost.cost(np.delete(table, end, axis=1)), table[:, end]
        # A loop may log its loss before the update, and its parameters after.
        for ratios in losses / costs, losses[1:] / costs[:-1]:
            if ratios.size and np.ptp(np.log(ratios[:5])) < 0.05:
                return unnamed[end]
    raise InputError(f"Its columns have no names. Give --loss the position of the losses, among {log.listed}.")


def _parameters(log: _Log, cost: Objective | None) -> tuple[list[str], bool]:
    """With b last, and whether that is certain."""

    def indices(name: str) -> list[int]:
        return [int(each) for each in re.findall(r"\d+", words_of(name))]

    biases = log.of(Role.BIAS)
    names = log.own or [*sorted(log.of(Role.WEIGHT), key=indices), *biases]
    if cost and not names and len(log.of(Role.UNNAMED)) == len(cost.names):
        names = log.of(Role.UNNAMED)
    if cost and names and len(names) != len(cost.names):
        raise InputError(
            f"Its parameters are {', '.join(names[:6])}{'…' * (len(names) > 6)}, but the cost has {len(cost.names)}. "
            "Give the cost that the run was on, or neither --cost nor --data."
        )
    return names, bool(biases) or not (cost and cost.data)


def _unwritten_end(log: _Log, lead: Array) -> slice:
    """The rows at the end that are NaN, where pandas or numpy cannot tell that from a gap."""
    is_gap = np.isnan(lead)
    end = len(lead) - int(is_gap[::-1].argmin())
    others = [log.columns[name] for name in log.columns if log.roles.get(name) in (Role.HELD_OUT, Role.LOSS)]
    is_for_another = any(np.isnan(each[:end]).all() for each in others)
    have_points = any(np.isfinite(log.columns[name][end:]).any() for name in (*log.own, *log.of(Role.WEIGHT)))
    is_the_last_point = have_points and end == len(lead) - 1
    return slice(0) if is_gap[:end].mean() > 0.1 or is_for_another or is_the_last_point else slice(end, None)


def _steps(log: _Log, is_logged: np.ndarray) -> Array:
    """Of each row, or NaN. Where no column tells the rows apart, they are counted."""
    epochs = [log.columns[name] for name in log.of(Role.EPOCH)]
    indexes = [log.columns[name] for name in log.of(Role.INDEX)]
    for column in *(log.columns[name] for name in log.of(Role.STEP)), *epochs, *indexes:
        if np.isnan(column[is_logged]).mean() > 0.5:
            column = _carried_down(column)
        own = column[is_logged & np.isfinite(column)]
        changes = np.diff(own)
        starts_each_epoch = any(
            (np.diff(each[is_logged & np.isfinite(column)])[changes < 0] > 0).any() for each in epochs
        )
        is_whole = own.size and (own % 1 == 0).all() and np.abs(own).max() <= _LAST_STEP
        if is_whole and not starts_each_epoch and np.count_nonzero(changes == 0) <= 0.3 * len(changes):
            return np.where(is_logged, column, _carried_down(column)) if log.of(Role.HELD_OUT) else column
    return np.asarray(np.maximum(np.cumsum(is_logged) - 1.0, 0))


def _carried_down(column: Array) -> Array:
    """A step may be printed once, above the lines that belong to it."""
    return column[np.maximum.accumulate(np.where(np.isnan(column), 0, np.arange(len(column))))]


def _latest(steps: Array, values: Array, notices: list[str]) -> Series:
    """A run that was begun again, or resumed from a checkpoint, replaces the rows from there on."""
    is_there = np.isfinite(steps) & ~np.isnan(values).any(axis=1)
    steps, values = steps[is_there].astype(np.int64), values[is_there]
    if np.count_nonzero(np.diff(steps) < 0) > len(steps) / 2:  # The newest row is first.
        steps, values = steps[::-1], values[::-1]
    earliest_after = np.minimum.accumulate(np.append(steps, np.iinfo(np.int64).max)[::-1])[::-1][1:]
    is_kept = steps < earliest_after
    if (np.diff(steps) < 0).any():
        notices.append(
            f"Its steps start again, so only the last run was read: {is_kept.sum():,} of {len(steps):,} rows."
        )
    return Series(steps[is_kept], values[is_kept])


def _finite(series: Series | None) -> Series | None:
    return (series and series[np.abs(series.values).max(axis=1) < _LARGEST]) or None


def _single(series: Series | None) -> Series | None:
    kept = _finite(series)
    return kept and Series(kept.steps, kept.values[:, 0])


def _constant(series: Series | None) -> float | None:
    return float(f"{series.values[0]:.6g}") if series and series.values[0] > 0 and not np.ptp(series.values) else None
