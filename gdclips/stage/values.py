"""Tracked values, and the keys that change them. A film whose figures read nothing else is a function of time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from manim import Animation, Mobject, Scene, linear

T = TypeVar("T")
Easing = Callable[[float], float]

Live: TypeAlias = T | Callable[[], T]
"""A thing, or a function that gives it as it now is."""

BRISK, QUICK, STEADY, CALM, SLOW, LONG = 0.3, 0.5, 1.0, 1.4, 2.0, 3.0
"""The tempos, in seconds."""

_readers: list[dict["Value[Any]", object]] = []


def read(live: Live[T]) -> T:
    return live() if callable(live) else live


def ease(t: float) -> float:
    return 0.0 if t <= 0 else 1.0 if t >= 1 else t * t * (3 - 2 * t)


def evenly(t: float) -> float:
    return t


def _mixed(start: Any, end: Any, t: float) -> Any:
    if isinstance(start, tuple):
        return tuple(_mixed(a, b, t) for a, b in zip(start, end, strict=True))
    return start.toward(end, t) if hasattr(start, "toward") else start + t * (end - start)


class Value(Generic[T]):
    """A number, a tuple of them, or anything with a method `toward`. Call it to read it."""

    def __init__(self, initial: T, between: Callable[[T, T, float], T] = _mixed) -> None:
        self.initial = self.now = initial
        self.between = between

    def __call__(self) -> T:
        if _readers:
            _readers[-1][self] = self.now
        return self.now

    def to(self, end: T, seconds: float = STEADY, easing: Easing = ease) -> "Keys":
        return Keys([Key(self, end, 0, seconds, easing)])

    def jump(self, end: T) -> "Keys":
        return self.to(end, 0)

    def pulse(self: "Value[float]", seconds: float = QUICK) -> "Keys":
        """Up to 1 and back to 0, with so long for each."""
        return in_turn(self.to(1, seconds), self.to(0, seconds))


@contextmanager
def noting_reads() -> Iterator[dict[Value[Any], object]]:
    _readers.append({})
    try:
        yield _readers[-1]
    finally:
        _readers.pop()


@dataclass(frozen=True)
class Key:
    value: Value[Any]
    end: Any
    begins: float
    ends: float
    """In seconds."""
    easing: Easing
    start: Any = None
    """Known once it is played."""

    def set_at(self, time: float) -> None:
        if time >= self.ends - 1e-9:
            self.value.now = self.end
        elif time > self.begins:
            share = self.easing((time - self.begins) / (self.ends - self.begins))
            self.value.now = self.start if self.start == self.end else self.value.between(self.start, self.end, share)


def set_values(keys: Sequence[Key], share: float) -> None:
    """To what they are when this share of the keys' time has passed, whatever they were before."""
    time = share * max((key.ends for key in keys), default=0)
    for key in reversed(keys):
        key.value.now = key.start
    for key in keys:
        key.set_at(time)


class Keys(Animation):
    """An animation that only changes values. `cast` are the figures that it brings on stage."""

    def __init__(self, keys: Sequence[Key] = (), cast: Sequence[Mobject] = ()) -> None:
        self.keys = sorted(keys, key=lambda key: (key.begins, key.ends))
        self.seconds = max((key.ends for key in keys), default=0)
        self.cast = tuple(cast)
        super().__init__(None, run_time=max(self.seconds, 0.05), rate_func=linear, introducer=True)

    def _setup_scene(self, scene: Scene | None) -> None:
        """A lecture's own `add` would show them at once."""
        if scene is not None:
            scene.mobjects += [each for each in dict.fromkeys(self.cast) if each not in scene.mobjects]

    def begin(self) -> None:
        latest: dict[Value[Any], object] = {}
        for index, key in enumerate(self.keys):
            self.keys[index] = replace(key, start=latest.get(key.value, key.value.now))
            latest[key.value] = key.end

    def interpolate(self, alpha: float) -> None:
        set_values(self.keys, min(max(alpha, 0), 1))

    def finish(self) -> None:
        self.interpolate(1)

    def update_mobjects(self, dt: float) -> None:
        """It has none of its own."""

    def after(self, seconds: float) -> "Keys":
        return Keys(
            [replace(key, begins=key.begins + seconds, ends=key.ends + seconds) for key in self.keys], self.cast
        )


def together(*parts: Keys) -> Keys:
    return Keys([key for part in parts for key in part.keys], [each for part in parts for each in part.cast])


def in_turn(*parts: Keys) -> Keys:
    starts = [sum(part.seconds for part in parts[:index]) for index in range(len(parts))]
    return together(*(part.after(start) for part, start in zip(parts, starts, strict=True)))


def in_steps_of(unit: float) -> Callable[[float, float, float], float]:
    """For a `Value` that is written on screen: on its way, it takes only values that its digits can show."""

    def between(start: float, end: float, t: float) -> float:
        passing = float(f"{round((start + t * (end - start)) / unit) * unit:.12g}")
        return passing if min(start, end) < passing < max(start, end) else start if t < 0.5 else end

    return between
