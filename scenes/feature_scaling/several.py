"""With several features there is no map to draw. Their ranges stand beside a chart of the cost."""

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.charts import CostChart, CostLine, KeepUp, cost_span, regression_of
from gdclips.stage.charts.ranges import Ranges
from gdclips.stage.effects import Light
from gdclips.stage.formulas.titles import Opening
from gdclips.stage.formulas.top_rows import Closing, Header, rules_of
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay
from gdclips.stage.shots import LEFT, RIGHT, Shot, within
from gdclips.stage.text import Math
from gdclips.stage.viewport import Window
from gdmath import Trajectory

STANDARDISING = "x <- (x - mu) slash sigma"


def tell(scene: Lecture, briefly: bool = False) -> None:
    *raw, scaled = scene.runs
    ranges, chart = Ranges(LEFT, regression_of(scaled).data), CostChart(RIGHT, (0, 1), (0, 1), scene.label)

    def start(run: Trajectory, last: int) -> tuple[CostLine, Header]:
        views = CostLine(chart, run), Header(run, scene.label)
        scene.play(scene.shot(within(RIGHT, chart, ranges, *views, window=Window((0, 1.05 * last), cost_span([run])))))
        return views

    scene.chapter("raw")
    scene.open_on(Shot({}, (ranges, Opening(scene.title.text))))
    ratio = regression_of(raw[0]).elongation
    with scene.beat("question", scaled):
        scene.play(Light(ranges, run_time=3))
    for run in raw * (not briefly):
        if run is raw[0]:
            with scene.beat("canyon", when="mild" if ratio < 10 else "canyon", ratio=brief(ratio, 2)):
                start(run, run.moves)
        with scene.beat("choose", run, "again" if run is not raw[0] else "", each=True):
            views = start(run, run.moves)
        with scene.beat("outcome", run, ["b_is_stuck"] * findings.b_is_stuck(run), each=True):
            scene.play(Replay(run, KeepUp(chart), *views, careful=0, seconds=5))

    scene.chapter("scaled")
    with scene.beat("standardise", when="several") as beat:
        scene.play(scene.shot(Shot({}, (ranges, Math(STANDARDISING, RIGHT.at(0.5, 0.5), 80)))))
        beat.on("subtract", ranges.to(2, centred=1))
        beat.on("divide", ranges.to(2.5, squeezed=1))
    last = scaled.verdict.arrival or scaled.moves
    if not briefly:
        with scene.beat("round", scaled, ratio=brief(regression_of(scaled).elongation, 2)):
            start(scaled, last)
    with scene.beat("arrive", scaled, poster=True):
        line, header = start(scaled, last)
        scene.play(Replay(scaled, line, header, last=last, careful=0, seconds=3))
    with scene.beat("takeaway"):
        closing = Closing(scene.label("takeaway"), rules_of(scaled))
        scene.play(scene.shot(within(RIGHT, chart, ranges, line, closing, window=chart.viewport.window)))
        scene.play(Replay(scaled, line, last=last, careful=0, seconds=3))
