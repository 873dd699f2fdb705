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
_QUALITY = "qp=21:psy=0:chroma-qp-offset=-2:dct-decimate=0"
_QUEUED_FRAMES = 8
_LONGEST_GROUP = 250
"""Frames from one key frame to the next, for players to seek by. x264's own limit does not count the repeats."""
_BAND = 60
"""Rows converted together. It divides the height of every picture size."""

Bands = dict[int, np.ndarray]


class Mp4Writer:
    def __init__(self, reel: Reel) -> None:
        self._container = Container(reel)
        options = {"preset": "veryfast", "forced-idr": "1", "x264-params": f"{X264_SETTINGS}:{_QUALITY}"}
        self._stream = self._container.encode_video("libx264", "yuv420p", options)
        self._frame = av.VideoFrame(*reel.size, "yuv420p")
        self._planes = _planes_of(self._frame)
        self._reformatter, self._repeater = VideoReformatter(), Repeater(*reel.size)
        self._lengths: deque[int] = deque()
        self._waiting: tuple[Bands, bool] | None = None
        self._waiting_length = self._encoded = self._since_key = 0
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()

    def write(self, pixels: np.ndarray, changed_rows: Sequence[range], frames: int, key: bool) -> None:
        # A frame waits for the next change, since only then is its length known.
        if changed_rows or key:
            self._submit_waiting()
            bands = {n for rows in changed_rows for n in range(rows[0] // _BAND, rows[-1] // _BAND + 1)}
            self._waiting = {n: pixels[n * _BAND : (n + 1) * _BAND].copy() for n in bands}, key
        self._waiting_length += frames

    def _submit_waiting(self) -> None:
        if self._waiting is not None:
            self._jobs.append(self._thread.submit(self._encode, *self._waiting, self._waiting_length))
            self._waiting_length = 0
        if len(self._jobs) > _QUEUED_FRAMES:
            self._jobs.popleft().result()

    def _encode(self, bands: Bands, key: bool, length: int) -> None:
        for band, pixels in bands.items():
            converted = to_bt709(self._reformatter, pixels, "bgra", "yuv420p")
            for plane, rows in zip(self._planes, _planes_of(converted), strict=True):
                plane[band * len(rows) : (band + 1) * len(rows)] = rows
        key = key or self._since_key + length > _LONGEST_GROUP
        self._since_key = (length - 1) % _LONGEST_GROUP + 1 if key else self._since_key + length
        # x264 copies what it is given, so one frame serves throughout.
        self._frame.pict_type = PictureType.I if key else PictureType.NONE
        self._frame.pts, self._frame.time_base = self._encoded, self._container.tick
        self._encoded += 1
        self._lengths.append(length)
        self._mux(self._frame)

    def _mux(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            for index in range(self._lengths.popleft()):
                # A very long hold gets the same key frame again, so that its picture does not flicker.
                is_own = index % _LONGEST_GROUP == 0
                is_key = is_own and packet.is_keyframe
                data = self._repeater.renumbered(bytes(packet), is_key) if is_own else self._repeater.repeat()
                self._container.add_frame(self._stream, data, is_key)

    def finish(self) -> None:
        self._submit_waiting()
        for job in (*self._jobs, self._thread.submit(self._mux, None)):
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
