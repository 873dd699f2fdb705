"""Holds what regression_gradient says of a seeded request against plain sums over the table."""

import random
import tempfile
from pathlib import Path

import numpy as np

from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.request import Request

FACTORS = {"half_mean": lambda m: 1 / m, "mean": lambda m: 2 / m, "half_sum": lambda m: 1, "sum": lambda m: 2}
"""Before the sum in each slope."""


def descend(x, y, start, alpha, steps, factor):
    w, b = start
    for _ in range(steps):
        misses = w * x + b - y
        w, b = w - alpha * factor * (misses * x).sum(), b - alpha * factor * misses.sum()
    return w, b


def seeded_request(seed, folder):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    x = noise.normal(size=chance.choice([3, 20, 200])) + chance.choice([0, 2, -3])
    y = chance.choice([0, 3, -3]) * x + noise.normal(size=len(x)) + 5
    convention = chance.choice(list(FACTORS))
    np.savetxt(folder / "table.csv", np.c_[x, y], delimiter=",", header="dose,effect", comments="")
    (folder / "notation.toml").write_text(f'squared_error = "{convention}"', encoding="utf-8")
    options = {"data": folder / "table.csv", "notation": str(folder / "notation.toml")}
    options["scale"] = chance.choice(["none", "zscore"])
    for name, values in {"alpha": [0.001, 0.05, 3], "steps": [2, 300], "start": ["0,0", "4,-9"]}.items():
        if chance.random() < 0.4:
            options[name] = chance.choice(values)
    x = (x - x.mean()) / x.std() if options["scale"] == "zscore" else x
    return Request.of(lessons.find("regression_gradient"), options), x, y, convention


@np.errstate(all="ignore")
def false_claims(seed):
    with tempfile.TemporaryDirectory() as folder:
        clip, x, y, convention = seeded_request(seed, Path(folder))
        said, runs = {beat.id: beat.text for beat in rehearse(clip)}, clip.runs
    factor, alpha, best = FACTORS[convention](len(x)), runs[0].alpha, np.polyfit(x, y, 1)
    columns = np.c_[x, np.ones(len(x))]
    is_unstable = alpha * factor * np.linalg.eigvalsh(columns.T @ columns).max() >= 2

    def is_best(start):
        end = descend(x, y, start, alpha, runs[0].allowed, factor)
        return np.sqrt(np.mean((columns @ (end - best)) ** 2)) <= 0.01 * y.std()

    starts, flat = [run.points[0] for run in runs], (0, y.mean())
    flat_misses = columns @ flat - y
    claims = [
        ("squares", "the average of their areas", lambda: convention.endswith("mean")),
        ("squares", "the sum of their areas", lambda: convention.endswith("sum")),
        ("cancel_w", "the 2 cancels", lambda: convention.startswith("half")),
        ("cancel_w", "move it to the front", lambda: not convention.startswith("half")),
        ("tilt", "the middle of the data", lambda: abs(x.mean()) < 1e-9),
        ("ask", "cancel exactly", lambda: abs(flat_misses.mean()) < 1e-9),
        ("answer", "don't cancel", lambda: abs(np.mean(flat_misses * x)) > 0.1 * x.std() * y.std()),
        ("arrive", "slopes are zero", lambda: is_best(flat)),
        ("arrive", "not done yet", lambda: not is_best(flat)),
        ("ends", "the best fit", lambda: all(map(is_best, starts))),
        ("ends", "not done yet", lambda: not all(map(is_best, starts))),
        ("ends", "too long", lambda: is_unstable),
        ("takeaway", "the same best fit", lambda: len(starts) > 1 and all(map(is_best, starts))),
        ("takeaway", "follows its springs", lambda: not is_unstable),
    ]
    return [f"{beat}: {words}" for beat, words, holds in claims if words in said.get(beat, "") and not holds()]
