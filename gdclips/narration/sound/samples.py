"""Sound as mono float samples at one rate: decoding it, and setting its loudness."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from gdclips.inputs.errors import InputError

Samples = NDArray[np.float32]

RATE = 48_000
LUFS = -16
LONGEST_MINUTES = 5
_SILENCE = 10 ** (-70 / 20)
_CEILING = 10 ** (-1.5 / 20)
"""Half a decibel under the promised true peak, because lossy encoders overshoot."""
_LIMITER = f"aresample={4 * RATE},alimiter=limit={10 ** (-2 / 20)}:level=0:latency=1,aresample={RATE}"
"""Oversampled, to catch the peaks between samples."""


@dataclass(frozen=True, eq=False)
class Take:
    samples: Samples
    starts: Sequence[float] = ()
    """Of each word, in seconds, where they are known."""
    room: Samples | None = None
    """A moment of the room in which it was recorded, to fill the silences round it."""

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE


def decode(path: Path) -> Samples:
    """Of one beat."""
    blocks = list(blocks_of(path, RATE, LONGEST_MINUTES, "Cut it to one beat."))
    channels = np.hstack(blocks) if blocks else np.zeros((1, 0), np.float32)
    return np.array(mix_of(path, [channels]) @ channels, np.float32)


def blocks_of(path: Path, rate: int, most_minutes: int, advice: str = "") -> Iterator[Samples]:
    """A row for each of its one or two channels."""
    too_long = InputError(f"{path} is over {most_minutes} minutes long. {advice}")
    # Recorders write tags in any encoding. PyAV must be told not to mind, until version 19 dropped the option.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
    try:
        with av.open(str(path.absolute()), "r", **lenient) as container:  # A relative 'a:b' would name a protocol.
            if not container.streams.audio:
                raise InputError(f"{path} has no sound in it. Export it again as wav, mp3, m4a or flac.")
            if (container.duration or 0) > 1.2 * most_minutes * 60 * av.time_base:  # A header may only guess.
                raise too_long
            layout = "mono" if container.streams.audio[0].codec_context.channels == 1 else "stereo"
            resampler, length = av.AudioResampler("fltp", layout, rate, frame_size=rate), 0
            for decoded in chain(container.decode(audio=0), [None]):
                for frame in resampler.resample(decoded):
                    length += frame.samples
                    if length > most_minutes * 60 * rate:
                        raise too_long
                    block = np.asarray(frame.to_ndarray(), np.float32)
                    if not np.isfinite(block).all():
                        raise InputError(f"{path} is damaged: some samples are not numbers. Export it again.")
                    yield block
    except (av.FFmpegError, OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read as sound ({reason}). Export it again.") from error


def mix_of(path: Path, blocks: Sequence[np.ndarray]) -> np.ndarray:
    """A weight for each channel. A dead or inverted one would only weaken the mix."""
    if max((np.abs(block).max(initial=0) for block in blocks), default=0) < _SILENCE:
        raise InputError(f"{path} is {'silent' if any(block.size for block in blocks) else 'empty'}. Record it again.")
    products = np.sum([block.astype(float) @ block.astype(float).T for block in blocks], axis=0)
    count, powers = len(products), np.diag(products)
    return np.full(count, 1 / count) if products.mean() > 0.49 * powers.max() else np.eye(count)[powers.argmax()]


def resampled(samples: Samples, rate: int, to: int = RATE) -> Samples:
    return _joined(_filtered(samples, f"aresample={to}", rate), round(len(samples) * to / rate))


def hurried(take: Take, factor: float) -> Take:
    """Faster, at the same pitch."""
    padded = np.pad(take.samples, (0, RATE // 5))
    samples = _joined(_filtered(padded, f"atempo={factor}"), int(len(take.samples) / factor))
    return Take(samples, [start / factor for start in take.starts], take.room)


def normalised(samples: Samples) -> Samples:
    """At LUFS once it is copied to both channels of a stereo track, with true peaks under −1 dB."""
    if not samples.any():
        return samples
    # At full scale first, as the meter ignores what is very quiet.
    result = samples = samples / np.abs(samples).max()
    gain = 1.0
    # The limiter takes some loudness away with the peaks, which the next round gives back.
    for _ in range(6):
        # The meter needs 0.4 s, so a shorter sound is repeated.
        shortfall = LUFS - _measured(np.resize(result, max(len(result), RATE // 2)), "I")
        if abs(shortfall) < 0.2:
            break
        gain *= 10 ** (min(shortfall, 20) / 20)
        result = _joined(_filtered(samples * gain, _LIMITER), len(samples))
    # It also reports only whole tenths of a second.
    peak = _measured(np.pad(result, RATE // 10), "true_peak", peak="true")
    return np.asarray(result * (_CEILING / max(peak, _CEILING)), np.float32)


def _measured(samples: Samples, quantity: str, peak: str = "none") -> float:
    frames = _filtered(samples, f"ebur128=metadata=1:dualmono=1:peak={peak}")
    return float([frame.metadata for frame in frames if frame.metadata][-1][f"lavfi.r128.{quantity}"])


def _filtered(samples: Samples, effects: str, rate: int = RATE) -> list[av.AudioFrame]:
    frames = list(_through_a_graph(samples, effects, rate)) if len(samples) else []
    gc.collect(1)  # PyAV's graph refers to itself, so its large buffers would otherwise pile up.
    return frames


def _through_a_graph(samples: Samples, effects: str, rate: int) -> Iterator[av.AudioFrame]:
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=rate, layout="mono", time_base=Fraction(1, rate))
    steps = [graph.add(*effect.split("=", 1)) for effect in f"{effects},aformat=flt".split(",")]
    graph.link_nodes(source, *steps, graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(np.array([samples], np.float32), format="flt", layout="mono")
    frame.sample_rate, frame.pts = rate, 0
    graph.push(frame)
    graph.push(None)
    with suppress(av.EOFError):
        while isinstance(pulled := graph.pull(), av.AudioFrame):
            yield pulled


def _joined(frames: Sequence[av.AudioFrame], length: int) -> Samples:
    padded = [*(frame.to_ndarray()[0] for frame in frames), np.zeros(length, np.float32)]
    return np.concatenate(padded, dtype=np.float32)[:length].copy()
