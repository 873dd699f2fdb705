"""Frames to an MP4: one encoder for the whole clip, on its own thread."""

from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, Interpolation, VideoReformatter

from gdclips.studio.h264 import X264_SETTINGS, Repeater

# A hold freezes whatever the last frame left behind, so faint residues must not be dropped.
_QUALITY = "qp=18:dct-decimate=0:deadzone-inter=8"
_QUEUED_FRAMES = 6
_BAND = 60
"""Rows converted together. It divides the height of every picture size."""


class Mp4Writer:
    def __init__(self, path: Path, size: tuple[int, int], fps: Fraction, chapters: Sequence[tuple[str, range]]) -> None:
        self._file = av.open(str(path.absolute()), "w", "mp4", container_options={"movflags": "+faststart"})
        self._file.set_chapters(
            [
                {"id": n, "start": span.start, "end": span.stop, "time_base": 1 / fps, "metadata": {"title": title}}
                for n, (title, span) in enumerate(chapters)
            ]
        )
        options = {"preset": "veryfast", "forced-idr": "1", "x264-params": f"{X264_SETTINGS}:{_QUALITY}"}
        self._stream = self._file.add_stream("libx264", fps, options)
        codec = self._stream.codec_context
        codec.width, codec.height = size
        codec.pix_fmt, codec.thread_type = "yuv420p", "FRAME"
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709

        width, height = size
        self._planes = [np.zeros((height // k, width // k), np.uint8) for k in (1, 2, 2)]
        self._reformatter, self._repeater = VideoReformatter(), Repeater(width, height)
        self._tick = 1 / fps
        self._lengths: deque[int] = deque()
        self._waiting: av.VideoFrame | None = None
        self._waiting_length = self._encoded = self._muxed = 0
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()

    def write(self, pixels: np.ndarray, changed_rows: Iterable[range], frames: int, key: bool) -> None:
        """Show `pixels` for some frames. Only `changed_rows` differ from the last call's."""
        bands = {band for rows in changed_rows for band in range(rows.start // _BAND, (rows.stop - 1) // _BAND + 1)}
        if bands or key:
            self._submit_waiting()
            for band in bands:
                self._convert(pixels, band)
            self._waiting = av.VideoFrame(pixels.shape[1], pixels.shape[0], "yuv420p")
            for target, plane in zip(_planes_of(self._waiting), self._planes, strict=True):
                target[:] = plane
            self._waiting.pict_type = PictureType.I if key else PictureType.NONE
        self._waiting_length += frames

    def _convert(self, pixels: np.ndarray, band: int) -> None:
        converted = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels[band * _BAND : (band + 1) * _BAND], "bgra"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA | Interpolation.ACCURATE_RND,
            threads=1,
        )
        for plane, rows in zip(self._planes, _planes_of(converted), strict=True):
            plane[band * len(rows) : (band + 1) * len(rows)] = rows

    def _submit_waiting(self) -> None:
        if self._waiting is not None:
            self._jobs.append(self._thread.submit(self._encode, self._waiting, self._waiting_length))
            self._waiting_length = 0
        if len(self._jobs) > _QUEUED_FRAMES:
            self._jobs.popleft().result()

    def _encode(self, frame: av.VideoFrame | None, length: int) -> None:
        if frame is not None:
            frame.pts, frame.time_base = self._encoded, self._tick
            self._encoded += 1
            self._lengths.append(length)
        for packet in self._stream.encode(frame):
            self._mux(self._repeater.renumbered(bytes(packet), packet.is_keyframe), packet.is_keyframe)
            for _ in range(self._lengths.popleft() - 1):
                self._mux(self._repeater.repeat(), is_key=False)

    def _mux(self, data: bytes, is_key: bool) -> None:
        packet = av.Packet(data)
        packet.stream, packet.time_base, packet.is_keyframe = self._stream, self._tick, is_key
        packet.pts, packet.dts, packet.duration = self._muxed, self._muxed, 1
        self._muxed += 1
        self._file.mux(packet)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        with self._file, self._thread:
            if error is None:
                self._submit_waiting()
                for job in (*self._jobs, self._thread.submit(self._encode, None, 0)):
                    job.result()


def _planes_of(frame: av.VideoFrame) -> list[np.ndarray]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        for plane in frame.planes
    ]
