import numpy as np
from manim import Camera
from support import QUICK, clip_of, frames_at, rgb, succeed, write_lesson

from gdclips.studio.picture.engine import perform, rehearse
from gdclips.studio.picture.painter import Painter
from gdclips.studio.timing import schedule


def test_our_frames_are_those_of_manims_own_camera():
    clip = clip_of("learning_rate", alpha=[0.3, 1.1], steps=4, fps=3)
    background = clip.look.colours["background"]
    painter, camera = Painter((640, 360), background), Camera(pixel_width=640, pixel_height=360)
    camera.background_color = background
    differences = []

    def compare(stage, frames):
        painter.paint(stage)
        camera.reset().capture_mobjects(stage)
        ours, manims = painter.pixels[..., 2::-1].astype(int), camera.pixel_array[..., :3]
        differences.append(np.count_nonzero(np.abs(ours - manims).max(axis=2) > 24))

    perform(clip, schedule(rehearse(clip), clip.frame_rate), compare)
    assert len(differences) > 100
    assert max(differences) <= 3


def test_colours_survive_encoding(tmp_path):
    swatches = ["#e02020", "#20c040", "#3050f0", "#808080"]
    body = f"""
with self.beat("beat"):
    for n, colour in enumerate({swatches}):
        self.add(Square(2, color=colour, fill_opacity=1).shift((2 * n - 3) * RIGHT))
"""
    succeed("render", write_lesson(tmp_path, body), *QUICK, "--out", tmp_path)
    (frame,) = frames_at(tmp_path / "clip.mp4", [5])
    seen = [frame[240, 427 + 60 * (2 * n - 3)] for n in range(4)]
    np.testing.assert_allclose(seen, [rgb(colour) for colour in swatches], atol=3)
