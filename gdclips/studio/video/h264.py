"""Frames to H.264, a beat at a time. The encoder is given only the frames that changed."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import chain, pairwise
from pathlib import Path

import av
import cairo
import numpy as np
from av.video.frame import PictureType

from gdclips.studio.video.container import Container, Reel, as_bt709
from gdclips.studio.video.repeats import X264_SETTINGS, Repeater, with_other_id
from gdclips.studio.video.yuv import YuvPicture

# A hold freezes whatever the last frame left behind, so faint residues must not be dropped.
_QUALITY = "qp=21:psy=0:chroma-qp-offset=-2:dct-decimate=0"
# Flat shapes move simply, so a wider search than this takes a fifth longer and saves only a twentieth of the size.
_SEARCH = "me=dia:subme=1:partitions=i8x8,i4x4"
_SETTINGS = f"{X264_SETTINGS}:{_QUALITY}:{_SEARCH}"
# With one thread, the bytes do not depend on the machine's cores.
_OPTIONS = {"preset": "veryfast", "forced-idr": "1", "threads": "1", "x264-params": _SETTINGS}
_LONGEST_GROUP = 250
"""Frames from one key frame to the next, for players to seek by. x264's own limit does not count the repeats."""
_START = b"\x00\x00\x00\x01"

Packet = tuple[bytes, bool]
"""One frame, and whether it is a key frame."""


class Encoder:
    """Its first frame is a key frame, so what it makes can be put anywhere in a clip."""

    def __init__(self, size: tuple[int, int], fps: Fraction) -> None:
        self._codec = codec = av.CodecContext.create("libx264", "w")
        codec.width, codec.height = size
        codec.pix_fmt, codec.options = "yuv420p", dict(_OPTIONS)
        codec.framerate, codec.time_base = fps, 1 / fps
        codec.flags |= av.codec.context.Flags.global_header
        as_bt709(codec)
        self._picture, self._repeater = YuvPicture(size), Repeater(*size)
        self._lengths: deque[int] = deque()
        self._packets: list[Packet] = []
        self._is_key, self._length = True, 0
        self._encoded = self._since_key = 0

    def write(self, pixels: np.ndarray, changed: Sequence[cairo.RectangleInt], frames: int, key: bool) -> None:
        # A frame waits for the next change, since only then is its length known.
        if changed and self._length:
            self._encode()
            self._is_key = key
        self._picture.update(pixels, changed)
        self._length += frames

    def finish(self) -> list[Packet]:
        self._encode()
        self._collect(None)
        return self._packets

    def _encode(self) -> None:
        length, self._length = self._length, 0
        key = self._is_key or self._since_key + length > _LONGEST_GROUP
        self._since_key = (length - 1) % _LONGEST_GROUP + 1 if key else self._since_key + length
        frame = self._picture.frame
        frame.pict_type = PictureType.I if key else PictureType.NONE
        frame.pts = self._encoded
        self._encoded += 1
        self._lengths.append(length)
        self._collect(frame)

    def _collect(self, frame: av.VideoFrame | None) -> None:
        for packet in self._codec.encode(frame):
            for index in range(self._lengths.popleft()):
                # A very long hold gets the same key frame again, so that its picture does not flicker.
                is_own = index % _LONGEST_GROUP == 0
                is_key = is_own and packet.is_keyframe
                data = self._repeater.renumbered(bytes(packet), is_key) if is_own else self._repeater.repeat()
                self._packets.append((data, is_key))


def write_mp4(reel: Reel, packets: Iterable[Packet]) -> None:
    container = Container(reel)
    with closing(container.file):
        stream = container.encode_video("libx264", "yuv420p", dict(_OPTIONS))  # It gives the file its header.
        # Another clip may be joined on, and that starts with a key frame.
        for number, ((data, is_key), (_, next_is_key)) in enumerate(pairwise(chain(packets, [(b"", True)]))):
            if is_key and next_is_key:
                data = with_other_id(data, number % 2)
            container.add_frame(stream, data, is_key)
        container.finish()


def read_packets(video: Path) -> Iterator[Packet]:
    """As an `Encoder` gave them."""
    with av.open(str(video.absolute()), format="mp4") as file:
        for packet in file.demux(video=0):
            data, units = bytes(packet), []
            while data:  # The file has each unit's length in place of its start code.
                length = int.from_bytes(data[:4])
                units.append(data[4 : 4 + length])
                data = data[4 + length :]
            yield b"".join(_START + unit for unit in units), packet.is_keyframe


def digest_of_packets(packets: Iterable[Packet]) -> str:
    found = hashlib.sha256()
    for data, is_key in packets:
        found.update(data.replace(_START, _START[1:]) + bytes([is_key]))  # x264 also writes a short start code.
    return found.hexdigest()[:16]
