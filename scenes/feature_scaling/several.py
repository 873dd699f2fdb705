"""With several features there is no map to draw. Their ranges and a chart of the cost tell the story."""

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.effects import Light
from gdclips.stage.lecture import Lecture
from gdclips.stage.text import Math
from gdclips.stage.viewport import Window
from gdclips.stage.views.charts import CostChart, CostLine, cost_span, regression_of
from gdclips.stage.views.charts.ranges import Ranges
from gdclips.stage.views.charts.wall import Wall, steps_to_climb
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import Closing, Header, rules_of
from gdclips.stage.views.replay import Replay, View
from gdclips.stage.views.shots import HEADER, LEFT, PICTURE, Shot, full, linked
from gdmath import Outcome, Trajectory

STANDARDISING = "x <- (x - mu) slash sigma"


def tell(scene: Lecture, briefly: bool = False) -> None:
    *raw, scaled = scene.runs
    ranges, chart = Ranges(PICTURE, regression_of(scaled).data), CostChart(PICTURE, (0, 1), (0, 1), scene.label)
    scene.chapter("raw")
    scene.open_on(Shot({}, (ranges, Opening(scene.title.text))))
    with scene.beat("question", scaled, "several") as beat:
        beat.on("units", Light(*ranges.spans, run_time=3))
    if not briefly:
        ratio = regression_of(raw[0]).elongation
        with scene.beat("canyon", when="mild" if ratio < 10 else "several", ratio=brief(ratio, 2)):
            scene.play(Light(ranges, run_time=4))
        for run in raw:
            struggle(scene, chart, run)
    scene.chapter("scaled")
    with scene.beat("standardise", when="several") as beat:
        scene.play(scene.shot(Shot({}, (ranges, Math(STANDARDISING, HEADER.at(0.5, 0.5), 72)))))
        beat.on("subtract", ranges.to(2, centred=1))
        beat.on("divide", ranges.to(2.5, squeezed=1))
    last = scaled.verdict.arrival or scaled.moves
    line, header = CostLine(chart, scaled), Header(scaled, scene.label)
    window = Window((0, 1.05 * last), cost_span([scaled]))
    if not briefly:
        with scene.beat("round", scaled, ratio=brief(regression_of(scaled).elongation, 2)) as beat:
            beat.on("alpha", scene.shot(full(chart, line, header, window=window)))
    with scene.beat("arrive", scaled, poster=True):
        scene.play(scene.shot(full(chart, line, header, window=window), 0.5))
        scene.play(Replay(scaled, line, header, last=last, careful=0, seconds=3))
    with scene.beat("takeaway"):
        scene.play(scene.shot(full(chart, line, Closing(scene.label("takeaway"), rules_of(scaled)), window=window)))
        scene.play(Replay(scaled, line, last=last, careful=0, seconds=3))


def struggle(scene: Lecture, chart: CostChart, run: Trajectory) -> None:
    """A run that flies off is also seen from the side."""
    flies_off = run.outcome is Outcome.DIVERGES
    last = steps_to_climb(run, 12) if flies_off else run.moves
    views: list[View] = [CostLine(chart, run), Header(run, scene.label)]
    window = Window((0, 1.05 * last), cost_span([run], last))
    shot = full(chart, *views, window=window)
    if flies_off:
        wall = Wall(LEFT, run, scene.label, last)
        views.append(wall)
        shot = linked(wall.panel, chart, *views, window=window)
    with scene.beat("choose", run, "again" if run is not scene.runs[0] else "", each=True):
        scene.play(scene.shot(shot))
    with scene.beat("outcome", run, ["b_is_stuck"] if findings.b_is_stuck(run) else [], each=True):
        scene.play(Replay(run, *views, last=last, careful=0, seconds=5), run_time=5)
