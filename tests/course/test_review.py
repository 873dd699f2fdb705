"""The review page, opened from disk in a real browser, with real clips."""

import io
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import ROOT, record_in, succeed, write_lesson

from gdclips.export.review import Entry, review_page
from gdclips.narration.captions import Caption, read_srt

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
AWKWARD = "Ng's 讲义 {1} #2 <b> 50%? $title"
MARKUP = '</script><b id="leak">"x" & <!-- $cards'
RED, GREEN, BLUE = range(3)
# Each beat cuts to a colour of its own, so one frame too many shows.
LESSON = """
for key, colour in ("red", "#ff0000"), ("green", "#00ff00"), ("blue", "#0000ff"):
    with self.beat(key):
        self.add(Square(6, color=colour, fill_opacity=1))
        self.play(Dot([5, 0, 0]).animate.shift(UP), run_time=0.3)
"""
WORDS = 'red = "Red."\ngreen = "w <b> & c."\nblue = "Blue."'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    lesson = write_lesson(folder, LESSON, WORDS)
    succeed("render", lesson, "-q", "draft", "--alpha", "0.3", "--name", "clip", "--out", folder / "out")
    return folder / "out"


@pytest.fixture
def clip(built, tmp_path):
    """Copies the built clip to a new name, with changes to its record."""

    def copy(stem="clip", video=".mp4", **changes):
        record = record_in(built)
        files = {}
        for name, digest in record["files"].items():
            renamed = stem + name.removeprefix("clip").replace(".mp4", video)
            shutil.copy(built / name, tmp_path / renamed)
            files[renamed] = digest
        return Entry(stem, record | {"files": files} | changes, read_srt(built / "clip.srt", record["fps"]))

    return copy


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH; `make test` installs it where there is apt-get")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of entries. It must raise no error and ask for nothing outside its folder."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def opened(*entries, title="Course"):
        (tmp_path / "index.html").write_text(review_page(title, entries), encoding="utf-8")
        page.goto((tmp_path / "index.html").as_uri())
        return page

    yield opened
    page.close()
    assert not errors
    assert all(url.startswith((tmp_path.as_uri(), "data:")) for url in requests)


def colour_of(video):
    picture = np.asarray(Image.open(io.BytesIO(video.screenshot())).convert("RGB"))
    middle = picture[picture.shape[0] // 3, picture.shape[1] // 2]
    assert sorted(middle > 128) == [False, False, True], middle
    return middle.argmax()


def resting_frame(page, fps=15):
    page.wait_for_function(
        "v => stage.dataset.state == 'resting' && v.paused && !v.seeking && v.readyState > 1",
        arg=page.query_selector("#stage video"),
    )
    return int(page.locator("#stage video").evaluate("v => v.currentTime") * fps)


def test_a_line_seeks_the_video_and_the_script_follows_it_to_the_end(visit, clip):
    page = visit(clip(AWKWARD))
    video, lit = page.locator("article video"), page.locator(".script [aria-current] span")
    video.evaluate("v => v.addEventListener('play', () => v.pause(), {once: true})")
    page.locator(".script button").first.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(lit).to_have_text("w <b> & c.")
    expect(page.locator("figcaption")).to_have_text(re.compile("^w <\u2060?b> & c.$"))
    video.evaluate("v => v.controls = false")
    assert colour_of(video) == GREEN

    video.evaluate("v => { v.playbackRate = 3; return v.play() }")
    expect(video).to_have_js_property("ended", True, timeout=30_000)
    expect(lit).to_have_text("Blue.")
    assert colour_of(video) == BLUE
    assert video.evaluate("v => [v.error, v.textTracks[0].cues.length]") == [None, 3]


def test_the_presenter_rests_on_each_beats_last_frame_and_goes_on_to_the_next_clip(visit, clip):
    first = clip("first")
    page = visit(first, clip("zh", request={"lang": "zh"}), clip("editors", ".mov"), clip("second"))
    last_frames = [beat["end_frame"] - 1 for beat in first.record["beats"]]
    video = page.locator("#stage video")
    page.get_by_role("button", name="Present").first.press("Enter")
    page.wait_for_function("document.fullscreenElement?.id == 'stage'")

    for key, beat, stem in [
        ("Space", RED, "first"),
        ("PageDown", GREEN, "first"),
        ("PageUp", RED, "first"),
        ("ArrowRight ArrowRight", GREEN, "first"),
        ("ArrowDown", BLUE, "first"),
        ("Space", RED, "second"),
        ("ArrowLeft", BLUE, "first"),
    ]:
        # A second press must finish the beat by itself, so time stands still for it.
        video.evaluate("(v, rate) => v.playbackRate = v.defaultPlaybackRate = rate", 0 if " " in key else 3)
        for each in key.split():
            page.keyboard.press(each)
        assert resting_frame(page) == last_frames[beat], key
        assert colour_of(video) == beat
        assert f"/{stem}.mp4" in video.get_attribute("src")

    page.keyboard.press("Escape")
    expect(video).to_be_hidden()
    page.wait_for_function("!document.fullscreenElement")


def test_the_presenter_finds_the_resting_frame_at_a_fractional_rate(visit, clip):
    fps = 30000 / 1001
    page = visit(clip(fps=fps, beats=[{"id": "a", "start_frame": 0, "end_frame": 20, "text": "A."}]))
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Space")
    assert resting_frame(page, fps) == 19
    expect(page.locator("#place")).to_have_text("1 / 1 · end")


def test_the_prompter_names_each_beat_fits_long_words_and_needs_no_video(visit, clip):
    speech = "A long speech. " * 60
    frames = clip("frames", ".frames", beats=[{"id": "long", "start_frame": 0, "end_frame": 9, "text": speech}])
    page = visit(clip(), frames, clip("lecture", runs=[]))
    page.get_by_role("button", name="Prompter").first.click()
    for name, words in ("red", "Red."), ("green", "w <b> & c."), ("blue", "Blue."), *[("long", speech)] * 2:
        expect(page.locator("#beat-id")).to_have_text(name)
        expect(page.locator("#words")).to_have_text(words)
        assert page.locator("#words").evaluate("p => p.clientHeight >= p.scrollHeight && p.clientHeight > 0")
        page.keyboard.press("PageDown")
    assert page.locator("#stage video").evaluate("v => v.muted")


def test_users_text_is_shown_as_written(visit, clip):
    entry = clip(
        AWKWARD,
        title=MARKUP,
        request={"lang": MARKUP, MARKUP: [MARKUP]},
        chapters=[{"title": MARKUP, "start_frame": 0}],
        beats=[{"id": MARKUP, "start_frame": 0, "end_frame": 9, "text": MARKUP}],
        runs=[{"alpha": 0.3, "outcome": MARKUP, "optimizer": MARKUP}],
    )
    page = visit(replace(entry, problem=MARKUP, captions=[Caption(range(4), (MARKUP,))]), title=MARKUP)
    assert page.title() == MARKUP
    for selector in "h1", "h2", "h3", ".script span", ".problem pre", ".run b", "nav span":
        expect(page.locator(selector)).to_have_text(MARKUP)
    page.locator("nav a").click()
    expect(page.locator("article:target code")).to_have_text(AWKWARD)
    page.get_by_role("button", name="Prompter").click()
    expect(page.locator("#beat-id")).to_have_text(MARKUP)
    assert page.locator("#leak").count() == 0


def test_facts_problems_and_languages(visit, clip, tmp_path):
    run = {"alpha": 1.0, "outcome": "cycles", "optimizer": "adam", "batch_size": 8}
    request = {"alpha": [0.02, 1.0], "start": 0, "data": None, "lang": "zh"}
    page = visit(clip(), clip(AWKWARD, ".mov", runs=[run], request=request), Entry("new", None, (), "No data."))
    english, chinese, unbuilt = page.locator("article").all()
    expect(english.locator(".run")).to_have_text("α = 0.3 slow")
    expect(chinese.locator("dd > span")).to_have_text(
        ["α = 1, adam, batch 8 cycles", "alpha 0.02, 1", "start 0", "lang zh"]
    )
    expect(unbuilt.locator(".problem")).to_contain_text("No data.")

    (tmp_path / "clip.mp4").unlink()
    english.locator(".script button").first.click()
    expect(english.locator("figcaption")).to_contain_text("missing")

    page.get_by_role("button", name="中文").click()
    assert [card.is_visible() for card in (english, chinese, unbuilt)] == [False, True, True]
    expect(chinese.locator("img")).to_have_js_property("naturalWidth", 854)
    assert ".mov?" in chinese.get_by_role("link", name="Open the video").get_attribute("href")


def test_the_page_changes_only_with_its_clips(clip):
    entry = clip()
    rebuilt = clip(files=entry.record["files"] | {"clip.mp4": "0" * 64})
    assert review_page("A", [entry]) == review_page("A", [clip()]) != review_page("A", [rebuilt])
    assert '<head>\n<meta name="generator" content="gdclips">' in review_page("A", [])[:100]


def test_it_needs_neither_manim_nor_a_decoder():
    code = "from gdclips.export.review import review_page; review_page('A', [])"
    check = "import sys; assert not {'manim', 'av'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", f"{code}; {check}"], cwd=ROOT, check=True)
