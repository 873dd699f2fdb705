"""Joins our own MP4s without encoding again. They share their settings, and beats start on key frames."""

from collections.abc import Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.samples import RATE, Samples
from gdclips.studio.video.container import Container, Reel


def sound_of(videos: Sequence[Path], spans: Sequence[range], fps: Fraction) -> Samples | None:
    """Each clip's sound is placed by its first frame, so encoders' padding cannot add up to a drift."""
    track = None
    for video, span in zip(videos, spans, strict=True):
        with av.open(str(video.absolute())) as file:
            if file.streams.audio:
                if track is None:
                    track = np.zeros(round(spans[-1].stop / fps * RATE), np.float32)
                place = track[round(span.start / fps * RATE) : round(span.stop / fps * RATE)]
                samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])[: len(place)]
                place[: len(samples)] = samples
    return track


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
                for packet in file.demux(source):
                    if packet.size:
                        container.add_frame(stream, bytes(packet), packet.is_keyframe)
        container.finish()
