"""Every format but MP4, which has `h264`. A clip is written in parts, side by side. A video's are then joined."""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from PIL import Image

from gdclips.studio.video.container import Container, Reel
from gdclips.studio.video.yuv import to_bt709

_VP9 = {"crf": "20", "b": "0", "deadline": "realtime", "cpu-used": "7", "lag-in-frames": "0"}
_CLEAR = 255
"""The place in a GIF's palette that stands for no colour."""


class Writer(Protocol):
    """Of one part, whose reel has no chapters and no sound."""

    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        """Show `pixels` (premultiplied BGRA) for some frames."""

    def finish(self) -> None: ...


def as_image(pixels: np.ndarray, transparent: bool = False) -> Image.Image:
    """With `transparent`, the alpha is straight, as editors expect."""
    mode, layout = ("RGBA", "BGRa") if transparent else ("RGB", "BGRX")
    return Image.frombuffer(mode, pixels.shape[1::-1], pixels.tobytes(), "raw", layout, 0, 1)


def as_png(image: Image.Image, compress_level: int = -1) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "png", compress_level=compress_level)
    return buffer.getvalue()


def _as_yuv(pixels: np.ndarray, transparent: bool, reformatter: VideoReformatter, pixel_format: str) -> av.VideoFrame:
    if not transparent:
        return to_bt709(reformatter, pixels, "bgra", pixel_format)
    # Compression smears the colour of clear pixels into edges, so they take their neighbours' and not black.
    image = as_image(pixels, transparent=True)
    straight = np.array(image)
    nearby = np.asarray(image.reduce(6).resize(image.size, Image.Resampling.BILINEAR))
    np.copyto(straight[..., :3], nearby[..., :3], where=straight[..., 3:] == 0)
    return to_bt709(reformatter, straight, "rgba", pixel_format)


def _video_stream(container: Container, reel: Reel) -> av.VideoStream:
    """With one thread, the bytes do not depend on the machine's cores."""
    if reel.path.suffix == ".gif":
        return container.encode_video("gif", "pal8", {})
    if reel.path.suffix == ".webm":
        pixel_format = "yuva420p" if reel.transparent else "yuv420p"
        return container.encode_video("libvpx-vp9", pixel_format, _VP9 | {"threads": "1"})
    pixel_format, profile = ("yuva444p10le", "4") if reel.transparent else ("yuv422p10le", "3")
    return container.encode_video("prores_aw", pixel_format, {"profile": profile, "threads": "1"})


def _part(reel: Reel, first_frame: int) -> Path:
    """Matroska cannot hold a GIF's frames, and NUT cannot hold the others'."""
    return reel.path.with_name(f"part{first_frame}.{'nut' if reel.path.suffix == '.gif' else 'mkv'}")


class VideoWriter:
    """A frame is converted afresh only when it has changed. In ProRes, a hold also repeats the same bytes."""

    def __init__(self, reel: Reel, first_frame: int) -> None:
        self._reel, self._reformatter = reel, VideoReformatter()
        self._container = Container(replace(reel, path=_part(reel, first_frame)))
        self._stream = _video_stream(self._container, reel)
        self._frame, self._count = av.VideoFrame(), 0
        self._last = b""

    def _converted(self, pixels: np.ndarray) -> av.VideoFrame:
        return _as_yuv(pixels, self._reel.transparent, self._reformatter, str(self._stream.codec_context.pix_fmt))

    def _encoded(self, frame: av.VideoFrame) -> "av.Packet[Any]":
        frame.pts, frame.time_base, frame.duration = self._count, self._container.tick, 1
        self._count += 1
        (packet,) = self._stream.encode(frame)  # None of these encoders looks ahead.
        return packet

    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        if has_changed:
            self._frame = self._converted(pixels)
        if self._reel.path.suffix == ".mov":
            self._last = bytes(self._encoded(self._frame)) if has_changed else self._last
            for _ in range(frames):
                self._container.add_frame(self._stream, self._last, is_key=True)
        else:
            for _ in range(frames):
                self._container.add_as_next(self._stream, self._encoded(self._frame))

    def finish(self) -> None:
        self._container.finish()


def gif_palette(samples: Sequence[Image.Image]) -> Image.Image:
    """One for the whole clip, so that unchanged pixels take no room."""
    weights = np.array([1 << 16, 1 << 8, 1], np.int32)
    pixels = np.concatenate([np.asarray(sample).reshape(-1, 3) @ weights for sample in samples])
    # The background would otherwise claim most of the palette, and leave thin lines a few greys.
    colours, counts = np.unique(pixels, return_counts=True)
    weighted = np.repeat(colours, np.sqrt(counts).astype(int))[:, None] >> (16, 8, 0) & 255
    return Image.fromarray(weighted[None].astype(np.uint8)).quantize(_CLEAR, kmeans=2)


class GifWriter(VideoWriter):
    def __init__(self, palette: Image.Image, reel: Reel, first_frame: int) -> None:
        super().__init__(reel, first_frame)
        self._palette = palette
        rgb = np.resize(palette.getpalette() or [], (256, 3))
        self._argb = np.c_[[255] * _CLEAR + [0], rgb].astype(np.uint8)
        if first_frame:  # The encoder puts the file's header into its first frame, so give it one to throw away.
            self._encoded(self._as_frame(np.full(reel.size[::-1], _CLEAR, np.uint8)))

    def _as_frame(self, indices: np.ndarray) -> av.VideoFrame:
        return av.VideoFrame.from_ndarray((indices, self._argb), "pal8")  # type: ignore[arg-type]

    def _converted(self, pixels: np.ndarray) -> av.VideoFrame:
        return self._as_frame(np.asarray(as_image(pixels).quantize(palette=self._palette, dither=Image.Dither.NONE)))


def join_parts(reel: Reel, first_frames: Sequence[int]) -> None:
    """Each part is deleted once it is in, since ProRes can fill a disk."""
    container = Container(replace(reel, chapters=()) if reel.path.suffix == ".gif" else reel)
    with closing(container.file):
        stream = _video_stream(container, reel)
        for first_frame in first_frames:
            with av.open(str(_part(reel, first_frame).absolute())) as part:
                container.copy_frames(stream, part.streams.video[0])
            _part(reel, first_frame).unlink()
        container.finish()


class PngWriter:
    """A numbered picture for every frame, holds included."""

    def __init__(self, reel: Reel, first_frame: int) -> None:
        self._reel, self._number = reel, first_frame
        self._last = b""
        # It is three times as quick as Pillow's, which tries every filter on every row.
        self._codec = av.CodecContext.create("png", "w")
        self._codec.width, self._codec.height = reel.size
        self._codec.sample_aspect_ratio = Fraction(1)
        self._codec.pix_fmt = "rgba" if reel.transparent else "rgb24"
        self._codec.options = {"pred": "up", "compression_level": "2", "threads": "1"}
        reel.path.mkdir(exist_ok=True)

    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        if has_changed:
            colours = np.asarray(as_image(pixels, self._reel.transparent))
            (packet,) = self._codec.encode(av.VideoFrame.from_ndarray(colours, str(self._codec.pix_fmt)))
            self._last = bytes(packet)
        for number in range(self._number, self._number + frames):
            (self._reel.path / f"{number:06}.png").write_bytes(self._last)
        self._number += frames

    def finish(self) -> None:
        """Each picture is already in its place."""


def write_sound_beside_pictures(reel: Reel) -> None:
    if reel.sound is not None:
        container = Container(replace(reel, path=reel.path / "sound.wav", chapters=()))
        container.encode_sound()
        container.finish()
