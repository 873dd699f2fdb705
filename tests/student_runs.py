"""Seeded training runs with known faults, from loops that share no code with gdmath.

For the confusion table, from the project's folder: python -m tests.student_runs FIRST LAST [KIND]
"""

import json
import logging
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

import numpy as np

BUGS = ("wrong_sign", "sequential_update", "sum_for_mean", "wrong_gradient")
TUNINGS = ("healthy", "alpha_too_small", "alpha_too_large", "needs_scaling")
OTHER_METHODS = ("momentum", "adam", "batches", "schedule", "weight_decay")
"""Correct, but not plain descent."""
KINDS = (*BUGS, *TUNINGS, "healthy", "other_method")


@dataclass
class Problem:
    options: dict
    cost: object
    gradient: object
    start: np.ndarray
    steepest: float
    """The greatest curvature that the run meets."""
    gentlest: float
    x: np.ndarray = None
    y: np.ndarray = None


def table(random, folder, kind):
    rows, columns = int(random.choice([2, 5, 12, 30, 47, 200])), int(random.choice([1, 1, 1, 2, 3]))
    rows = max(rows, 4 * columns - 2 * (columns == 1))
    is_logistic = rows >= 30 and kind != "needs_scaling" and random.random() < 0.2
    x = random.normal(size=(rows, columns))
    x = (x - x.mean(axis=0)) / x.std(axis=0) * random.uniform(0.7, 1.5) + random.choice([-1, 1]) * random.uniform(
        0.4, 1.3
    )
    y = x @ random.uniform(0.5, 3, columns) + random.normal(0, 2) + random.normal(0, 0.4, rows)
    y = 1.0 * (y + random.normal(0, 3, rows) > np.median(y)) if is_logistic else (y * random.choice([1, 100])).round(3)
    x = (random.choice([50, 1000]) * (x + 4) if kind == "needs_scaling" else x).round(3)
    names = [f"x{n}" for n in range(columns)]
    np.savetxt(folder / "data.csv", np.c_[x, y], "%.10g", ",", header=",".join([*names, "y"]), comments="")
    if kind in ("healthy", "wrong_sign", "other_method") and random.random() < 0.2:
        x = (x - x.mean(axis=0)) / x.std(axis=0)
    x = np.c_[x, np.ones(rows)]
    half = 1 if is_logistic or kind == "sum_for_mean" or random.random() < 0.7 else 2

    def cost(p):
        scores = x @ p
        return np.mean(np.logaddexp(0, scores) - y * scores) if is_logistic else half * np.mean((scores - y) ** 2) / 2

    def gradient(p, batch=slice(None), without_x=False):
        misses = (1 / (1 + np.exp(-x[batch] @ p)) if is_logistic else x[batch] @ p) - y[batch]
        return half * np.mean(misses[:, None] * (x[batch] ** 0 if without_x else x[batch]), axis=0)

    curvatures = np.linalg.eigvalsh(x.T @ x / rows) * (0.25 if is_logistic else half)
    start = random.normal(size=columns + 1).round(2) * (random.random() < 0.4)
    options = {"data": folder / "data.csv", "x": names, "y": "y"}
    return Problem(options, cost, gradient, start, curvatures[-1], curvatures[0] / (1 + is_logistic), x, y)


def formula(random, kind):
    a, c, u, v = (random.uniform(0.5, 4, 4)).round(1)
    k = round(random.uniform(0.4, 1.4) * np.sqrt(a * c), 1)
    away = (random.choice([-1, 1], 2) * random.uniform(1, 3, 2)).round(1)
    shape = random.choice(["tilted", "quartic", *["parabola"] * (kind not in ("sequential_update", "wrong_gradient"))])
    if shape == "parabola":
        options = {"cost": f"{a}(w-{u})^2 + 1"}
        return Problem(
            options, lambda p: a * (p[0] - u) ** 2 + 1, lambda p: 2 * a * (p - u), u + away[:1], 2 * a, 2 * a
        )
    q = 0.05 * (shape == "quartic")
    bowl = np.array([[2 * a, k], [k, 2 * c]])
    curvatures = np.linalg.eigvalsh(bowl)
    return Problem(
        {"cost": f"{a}(w-{u})^2 + {k}(w-{u})(b-{v}) + {c}(b-{v})^2" + f" + {q}(w-{u})^4" * bool(q)},
        lambda p: (p - (u, v)) @ bowl @ (p - (u, v)) / 2 + q * (p[0] - u) ** 4,
        lambda p: bowl @ (p - (u, v)) + (4 * q * (p[0] - u) ** 3, 0),
        (u, v) + away,
        curvatures[-1] + 12 * q * away[0] ** 2,
        curvatures[0],
    )


def settings(random, problem, kind):
    """α, and the number of steps."""
    share = random.uniform(0.15, 0.9)
    if kind == "alpha_too_small":
        return 10 ** random.uniform(-4, -2.5) / problem.steepest, int(random.choice([30, 100]))
    if kind == "alpha_too_large":
        is_logistic = problem.y is not None and set(problem.y) <= {0, 1}
        return random.uniform(2.3, 6) * (1 + 9 * is_logistic) / problem.steepest, int(random.choice([12, 30, 100]))
    if kind == "needs_scaling":
        return random.choice([0.5, 1, 3, 1000]) / problem.steepest, int(random.choice([20, 100, 500]))
    if kind == "healthy":
        return share / problem.steepest, int(6 * problem.steepest / problem.gentlest / share) + 10
    return share / problem.steepest * random.choice([1, 1, 0.2]), int(random.choice([12, 30, 100, 300]))


def train(random, problem, kind, alpha, steps):
    """The points after 0, 1, 2… updates."""
    p, points = problem.start.astype(float), [problem.start]
    method = random.choice(OTHER_METHODS[: 5 if problem.x is not None else 2]) if kind == "other_method" else kind
    variant, velocity, squares = random.random(), 0, 0
    for step in range(1, steps + 1):
        g = problem.gradient(p)
        if method == "wrong_sign":
            g = -g if variant < 0.8 or len(p) == 1 else np.append(g[:-1], -g[-1])
        elif method == "sequential_update" and variant < 0.7:
            g[-1] = problem.gradient(np.append(p[:-1] - alpha * g[:-1], p[-1]))[-1]
        elif method == "sequential_update":
            g[:-1] = problem.gradient(np.append(p[:-1], p[-1] - alpha * g[-1]))[:-1]
        elif method == "sum_for_mean":
            g = g * len(problem.y)
        elif method == "wrong_gradient":
            g = g[::-1] if problem.x is None else problem.gradient(p, without_x=True)
        elif method == "momentum":
            g = velocity = (0.1 if variant < 0.2 else 0.5 if variant < 0.5 else 0.9) * velocity + g
        elif method == "adam":
            velocity, squares = 0.9 * velocity + 0.1 * g, 0.999 * squares + 0.001 * g**2
            g = velocity / (1 - 0.9**step) / (np.sqrt(squares / (1 - 0.999**step)) + 1e-8)
        elif method == "batches":
            g = problem.gradient(p, random.permutation(len(problem.y))[: max(int(variant * len(problem.y)), 1)])
        elif method == "schedule":
            g = g * (0.5 ** (step // 5) if variant < 0.5 else 1 / (1 + 0.02 * step))
        elif method == "weight_decay":
            g = g + 10 ** (-1 - 3 * variant) * p
        p = p - alpha * g
        p = p.astype(np.float32).astype(float) if variant % 0.1 < 0.02 else p
        points.append(p)
    return np.array(points), method


def write(random, folder, problem, points, cost_factor):
    """As one of several kinds of loop would log it."""
    gap = int(random.choice([each for each in (1, 1, 1, 2, 5, 10, 25) if each <= len(points) / 6]))
    style, noise = random.choice(["%r", "%.4f", "%.6g", "%.3e"]), random.choice([0, 0, 0.02, 0.1])
    jitter = random.choice([0, 0, 0, 1e-4, 1e-3])
    lag = int(random.random() < 0.3)
    steps = np.arange(lag, len(points), gap)
    losses = [cost_factor * problem.cost(points[step - lag]) * np.exp(noise * random.normal()) for step in steps]
    logged = points[steps] * (1 + jitter * random.normal(size=points[steps].shape))
    names = (
        ["w"]
        if points.shape[1] == 1
        else ["w", "b"]
        if points.shape[1] == 2
        else [f"w{n}" for n in range(points.shape[1] - 1)] + ["b"]
    )
    cells = [
        [str(step - lag), *(style % float(each) for each in (loss, *point))]
        for step, loss, point in zip(steps, losses, logged, strict=True)
    ]
    header, form = ["step", "loss", *names], random.choice(["csv", "jsonl", "txt"])
    if form == "csv":
        lines = [",".join(row) for row in (header, *cells)]
    elif form == "jsonl":
        lines = [json.dumps(dict(zip(header, map(float, row), strict=True))) for row in cells]
    else:
        lines = ["  ".join(f"{name}: {cell}" for name, cell in zip(header, row, strict=True)) for row in cells]
    (folder / f"log.{form}").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / f"log.{form}", f"every {gap} of {len(points) - 1}, {style}, jitter {jitter}, lag {lag}"


@np.errstate(all="ignore")
def student_run(seed, folder, kind=None):
    """What was planted, the α of its code, the options for `diagnose`, and how it was made."""
    random, kind = np.random.default_rng(seed), kind or KINDS[seed % len(KINDS)]
    needs_data = kind in ("sum_for_mean", "needs_scaling")
    problem = table(random, folder, kind) if needs_data or random.random() < 0.7 else formula(random, kind)
    alpha, steps = settings(random, problem, kind)
    alpha = float(f"{alpha:.{random.choice([1, 2]) if kind != 'alpha_too_large' else 2}g}")
    points, method = train(random, problem, kind, alpha, steps)
    log, how = write(random, folder, problem, points, 1)
    # The steps of a sum are those of another α, so only the α in the code can show it.
    stated = {"alpha": alpha} if kind == "sum_for_mean" or random.random() < 0.3 else {}
    return kind, alpha, {"log": log, **problem.options, **stated}, f"{method}, α = {alpha}, {how}"


def verdict_on(seed, kind=None):
    import gdclips

    with tempfile.TemporaryDirectory() as folder:
        kind, alpha, options, how = student_run(seed, Path(folder), kind)
        (found,) = gdclips.trace("diagnose", **options)
    is_alpha_right = None if found.alpha is None else abs(found.alpha / alpha - 1) < 0.03
    return kind, found.diagnosis.value, is_alpha_right, f"{how}, {options.get('cost', '')} {found!r}"


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    with Pool(2, logging.disable, [logging.WARNING]) as pool:
        verdicts = pool.starmap(verdict_on, [(seed, *sys.argv[3:]) for seed in seeds], 10)
    for seed, (kind, found, is_alpha_right, how) in zip(seeds, verdicts, strict=True):
        if found in BUGS if kind == "other_method" else found != kind or is_alpha_right is False:
            print(seed, kind, how)
    for kind in dict.fromkeys(KINDS):
        print(f"{kind:18}", dict(Counter(found for planted, found, *_ in verdicts if planted == kind).most_common()))
    print("α within 3%:", Counter(right for kind, _, right, _ in verdicts if kind != "other_method"))
