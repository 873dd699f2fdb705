"""A user's lesson is an ordinary module, and its mistakes get a message."""

import pytest
from PIL import Image
from support import QUICK, frames_at, record_in, refusal, rgb, succeed, traced, write_lesson

from gdclips.stage.theme import THEMES


def in_a_beat(line):
    return f'with self.beat("beat"):\n    {line}'


def test_the_whole_file_runs_and_may_import_its_siblings(tmp_path):
    lesson = write_lesson(tmp_path, in_a_beat("self.add(Dot())"))
    (tmp_path / "helper.py").write_text("STARTS = [2]\n")
    source = lesson.read_text().replace("@dataclass", "from helper import STARTS\nSTARTS.append(-3)\n@dataclass")
    lesson.write_text(source.replace("2, 3),)", "STARTS[-1], 3),)"))
    assert traced(lesson)[0]["steps"][0]["point"] == [-3]


def test_a_change_to_a_sibling_rebuilds_the_clip(tmp_path):
    write_lesson(tmp_path, "import helper\n" + in_a_beat("self.add(Square(helper.SIDE))"))
    (tmp_path / "helper.py").write_text("SIDE = 2\n")
    course = tmp_path / "course.toml"
    course.write_text('[[clip]]\nscene = "own.py"\nquality = "draft"\nfps = 1\n')
    succeed("build", course)
    assert "up to date" in succeed("build", course, "--dry-run").stdout
    (tmp_path / "helper.py").write_text("SIDE = 3\n")
    assert "scene's code changed" in succeed("build", course, "--dry-run").stdout


def test_an_image_is_drawn_the_right_way_up_and_manims_objects_take_the_theme(tmp_path):
    picture = Image.new("RGB", (40, 40), "#e02020")
    picture.paste("#2040e0", (0, 20, 40, 40))
    picture.save(tmp_path / "picture.png")
    image = f"ImageMobject({str(tmp_path / 'picture.png')!r}).scale_to_fit_height(4)"
    lesson = write_lesson(tmp_path, in_a_beat(f"self.add({image}, Dot(4 * RIGHT, radius=0.5))"))
    succeed("render", lesson, *QUICK, "--theme", "light", "--out", tmp_path)
    (frame,) = frames_at(tmp_path / "clip.mp4", [5])
    wanted = {(180, 427): "#e02020", (300, 427): "#2040e0", (240, 667): THEMES["light"].colours["text"]}
    for place, colour in wanted.items():
        assert abs(frame[place] - rgb(colour)).max() <= 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r'self.add(Math(r"\frac{1}{2}"))', "Typst, not LaTeX"),
        (r'self.add(Math("\alpha"))', "Typst, not LaTeX"),
        ('self.add(Math("wx + b"))', "w x"),
        ("self.play(self.camera.frame.animate.scale(2))", "plot.zoom"),
        ("self.move_camera(phi=1)", "plot.zoom"),
        ("from gdclips.stage import Region; Region.of_paths(self.runs)", "Use CurvePlot"),
        ("from gdclips.stage import PLOT, CurvePlot; CurvePlot(PLOT, self.runs[0])", "a list of runs"),
        ("self.add(Sqare())", "NameError"),
    ],
)
def test_a_mistake_gets_its_line_and_a_way_out(tmp_path, line, message):
    lesson = write_lesson(tmp_path, in_a_beat(line))
    said = refusal("check", lesson)
    assert f"own.py, line {len(lesson.read_text().splitlines())}:" in said
    assert message in said


def test_figures_that_have_moved_can_be_faded_by_manim(tmp_path, monkeypatch):
    monkeypatch.setenv("GDCLIPS_CORES", "2")
    body = """
from gdclips.stage import PLOT, Ball, ContourMap, Region, Replay, Vector
run = descend(Formula("w^2 + b^2"), Plain(0.1), (2, 1), 9)
ground = ContourMap(PLOT, Region.of_paths([run]))
ball, way = Ball(ground, run), Vector(ground, (0, 0), (1, 1)).named("way", (-1, -1))
with self.beat("beat"):
    self.play(FadeIn(ground))
    self.play(Replay(run, ball), ground.zoom(x=(-1, 3), y=(-1, 2)), way.grow())
with self.beat("gone"):
    self.play(FadeOut(ground, ball, way))
"""
    lesson = write_lesson(tmp_path, body, 'beat = "It runs."\ngone = "It fades."')
    succeed("render", lesson, "--alpha", 0.2, "--no-title", *QUICK, "--out", tmp_path)
    (last,) = frames_at(tmp_path / "clip.mp4", [record_in(tmp_path)["frames"] - 1])
    assert abs(last - rgb(THEMES["dark"].colours["background"])).max() < 12
