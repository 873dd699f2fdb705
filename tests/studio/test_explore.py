"""The page for students, in a real browser, against closed forms."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from support import ROOT, accessibility_faults, is_on_screen, refusal, succeed

from gdclips.export.explore.packing import compressed, packed
from gdclips.inputs.files import digest

REQUESTS = {
    "curve": "learning_rate --cost w^2",
    "valleys": "local_minimum --cost w^4/4-w^3/3-3w^2 --start -1 --alpha 0.05 --steps 40",
    "momentum": "momentum --cost w^2+b^2/2 --start 2,1 --alpha 0.5 --beta 0.5 --steps 30 --theme light --lang zh",
    "line": "linear_regression --data t.csv --steps 5 --scale none",
    "race": "optimizers --cost w^2+b^2/2 --start 2,1 --alpha 0.5 --steps 30 "
    "--optimizer plain --optimizer momentum:beta=0.5",
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "t.csv").write_text("</script><b id=leak>,y\n1,3\n2,5\n3,7\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, request in REQUESTS.items():
            succeed("explore", *request.split(), "--name", name, "--out", folder)
    return folder


@pytest.fixture
def visit(browser, pages):
    page, trouble = browser.new_page(viewport={"width": 1000, "height": 660}, has_touch=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith((pages.as_uri(), "data:")) or trouble.append(request))

    def opened(name, case="", size=None):
        if size:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((pages / f"{name}.explore.html").as_uri() + f"#{case}" * bool(case))
        page.wait_for_selector(".ball")
        return page

    yield opened
    page.close()
    assert not trouble


def numbers_in(element):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", element.inner_text().replace("−", "-"))]


def set_alpha(page, wanted):
    page.locator("#rate").fill(str(round(wanted / 0.02) - 1 + (wanted > 0.03)))
    assert numbers_in(page.locator("#rate-value")) == [wanted]


def test_the_formula_the_gaps_and_the_verdict_follow_alpha_and_the_step(visit):
    page = visit("curve", "start=2")
    for alpha, verdict in (0.5, "From step 1 it stays"), (0.9, "calms down"), (1, "Keeps bouncing"), (1.1, "Flies off"):
        set_alpha(page, alpha)
        expect(page.locator("#result")).to_contain_text(verdict)
    expect(page.locator("#ground .away")).to_have_count(1)
    page.locator("#step").fill("3")
    w = 2 * (1 - 2 * 1.1) ** 3
    assert numbers_in(page.locator("#formula")) == pytest.approx([w**2, w, 1.1, 2 * w, -1.2 * w], rel=5e-4)
    expect(page.locator("#strip figcaption")).to_contain_text("1 − 2 × 1.1 = −1.2")
    assert page.locator("#strip text").all_text_contents()[:3] == ["2", "× −1.2", "× −1.2"]
    first, second = (float(bar.get_attribute("width")) for bar in page.locator("#strip rect").all()[:2])
    assert second / first == pytest.approx(1.2)


def test_the_slider_is_marked_where_the_multiplier_passes_zero_and_minus_one(visit):
    page = visit("curve")
    zones = page.locator("#zones span").evaluate_all("all => all.map(e => [e.classList[1], Number(e.style.flexGrow)])")
    assert [name for name, _ in zones] == ["glides", "overshoots", "bounces", "flies"]
    assert [count for _, count in zones[1:3]] == [len(range(52, 100, 2)), 1]
    expect(page.locator("#legend li")).to_have_count(4)


def test_the_start_moves_by_mouse_and_keyboard(visit):
    page = visit("curve", "start=2")
    handle = page.locator("#handle")
    handle.press("ArrowLeft")
    assert 1.8 < float(handle.get_attribute("aria-valuenow")) < 2
    handle.drag_to(page.locator("#ground text", has_text=re.compile("^0$")).first)
    expect(handle).to_have_attribute("aria-valuetext", "w\u00a0=\u00a00")
    expect(page.locator("#result")).to_contain_text("already a minimum")


@pytest.mark.chromium
def test_a_swipe_only_scrolls_but_a_sideways_drag_or_a_tap_chooses(visit):
    page = visit("curve", "alpha=0.5&start=2&predict", (375, 600))
    screen = page.context.new_cdp_session(page)

    def swipe(selector, share, right, down):
        page.evaluate("scrollTo(0, 0)")
        box = page.locator(selector).bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        for kind, n in [("touchStart", 0), *(("touchMove", n) for n in range(1, 9))]:
            point = {"x": x + right * n / 8, "y": y + down * n / 8}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.wait_for_timeout(150)  # A finger that lifts at once would fling the page.
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def chosen():
        return page.locator("#rate").input_value(), page.locator("#handle").get_attribute("aria-valuenow")

    page.get_by_role("button", name="Flies off").tap()
    before = chosen()
    for selector, share in ("#rate", 0.9), ("#ground", 0.3), ("#handle", 0.5):
        swipe(selector, share, 5, -90)
        assert page.evaluate("scrollY") > 20 and chosen() == before
        expect(page.locator("#result")).to_contain_text("Not this time")
    swipe("#rate", 0.4, 80, 3)
    page.locator("#ground").tap(position={"x": 100, "y": 80})
    assert all(now != then for now, then in zip(chosen(), before, strict=True))


def test_a_prediction_hides_the_run_and_its_feedback_names_the_right_choice(visit):
    page = visit("curve")
    page.get_by_role("button", name="Predict first").click()
    for alpha, mark in (
        (1.1, "Right: “Flies off”"),
        (0.84, "The answer is “Overshoots"),
        (0.86, "The answer is “Overshoots"),
    ):
        set_alpha(page, alpha)
        assert page.locator("#ground .dots").first.get_attribute("d").count("M") == 1
        expect(page.locator("#formula")).not_to_contain_text("≈")
        expect(page.locator("#zones span")).to_have_count(0)
        page.get_by_role("button", name="Flies off").click()
        expect(page.locator("#result")).to_contain_text(mark)
    expect(page.locator("#step-value")).not_to_have_text("0 / 12")


def test_level_points_are_starts_and_a_local_minimum_is_called_one(visit):
    """The slope is w (w + 2) (w − 3)."""
    for start, said in (
        (-1, "Trapped in a local minimum"),
        (0, "hilltop"),
        (3, "already a minimum"),
        (-2, "only a local"),
    ):
        page = visit("valleys", f"start={start}")
        expect(page.locator("#result")).to_contain_text(said)
    assert page.locator("#strip text").all_text_contents() == ["A", "B"]
    visit("valleys", "start=0.5&predict").get_by_role("button", name="Valley A").click()
    expect(page.locator("#result")).to_contain_text("The answer is “Valley B”")


def test_the_address_holds_the_case(visit):
    page = visit("momentum")
    page.locator("#beta").press("ArrowRight")
    page.locator("#rate").press("Home")
    page.locator("#handle").press("ArrowDown")
    page.locator("#step").fill("4")
    page.wait_for_function("location.hash.includes('step=4')")
    shown = page.locator("#panel").inner_text()
    page.reload()
    page.wait_for_selector(".ball")
    assert page.locator("#panel").inner_text() == shown and "β = 0.6" in shown
    visit("momentum", "alpha=<b>&start=,&beta=x&step=-4")
    expect(page.locator("#rate-value")).to_have_text("α = 0.5")


def test_momentum_follows_its_two_sliders(visit):
    """From w = 2 on w², v is −4, and then −4β less the next slope."""
    page = visit("momentum", "alpha=0.2&beta=0.8&step=1")
    w = 2 - 0.2 * 4
    v = -0.8 * 4 - 2 * w
    assert numbers_in(page.locator("#formula div").nth(1)) == pytest.approx([w, 0.2, v, w + 0.2 * v], abs=1e-9)


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (640, 660), (740, 340), (1280, 720)])
def test_the_slider_the_path_and_the_verdict_are_in_view_together(visit, size):
    for name in REQUESTS:
        page = visit(name, size=size)
        assert all(is_on_screen(page, each) for each in ("#ground", "#rate", "#result strong")), name
        assert page.locator("#ground").bounding_box()["height"] > 140


@pytest.mark.parametrize("size", [(320, 640), (1280, 720)])
def test_it_passes_axe(visit, size):
    for name, case in [*((name, "") for name in REQUESTS), ("valleys", "predict")]:
        assert accessibility_faults(visit(name, case, size)) == [], name


def test_a_script_translates_the_page(tmp_path, browser):
    words = '[de]\ndecimal_mark = ","\n[de.label]\npage.end_short = "Nach Schritt {steps}: {end}."'
    (tmp_path / "de.toml").write_text(words, encoding="utf-8")
    succeed(
        "explore", "learning_rate", "--alpha", 0.1, "--lang", "de", "--script", tmp_path / "de.toml", "--out", tmp_path
    )
    page = browser.new_page()
    page.goto(next(tmp_path.glob("*.html")).as_uri())
    expect(page.locator("#result")).to_contain_text(f"Nach Schritt 12: w = {4 + 3 * 0.8**12:.3f}".replace(".", ","))
    page.close()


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
    expect(frame.get_by_role("button", name="Plain descent")).to_contain_text("finishes at step 6")
    expect(frame.locator("#result strong")).to_have_text("Plain descent wins, at step 6")
    expect(frame.locator("#ground .note")).to_have_text("★ Plain descent")
    frame.get_by_role("button", name="Momentum").click()
    frame.locator("#step").fill("1")
    expect(frame.locator("#formula div").nth(1)).to_have_text("w ← 0.00 − 1 ≈ −1.00")


def test_packed_numbers_come_back_rounded(browser):
    values = np.random.default_rng(0).normal(size=300) * 10.0 ** np.r_[-90:300:300j].round()
    values[:4] = 0, 9.99996, -1000, 0.001
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "gdclips/export/explore/unpack.js")
    text = compressed({"count": 300, "digits": 4}, [packed(values, 4)])
    back = page.evaluate("async text => unpacked(await readContents(text), 0, 300)", text)
    assert back == [float(f"{each:.3e}") for each in values]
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
