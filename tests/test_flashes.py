import numpy as np
import pytest

from benchmarks.flashes import flashing_shares


def blinking(on, off, side, frames_each):
    for frame in range(60):
        picture = np.zeros((90, 90, 3), np.uint8)
        picture[30 : 30 + side, 30 : 30 + side] = on if frame // frames_each % 2 else off
        yield picture


@pytest.mark.parametrize(
    ("on", "off", "side", "frames_each", "share"),
    [
        (255, 0, 30, 3, 1),
        (255, 0, 15, 3, 0.25),
        (255, 0, 30, 5, 0),  # Three flashes a second are allowed.
        (80, 0, 30, 1, 0),  # Its luminance is 0.08.
        ((128, 0, 0), 0, 30, 3, 1),  # Too dark to count, but for its red.
    ],
)
def test_the_share_of_the_field_that_flashes(on, off, side, frames_each, share):
    assert max(flashing_shares(blinking(on, off, side, frames_each), 30)) == pytest.approx(share)


def test_lines_that_sweep_across_do_not_flash_at_once():
    def sweeping(frame):
        picture = np.zeros((90, 90, 3), np.uint8)
        picture[:, frame % 6 :: 6] = 255
        return picture

    assert max(flashing_shares(map(sweeping, range(60)), 30)) == pytest.approx(1 / 3)
