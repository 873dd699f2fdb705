"""How loud a recording is from moment to moment: where its pauses are, and where a cut can go."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

RATE = 16_000
"""Of the sound that is listened to."""
FRAMES = 100
"""In a second."""


def _running_mean(values: np.ndarray, frames: int) -> np.ndarray:
    return np.convolve(np.pad(values, frames // 2, "edge"), np.ones(frames) / frames, "valid")[: len(values)]


def in_frames(sound: np.ndarray) -> np.ndarray:
    """A row of samples for each whole frame."""
    length = RATE // FRAMES
    return sound[: len(sound) // length * length].reshape(-1, length)


def is_clipped(sound: np.ndarray) -> bool:
    """In clean speech, few samples come near the peaks. Compression has smeared any exact ceiling."""
    sizes = np.abs(sound[:: len(sound) // 2_000_000 + 1].astype(np.float32))
    peak = np.percentile(sizes, 99.9)
    return bool(np.sum(sizes > 0.6 * peak) > 0.17 * np.sum(sizes > 0.1 * peak))


class Levels:
    def __init__(self, sound: np.ndarray) -> None:
        rows = in_frames(sound)
        # Differences leave out hum and rumble, and keep the hiss of an s.
        blocks = (np.diff(block.astype(np.float32), axis=1) for block in np.array_split(rows, len(rows) // 6000 + 1))
        power = np.concatenate([np.mean(block**2, axis=1) for block in blocks])
        self.decibels = 10 * np.log10(_running_mean(power, 3) + 1e-14)
        loudest = np.percentile(self.decibels, 99.5)
        self._room = float(np.percentile(self.decibels, 5))
        self.is_sound = self.decibels > max(self._room, loudest - 55) + 5
        self.is_loud = self.decibels > (max(self._room, loudest - 40) + loudest) / 2

    @cached_property
    def smoothed(self) -> np.ndarray:
        return _running_mean(self.decibels, 41)

    @cached_property
    def near_sound(self) -> np.ndarray:
        return _running_mean(self.is_sound.astype(float), 61) > 0.04

    def covered(self, spans: Iterable[tuple[float, float]]) -> np.ndarray:
        """For each frame, whether it is in one of these."""
        covered = np.zeros(len(self.decibels), bool)
        for start, end in spans:
            covered[round(start * FRAMES) : round(end * FRAMES)] = True
        return covered

    def stretches_outside(self, spans: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
        """Of speech, each with a little of the pauses round it."""
        frames = np.flatnonzero(self.is_loud & ~self.covered(spans))
        stretches = np.split(frames, np.flatnonzero(np.diff(frames) > 0.45 * FRAMES) + 1)
        long_enough = (each for each in stretches if len(each) > 0.1 * FRAMES)
        return [(max(each[0] - 10, 0) / FRAMES, (each[-1] + 20) / FRAMES) for each in long_enough]

    def quietest(self) -> tuple[float, float]:
        """A third of a second that has only the room's own sound."""
        # Not the digital silence that a phone may write before its microphone opens.
        frame = int(np.argmin(np.where(self.smoothed > self._room - 3, self.smoothed, np.inf)))
        return max(frame - 16, 0) / FRAMES, (frame + 16) / FRAMES

    def onset(self, time: float) -> float | None:
        """Where the sound at `time` rose out of a pause, if it did so just before."""
        now = min(round(time * FRAMES), len(self.is_sound) - 1)
        quiet = (frame for frame in range(now, now - 20, -1) if not self.is_sound[max(frame - 6, 0) : frame].any())
        return next((max(frame, 0) / FRAMES for frame in quiet), None)

    def into_the_pause(self, time: float, limit: float) -> float:
        """From a word's edge toward `limit`: to where the sound has died away, or else is faintest."""
        way = 1 if limit > time else -1
        frames = np.arange(round(time * FRAMES), round(limit * FRAMES) + way, way).clip(0, len(self.decibels) - 1)
        if not len(frames):
            return time
        is_quiet = _running_mean(self.is_sound[frames].astype(float), 13) == 0
        return float(frames[is_quiet.argmax() if is_quiet.any() else self.decibels[frames].argmin()] / FRAMES)
