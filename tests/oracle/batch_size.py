"""What batch_size says of a seeded request, held against plain loops."""

import random
import re
import tempfile
from pathlib import Path

import numpy as np
from support import narration


def tugs(x, y, point):
    """Minus each example's gradient."""
    misses = y - point[0] * x - point[1]
    return np.c_[misses * x, misses]


def walk(x, y, start, alpha, size, seed, steps):
    points, passes = [np.array(start, float)], 0
    while len(points) <= steps:
        order, passes = np.random.default_rng([seed, passes]).permutation(len(x)), passes + 1
        for first in range(0, len(x), size):
            rows = order[first : first + size]
            points.append(points[-1] + alpha * tugs(x[rows], y[rows], points[-1]).mean(axis=0))
    return np.array(points[: steps + 1])


@np.errstate(all="ignore")
def false_claims(seed, tell=narration):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    rows, size = chance.choice([(24, 3), (24, 1), (60, 5), (12, 4)])
    x = noise.uniform(0, 5, rows)
    y = 3 * x + 20 + (2, 2, 0, 4, 2)[seed % 5] * noise.normal(size=rows)
    alpha, start = (0.2, 0.1, 0.2, 0.3, 3)[seed % 5], chance.choice([(0, 60), (0, 0), (-15, 27)])
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        np.savetxt(table, np.c_[x, y], delimiter=",", header="x,y", comments="")
        options = {"alpha": alpha, "start": f"{start[0]},{start[1]}", "batch_size": size, "seed": seed}
        said = tell("batch_size", data=table, scale="zscore", **options)

    x = (x - x.mean()) / x.std()
    bottom = np.polyfit(x, y, 1)
    full, lazy = (np.hypot(*(walk(x, y, start, alpha, each, seed, 300) - bottom).T) for each in (rows, size))
    if "trouble" in said:  # The rest is of another start and α.
        found = re.search(r"after (\d+) steps?, a walker has been thrown", said["trouble"])
        return ["thrown"] * bool(found and max(full[int(found[1])], lazy[int(found[1])]) < 2 * full[0])

    arrows = tugs(x, y, start)
    step = arrows.mean(axis=0)
    orders = np.argsort(noise.random((4000, rows)), axis=1)
    guesses = arrows[orders[:, :size]].mean(axis=1)
    cosines = guesses @ step / np.hypot(*guesses.T) / np.hypot(*step)
    near_full, near_lazy = (np.argmax(each <= 0.1 * each[0]) for each in (full, lazy))
    bold, timid = (walk(x, y, bottom, each, size, 99, 600)[300:].std(axis=0).sum() for each in (alpha, alpha / 10))
    truths = {
        "in about as many steps": abs(near_full - near_lazy) <= max(0.3 * near_full, 2),
        "keeps jittering about": lazy[-30:].mean() > 1e-3 > full[-1],
        "it should come down": np.all(arrows[:, 1] < 0),
        "it should go up": np.all(arrows[:, 1] > 0),
        "argue about which way to turn": arrows[:, 0].min() < 0 < arrows[:, 0].max(),
        "usually point roughly the right way": np.mean(cosines > np.sqrt(0.5)) > 0.55,
        "passes through every example": np.allclose(tugs(x, y, bottom), 0),
        "still tugging": not np.allclose(tugs(x, y, bottom), 0),
        "huddles much closer": timid < 0.6 * bold,
    }
    text = " ".join(said.values())
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    for found in re.finditer(
        r"from (\d+) to (\d+) takes four times the work, and still leaves about (\d+)% of the noise", text
    ):
        few, more, kept = map(int, found.groups())
        before, after = (np.linalg.norm(arrows[orders[:, :each]].mean(axis=1) - step) for each in (few, more))
        false += [f"{kept}% of the noise"] * bool(more != 4 * few or abs(100 * after / before - kept) > 4.5)
    if found := re.search(r"only ([\d.]+)% of the work", text):
        false += [found[0]] * bool(abs(float(found[1]) - 100 * size / rows) > 0.55)
    tug = re.search(
        r"passes (above|below) it, so it tugs the line (up|down).* (left|right) of .* a (\w+) w\.", said["tug"]
    )
    is_up = tug[1] == "below"
    if (tug[2] == "up") != is_up or (tug[4] == "bigger") != (is_up == (tug[3] == "right")):
        false.append(tug[0])
    return false
