"""Stretches of story that lessons share. Each is a plain function that plays beats, with words from words.toml."""

from manim import VGroup

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.effects import Ping
from gdclips.stage.lecture import Cases, Lecture
from gdclips.stage.motion import Appear, Vanish
from gdclips.stage.views.curves.descent import Descent
from gdclips.stage.views.formulas.header import AlphaReadout, Rule
from gdclips.stage.views.shots import full


def work_one_step(scene: Lecture, descent: Descent, alpha: AlphaReadout) -> None:
    """Slope, arrow, move, then cost: each as a length, and then as a number."""
    run, arrow = descent.run, descent.arrow
    with scene.beat("choose", run, each=True) as beat:
        beat.on("start", descent.mark_start(), about=descent.ball.ball)
        # Cleared first, or the definition would go with the other props.
        clearing = descent.clear_props()
        definition = descent.definition()
        beat.on("alpha", clearing, Appear(alpha, definition))
    triangle, working, change = descent.steepness(), descent.working(), descent.cost_change()
    with scene.beat("slope", run, findings.slope_cases(run)) as beat:
        beat.on("slope", triangle.grow())
        beat.on("value", triangle.show_name())
    with scene.beat("arrow", run, findings.slope_cases(run), size=brief(abs(run.gradients[0, 0]))) as beat:
        beat.on("arrow", arrow.swing_down_from(triangle))
    with scene.beat("step", run, descent.step_cases) as beat:
        beat.on("alpha", working.multiply(alpha, triangle.label), arrow.scale_by_alpha(1.5))
        beat.on("closer", descent.close_in(), Vanish(triangle, definition))
        beat.on("step", arrow.show_name(), about=arrow.step if descent.has_visible_step else None)
    with scene.beat("move", run, descent.step_cases) as beat:
        beat.on("move", working.subtract(), descent.first_hop())
        scene.play(working.conclude(), descent.mark_landing())
        beat.on("cost", change.grow(0.6))
        beat.pause(0.8)


def start_again(scene: Lecture, descent: Descent, last: Descent, rule: Rule, alpha: AlphaReadout) -> None:
    with scene.beat("choose", descent.run, "again", each=True) as beat:
        scene.play(scene.shot(full(descent.plot, rule, alpha, descent.ball)), descent.ball.take_over(last.ball))
        scene.play(descent.mark_start(), descent.arrow.grow(0.5))
        beat.on("alpha", alpha.turn_to(descent.run.alpha))


def run_on(scene: Lecture, descent: Descent, when: Cases = (), has_verdict: bool = True) -> None:
    """The rest of the run, up to the count that is spoken."""
    verdict = descent.verdict() if has_verdict else VGroup()
    with scene.beat("outcome", descent.run, when, each=True) as beat:
        scene.play(
            descent.clear_props(),
            *descent.clear_the_axis(),
            descent.get_ready(),
            Appear(descent.ball.traces),
            Appear(*descent.readouts, during=(0.5, 1)),
        )
        beat.until("result", descent.run_on())
        if onward := descent.fast_forward():
            scene.play(Appear(verdict))
            beat.on("more", onward, until="needed")
        scene.play(Appear(verdict), Ping(descent.ball.ball))
        beat.pause(0.4)
