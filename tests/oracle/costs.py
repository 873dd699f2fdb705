"""Seeded costs whose valleys are known from algebra."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

FADES, NO_FLOOR = "fades", "no floor"


@dataclass(frozen=True)
class Curve:
    family: str
    text: str
    """With U for the parameter."""
    value: Callable
    slope: Callable
    floor: Callable
    """The (left, right) ends of the bottom of the valley that holds a point; or FADES, or NO_FLOOR."""


def pick(chance, low, high):
    return round(chance.uniform(low, high), 2)


def bowl(chance):
    k, c = pick(chance, 0.1, 4), pick(chance, -1, 1)
    power = chance.choice([2, 2, 2, 4])
    text = f"{k}(U-({c}))^{power}"
    return Curve("bowl", text, lambda u: k * (u - c) ** power, lambda u: power * k * (u - c) ** (power - 1), at(c, c))


def at(left, right):
    return lambda u: (left, right)


def level(chance):
    return Curve("trough", "0", lambda u: 0 * u, lambda u: 0 * u, at(-np.inf, np.inf))


def well(chance):
    k, c = pick(chance, 0.3, 2), pick(chance, -1, 1)
    if chance.random() < 0.5:
        bump = lambda u: np.exp(-k * (u - c) ** 2)  # noqa: E731
        text, slope = f"1-exp(-{k}(U-({c}))^2)", lambda u: 2 * k * (u - c) * bump(u)
    else:
        bump = lambda u: 1 / (1 + k * (u - c) ** 2)  # noqa: E731
        text, slope = f"1-1/(1+{k}(U-({c}))^2)", lambda u: 2 * k * (u - c) * bump(u) ** 2
    return Curve("well", text, lambda u: 1 - bump(u), slope, at(c, c))


def fading(chance):
    if chance.random() < 0.5:
        return Curve("fading", "exp(U)", np.exp, np.exp, lambda u: FADES)
    return Curve("fading", "atan(U)", np.arctan, lambda u: 1 / (1 + u * u), lambda u: FADES)


def periodic(chance):
    k, tilt = chance.choice([1, 1, 2, 3]), chance.choice([0, 0, 0, 0.3, 1.5])
    turn = np.arccos(-tilt) if tilt < 1 else None

    def floor(u):
        if turn is None:
            return NO_FLOOR
        bottom = (2 * np.pi * np.floor((k * u - turn) / (2 * np.pi) + 1) - turn) / k
        return bottom, bottom

    text = f"sin({k}U)" + (f"+{tilt}*{k}U" if tilt else "")
    return Curve("periodic", text, lambda u: np.sin(k * u) + tilt * k * u, lambda u: k * (np.cos(k * u) + tilt), floor)


def kinked(chance):
    left, k = pick(chance, -1, 0.5), pick(chance, 0.5, 2)
    right = round(left + chance.choice([0, 0, 0.5, 1.5]), 2)
    return Curve(
        "kinked",
        f"{k}(abs(U-({left}))+abs(U-({right})))",
        lambda u: k * (abs(u - left) + abs(u - right)),
        lambda u: k * (np.sign(u - left) + np.sign(u - right)),
        at(left, right),
    )


def polynomial_from(family, coefficients):
    derivative = np.polyder(coefficients)
    roots = np.roots(derivative)
    turning = np.sort(roots[np.abs(roots.imag) < 1e-9].real)

    def horner(terms):
        terms = [float(each) for each in terms]

        def value(u):
            total = 0.0
            for term in terms:
                total = total * u + term
            return total

        return value

    slope = horner(derivative)

    def floor(u):
        if (minima := turning[np.polyval(np.polyder(derivative), turning) > 0]).size:
            nearest = minima[np.abs(minima - u).argmin()]
            if abs(nearest - u) < 1e-7:
                return nearest, nearest
        ahead = turning[turning < u][::-1] if slope(u) > 0 else turning[turning > u]
        return (ahead[0], ahead[0]) if ahead.size else NO_FLOOR

    text = "+".join(f"({c})U^{power}" for power, c in enumerate(coefficients[::-1]) if c and power)
    return Curve(family, text, horner(coefficients), slope, floor)


def polynomial(chance):
    degree = chance.choice([3, 4, 4, 4, 6])
    return polynomial_from("polynomial", [pick(chance, 0.1, 0.6), *(pick(chance, -2, 2) for _ in range(degree - 1)), 0])


def ridge(chance):
    return polynomial_from("saddle", chance.choice([[0.1, 0, -1, 0, 0], [0.5, 0, -1, 0, 0], [-1, 0, 0]]))


class OnACurve:
    def __init__(self, curve):
        self.curve, self.family, self.text, self.size = curve, curve.family, curve.text.replace("U", "w"), 1

    def cost(self, point):
        return self.curve.value(point[0])

    def gradient(self, point):
        return np.array([self.curve.slope(point[0])])

    def valley(self, point):
        return self.curve.floor(point[0])

    def gap(self, point):
        """The distance to the bottom of its valley."""
        floor = self.valley(point)
        return np.inf if isinstance(floor, str) else abs(point[0] - np.clip(point[0], *floor))


class Turned:
    """Two curves at right angles. Downhill follows each on its own, however the pair is turned."""

    def __init__(self, first, second, cosine, sine):
        self.curves, self.size = (first, second), 2
        self.family = first.family if second.family == "bowl" else second.family
        self.axes = np.array([[cosine, sine], [-sine, cosine]])
        names = ("w", "b") if not sine else (f"({cosine}w+{sine}b)", f"({cosine}b-{sine}w)")
        self.text = "+".join(curve.text.replace("U", name) for curve, name in zip(self.curves, names, strict=True))

    def cost(self, point):
        return sum(curve.value(u) for curve, u in zip(self.curves, self.axes @ point, strict=True))

    def gradient(self, point):
        u, v = self.axes @ point
        return np.array([self.curves[0].slope(u), self.curves[1].slope(v)]) @ self.axes

    def valley(self, point):
        floors = tuple(curve.floor(u) for curve, u in zip(self.curves, self.axes @ point, strict=True))
        return NO_FLOOR if NO_FLOOR in floors else FADES if FADES in floors else floors

    def gap(self, point):
        if isinstance(floors := self.valley(point), str):
            return np.inf
        return np.hypot(*(u - np.clip(u, *floor) for u, floor in zip(self.axes @ point, floors, strict=True)))


class Ring:
    family, size = "ring", 2

    def __init__(self, chance):
        self.k, self.squared = pick(chance, 0.1, 1), pick(chance, 0.5, 3)
        self.text = f"{self.k}(w^2+b^2-{self.squared})^2"

    def cost(self, point):
        return self.k * (point @ point - self.squared) ** 2

    def gradient(self, point):
        return 4 * self.k * (point @ point - self.squared) * point

    def valley(self, point):
        return (0, 0)

    def gap(self, point):
        return abs(np.hypot(*point) - np.sqrt(self.squared))


def a_cost(chance):
    kind = chance.random()
    curves = [bowl, well, fading, periodic, kinked, polynomial, polynomial]
    if kind < 0.4:
        return OnACurve(chance.choice(curves)(chance))
    if kind < 0.47:
        return Ring(chance)
    first = chance.choice([bowl, bowl, bowl, periodic, kinked])(chance)
    second = chance.choice([*curves, level, level, ridge, ridge])(chance)
    turned = Turned(first, second, *chance.choice([(1, 0), (0.6, 0.8), (0.96, 0.28)]))
    return turned if len(turned.text) <= 200 else Turned(first, second, 1, 0)
