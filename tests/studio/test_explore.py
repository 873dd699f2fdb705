"""The page for students, in a real browser, against closed forms."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from support import ROOT, refusal, succeed

from gdclips.export.explore.packing import packed
from gdclips.inputs.files import digest

REQUESTS = {
    "curve": "learning_rate --cost w^2",
    "line": "linear_regression --data t.csv --steps 5 --scale none",
    "race": "optimizers --cost w^2+b^2/2 --start 2,1 --alpha 0.5 --steps 30 "
    "--optimizer plain --optimizer momentum:beta=0.5",
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """On coarse grids, to be quick."""
    folder = tmp_path_factory.mktemp("pages")
    (folder / "t.csv").write_text("</script><b id=leak>,y\n1,3\n2,5\n3,7\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(
            "gdclips.export.explore.grid.SIZES",
            {"curve": (14, [12], 60), "map": (4, [3, 3], 9), "race": (4, [3, 3], 30)},
        )
        for name, request in REQUESTS.items():
            succeed("explore", *request.split(), "--name", name, "--out", folder)
    return folder


@pytest.fixture
def visit(browser, pages):
    page, trouble = browser.new_page(viewport={"width": 1000, "height": 660}, has_touch=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith((pages.as_uri(), "data:")) or trouble.append(request))

    def opened(name):
        page.goto((pages / f"{name}.explore.html").as_uri())
        page.wait_for_selector(".ball")
        return page

    yield opened
    page.close()
    assert not trouble


def numbers_in(element):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", element.inner_text().replace("−", "-"))]


def set_alpha(page, wanted):
    page.locator("#rate").press("Home")
    while numbers_in(page.locator("#rate-value"))[0] < wanted:
        page.keyboard.press("ArrowRight")


def test_the_formula_and_the_verdict_follow_alpha_and_the_step(visit):
    page = visit("curve")
    for alpha, verdict in (0.5, "Lands in one step"), (1, "same two points"), (1.1, "flies off"):
        set_alpha(page, alpha)
        expect(page.locator("#result")).to_contain_text(verdict)
    page.locator("#step").fill("3")
    w = 2 * (1 - 2 * 1.1) ** 3
    assert numbers_in(page.locator("#formula")) == pytest.approx([w**2, w, 1.1, 2 * w, -1.2 * w], rel=5e-4)


def test_the_start_moves_by_mouse_touch_and_keyboard(visit):
    page = visit("curve")
    handle, ground = page.locator("#handle"), page.locator("#ground").bounding_box()
    handle.press("ArrowLeft")
    expect(handle).to_have_attribute("aria-valuetext", "w = 1.5")
    handle.drag_to(page.locator("#ground text", has_text="−2"))
    expect(handle).to_have_attribute("aria-valuetext", "w = -2")
    page.touchscreen.tap(ground["x"] + 46 + (ground["width"] - 58) / 2, ground["y"] + 100)
    expect(page.locator("#result")).to_contain_text("never moves")


def test_a_prediction_hides_the_run_until_it_is_made(visit):
    page = visit("curve")
    page.get_by_role("button", name="Predict first").click()
    for alpha, mark in (1.1, "You were right"), (0.3, "Not this time"):
        set_alpha(page, alpha)
        assert page.locator("#ground .dots").first.get_attribute("d").count("M") == 1
        expect(page.locator("#formula")).not_to_contain_text("≈")
        page.get_by_role("button", name="Flies off").click()
        expect(page.locator("#result")).to_contain_text(mark)
    expect(page.locator("#step-value")).not_to_have_text("0 / 12")


def test_a_regression_shows_both_updates_and_the_users_header_as_text(visit):
    page = visit("line")
    alpha = numbers_in(page.locator("#rate-value"))[0]
    slopes = -(3 + 10 + 21) / 3, -5
    expected = [83 / 6, *(each for slope in slopes for each in (0, alpha, slope, -alpha * slope))]
    assert numbers_in(page.locator("#formula")) == pytest.approx(expected, rel=5e-4)
    expect(page.locator("#examples .name").first).to_have_text("</script><b id=leak>")


def test_a_race_in_a_sandboxed_frame(visit, pages):
    page = visit("race")
    (pages / "site.html").write_text('<iframe sandbox="allow-scripts" src="race.explore.html" width=900 height=640>')
    page.goto((pages / "site.html").as_uri())
    frame = page.frame_locator("iframe")
    # w lands at once, and b halves: 0.5⁶ / √5 is the first to be within a hundredth.
    expect(frame.get_by_role("button", name="Plain descent")).to_contain_text("from step 6")
    frame.get_by_role("button", name="Momentum").click()
    frame.locator("#step").fill("1")
    expect(frame.locator("#formula div").nth(1)).to_have_text("w ← 0.00 − 1 ≈ −1.00")


def test_packed_numbers_come_back_rounded(browser):
    values = np.random.default_rng(0).normal(size=300) * 10.0 ** np.r_[-90:300:300j].round()
    values[:4] = 0, 9.99996, -1000, 0.001
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "gdclips/export/explore/unpack.js")
    assert page.evaluate("each => unpacked(each, 4)", packed(values, 4)) == [float(f"{each:.3e}") for each in values]
    page.close()


@pytest.mark.thorough
def test_a_course_keeps_its_page_up_to_date_and_links_to_it(tmp_path):
    course, page = tmp_path / "course.toml", tmp_path / "media" / "linear_regression.excerpt.explore.html"
    course.write_text('[[clip]]\nscene = "linear_regression"\nformat = "svg"\nbeats = "question"\nexplore = true')
    succeed("build", course)
    assert f'href="{page.name}"' in (tmp_path / "media" / "index.html").read_text(encoding="utf-8")
    assert page.stat().st_size < 2_000_000
    before = digest(page)
    course.write_text(course.read_text() + "\nalpha = 0.123")
    assert "explore: would build (option alpha changed)" in succeed("build", course, "--dry-run").stdout
    assert digest(page) == before


def test_more_than_two_parameters_are_refused(tmp_path):
    (tmp_path / "t.csv").write_text("a,b,y\n1,2,3\n2,1,5\n3,5,7\n4,4,4\n")
    given = "--data", tmp_path / "t.csv", "--x", "a", "--x", "b", "--y", "y", "--out", tmp_path
    assert "one or two parameters" in refusal("explore", "cost_curve", *given)


def test_a_classifier_is_refused(tmp_path):
    assert "classifier" in refusal("explore", "logistic_regression", "--out", tmp_path)
