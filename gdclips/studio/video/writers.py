"""A writer for each format but MP4, which has `h264`."""

import io
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from typing import Protocol

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from PIL import Image

from gdclips.studio.cores import cores
from gdclips.studio.video.container import Container, Reel, as_bt709
from gdclips.studio.video.yuv import to_bt709

_MOST_THREADS = 6
"""One thread draws, and cannot keep more than these busy."""


class Writer(Protocol):
    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        """Show `pixels` (premultiplied BGRA) for some frames."""

    def finish(self) -> None: ...

    def close(self) -> None:
        """Let go of files and threads, finished or not."""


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


class _EveryFrame:
    """Gives the encoder each frame, converted afresh only when it has changed."""

    def __init__(self, reel: Reel, codec: str, pixel_format: str, options: dict[str, str]) -> None:
        self._reel, self._container, self._reformatter = reel, Container(reel), VideoReformatter()
        self._stream = self._container.encode_video(codec, pixel_format, options)
        self._pixel_format = pixel_format
        self._frame, self._count = av.VideoFrame(), 0

    def _converted(self, pixels: np.ndarray) -> av.VideoFrame:
        return _as_yuv(pixels, self._reel.transparent, self._reformatter, self._pixel_format)

    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        if has_changed:
            self._frame = self._converted(pixels)
        for _ in range(frames):
            self._frame.pts, self._frame.time_base, self._frame.duration = self._count, self._container.tick, 1
            self._count += 1
            for packet in self._stream.encode(self._frame):
                self._container.add_packet(packet)

    def finish(self) -> None:
        for packet in self._stream.encode(None):
            self._container.add_packet(packet)
        self._container.finish()

    def close(self) -> None:
        self._container.file.close()


class WebmWriter(_EveryFrame):
    def __init__(self, reel: Reel) -> None:
        options = {"crf": "20", "b": "0", "deadline": "realtime", "cpu-used": "7", "row-mt": "1", "lag-in-frames": "0"}
        super().__init__(reel, "libvpx-vp9", "yuva420p" if reel.transparent else "yuv420p", options)


class GifWriter(_EveryFrame):
    """One palette for the whole clip, taken from `samples`, so that unchanged pixels take no room."""

    def __init__(self, reel: Reel, samples: Sequence[Image.Image]) -> None:
        super().__init__(replace(reel, chapters=()), "gif", "pal8", {})
        pixels = np.vstack([np.asarray(sample).reshape(-1, 3) for sample in samples])
        # The background would otherwise claim most of the palette, and leave thin lines a few greys.
        colours, counts = np.unique(pixels @ (1 << 16, 1 << 8, 1), return_counts=True)
        weighted = np.repeat(colours, np.sqrt(counts).astype(int))[:, None] >> (16, 8, 0) & 255
        self._palette = Image.fromarray(weighted[None].astype(np.uint8)).quantize(255, kmeans=2)
        rgb = np.resize(self._palette.getpalette() or [], (256, 3))
        self._argb = np.c_[[255] * 255 + [0], rgb].astype(np.uint8)

    def _converted(self, pixels: np.ndarray) -> av.VideoFrame:
        indices = np.asarray(as_image(pixels).quantize(palette=self._palette, dither=Image.Dither.NONE))
        return av.VideoFrame.from_ndarray((indices, self._argb), "pal8")  # type: ignore[arg-type]


class _FramesAlone(ABC):
    """Where each frame stands alone, several are compressed at once, and a hold repeats the same bytes."""

    def __init__(self) -> None:
        self._thread_count = min(cores(), _MOST_THREADS)
        self._threads = ThreadPoolExecutor(self._thread_count)
        self._waiting: deque[tuple[Future[bytes], int]] = deque()

    @abstractmethod
    def _compressed(self, pixels: np.ndarray) -> bytes: ...

    @abstractmethod
    def _add(self, data: bytes) -> None: ...

    def write(self, pixels: np.ndarray, has_changed: bool, frames: int) -> None:
        if has_changed:
            self._waiting.append((self._threads.submit(self._compressed, pixels.copy()), frames))
        else:
            self._waiting[-1] = self._waiting[-1][0], self._waiting[-1][1] + frames
        self._add_all_but(self._thread_count + 1)

    def _add_all_but(self, left: int) -> None:
        while len(self._waiting) > left:
            data, frames = self._waiting.popleft()
            for _ in range(frames):
                self._add(data.result())

    def finish(self) -> None:
        self._add_all_but(0)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


class ProResWriter(_FramesAlone):
    def __init__(self, reel: Reel) -> None:
        super().__init__()
        self._reel, self._container, self._own = reel, Container(reel), threading.local()
        self._pixel_format, profile = ("yuva444p10le", "4") if reel.transparent else ("yuv422p10le", "3")
        self._options = {"profile": profile, "threads": "1"}
        self._stream = self._container.encode_video("prores_aw", self._pixel_format, dict(self._options))

    def _compressed(self, pixels: np.ndarray) -> bytes:
        if not vars(own := self._own):
            own.reformatter, own.codec = VideoReformatter(), av.CodecContext.create("prores_aw", "w")
            own.codec.width, own.codec.height = self._reel.size
            own.codec.pix_fmt, own.codec.options = self._pixel_format, dict(self._options)
            as_bt709(own.codec)
        (packet,) = own.codec.encode(_as_yuv(pixels, self._reel.transparent, own.reformatter, self._pixel_format))
        return bytes(packet)

    def _add(self, data: bytes) -> None:
        self._container.add_frame(self._stream, data, is_key=True)

    def finish(self) -> None:
        super().finish()
        self._container.finish()

    def close(self) -> None:
        super().close()
        self._container.file.close()


class PngWriter(_FramesAlone):
    """A folder with a numbered picture for every frame, holds included, and the sound beside them."""

    def __init__(self, reel: Reel) -> None:
        super().__init__()
        self._reel, self._numbers = reel, count()
        reel.path.mkdir()

    def _compressed(self, pixels: np.ndarray) -> bytes:
        return as_png(as_image(pixels, self._reel.transparent), compress_level=2)

    def _add(self, data: bytes) -> None:
        (self._reel.path / f"{next(self._numbers):06}.png").write_bytes(data)

    def finish(self) -> None:
        super().finish()
        if self._reel.sound is not None:
            container = Container(replace(self._reel, path=self._reel.path / "sound.wav", chapters=()))
            container.encode_sound()
            container.finish()
