"""Each thing that `check` holds a picture to, with a planted fault and without it."""

from dataclasses import replace

import pytest
from support import clip_of, run, write_lesson

from gdclips.stage import Ball, CurvePlot, Layout
from gdclips.studio.picture.inspection import inspect
from gdclips.studio.request import Request
from gdmath import Formula, Plain, VerificationError, descend

GROUND = """
from gdclips.stage import Ball, CurvePlot, Equation, Figure, Length, Tangent, Term, Value, Viewport, Window, in_turn
def view(left, right):
    return Viewport(self.layout.safe.inset(bottom=1.6), Window((left, right), (-1, 9)), self.layout.frame)
plot = CurvePlot(view(-4, 4), self.runs)
ball = Ball(plot, self.runs[0])
x = Value(1.0)
self.open_with(plot, ball)
with self.beat("beat") as beat:
"""
LONG = (
    "The picture waits while a good many words are said, one after another, for longer than anyone would care to look"
)


@pytest.fixture
def lesson(tmp_path):
    def write(*lines, words="Watch this."):
        name = f"own{len(list(tmp_path.glob('*.py')))}"
        return write_lesson(tmp_path, GROUND + "".join(f"    {line}\n" for line in lines), f'beat = "{words}"', name)

    return write


@pytest.fixture
def faults(lesson):
    return lambda *lines, **words: inspect(clip_of(lesson(*lines, **words)))[1]


@pytest.mark.parametrize("is_an_arrow", [False, True])
def test_a_length_that_disagrees_with_its_label(is_an_arrow, faults):
    def labelled(text):
        length = f"Length(plot, lambda: 0, lambda: -2, 1, 'w', lambda size: {text}, {is_an_arrow})"
        return faults(f"beat.then({length}.grow())")

    assert labelled("f'gap {-size:g}'") == []
    assert labelled("'gap 2.1'") == ["beat: 'gap 2.1' is on a length of 2"]


def test_a_label_that_is_true_only_once_the_length_is_at_rest(faults):
    def labelled(text):
        return faults(f"beat.then(Length(plot, lambda: 0, x, 1, 'w', lambda size: {text}).appear(0), x.to(3))")

    assert labelled("f'gap {size:.1f}'") == []
    assert "beat: 'gap 3' is on a length of 2" in labelled("'gap 3'")


def test_a_slope_whose_triangle_is_not_yet_as_tall_as_its_label(faults):
    start = (
        "slope = Tangent(plot, ball, 'slope', 1)",
        "beat.then(ball.take_in_hand(1, 0), slope.appear(0), slope.across.jump(1))",
    )
    assert faults(*start, "beat.then(in_turn(slope.up.to(1), slope.named.jump(1)))") == []
    assert "beat: 'slope 2' is on a length of 1" in faults(*start, "beat.then(slope.up.to(1), slope.named.jump(1))")


@pytest.mark.parametrize(
    ("sum_", "right", "wrong"),
    [
        ("1 − 2 × 0.3", "0.4", "0.5"),
        ("1 − 4 × 0.6", "−1.4", "1.4"),
        ("w = 7 − 0.1 × (−6)", "7.6", "6.4"),
        ("(1 + 1) / 3", "0.667", "0.669"),
        ("(1 + 1) / 3", "0.67", "0.66"),
        ("1.2 + 1.2", "2.4", "2"),
        ("1,000 + 200", "1,200", "1,300"),
    ],
)
def test_a_sum_that_does_not_add_up(sum_, right, wrong, faults):
    def written(result):
        return faults(f"beat.then(Figure(lambda pen: pen.text('{sum_} = {result}', (0, 3))).appear())")

    assert written(right) == []
    assert written(wrong) == [f"beat: '{sum_} = {wrong}' does not add up"]


def test_a_sum_of_several_terms_that_is_wrong_only_in_motion(faults):
    def ending_in(result):
        terms = f"[Term(lambda: f'{{x():.1f}}'), Term('+'), Term('1'), Term('='), Term(lambda: {result})]"
        return faults(f"beat.then(Equation(dict(sum={terms}), (0, 3)).appear(0), x.to(3))")

    assert ending_in("f'{x() + 1:.1f}'") == []
    assert "beat: '2.0 + 1 = 4.0' does not add up" in ending_in("'4.0'")


def test_a_scale_that_changes_inside_a_comparison(faults):
    pan, zoom = "beat.then(plot.look(view(-3, 5)))", "beat.then(plot.look(view(-3, 3)))"
    assert faults(zoom) == faults("beat.compares(plot)", pan) == []
    assert faults("beat.compares(plot)", zoom) == ["beat: a plot's scale changes while things on it are compared"]


def test_a_ball_that_is_out_of_view_while_its_run_plays(faults):
    away, steps = "beat.then(plot.look(view(-4, 1)))", "beat.then(ball.step_to(3))"
    assert faults(away) == faults(steps) == []
    assert faults(away, steps) == ["beat: a ball is out of view while its run plays"]


def test_a_ball_that_is_out_of_view_while_it_is_spoken_of(faults):
    away, named = "beat.then(plot.look(view(-4, 1)))", "beat.on('ball', x.to(2), about=ball)"
    words = "Now look at the {@ball}ball."
    assert faults(named, words=words) == []
    assert faults(away, named, words=words) == ["beat: what 'ball' is about is out of view"]


def test_a_picture_that_stands_still_too_long(faults):
    step = "beat.on('go', ball.step_to(1))"
    (fault,) = faults(step, words=f"{{@go}}{LONG}.")
    assert fault.startswith("beat: the picture stands still for")
    assert faults("beat.on('go', ball.step_to(3), until='end')", words=f"{{@go}}{LONG} {{@end}}at.") == []


def test_the_picture_may_wait_after_a_question_but_not_before_it(faults):
    step = "beat.on('go', ball.step_to(1))"
    assert faults(step, words=f"{{@go}}{LONG}?") == []
    (fault,) = faults(step, words=f"{LONG} {{@go}}at?")
    assert "stands still" in fault


def test_text_steps_aside_except_in_a_built_in_lessons_default_clip(lesson, monkeypatch):
    assert not clip_of("cost_curve").layout.is_tidied
    assert clip_of("cost_curve", alpha=0.02).layout.is_tidied
    notes = "Figure(lambda pen: [pen.text(text, plot.on_curve(-2)) for text in ('one', 'two')])"
    path = lesson(f"beat.then({notes}.appear())")
    assert inspect(clip_of(path))[1] == []
    monkeypatch.setattr(Request, "layout", Layout())
    assert set(inspect(clip_of(path))[1]) == {
        "beat: 'one' overlaps 'two'",
        "beat: 'one' is crossed by a line",
        "beat: 'two' is crossed by a line",
    }


def test_a_false_claim_fails_the_command(lesson):
    result = run("check", lesson("beat.then(Figure(lambda pen: pen.text('2 + 2 = 5', (0, 3))).appear())"))
    assert result.exit_code == 1
    assert "'2 + 2 = 5' does not add up" in result.output


@pytest.mark.parametrize("column", ["points", "costs", "gradients"])
def test_a_run_that_fails_verification_cannot_be_drawn(column):
    def drawn(shown):
        ball = Ball(CurvePlot(Layout().plot, [shown]), shown)
        ball.paint(ball.pen)
        return ball.pen.drawn

    true = descend(Formula("w^2"), Plain(0.1), 2, 3)
    assert drawn(true)
    with pytest.raises(VerificationError):
        drawn(replace(true, **{column: 1.01 * getattr(true, column)}))
