"""Holds that cost nothing: H.264 frames that say only "the same again".

x264 takes as long over an unchanged frame as over a changed one, and narrated clips are largely
holds. So only changed frames go to x264, and the repeats are written here. The result is an
ordinary stream at a constant frame rate. Field names are those of the standard's slice header.
"""

from functools import cache

X264_SETTINGS = "cabac=0:bframes=0:ref=1:weightp=0:scenecut=0:sliced-threads=0"
"""These fix the header's layout: one slice a frame, only key and P frames, a four-bit frame_num."""

_P_SLICE = b"\x00\x00\x00\x01\x41"
_KEY_SLICE = b"\x00\x00\x01\x65\x88"


class Repeater:
    """Numbers the frames since the last key frame, which is all that a decoder needs to accept repeats."""

    def __init__(self, width: int, height: int) -> None:
        self._macroblocks = -(-width // 16) * -(-height // 16)
        self._frame_num = 0

    def renumbered(self, frame: bytes, is_key: bool) -> bytes:
        """One of x264's frames, counted in with the repeats that came before it."""
        if is_key:
            self._frame_num = 0
            return frame
        if not frame.startswith(_P_SLICE) or frame[5] >> 1 != 0b1001101:
            raise RuntimeError("x264 wrote a frame that is neither a key frame nor a plain P frame.")
        self._frame_num = (self._frame_num + 1) % 16
        header = int.from_bytes(frame[5:7]) & 0b1111111_0000_11111 | self._frame_num << 5
        return _P_SLICE + header.to_bytes(2) + frame[7:]

    def repeat(self) -> bytes:
        return self.renumbered(_all_skipped(self._macroblocks), is_key=False)


def with_other_id(key_frame: bytes, number: int) -> bytes:
    """Two key frames in a row must differ in idr_pic_id, and x264 uses only 0 and 1. `number` is 0 or 1 too."""
    before, _, header = key_frame.partition(_KEY_SLICE)
    bits = f"{header[0]:08b}"  # pic_parameter_set_id and frame_num take five.
    is_zero = bits[5] == "1"
    # The new id is eight bits longer, so the rest of the frame keeps its bytes.
    new = _golomb(15 + number) + bits[6:] if is_zero else _golomb(31 + number)
    return before + _KEY_SLICE + int(bits[:5] + new, 2).to_bytes(2) + header[1:]


@cache
def _all_skipped(macroblocks: int) -> bytes:
    fields = (
        _golomb(0),  # first_mb_in_slice
        _golomb(5),  # slice_type: P
        _golomb(0),  # pic_parameter_set_id
        "0000",  # frame_num
        "000",  # no change to the number, order or marking of reference frames
        _golomb(0),  # slice_qp_delta
        _golomb(1),  # disable_deblocking_filter_idc
        _golomb(macroblocks),  # mb_skip_run
        "1",  # rbsp_stop_one_bit
    )
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 8)
    return _P_SLICE + int(bits, 2).to_bytes(len(bits) // 8)


def _golomb(value: int) -> str:
    binary = f"{value + 1:b}"
    return "0" * (len(binary) - 1) + binary
