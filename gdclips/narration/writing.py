"""Times and text as the side files write them."""

import re
from fractions import Fraction

_SENTENCE_GAP = re.compile(r"(?<=[.!?])(?<!\b[a-z]\.[a-z]\.)(?<!\bvs\.)(?<!\bDr\.)\s+|(?<=[。！？])")


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_GAP.split(text) if any(map(str.isalnum, part))]


def timestamp(frame: int, fps: Fraction, decimal_mark: str = ".") -> str:
    seconds, milliseconds = divmod(round(frame / fps * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal_mark}{milliseconds:03}"


def clock(frame: int, fps: Fraction) -> str:
    minutes, tenths = divmod(round(frame / fps * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def timecode(frame: int, fps: Fraction) -> str:
    """Non-drop-frame, as an editor shows it."""
    seconds, frames = divmod(frame, round(fps))
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]#|$~&]", r"\\\g<0>", text)
