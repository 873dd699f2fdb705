"""What regularization says of a seeded table, held against least squares and a plain loop."""

import re
import tempfile
from pathlib import Path

import numpy as np
from support import narration

GRID = np.linspace(0, 10, 161)


class Table:
    def __init__(self, x, y, degree):
        self.x, self.y, self.degree = x, y, degree
        self.z = self.shapes(x)

    def shapes(self, x):
        own, powers = ((each[:, None] / 5 - 1) ** np.arange(1, self.degree + 1) for each in (self.x, x))
        return (powers - own.mean(axis=0)) / own.std(axis=0)

    def weights(self, penalty, y=None):
        y = self.y if y is None else y
        rows = np.vstack([self.z, np.sqrt(penalty) * np.eye(self.degree)])
        return np.linalg.lstsq(rows, np.r_[y - y.mean(), np.zeros(self.degree)], rcond=None)[0]

    def misses(self, penalty, x, y):
        return self.shapes(x) @ self.weights(penalty) + self.y.mean() - y

    def cost(self, penalty, x, y):
        return np.mean(self.misses(penalty, x, y) ** 2) / 2

    def cancels(self, y):
        """At some training point, the shapes with positive weights and the others are huge, and nearly opposite."""
        w = self.weights(0, y)
        positive, total = np.abs(self.z[:, w > 0] @ w[w > 0]), np.abs(self.z @ w)
        return np.any((positive > 2.9 * np.ptp(self.y)) & (total < positive / 4))

    def swings(self, penalty):
        """Of the curve, as each point rises by 1."""
        return np.array([np.abs(self.shapes(GRID) @ self.weights(penalty, y) + y.mean()) for y in np.eye(len(self.x))])

    @np.errstate(all="ignore")
    def share_left(self, penalty, alpha, steps):
        w, best = np.zeros(self.degree), self.weights(penalty)
        for _ in range(steps):
            w = w - alpha * (self.z.T @ (self.z @ w + self.y.mean() - self.y) + penalty * w) / len(self.y)
        return np.nan_to_num(np.linalg.norm(w - best) / np.linalg.norm(best), nan=np.inf)


def false_claims(seed, tell=narration):
    chance = np.random.default_rng(seed)
    x = np.sort(np.r_[0, 10, chance.uniform(0, 10, 10)]) if seed % 2 else np.array([0, 1, 3, 5.2, 5.7, 10])
    fresh_x = chance.uniform(0, 10, 8)
    y, fresh_y = (2 + 0.1 * (each - 6) ** 2 + chance.normal(0, 0.4, len(each)) for each in (x, fresh_x))
    table = Table(x, y, int(chance.choice([1, 2, 5])) if seed % 2 else 5)
    penalty, alpha = float(chance.choice([0.2, 0.2, 0.2, 30])), float(chance.choice([0.3, 0.3, 3]))
    steps = int(chance.choice([3, 2000, 2000]))
    with tempfile.TemporaryDirectory() as folder:
        data, fresh = Path(folder) / "data.csv", Path(folder) / "fresh.csv"
        for path, columns in (data, np.c_[x, y]), (fresh, np.c_[fresh_x, fresh_y]):
            np.savetxt(path, columns, delimiter=",", header="hour,depth", comments="")
        options = {"degree": table.degree, "lambda_": penalty, "alpha": alpha, "steps": steps}
        said = " ".join(tell("regularization", data=data, holdout=fresh, **options).values())

    row, far = np.unravel_index(table.swings(0).argmax(), (len(x), len(GRID)))
    gain, move = table.swings(0).max(), 0.1 * np.ptp(y) * np.eye(len(x))[row]
    loose, tied, flat = (table.cost(each, fresh_x, fresh_y) for each in (0, penalty, 1e6))
    lowest = min(table.cost(each, fresh_x, fresh_y) for each in np.geomspace(1e-3, 1e3, 60))
    free_left, tied_left = (table.share_left(each, alpha, steps) for each in (0, penalty))
    tallest = np.abs(table.shapes(GRID) * table.weights(0)).max()

    def is_near(text, value):
        return np.isclose(float(text.replace(",", "")), value, rtol=0.06)

    number = r"([\d,]+(?:\.\d+)?)"
    claims = {
        "through every point": lambda: free_left < 0.02 and table.cost(0, x, y) < 1e-9,
        "settles as close": lambda: free_left < 0.02,
        "hasn't settled among": lambda: free_left > 0.005,
        "overshoot the points": lambda: free_left > 1,
        "two pulls balance|settles on the same": lambda: tied_left < 0.02,
        "still hasn't settled": lambda: tied_left > 0.005,
        f"about {number} times as far": lambda times: is_near(times, gain),
        "even twice as far": lambda: gain < 2,
        "misses badly": lambda: np.abs(table.misses(0, fresh_x, fresh_y)).max() > 0.2 * np.ptp(y),
        "It has fitted the noise": lambda: loose > 1.4 * max(lowest, table.cost(0, x, y)),
        "no clear sign": lambda: loose < 1.6 * table.cost(0, x, y),
        "nearly the same height": lambda: np.sort(np.abs(table.z - table.z[row]).max(axis=1))[1] < 0.35,
        "gap has no training points": lambda: gain >= 2 and GRID[far] not in x,
        "just enough to hit": lambda: table.degree + 1 == len(x),
        "far taller": lambda: tallest > 3 * np.ptp(y),
        "almost cancel": lambda: table.cancels(y),
        "still cancel|still nearly cancel": lambda: table.cancels(y + move) or table.cancels(y - move),
        "big change in the weights": lambda: np.abs(table.weights(0, np.eye(len(x))[row])).max() > 5,
        "draw the large weights in": lambda: np.abs(table.weights(penalty)).max() < np.abs(table.weights(0)).max() / 4,
        "slightly closer": lambda: table.cost(penalty, x, y) - table.cost(0, x, y) < 0.1 * table.cost(1e6, x, y),
        "hardly moves": lambda: table.swings(penalty)[row].max() < min(1, gain / 4),
        f"fallen from {number} to {number}": lambda a, b: tied < loose and is_near(a, loose) and is_near(b, tied),
        f"risen from {number} to {number}": lambda a, b: tied > loose and is_near(a, loose) and is_near(b, tied),
        "shrinks each weight a little": lambda: 0.8 < 1 - alpha * penalty / len(x) < 1,
        "validation cost climbs|underfitting": lambda: lowest < 0.85 * min(loose, flat),
    }
    found = ((re.search(claim, said), holds) for claim, holds in claims.items())
    return [match[0] for match, holds in found if match and not holds(*match.groups())]
