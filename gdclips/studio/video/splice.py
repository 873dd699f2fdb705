"""Joins our own MP4s without encoding again. They share their settings, and beats start on key frames."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.samples import RATE, Samples
from gdclips.studio.video.container import Container, Reel


def sound_of(videos: Sequence[Path], spans: Sequence[range], fps: Fraction) -> Iterator[Samples] | None:
    """Each clip's sound is placed by its first frame, so encoders' padding cannot add up to a drift."""
    if not any(map(_has_sound, videos)):
        return None
    lengths = (round(span.stop / fps * RATE) - round(span.start / fps * RATE) for span in spans)
    return chain.from_iterable(map(_pieces, videos, lengths))


def _has_sound(video: Path) -> bool:
    with av.open(str(video.absolute())) as file:
        return bool(file.streams.audio)


def _pieces(video: Path, length: int) -> Iterator[Samples]:
    """Of exactly this many samples in all."""
    with av.open(str(video.absolute())) as file:
        for frame in file.decode(audio=0) if file.streams.audio else ():
            piece = np.asarray(frame.to_ndarray()[0, :length], np.float32)
            length -= len(piece)
            yield piece
    for start in range(0, length, RATE):
        yield np.zeros(min(RATE, length - start), np.float32)


def splice(videos: Sequence[Path], spans: Sequence[range], reel: Reel) -> None:
    container, stream = Container(reel), None
    with closing(container.file):
        for video, span in zip(videos, spans, strict=True):
            with av.open(str(video.absolute())) as file:
                source = file.streams.video[0]
                if stream is None:
                    stream = container.file.add_stream_from_template(source)
                    settings = source.codec_context.extradata
                    container.encode_sound()
                if (source.codec_context.extradata, source.frames) != (settings, len(span)):
                    raise InputError(f"{video} has been encoded again, so it cannot be joined. Rebuild with --force.")
                container.copy_frames(stream, source)
        container.finish()
