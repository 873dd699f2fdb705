"""Whether videos keep to WCAG's limit of three flashes a second: python -m benchmarks.flashes VIDEO..."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import click
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter

LIMIT = 0.25
"""The share of a ten-degree field that may flash. WCAG takes that field to be a third of the screen each way."""
_WIDTH, _HEIGHT, _MOST_TURNS = 320, 180, 6
_SRGB = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4)


def levels(picture: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Each pixel's luminance and saturated red, in units of the least change that counts."""
    red, green, blue = np.moveaxis(_LINEAR[picture], 2, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    redness = np.where(red >= 0.8 * (red + green + blue), (red - green - blue) * 320, 0)
    return np.stack([luminance / 0.1, redness / 20])


def flashing_shares(pictures: Iterable[NDArray[np.uint8]], fps: int) -> Iterator[float]:
    """For each frame, the largest share of a field that is flashing for more than the third time in a second."""
    last_second: deque[NDArray[np.bool_]] = deque()
    for now in map(levels, pictures):
        if not last_second:
            high, low = now, now
            direction, turns = np.zeros(now.shape, np.int8), np.zeros(now.shape, np.int8)
        rose, fell = (direction <= 0) & (now - low >= 1), (direction >= 0) & (high - now >= 1)
        turned = rose | fell
        direction[rose], direction[fell] = 1, -1
        high, low = np.where(turned, now, np.maximum(high, now)), np.where(turned, now, np.minimum(low, now))

        last_second.append(turned)
        turns += turned
        if len(last_second) > fps:
            turns -= last_second.popleft()
        # Only flashes that are concurrent add up. A moving line makes many pixels flash, but each at its own time.
        flashing = ((turns > _MOST_TURNS) & turned).any(axis=0)
        field = [side // 3 for side in flashing.shape]
        yield float(uniform_filter(flashing.astype(float), field, mode="constant").max()) if flashing.any() else 0


@click.command()
@click.argument("videos", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(videos: tuple[Path, ...]) -> None:
    for path in videos:
        with av.open(path) as video:
            fps = float(video.streams.video[0].average_rate or 30)
            small = (frame.reformat(_WIDTH, _HEIGHT, "rgb24", interpolation="AREA") for frame in video.decode(video=0))
            shares = list(flashing_shares((np.asarray(frame.to_ndarray(), np.uint8) for frame in small), round(fps)))
        worst = int(np.argmax(shares))
        verdict = "FAILS" if shares[worst] > LIMIT else "passes"
        click.echo(f"{path.name} {verdict}: at most {shares[worst]:.1%} of a field flashes, at {worst / fps:.0f} s.")


if __name__ == "__main__":
    main()
