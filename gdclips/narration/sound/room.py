"""Lays pieces of speech out in time, with their room's own sound between them, so that no cut can be heard."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from gdclips.narration.sound.samples import RATE, Samples, Take

_FADE = RATE // 50
_WINDOW = 4096


def laid_out(placed: Sequence[tuple[int, Take]], length: int) -> Samples:
    """Each take from its sample on. One without a `room` is copied as it is, and has silence round it."""
    track, rising = np.zeros(length, np.float32), np.sqrt(np.linspace(0, 1, _FADE, dtype=np.float32))
    for start, take in placed:
        samples = take.samples[: max(length - start, 0)].copy()
        if take.room is not None and len(samples) > 2 * _FADE:
            samples[:_FADE] *= rising
            samples[-_FADE:] *= rising[::-1]
        track[start : start + len(samples)] += samples

    ends = [(start, start + len(take.samples), take.room) for start, take in placed]
    ends = [(0, 0, ends[0][2]), *ends, (length, length, ends[-1][2])] if ends else []
    for seed, ((_, first, before), (last, _, after)) in enumerate(pairwise(ends)):
        first, last = max(first - _FADE, 0), min(last + _FADE, length)
        if last - first >= 2 * _FADE:
            # Two noises that have nothing in common add up by their powers.
            shares = np.linspace(0, 1, last - first)
            gap = _tone(before, len(shares), 2 * seed) * np.sqrt(1 - shares)
            gap += _tone(after, len(shares), 2 * seed + 1) * np.sqrt(shares)
            gap[:_FADE] *= rising
            gap[-_FADE:] *= rising[::-1]
            track[first:last] += gap
    return track


def with_pauses(take: Take, pauses: Mapping[int, float], guesses: Sequence[float]) -> Take:
    """Parted at the quietest moment before each of these words. `guesses` serve if their times are not known."""
    starts, before, after = (take.starts, 0.12, 0.02) if take.starts else (guesses, 0.4, 0.4)
    pieces, done, delay = [], 0, 0
    for index, seconds in sorted(pauses.items()):
        if index == len(starts):
            break
        low, high = (round(max(starts[index] + each, 0) * RATE) for each in (-before, after))
        cut = max(done, low + quietest(take.samples[low:high], _FADE) + _FADE // 2) if index else 0
        pieces.append((done + delay, Take(take.samples[done:cut], room=take.room)))
        done, delay = cut, delay + round(seconds * RATE)
    pieces.append((done + delay, Take(take.samples[done:], room=take.room)))
    return Take(laid_out(pieces, len(take.samples) + delay), room=take.room)


def quietest(samples: Samples, length: int) -> int:
    """Where the quietest stretch of this length begins."""
    energy = np.cumsum(np.square(samples, dtype=float))
    return int(np.argmin(energy[length:] - energy[:-length])) if len(samples) > length else 0


def _tone(room: Samples | None, length: int, seed: int) -> np.ndarray:
    """Noise as loud as the room, and of its colour. A loop of the real thing would be heard to repeat."""
    if room is None or len(room) < _WINDOW or not room.any():
        return np.zeros(length)
    windows = np.lib.stride_tricks.sliding_window_view(room, _WINDOW)[:: _WINDOW // 4]
    spectrum = np.sqrt(np.mean(np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2, axis=0))
    size = 1 << max(length, _WINDOW).bit_length()
    white = np.fft.rfft(np.random.default_rng(seed).normal(size=size))
    noise = np.fft.irfft(white * np.interp(np.fft.rfftfreq(size), np.fft.rfftfreq(_WINDOW), spectrum))
    return np.asarray(noise[:length] * (room.std() / noise.std()))
