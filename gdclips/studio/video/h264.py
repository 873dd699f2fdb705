"""Frames to an MP4: one encoder for the whole clip, on its own thread, given only the frames that changed."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from gdclips.studio.video.container import Container, Reel
from gdclips.studio.video.repeats import X264_SETTINGS, Repeater
from gdclips.studio.video.writers import to_bt709

# A hold freezes whatever the last frame left behind, so faint residues must not be dropped.
_QUALITY = "qp=18:dct-decimate=0:deadzone-inter=8"
_QUEUED_FRAMES = 6
_BAND = 60
"""Rows converted together. It divides the height of every picture size."""


class Mp4Writer:
    def __init__(self, reel: Reel) -> None:
        self._container = Container(reel)
        options = {"preset": "veryfast", "forced-idr": "1", "x264-params": f"{X264_SETTINGS}:{_QUALITY}"}
        self._stream = self._container.encode_video("libx264", "yuv420p", options)
        width, height = reel.size
        self._planes = [np.zeros((height // k, width // k), np.uint8) for k in (1, 2, 2)]
        self._reformatter, self._repeater = VideoReformatter(), Repeater(width, height)
        self._lengths: deque[int] = deque()
        self._waiting: av.VideoFrame | None = None
        self._waiting_length = self._encoded = 0
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()

    def write(self, pixels: np.ndarray, changed_rows: Sequence[range], frames: int, key: bool) -> None:
        if changed_rows or key:
            self._submit_waiting()
            for band in {n for rows in changed_rows for n in range(rows[0] // _BAND, rows[-1] // _BAND + 1)}:
                converted = to_bt709(self._reformatter, pixels[band * _BAND : (band + 1) * _BAND], "bgra", "yuv420p")
                for plane, rows in zip(self._planes, _planes_of(converted), strict=True):
                    plane[band * len(rows) : (band + 1) * len(rows)] = rows
            self._waiting = av.VideoFrame(pixels.shape[1], pixels.shape[0], "yuv420p")
            for target, plane in zip(_planes_of(self._waiting), self._planes, strict=True):
                target[:] = plane
            self._waiting.pict_type = PictureType.I if key else PictureType.NONE
        self._waiting_length += frames

    def _submit_waiting(self) -> None:
        if self._waiting is not None:
            self._jobs.append(self._thread.submit(self._encode, self._waiting, self._waiting_length))
            self._waiting_length = 0
        if len(self._jobs) > _QUEUED_FRAMES:
            self._jobs.popleft().result()

    def _encode(self, frame: av.VideoFrame | None, length: int) -> None:
        if frame is not None:
            frame.pts, frame.time_base = self._encoded, self._container.tick
            self._encoded += 1
            self._lengths.append(length)
        for packet in self._stream.encode(frame):
            is_key = packet.is_keyframe
            self._container.add_frame(self._stream, self._repeater.renumbered(bytes(packet), is_key), is_key)
            for _ in range(self._lengths.popleft() - 1):
                self._container.add_frame(self._stream, self._repeater.repeat(), is_key=False)

    def finish(self) -> None:
        self._submit_waiting()
        for job in (*self._jobs, self._thread.submit(self._encode, None, 0)):
            job.result()
        self._container.finish()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._container.file.close()


def _planes_of(frame: av.VideoFrame) -> list[np.ndarray]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        for plane in frame.planes
    ]
