"""A video file with its chapters, and its sound woven in between the frames."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from gdclips.narration.sound.samples import RATE, Samples

_SOUND_CODECS = {".mp4": "aac", ".mov": "pcm_s16le", ".webm": "libopus", ".wav": "pcm_s16le"}


@dataclass(frozen=True)
class Reel:
    """What is known of a video before its first frame."""

    path: Path
    size: tuple[int, int]
    fps: Fraction
    chapters: Sequence[tuple[str, range]] = ()
    sound: Iterable[Samples] | None = None
    """In pieces of any length, each of which is asked for only when the picture has reached it."""
    transparent: bool = False


def as_bt709(codec: av.VideoCodecContext) -> None:
    codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709


def _encoded(sound: Iterable[Samples], stream: av.AudioStream) -> "Iterator[av.Packet[Any]]":
    done = 0
    for piece in sound:
        for start in range(0, len(piece), RATE):
            frame = av.AudioFrame.from_ndarray(np.tile(piece[start : start + RATE], (2, 1)), "fltp", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = RATE, done + start, Fraction(1, RATE)
            yield from stream.encode(frame)
        done += len(piece)
    yield from stream.encode(None)


class Container:
    def __init__(self, reel: Reel) -> None:
        self._reel, self.tick = reel, 1 / reel.fps
        flags = {"movflags": "+faststart"} if reel.path.suffix == ".mp4" else {}
        self.file = av.open(str(reel.path.absolute()), "w", container_options={"fflags": "+bitexact"} | flags)
        self.file.set_chapters(
            [
                {"id": n, "start": span.start, "end": span.stop, "time_base": self.tick, "metadata": {"title": title}}
                for n, (title, span) in enumerate(reel.chapters, 1)
            ]
        )
        self._sound: Iterator[av.Packet[Any]] = iter(())
        self._sound_until = 0
        self._frames = 0

    def encode_video(self, codec_name: str, pixel_format: str, options: dict[str, str]) -> av.VideoStream:
        stream = self.file.add_stream(codec_name, self._reel.fps, options)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height = self._reel.size
        codec.pix_fmt, codec.thread_type = pixel_format, "FRAME"
        if pixel_format.startswith("yuv"):
            as_bt709(codec)
        self.encode_sound()
        return stream

    def encode_sound(self) -> None:
        """Call it once the picture has its stream, which comes first."""
        if (sound := self._reel.sound) is None:
            return
        stream = self.file.add_stream(_SOUND_CODECS[self._reel.path.suffix], RATE, layout="stereo", bit_rate=192_000)
        assert isinstance(stream, av.AudioStream)
        self._sound = _encoded(sound, stream)

    def add_frame(self, stream: av.VideoStream, data: bytes, is_key: bool) -> None:
        """The next frame, already encoded."""
        packet = av.Packet(data)
        packet.is_keyframe = is_key
        self.add_as_next(stream, packet)

    def copy_frames(self, stream: av.VideoStream, source: av.VideoStream) -> None:
        """All of another file's, without encoding them again."""
        assert isinstance(source.container, av.container.InputContainer)
        for packet in source.container.demux(source):
            if packet.size:
                self.add_as_next(stream, packet)

    def add_as_next(self, stream: av.VideoStream, packet: "av.Packet[Any]") -> None:
        packet.stream, packet.time_base = stream, self.tick
        packet.pts, packet.dts, packet.duration = self._frames, self._frames, 1
        self._frames += 1
        self.file.mux(packet)
        while self._sound_until < self._frames * self.tick * RATE and (sound := next(self._sound, None)) is not None:
            self._sound_until = (sound.pts or 0) + (sound.duration or 0)
            self.file.mux(sound)

    def finish(self) -> None:
        self.file.mux(list(self._sound))
        self.file.close()
