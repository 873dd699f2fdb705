"""Plots move, zoom and turn into one another, and what rides on them stays on its data."""

import numpy as np
import pytest

from gdclips.stage.curves import Ball, CurvePlot, OpenCurve
from gdclips.stage.layout import BODY, Box
from gdclips.stage.painting import Painting
from gdclips.stage.replay import Replay
from gdclips.stage.surfaces import ContourMap, Region, Surface, Track
from gdclips.studio.picture.painter import Painter
from gdmath import Formula, Plain, descend

BOWL = Formula("w^2 + 3b^2 + w b")


def labels(key, when="", **_):
    return key


def test_a_ball_stays_on_its_run_through_a_zoom_by_thousands():
    run = descend(Formula("w^2"), Plain(0.25), 2, 12)
    plot = CurvePlot(BODY, [run])
    ball, widths = Ball(plot, run), []
    replay = Replay(run, ball, careful=0, evenly=True)
    zoom = plot.zoom((-1e-3, 1e-3), (0, 1e-6))
    for step in range(1, 13):
        replay.draw(step / 12)
        zoom.draw(step / 12)
        widths.append(np.ptp(plot.x_span))
        (left, right), area = plot.x_span, plot.area
        if ball.ball.has_points():
            w = np.interp(ball.ball.get_center()[0], (area.left, area.right), (left, right))
            assert w == pytest.approx(2 / 2**step, abs=1e-3 * widths[-1])
    assert ball.ball.has_points()
    assert widths[0] / widths[-1] > 2000
    assert np.all(np.diff(widths) < 0)
    assert "0" in [tick.text for tick in plot.x_ticks]


def test_a_ball_goes_along_when_its_plot_is_moved_or_shifted():
    run = descend(Formula("w^2"), Plain(0.25), 2, 3)
    plot = CurvePlot(BODY, [run])
    ball = Ball(plot, run)
    plot.move(Box(0, 4, -1, 2)).draw(1)
    assert 2 < ball.ball.get_center()[0] < 4
    before = ball.ball.get_center()
    plot.shift((-3, 0, 0))
    ball.redraw()
    np.testing.assert_allclose(ball.ball.get_center(), before - (3, 0, 0))


@pytest.fixture
def bowl():
    run = descend(BOWL, Plain(0.1), (2, 1), 20)
    region = Region.of_bowl([run])
    return run, region, Surface(BODY, region, [run])


def test_a_surface_tilts_until_each_point_is_where_the_map_has_it(bowl):
    run, region, surface = bowl
    contours = ContourMap(BODY, region)
    track, wanted = Track(contours, run), contours.locate(run.points)
    assert np.abs(surface.locate(run.points) - wanted).max() > 0.5
    surface.tilt_into(contours, track).parts[0].draw(1)
    np.testing.assert_allclose(surface.locate(run.points), wanted, atol=1e-6)
    np.testing.assert_allclose(track.ball.get_center()[:2], wanted[0], atol=1e-6)


def test_a_slice_of_a_surface_lies_on_the_curve(bowl):
    *_, surface = bowl
    curve = OpenCurve([descend(Formula("w^2 + 0.75 + 0.5w"), Plain(0.1), 2, 3)])
    surface.slice_into(curve, 0.5).parts[0].draw(1)
    w = np.linspace(-0.5, 1.5, 7)
    on_the_cut = surface.locate(np.c_[w, np.full(7, 0.5)])
    np.testing.assert_allclose(on_the_cut, curve.place(w, w**2 + 0.75 + 0.5 * w), atol=1e-6)


@pytest.mark.parametrize("kind", ["map", "surface"])
def test_ground_has_neither_facets_nor_bands_at_1080p(bowl, kind):
    _, region, surface = bowl
    picture = surface if kind == "surface" else ContourMap(BODY, region)
    painter = Painter((1920, 1080), "#000000")
    painter.paint([part for part in picture.get_family() if isinstance(part, Painting)])
    patch = painter.pixels[430:560, 880:1040, :3].astype(int)
    assert patch.max(axis=2).min() > 30
    assert np.ptp(patch[..., 1]) > 8
    assert max(np.abs(np.diff(patch, axis=axis)).max() for axis in (0, 1)) <= 4
