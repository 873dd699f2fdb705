import itertools
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import rgb

from gdclips.narration.numbers import brief, count, exact, figure, tick_labels, update_sum
from gdclips.stage.theme import THEMES


def read(text):
    return Decimal(text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (figure(2), "2.000"),
        (figure(-0.0), "0.000"),
        (figure(9.99996), "10.00"),
        (figure(85_000), "85000"),
        (figure(-1.2345e-5), "−1.23×10⁻⁵"),
        (brief(0.12000000001), "0.12"),
        (brief(-407_584), "−408,000"),
        (brief(4e200), "4×10²⁰⁰"),
        (exact(0.123456789), "0.123456789"),
        (exact(50.0), "50"),
        (tick_labels([0, 2e5, 4e5]), ["0", "200k", "400k"]),
        (tick_labels([1e6, 1_000_005.0]), ["1000000", "1000005"]),
        (count(10_000), "10,000"),
    ],
)
def test_how_numbers_are_written(written, expected):
    assert written == expected


magnitudes = st.builds(lambda m, e: m * 10.0**e, st.floats(-9.99, 9.99), st.integers(-12, 12))


@given(magnitudes, st.sampled_from([1e-9, 0.03, 0.4999, 0.5, 1.1, 50]), st.one_of(magnitudes, st.none()))
def test_the_arithmetic_on_screen_adds_up(old, alpha, slope):
    slope = 2 * old if slope is None else slope
    shown = update_sum(old - alpha * slope, old, alpha, slope)
    new, computed = read(shown.new), read(shown.old) - read(shown.alpha) * read(shown.slope)
    assert abs(new - computed) <= Decimal(1).scaleb(new.as_tuple().exponent) or new == 0
    assert float(new) == pytest.approx(old - alpha * slope, abs=0.006 * max(abs(old), abs(alpha * slope)) + 1e-300)


@pytest.mark.parametrize(
    ("theme", "ink"), list(itertools.product(THEMES, ["text", "muted", "w", "b", "alpha", "slope", "cost", "trouble"]))
)
def test_text_contrast_is_at_least_four_and_a_half(theme, ink):
    def luminance(name):
        channels = rgb(THEMES[theme].colours[name]) / 255
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted([luminance(ink), luminance("background")])
    assert lighter / darker >= 4.5
