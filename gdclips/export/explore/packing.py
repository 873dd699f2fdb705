"""Many runs in little room. unpack.js reverses it."""

import base64
import gzip
import json

import numpy as np

from gdmath.objective import Array

_SMALLEST_POWER = -99


@np.errstate(all="ignore")
def packed(values: Array, digits: int) -> list[int]:
    """Rounded to significant digits and numbered in order of size; then as differences, which are small."""
    sizes = np.abs(values) * (np.abs(values) >= 10.0**_SMALLEST_POWER)
    powers = np.floor(np.log10(np.where(sizes, sizes, 1)))
    least = 10 ** (digits - 1)
    mantissas = np.floor(sizes / 10.0**powers * least + 0.5 + 1e-9)
    places = (powers - _SMALLEST_POWER) * 9 * least + mantissas - least + 1
    ranks = np.where(sizes == 0, 0, np.sign(values) * places).astype(np.int64)
    # A step back of two suits a zigzag as well as a glide.
    for _ in range(2):
        ranks = ranks - np.r_[0, 0, ranks][: len(ranks)]
    return list(ranks.tolist())


def compressed(contents: object) -> str:
    text = json.dumps(contents, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
