import pytest
from PIL import Image
from support import run, succeed, write_lesson


def checked(folder, staging):
    return run("check", write_lesson(folder, f'with self.beat("beat"):\n    self.add({staging})'))


@pytest.mark.parametrize(
    ("staging", "fault"),
    [
        ('Label("at the edge", (6.3, 0))', "beat: 'at the edge' leaves the safe area"),
        ('Label("too low", (0, -3.6))', "leaves the safe area"),
        ('Label("one"), Math("x^2", (0.1, 0.1))', "'one' overlaps 'x^2'"),
        ('Label("tiny", size=20)', "is 20 px"),
        ('Label("shrunk").scale(0.5)', "is 16 px"),
        ('Label("struck out"), Line(LEFT, RIGHT)', "crossed by a line"),
        ('Label("haloed", halo=True), Line(LEFT, RIGHT)', "crossed by a line"),
        ('Label("far too many words for it", room=1)', "too long for its place"),
        ('Label("a house 🏠")', "No font here can draw 🏠"),
    ],
)
def test_planted_faults_are_caught(tmp_path, staging, fault):
    result = checked(tmp_path, staging)
    assert (result.exit_code, fault in result.stdout) == (1, True), result.output


def test_a_sound_layout_passes(tmp_path):
    assert checked(tmp_path, 'Label("one"), Label("two", (0, 0.4)), Line(DOWN, DR)').exit_code == 0


def test_a_storyboard_is_one_sheet_with_a_frame_for_each_beat(tmp_path):
    body = """
for key, colour in ("beat", PURE_RED), ("second", PURE_GREEN):
    with self.beat(key):
        self.add(Square(3, color=colour, fill_opacity=1))
"""
    lesson = write_lesson(tmp_path, body, 'beat = "Red."\nsecond = "Green."')
    sheet = succeed("render", lesson, "--storyboard", "--out", tmp_path).stdout.strip()
    colours = {colour for count, colour in Image.open(sheet).getcolors(1 << 20) if count > 20_000}
    assert {(255, 0, 0), (0, 255, 0)} <= colours
    assert not list(tmp_path.glob("*.mp4"))


PLOT = """
from gdclips.stage import PLOT, Ball, CurvePlot, Replay
plot = CurvePlot(PLOT, self.runs)
ball = Ball(plot, self.runs[0])
self.add(plot, ball)
"""


@pytest.mark.parametrize(
    ("staging", "planted", "mended", "fault"),
    [
        (
            'self.add(Label("still"), mover := Label("moving", (-3, {})))\n'
            "    self.play(mover.animate.shift(6 * RIGHT), run_time=3)",
            "0",
            "1",
            "'still' overlaps 'moving'",
        ),
        (
            "self.add(dot := Dot())\n    self.play(FadeOut(dot))\n    self.wait({})\n    self.play(FadeIn(Square()))",
            "2",
            "0.01",
            "the frame is blank",
        ),
        ('self.add(Square(4, color={}, fill_opacity=1).set_z_index(-1), Label("pale"))', "GREY_A", "BLACK", "contrast"),
        ('beat.on("cue", Create(line := Line(ORIGIN, {} * RIGHT)), about=line)', "0.2", "2", "too small to see"),
        ('beat.on("cue", Create(line := Line().shift({} * RIGHT)), about=line)', "9", "2", "out of view"),
    ],
)
def test_planted_faults_of_motion_are_caught(tmp_path, staging, planted, mended, fault):
    def result_with(value):
        body = f'with self.beat("beat") as beat:\n    {staging.format(value)}'
        return run("check", write_lesson(tmp_path, body, 'beat = "Look {@cue}here."'))

    assert fault in result_with(planted).stdout
    assert result_with(mended).exit_code == 0


@pytest.mark.parametrize(("window", "status"), [((1.5, 2.5), 1), ((0, 2.5), 0)])
def test_a_ball_that_leaves_the_picture_while_it_is_spoken_of_is_caught(tmp_path, window, status):
    body = f"""{PLOT}
with self.beat("beat") as beat:
    self.play(plot.zoom({window}))
    beat.on("cue", Replay(self.runs[0], ball))
"""
    result = run("check", write_lesson(tmp_path, body, 'beat = "Now watch the ball {@cue}go."'))
    assert (result.exit_code, "a ball is out of view" in result.stdout) == (status, bool(status))
