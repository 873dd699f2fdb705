"""Many runs in little room. unpack.js reverses it."""

import base64
import gzip
import json
from collections.abc import Sequence

import numpy as np

from gdmath.objective import Array

_SMALLEST_POWER = -99


@np.errstate(all="ignore")
def packed(values: Array, digits: int) -> np.ndarray:
    """Rounded to significant digits and numbered in order of size; then as differences along the last axis."""
    sizes = np.abs(values) * (np.abs(values) >= 10.0**_SMALLEST_POWER)
    powers = np.floor(np.log10(np.where(sizes, sizes, 1)))
    least = 10 ** (digits - 1)
    mantissas = np.floor(sizes / 10.0**powers * least + 0.5 + 1e-9)
    places = (powers - _SMALLEST_POWER) * 9 * least + mantissas - least + 1
    ranks = np.where(sizes == 0, 0, np.sign(values) * places).astype(np.int64)
    # A step back of two suits a zigzag as well as a glide.
    for _ in range(2):
        ranks[..., 2:] = ranks[..., 2:] - ranks[..., :-2]
    return ranks


def compressed(contents: object, numbers: Sequence[np.ndarray]) -> str:
    """A line of JSON, and then the integers: all their lowest bytes, then all the next, and so on."""
    text = json.dumps(contents, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    signed = np.concatenate([each.ravel() for each in numbers])
    folded = (signed << 1 ^ signed >> 63).astype("<u8")  # 0, −1, 1, −2, … count up from zero.
    planes = folded.view(np.uint8).reshape(-1, 8).T[: (int(folded.max()).bit_length() + 7) // 8]
    return base64.b64encode(gzip.compress(f"{text}\n".encode() + planes.tobytes(), 4, mtime=0)).decode()
