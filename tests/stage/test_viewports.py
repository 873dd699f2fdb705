"""Plots move, zoom and tilt, and what stands on them stays on its data."""

from dataclasses import replace

import numpy as np
import pytest

from gdclips.stage import (
    PLOT,
    Ball,
    Box,
    ContourMap,
    CostChart,
    CurvePlot,
    FittedLine,
    Guide,
    Region,
    Replay,
    Scatter,
    Surface,
    UpdateRule,
)
from gdclips.stage.painting import Painting
from gdclips.studio.picture.outlines import in_pixels
from gdclips.studio.picture.painter import Painter
from gdmath import Formula, Plain, Sequential, descend, fit, two_houses

BOWL = Formula("w^2 + 3b^2 + w b")
SIZE = 1920, 1080


def labels(key, when="", **_):
    return key


def play(keys, share=1):
    keys.begin()
    keys.interpolate(share)


def drawn(figure):
    play(figure.appear())
    figure.refresh()
    return figure.pen.drawn


def centre_of(ball):
    return drawn(ball)[-1].get_center()[:2]


def test_a_ball_stays_on_its_run_through_a_zoom_by_thousands():
    run = descend(Formula("w^2"), Plain(0.25), 2, 12)
    plot = CurvePlot(PLOT, [run])
    ball, zoom, box = Ball(plot, run), plot.zoom((-1e-3, 1e-3), (-1e-7, 1e-6)), plot.camera().box
    zoom.begin()
    for step in range(1, 13):
        play(ball.step_to(step))
        zoom.interpolate(step / 12)
        span = plot.camera().window.x
        w = np.interp(ball.place[0], (box.left, box.right), span)
        assert w == pytest.approx(min(2 / 2**step, span[1]), abs=1e-3 * np.ptp(span))
    np.testing.assert_allclose(centre_of(ball), ball.place)
    assert "0" in [getattr(each, "text", "") for each in drawn(plot)]


def test_a_ball_goes_along_when_its_plot_is_moved():
    run = descend(Formula("w^2"), Plain(0.25), 2, 3)
    plot = CurvePlot(PLOT, [run])
    ball = Ball(plot, run)
    assert centre_of(ball)[0] > 0
    play(plot.move(Box(-6, -2, -1, 2)))
    assert -4 < centre_of(ball)[0] < -2


def test_a_logarithmic_axis_spaces_the_powers_of_ten_evenly():
    chart = CostChart(PLOT, (0, 10), (0, 1000), labels)
    play(chart.bend((1, 1000)))
    box = chart.camera().box
    np.testing.assert_allclose(chart.at(0, [1, 10, 100, 1000])[:, 1], np.linspace(box.bottom, box.top, 4))
    assert {"10", "100"} <= {getattr(each, "text", "") for each in drawn(chart)}


def test_a_line_and_the_rule_share_the_clock_of_the_ball_they_are_given():
    (run,) = fit(two_houses(), 0.01, steps=5, scale="none")
    ball = Ball(ContourMap(PLOT, Region.of_paths([run])), run)
    line, rule = FittedLine(Scatter(PLOT, run, labels), ball), UpdateRule(PLOT, ball, labels)
    play(Replay(run, ball, last=1))
    play(rule.working.to(1))
    # The published first step: w = 6.5 and b = 4.
    assert line.predict(np.array([0.0, 1.0])) == pytest.approx([4, 10.5])
    assert "6.500 = 0 − 0.01 × (−650.0)" in [each.text.replace("0.000", "0") for each in drawn(rule)]


def test_a_sequential_update_moves_w_before_b():
    run = descend(BOWL, Sequential(0.1, BOWL), (2, 1), 1)
    ball = Ball(ContourMap(PLOT, Region.of_paths([run])), run)
    play(ball.step_to(1), 0.3)
    assert ball.point == pytest.approx([2 - 0.1 * 5, 1])


@pytest.fixture
def bowl():
    run = descend(BOWL, Plain(0.1), (2, 1), 20)
    region = Region.of_bowl([run])
    return run, region, Surface(PLOT, region, [run])


def test_a_surface_tilts_until_it_is_a_map_with_equal_scales(bowl):
    run, _, surface = bowl
    ball = Ball(surface, run)
    play(surface.look(surface.from_above(PLOT)))
    origin, east, north = surface.locate([(0, 0), (1, 0), (0, 1)])
    unit = east[0] - origin[0]
    np.testing.assert_allclose([east, north], origin + unit * np.eye(2), atol=1e-9)
    np.testing.assert_allclose(centre_of(ball), origin + unit * np.array([2, 1]))


def test_a_line_on_a_surface_lies_on_the_ground(bowl):
    *_, surface = bowl
    (line,) = drawn(Guide(surface, [(-1, 0), (1, 0)]))
    assert np.hypot(*(line.points[:, :2] - surface.locate((0, 0))).T).min() < 0.02


def painted(picture):
    painter = Painter(SIZE, None)
    painter.paint([part for part in drawn(picture) if isinstance(part, Painting)])
    return painter.pixels


@pytest.mark.parametrize("tilt", [0, 8, 50])
def test_the_pixels_of_the_ground_lie_where_its_points_are_placed(bowl, tilt):
    run, region, _ = bowl
    spot = np.array([0.8, 0.4])

    def dye(points):
        return (np.hypot(*np.moveaxis(points - spot, -1, 0)) < 0.12)[..., None] * np.array([1.0, 0, 0, 1])

    surface = Surface(PLOT, region, [run], dye=dye)
    play(surface.look(replace(surface.camera(), tilt=tilt)))
    play(surface.dyed.to(1))
    pixels = painted(surface).astype(int)
    rows, columns = np.nonzero(pixels[..., 2] > pixels[..., 0] + 40)
    wanted = in_pixels(surface.locate([spot]), SIZE)[0]
    assert np.hypot(columns.mean() - wanted[0], rows.mean() - wanted[1]) < 5


def test_fog_leaves_only_the_circle_that_is_lit(bowl):
    _, region, _ = bowl
    ground = ContourMap(PLOT, region, lit=lambda: ((1, 0), 0.5))
    play(ground.dark.to(1))
    opacity = painted(ground)[..., 3]
    (x, y), (far_x, far_y) = in_pixels(ground.locate([(1.3, 0), (1, 0.6)]), SIZE).astype(int)
    assert (opacity[y, x], opacity[far_y, far_x]) == (255, 0)


@pytest.mark.parametrize("kind", ["map", "surface"])
def test_ground_has_neither_facets_nor_bands_at_1080p(bowl, kind):
    _, region, surface = bowl
    patch = painted(surface if kind == "surface" else ContourMap(PLOT, region))[530:660, 880:1040, :3].astype(int)
    assert patch.max(axis=2).min() > 30
    assert np.ptp(patch[..., 1]) > 8
    assert max(np.abs(np.diff(patch, axis=axis)).max() for axis in (0, 1)) <= 4
