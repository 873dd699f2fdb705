"""The review page, opened from disk in a real browser, with real clips."""

import io
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from support import (
    ROOT,
    accessibility_faults,
    clip_of,
    is_on_screen,
    record_in,
    sounds_in,
    succeed,
    write_lesson,
    write_tone,
)

from gdclips.export.review import Entry, review_page
from gdclips.narration.captions import Caption, read_srt
from gdclips.studio.trace import described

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


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of entries. It must raise no error and ask for nothing outside its folder."""
    pages, errors, strays = [], [], []

    def opened(*entries, title="Course", titles=(), size=(1280, 720), touch=False, home=None):
        page, home = (
            browser.new_page(viewport={"width": size[0], "height": size[1]}, has_touch=touch),
            home or tmp_path.as_uri(),
        )
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith((home, "data:", "blob:")) or strays.append(request))
        (tmp_path / "index.html").write_text(review_page(title, entries, dict(titles)), encoding="utf-8")
        page.goto(f"{home}/index.html")
        return page

    yield opened
    for page in pages:
        page.close()
    assert not errors and not strays


def shows(video, colour):
    """The screen may lag a seek by a few paints."""
    for _ in range(20):
        picture = np.asarray(Image.open(io.BytesIO(video.screenshot())).convert("RGB"))
        if list(picture[picture.shape[0] // 3, picture.shape[1] // 2] > 128) == [each == colour for each in range(3)]:
            return True
    return False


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
    assert shows(video, GREEN)

    video.evaluate("v => { v.playbackRate = 3; return v.play() }")
    expect(video).to_have_js_property("ended", True, timeout=30_000)
    expect(lit).to_have_text("Blue.")
    assert shows(video, BLUE)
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
        assert shows(video, beat)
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
    for selector in "h1", "h2", ".script h3", "details h3", ".script span", ".problem pre", ".run b", "nav span":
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
    assert ".mov?" in chinese.get_by_role("link", name="Open the file").get_attribute("href")


def test_a_recorded_run_shows_its_diagnosis(visit, clip, tmp_path):
    (tmp_path / "log.csv").write_text("loss\n" + "".join(f"{2.0**step}\n" for step in range(30)))
    runs = described(clip_of("diagnose", log=tmp_path / "log.csv"))
    expect(visit(clip(runs=runs)).locator(".run")).to_have_text(f"recorded {runs[0]['diagnosis']}")


def test_the_page_changes_only_with_its_clips(clip):
    entry = clip()
    rebuilt = clip(files=entry.record["files"] | {"clip.mp4": "0" * 64})
    assert review_page("A", [entry]) == review_page("A", [clip()]) != review_page("A", [rebuilt])
    assert '<head>\n<meta name="generator" content="gdclips">' in review_page("A", [])[:100]


def test_it_needs_neither_manim_nor_a_decoder():
    code = "from gdclips.export.review import review_page; review_page('A', [])"
    check = "import sys; assert not {'manim', 'av'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", f"{code}; {check}"], cwd=ROOT, check=True)


def is_whole(element):
    return element.evaluate("e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1")


@pytest.mark.chromium
@pytest.mark.parametrize("size", [(390, 844), (820, 1180), (667, 375)])
def test_the_prompter_is_readable_and_can_be_worked_by_touch(visit, clip, size, tmp_path):
    sentence = "Each update subtracts the slope, scaled by the learning rate. So what happens if we make that larger?"
    beats = [{"id": f"outcome-{n}", "start_frame": n, "end_frame": n + 1, "text": sentence} for n in range(2)]
    page = visit(clip(beats=beats), clip("second"), size=size, touch=True)
    page.get_by_role("button", name="Prompter").first.tap()
    name, words = (page.locator(each).bounding_box() for each in ("#beat-id", "#words"))
    assert name["width"] > 2 * name["height"] and name["y"] + name["height"] <= words["y"]
    assert all(is_whole(page.locator(each)) and is_on_screen(page, each) for each in ("#words", "#coming"))

    page.locator("#words").tap()
    expect(page.locator("#coming")).to_have_attribute("data-change", "Next clip: second")
    page.get_by_role("button", name="Back").tap()
    expect(page.locator("#beat-id")).to_have_text("outcome-0")
    page.get_by_role("button", name="Leave").tap()
    expect(page.locator("#stage")).to_be_hidden()


def test_keys_outlast_tab_and_the_presenter_resumes_where_it_was_left(visit, clip):
    second = clip("second")
    page = visit(clip("first"), second)
    page.get_by_role("button", name="Present").first.click()
    page.locator("#stage video").evaluate("v => v.playbackRate = v.defaultPlaybackRate = 0")
    for key in ["Tab", "Tab", "Shift+Tab", *["Space"] * 8]:
        page.keyboard.press(key)
    assert resting_frame(page) == second.record["beats"][0]["end_frame"] - 1
    page.keyboard.press("Escape")
    expect(page.locator("#clip-second [aria-current]")).to_have_attribute("title", "green")
    expect(page.locator("#clip-second").get_by_role("button", name="Present")).to_be_focused()
    assert is_on_screen(page, "#clip-second [data-view]")

    for key in "Enter", "Space", "Space":
        page.keyboard.press(key)
    assert resting_frame(page) == second.record["beats"][1]["end_frame"] - 1
    assert "/second.mp4" in page.locator("#stage video").get_attribute("src")


def test_the_presenter_lets_a_voice_finish(visit, tmp_path):
    """A recording can fill its beat to the last frame, when an old timing is kept."""
    lesson, voice = write_lesson(tmp_path, LESSON, WORDS), tmp_path / "voice"
    succeed("render", lesson, "-q", "draft", "--name", "old", "--out", tmp_path)
    red, green, _ = record_in(tmp_path, "old")["beats"]
    write_tone(voice / "red.wav", (red["end_frame"] - red["speech_frame"]) / 15 - 0.05)
    succeed(
        "render",
        lesson,
        "-q",
        "draft",
        "--name",
        "clip",
        "--out",
        tmp_path,
        "--audio",
        voice,
        "--timing",
        tmp_path / "old.json",
    )
    page = visit(Entry("clip", record_in(tmp_path)))
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Space")
    assert resting_frame(page) == green["start_frame"] - 1
    assert page.locator("#stage video").evaluate("v => v.played.end(0)") >= sounds_in(tmp_path / "clip.mp4")[0][1]


@pytest.mark.chromium
def test_blanking_pauses_and_a_double_click_skips_nothing(visit, clip):
    page = visit(clip())
    page.get_by_role("button", name="Prompter").dblclick()
    expect(page.locator("#beat-id")).to_have_text("red")
    video = page.locator("#stage video")
    video.evaluate("v => v.playbackRate = v.defaultPlaybackRate = 0")
    for key, is_paused in ("r", False), ("b", True), ("x", False):
        page.keyboard.press(key)
        expect(video).to_have_js_property("paused", is_paused)
    expect(page.locator("#words")).to_be_visible()


def test_the_poster_plays_and_space_pauses_on_a_line_but_seeks_on_a_chapter(visit, clip, built):
    blue = record_in(built)["beats"][2]["start_frame"]
    page = visit(clip(chapters=[{"title": "Last", "start_frame": blue}]))
    video = page.locator("article video")
    video.evaluate("v => v.playbackRate = v.defaultPlaybackRate = 0")
    page.locator("figure").click(position={"x": 80, "y": 80})
    expect(video).to_have_js_property("paused", False)
    page.get_by_role("button", name=re.compile("Last$")).click()
    page.wait_for_function("([v, t]) => v.currentTime > t && !v.seeking", arg=[video.element_handle(), blue / 15])
    page.locator(".line").last.press("Space")
    expect(video).to_have_js_property("paused", True)
    page.get_by_role("button", name=re.compile("Last$")).press("Space")
    expect(video).to_have_js_property("paused", False)


def test_a_script_that_was_scrolled_away_is_left_alone(visit, clip):
    beats = [{"id": str(n), "start_frame": n, "end_frame": n + 1, "text": "Words. " * 20} for n in range(60)]
    page = visit(clip(beats=beats))
    page.locator(".line").first.click()
    page.wait_for_function("document.querySelector('article video').currentTime > 0.1")
    page.locator(".script").evaluate("s => s.scrollTop = s.scrollHeight")
    page.wait_for_function("document.querySelector('article video').currentTime > 1.5")
    assert page.locator(".script").evaluate("s => s.scrollHeight - s.scrollTop - s.clientHeight") < 2


def test_the_filter_and_the_place_outlive_a_reload(visit, clip):
    chinese = [clip(f"zh{n}", request={"lang": "zh"}) for n in range(4)]
    page = visit(clip(), *chinese, titles={"zh": "课"})
    page.get_by_role("button", name="中文").click()
    page.locator("#clip-zh2").evaluate("card => card.scrollIntoView()")
    page.reload()
    expect(page.locator("h1, .summary span")).to_have_text(["课", "4 clips"])
    expect(page.locator("#clip-clip")).to_be_hidden()
    assert abs(page.locator("#clip-zh2").bounding_box()["y"]) < 2


@pytest.mark.chromium
@pytest.mark.parametrize("size", [(320, 568), (667, 375)])
def test_a_small_screen_has_its_list_and_whole_captions(visit, clip, size):
    caption = Caption(range(99), ("Where would we move, when we make w small?",) * 2)
    page = visit(*(replace(clip(f"c{n}"), captions=[caption]) for n in range(6)), size=size, touch=True)
    assert page.locator("nav").bounding_box()["height"] > 200
    page.locator("#clip-c4 .line").first.tap()
    expect(page.locator("#clip-c4 figcaption")).to_contain_text("small")
    assert is_whole(page.locator("#clip-c4 figcaption"))
    for go_back in page.locator("#to-list").tap, lambda: page.keyboard.press("Escape"):
        page.locator("#clip-c4 .line").first.focus()
        go_back()
        assert is_on_screen(page, "nav a:focus")


@pytest.fixture
def plain_server(tmp_path):
    """As `python -m http.server`, which cannot send part of a file. Videos wait until it is told to `release` them."""
    released = threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if ".mp4" in self.path:
                released.wait(60)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.home, server.release = f"http://127.0.0.1:{server.server_port}", released.set
        yield server
        released.set()
        server.shutdown()


def test_on_a_plain_server_a_video_shows_that_it_loads_and_can_then_be_scrubbed(visit, clip, plain_server):
    page = visit(clip(), home=plain_server.home)
    video, start = page.locator("article video"), page.locator(".start")
    video.evaluate("v => { v.playbackRate = v.defaultPlaybackRate = 0 }")
    start.click()
    assert "Loading" in start.evaluate("e => getComputedStyle(e, '::before').content")
    plain_server.release()
    page.wait_for_function("v => v.readyState > 1 && v.seekable.end(0) > 1", arg=video.element_handle())
    page.locator(".line").last.click()
    page.wait_for_function("v => v.readyState > 1 && !v.seeking && v.currentTime > 1", arg=video.element_handle())
    video.evaluate("v => v.controls = false")
    assert shows(video, BLUE)


def test_a_beat_that_was_blanked_while_it_loaded_does_not_play(visit, clip, plain_server):
    page = visit(clip(), home=plain_server.home)
    page.get_by_role("button", name="Prompter").click()
    expect(page.locator("#stage")).to_have_class(re.compile("loading"))
    page.keyboard.press("b")
    plain_server.release()
    page.wait_for_function("document.querySelector('#stage video').readyState > 1")
    expect(page.locator("#stage video")).to_have_js_property("paused", True)


def test_the_transcript_is_read_in_the_page_and_text_files_are_saved(visit, clip):
    beats = [{"id": "a", "start_frame": 0, "end_frame": 9, "text": "α 是 *学习率*", "picture": "A ball rolls."}]
    page = visit(clip(beats=beats))
    page.get_by_text("Read the transcript").click()
    expect(page.locator("details p")).to_have_text(["0:00 α 是 *学习率*", "Picture: A ball rolls."])
    saved = ["Captions (srt)", "Captions (vtt)", "Script (md)", "Transcript (md)"]
    expect(page.locator("a[download]")).to_have_text(saved)


def test_another_language_shows_the_same_lesson(visit, clip):
    lessons = [("a", "en"), ("b", "en"), ("c", "en"), ("c", "zh"), ("a", "zh"), ("b", "zh"), ("d", "zh")]
    page = visit(*(clip(name + lang, request={"scene": name, "lang": lang}) for name, lang in lessons))
    page.locator("#clip-ben").evaluate("card => card.scrollIntoView()")
    for language, wanted in ("中文", "bzh"), ("English", "ben"), ("All", "ben"):
        page.get_by_role("button", name=language).dispatch_event("click")  # Firefox's driver would scroll first.
        assert abs(page.locator(f"#clip-{wanted}").bounding_box()["y"]) < 2


@pytest.mark.parametrize("size", [(1600, 650), (1000, 650), (390, 660)])
def test_a_chapter_brings_the_picture_into_view_with_its_lit_line(visit, clip, size):
    beats = [{"id": str(n), "start_frame": n, "end_frame": n + 1, "text": "Words. " * 9} for n in range(40)]
    chapters = [{"title": f"Part {n} of the argument", "start_frame": n} for n in range(0, 40, 2)]
    page = visit(clip(beats=beats, chapters=chapters), clip("second"), size=size, touch=True)
    page.locator("article video").first.evaluate("v => v.playbackRate = v.defaultPlaybackRate = 0")
    page.locator("dd button").nth(18).evaluate("button => button.scrollIntoView()")
    page.locator("dd button").nth(18).click()
    expect(page.locator(".script [aria-current]")).to_have_attribute("title", "36")
    assert is_on_screen(page, "article video") and is_on_screen(page, ".script [aria-current]")


@pytest.mark.chromium
def test_on_a_phone_held_sideways_no_button_covers_the_picture(visit, clip):
    page = visit(clip(), size=(667, 375), touch=True)
    page.get_by_role("button", name="Present").tap()
    picture, buttons = (page.locator(each).bounding_box() for each in ("#stage video", "#buttons"))
    assert picture["x"] + picture["width"] <= buttons["x"] and is_on_screen(page, "#buttons")


def test_the_prompter_looks_past_a_beat_without_words(visit, clip):
    texts = "First.", "", "Third."
    page = visit(
        clip(beats=[{"id": str(n), "start_frame": n, "end_frame": n + 1, "text": texts[n]} for n in range(3)]),
        size=(667, 375),
    )
    page.get_by_role("button", name="Prompter").click()
    expect(page.locator("#coming")).to_have_text("Third.")
    size = page.locator("#coming").evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
    # Firefox's full screen is larger than the page's own size.
    assert size == 15 if page.context.browser.browser_type.name == "chromium" else size >= 15
    page.keyboard.press("Space")
    assert "No words" in page.locator("#words").evaluate("e => getComputedStyle(e, '::before').content")


@pytest.mark.parametrize("size", [(320, 640), (1280, 720)])
def test_it_passes_axe(visit, clip, size):
    chapters = [{"title": "One", "start_frame": 0}]
    entries = clip(chapters=chapters), clip("zh", ".mov", request={"lang": "zh"}), Entry("new", None, (), "No data.")
    page = visit(*entries, size=size)
    page.get_by_text("Read the transcript").first.click()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Prompter").first.click()
    assert accessibility_faults(page) == []
