"""The end of each beat looks as it did when its frame was stored."""

import numpy as np
import pytest
from PIL import Image

from gdclips.stage import Pen
from tools import control_frames
from tools.control_frames import FILMS, differences, drawn, stored

SHORT = "learning_rate.short"


@pytest.fixture(scope="module")
def short_cut():
    return drawn(SHORT)


@pytest.mark.parametrize("film", FILMS)
def test_each_beat_ends_on_its_control_frame(film):
    found = differences(stored(film), drawn(film))
    assert not found, "Look with `make control-diff`. If the new frames are right, run `make control-frames`."


def test_missing_arrows_are_noticed(short_cut, monkeypatch):
    arrow = Pen.arrow
    monkeypatch.setattr(Pen, "arrow", lambda pen, tail, tip, ink, *_: arrow(pen, tail, tip, ink, opacity=0))
    assert "glimpse-2" in differences(short_cut, drawn(SHORT))


def test_other_antialiasing_passes(short_cut):
    coarser = drawn(SHORT, fineness=2)
    assert all(coarser[beat].tobytes() != short_cut[beat].tobytes() for beat in short_cut)
    assert not differences(short_cut, coarser)


def test_differences_are_shown_until_the_frames_are_renewed(short_cut, tmp_path, monkeypatch):
    film = dict(short_cut)
    monkeypatch.setattr(control_frames, "STORED", tmp_path / "stored")
    monkeypatch.setattr(control_frames, "DIFFERENCES", tmp_path / "shown")
    monkeypatch.setattr(control_frames, "drawn", lambda _: film)
    control_frames.renew(SHORT)
    film["added"] = film["glimpse-1"] = film.pop("glimpse-2")

    control_frames.show_differences(SHORT)
    assert {path.stem for path in tmp_path.glob("shown/*/*")} == {"added", "glimpse-1", "glimpse-2"}
    with Image.open(tmp_path / "shown" / SHORT / "glimpse-1.png") as sheet:
        is_red = (np.asarray(sheet) == (255, 0, 0)).all(axis=2)
    assert 0 < is_red[:, -sheet.width // 3 :].mean() < 0.5

    control_frames.renew(SHORT)
    control_frames.show_differences(SHORT)
    assert not list(tmp_path.glob("shown/*/*"))
