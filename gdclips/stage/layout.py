"""Where things may go. Lengths are Manim's units: the frame's shorter side is 8 long, with its centre at the origin."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

PIXEL = 8 / 1080
SMALLEST_TEXT = 26
"""In pixels at 1080p, like every text size."""


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def at(self, across: float, up: float) -> tuple[float, float]:
        """A point by fractions: (0, 0) is the lower left corner and (1, 1) the upper right."""
        return self.left + across * self.width, self.bottom + up * self.height

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) > max(self.left, other.left)
        return across and min(self.top, other.top) > max(self.bottom, other.bottom)

    def gap_to(self, other: "Box") -> float:
        """Negative where they overlap."""
        return max(self.left - other.right, other.left - self.right, self.bottom - other.top, other.bottom - self.top)

    def inset(self, left: float = 0, right: float = 0, bottom: float = 0, top: float = 0) -> "Box":
        return Box(self.left + left, self.right - right, self.bottom + bottom, self.top - top)

    def columns(self, *weights: float, gap: float = 0.4) -> list["Box"]:
        return [replace(self, left=a, right=b) for a, b in _shares(self.left, self.right, weights, gap)]

    def rows(self, *weights: float, gap: float = 0.15) -> list["Box"]:
        """From the top down."""
        return [replace(self, top=-a, bottom=-b) for a, b in _shares(-self.top, -self.bottom, weights, gap)]


def _shares(low: float, high: float, weights: Sequence[float], gap: float) -> list[tuple[float, float]]:
    unit = (high - low - gap * (len(weights) - 1)) / sum(weights)
    starts = [low + unit * sum(weights[:index]) + gap * index for index in range(len(weights))]
    return [(start, start + unit * weight) for start, weight in zip(starts, weights, strict=True)]


FRAME = Box(-64 / 9, 64 / 9, -4, 4)
ASPECTS = {"16:9": FRAME, "9:16": Box(-4, 4, -64 / 9, 64 / 9), "1:1": Box(-4, 4, -4, 4)}
_STRIP = 1.05
"""For two lines of captions."""


@dataclass(frozen=True)
class Layout:
    """Of one request. Pictures fill the `frame`, and make room for captions only if those are burnt in."""

    aspect: str = "16:9"
    has_captions: bool = False
    is_tidied: bool = False
    """Whether text steps aside from what is in its way. A built-in lesson's default clip is left as it is."""

    @property
    def whole(self) -> Box:
        return ASPECTS[self.aspect]

    @property
    def frame(self) -> Box:
        return self.whole.inset(bottom=self._strip)

    @property
    def safe(self) -> Box:
        """For text: 5% from the edges."""
        across, up = 0.05 * self.whole.width, 0.05 * self.whole.height
        return self.whole.inset(across, across, self._strip or up, up)

    @property
    def title(self) -> Box:
        return self.safe.inset(0.04, 0.04, self.safe.height - 0.62, 0.02)

    @property
    def plot(self) -> Box:
        """For one large plot, under a title or the update rule."""
        return self.safe.inset(top=1.5)

    @property
    def captions(self) -> Box:
        bottom = self.whole.bottom + self._strip - _STRIP + 0.24
        return Box(self.safe.left + 0.04, self.safe.right - 0.04, bottom, bottom + 0.8)

    @property
    def logo(self) -> Box:
        """In the strip, beside the longest caption."""
        right, bottom = self.whole.right - 0.26, self.whole.bottom + 0.2
        return Box(right - 1.85, right, bottom, bottom + 0.6)

    @property
    def _strip(self) -> float:
        return (_STRIP + max(0.05 * self.whole.height - 0.4, 0)) if self.has_captions else 0


_active = ContextVar("layout", default=Layout())  # noqa: B039


def active_layout() -> Layout:
    return _active.get()


@contextmanager
def laid_out_for(layout: Layout) -> Iterator[None]:
    token = _active.set(layout)
    try:
        yield
    finally:
        _active.reset(token)
