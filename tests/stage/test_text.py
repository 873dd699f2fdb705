import numpy as np
import pytest

from gdclips.inputs.errors import MissingGlyphError
from gdclips.stage.layout import PIXEL
from gdclips.stage.text import Label, Math, width_of


@pytest.mark.parametrize("text", ["a // b", "size <m2>", "Price ($)", "# rooms", '@x "q" \\ *y*', "#panic()", "薪资"])
def test_markup_is_drawn_as_text(text):
    """Every character takes its own room, so none was swallowed as markup."""
    apart = sum(width_of(character, 32, "plain") for character in text)
    assert width_of(text, 32, "plain") == pytest.approx(apart, rel=0.04)
    assert Label(text, style="plain").width == pytest.approx(apart, rel=0.12)


def test_a_glyph_that_no_font_has_is_an_error():
    with pytest.raises(MissingGlyphError, match="🏠"):
        Label("price 🏠")


def test_sizes_are_pixels_to_the_em():
    assert Label("国", size=100).height / PIXEL == pytest.approx(88, abs=4)
    assert Label("国", size=100).scale(0.25).size == pytest.approx(25)


def test_a_fraction_bar_is_a_filled_shape_of_the_right_weight():
    bar = Math("1/2", size=100)[0].points.reshape(-1, 4, 3)
    flat = [curve for curve in bar if np.ptp(curve[:, 1]) == 0 and np.ptp(curve[:, 0]) > 45 * PIXEL]
    assert abs(flat[0][0, 1] - flat[1][0, 1]) / PIXEL == pytest.approx(4.5, abs=0.6)
