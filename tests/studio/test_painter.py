from contextlib import contextmanager

import numpy as np
import pytest
from manim import Camera, tempconfig
from support import QUICK, clip_of, frames_at, rgb, succeed, write_lesson

from gdclips.narration.timing import schedule
from gdclips.studio.picture.engine import perform, rehearse
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.picture.painter import Painter

PLAIN = """
axes = Axes((-3, 3), (0, 9), 9, 5)
curve, dot = axes.plot(lambda w: w**2, color=BLUE), Dot(axes.c2p(2, 4), 0.15)
with self.beat("first"):
    self.play(FadeIn(axes), Create(curve), Write(Math("[w: w] <- w - [alpha: alpha] (d J)/(d w)", (3, 3))), run_time=3)
with self.beat("second"):
    self.play(FadeIn(dot), GrowArrow(Arrow(ORIGIN, UR)), Write(Label("a label", (-4, -2))), run_time=2)
    self.play(MoveAlongPath(dot, curve), run_time=4)
"""
"""It has no shading or fading of our own, which Manim could not draw."""


@pytest.fixture
def plain_lesson(tmp_path):
    return write_lesson(tmp_path, PLAIN, 'first = "A valley."\nsecond = "A ball."')


def test_our_frames_are_those_of_manims_own_camera(plain_lesson):
    clip = clip_of(plain_lesson, fps=8)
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
    assert len(differences) > 60
    assert max(differences) <= 3


def test_a_lesson_played_by_manims_own_renderer_rests_on_the_same_pictures(plain_lesson, tmp_path):
    clip, theirs = clip_of(plain_lesson), []

    class Onlooker:
        @contextmanager
        def beat(self, scene, *_):
            yield
            scene.renderer.static_image = None
            scene.renderer.update_frame(scene)
            theirs.append(scene.renderer.get_frame()[..., :3].astype(int))

    settings = {"pixel_width": 640, "pixel_height": 360, "frame_rate": 4, "dry_run": True, "disable_caching": True}
    with tempconfig(settings | {"background_color": clip.look.colours["background"], "media_dir": tmp_path}):
        clip.lesson.lecture_class(clip.params, clip.runs, clip.words, Onlooker()).render()
    for ours, manims in zip(resting_frames(clip, (640, 360))[1], theirs, strict=True):
        assert np.count_nonzero(np.abs(np.asarray(ours) - manims).max(axis=2) > 24) <= 3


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
