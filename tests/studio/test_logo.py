import numpy as np
import pytest
from PIL import Image
from support import QUICK, clip_of, frames_at, refusal, rgb, succeed, three_beats

from gdclips.stage.layout import Layout
from gdclips.studio.picture.film import resting_frames

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><rect width="40" height="10" fill="#20c040"/></svg>'


def theme_with(folder, name):
    (folder / "logo.svg").write_text(SVG)
    Image.new("RGB", (30, 90), "#20c040").save(folder / "logo.PNG")
    (folder / "look.toml").write_text(f'logo = "{name}"')
    return folder / "look.toml"


@pytest.mark.parametrize(("name", "shape"), [("logo.svg", 4), ("logo.PNG", 1 / 3)])
def test_a_logo_keeps_its_shape_in_a_corner_below_the_lesson(tmp_path, name, shape):
    succeed("render", three_beats(tmp_path), "--theme", theme_with(tmp_path, name), *QUICK, "--out", tmp_path)
    for frame in frames_at(tmp_path / "clip.mp4", [0, 20]):
        rows, columns = np.nonzero(np.abs(frame - rgb("#20c040")).max(axis=2) < 60)
        assert np.ptp(columns) / np.ptp(rows) == pytest.approx(shape, rel=0.2)
        assert rows.min() > 0.86 * 480
        assert columns.min() > 0.84 * 854
    assert not Layout().logo.overlaps(clip_of("learning_rate", theme=theme_with(tmp_path, name)).layout.safe)


@pytest.mark.parametrize("lesson", ["learning_rate", "shrinking_steps", "landscape", "batch_size"])
def test_no_panel_or_surface_hides_it(tmp_path, lesson):
    _, pictures = resting_frames(clip_of(lesson, theme=theme_with(tmp_path, "logo.svg")), (320, 180))
    assert all(np.abs(np.asarray(picture)[168, 280:310] - rgb("#20c040")).max() < 60 for picture in pictures)


@pytest.mark.parametrize(
    ("name", "message"), [("nowhere.png", "Cannot read the logo"), ("look.toml", "not a PNG, a JPEG or an SVG")]
)
def test_a_logo_that_cannot_be_read_is_refused(tmp_path, name, message):
    assert message in refusal("check", "learning_rate", "--theme", theme_with(tmp_path, name))
