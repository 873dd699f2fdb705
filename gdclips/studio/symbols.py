"""Settles one clip's symbols, from the notation that was asked for and the names in its formula."""

from collections.abc import Sequence
from dataclasses import replace

from gdclips.inputs.errors import InputError
from gdclips.inputs.notation import DEFAULT, Notation
from gdclips.inputs.params import Parameters, TableParameters
from gdmath import Trajectory


def symbols_for(asked: Notation | None, params: Parameters, runs: Sequence[Trajectory]) -> Notation:
    cost = runs[0].objective if runs else None
    names = cost.names if cost else ("w", "b")
    notation = asked or DEFAULT
    if cost and cost.reading:
        own = notation.named_as(cost.reading)
        # θ₀² + 3θ₁² must not be shown as θ₁² + 3θ₀², though the notation has them in the other order.
        if asked is None or (own.w, own.b) == (asked.b, asked.w):
            notation = replace(own, cost=asked.cost) if asked else own
    if asked and len(names) == 1:
        notation = notation.on_a_curve()

    reads_a_table = isinstance(params, TableParameters)
    has_data = reads_a_table and not (cost and cost.reading)
    taken = "" if reads_a_table and not has_data else params.own_symbols
    parameters = ["w"] if has_data and len(names) >= 9 else names
    shown = [*parameters, "b", "α", "J"]
    if has_data:
        shown.append("m")
    try:
        notation.refuse_clashes(shown, taken)
    except InputError as error:
        way_out = "Choose another symbol in the notation." if asked else "Rename it in the formula, or give --notation."
        raise InputError(f"{error} {way_out}") from None
    return notation
