"""Descent on raw columns, and on standardised ones."""

from collections.abc import Sequence

from gdmath.data import Dataset
from gdmath.judging.curvature import stability_limit
from gdmath.models.regression import SquaredError
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import fit
from gdmath.studies.scenarios import Runs


def raw_and_scaled(data: Dataset, alphas: Sequence[float] = (), steps: int | None = None) -> Runs:
    """Runs on the raw columns, by default just above and just below the limit on α, then one on standardised ones."""
    raw = SquaredError(data)
    limit = stability_limit(raw, raw.only_minimum())
    alphas = alphas or (rounded(1.1 * limit, 2), rounded(0.25 * limit))
    on_raw = (fit(data, alpha, steps=steps, scale="none")[0] for alpha in alphas)
    return *on_raw, fit(data, steps=steps, scale="zscore")[0]
