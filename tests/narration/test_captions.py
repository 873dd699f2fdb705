import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdclips.narration.captions import split
from gdclips.narration.cues import reading_seconds


def test_lines_break_at_natural_places():
    assert split("Gradient descent walks downhill on a cost curve. But how big should each step be?") == [
        ("Gradient descent walks downhill", "on a cost curve."),
        ("But how big should each step be?",),
    ]
    assert split("在这条曲线上，临界点是 α = 1。比它小就收敛，比它大就发散。") == [
        ("在这条曲线上，", "临界点是 α = 1。"),
        ("比它小就收敛，比它大就发散。",),
    ]


@given(
    st.lists(
        st.sampled_from(["a", "word,", "ends.", "0.03", "=", "学习率", "，", "。", " ", " ", "x" * 50]), max_size=40
    )
)
def test_any_text_fits_and_nothing_is_lost(pieces):
    text = "".join(pieces)
    cards, limit = split(text), 16 if "学" in text else 42
    assert all(1 <= len(card) <= 2 and max(map(len, card)) <= limit for card in cards)
    assert re.sub(r"\s", "", text) == "".join(line for card in cards for line in card).replace(" ", "")


def test_reading_speeds():
    assert reading_seconds("word " * 150) == pytest.approx(60)
    assert reading_seconds("字，" * 240) == pytest.approx(60)
