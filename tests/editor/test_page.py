"""The editor in a browser, by mouse and by keyboard alone, with a microphone that plays a file."""

import re
import tomllib

import numpy as np
import pytest
from playwright.sync_api import expect
from support import ROOT, accessibility_faults, is_on_screen, record_in, sounds_in, spawn, succeed, write_tone

from benchmarks.rehearsals import in_a_room, steady_voice, write
from gdclips.narration.sound.downloads import DownloadError

expect.set_options(timeout=60_000)

MARKUP = '<img src=x onerror="window.leak=1"> & $script'
NOTE_WHAT_PLAYS = """() => {
    const play = Audio.prototype.play;
    Audio.prototype.play = function () { window.heard = this; return play.call(this); };
}"""
BRAKES = '[defaults]\nquality = "draft"\nfps = 4\n\n[[clip]]\nname = "brakes"\nscene = "shrinking_steps"\n'


@pytest.fixture
def launch(browser, tmp_path):
    """Opens the page. It must raise no error, and ask for nothing but its own server."""
    servers, pages, errors, strays = [], [], [], []

    def opened(text=None, address=None):
        if text:
            (tmp_path / "course.toml").write_text(text, encoding="utf-8")
        if not address:
            servers.append(spawn("edit", tmp_path / "course.toml", "--no-open"))
            address = servers[-1].stdout.readline().strip()
        page = browser.new_page(viewport={"width": 1366, "height": 700})
        page.set_default_timeout(60_000)
        home = address.partition("?")[0]
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith((home, "data:", "blob:")) or strays.append(request))
        page.goto(address)
        page.server = servers[-1]
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    for server in servers:
        server.terminate()
        server.communicate()
    assert (errors, strays) == ([], [])


def stored(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def settled(page):
    """Once all is saved, and the picture is of the files as they are. It gives the picture's name."""
    expect(page.locator("#saved")).to_contain_text("Saved")
    expect(page.locator("#screen")).not_to_have_class(re.compile("busy"))
    expect(page.locator(".in-use")).to_have_count(0)
    page.wait_for_selector("#picture[data-key]")
    return page.get_attribute("#picture", "data-key")


def retype(page, selector, text):
    """Firefox's driver fills a field without the change event that typing gives."""
    page.press(selector, "ControlOrMeta+a")
    page.keyboard.type(text)


def words(page, beat):
    return page.get_by_role("textbox", name=f"Words of {beat}", exact=True)


def frame(page):
    return int(page.input_value("#playhead"))


def test_a_course_is_made_with_the_mouse(launch, tmp_path):
    page = launch()
    page.click("#welcome button[value=shrinking_steps]")
    first = settled(page)
    picture = page.locator("#picture").bounding_box()
    assert picture["width"] > 1366 / 2
    assert page.locator("#clip-alpha").bounding_box()["y"] < 700

    slider = page.get_by_label("Learning rate α, slider").bounding_box()
    page.mouse.move(slider["x"] + 0.6 * slider["width"], slider["y"] + 10)
    page.mouse.down()
    page.mouse.move(slider["x"] + 0.5 * slider["width"], slider["y"] + 10, steps=4)
    page.mouse.up()
    assert settled(page) != first
    alpha = stored(tmp_path / "course.toml")["clip"][0]["alpha"]
    assert 0.8 < alpha < 1.2
    page.click("#undo")
    expect(page.locator("#picture")).to_have_attribute("data-key", first)
    page.click("#redo")

    retype(page, "#clip-cost", "(w-1)^2 +")
    expect(page.locator("#clip-cost-mistake")).to_contain_text("--cost")
    before = page.get_attribute(".typeset img", "src")
    retype(page, "#clip-cost", "(w-1)^2/4")
    expect(page.locator(".typeset img")).not_to_have_attribute("src", before)
    expect(page.locator("#clip-cost-mistake")).to_be_empty()
    assert "cost" not in stored(tmp_path / "course.toml")["clip"][0]

    words(page, "takeaway").click()
    settled(page)
    words(page, "takeaway").fill(f"{MARKUP} and α is ")
    page.get_by_label("Number: takeaway").select_option("{alpha}")
    expect(words(page, "takeaway")).to_have_text(f"{MARKUP} and α is {alpha:g}")
    settled(page)
    retype(page, "#clip-alpha", "9")
    words(page, "question").click()
    page.get_by_label("Say them anyway: takeaway").wait_for()
    retype(page, "#clip-alpha", "1.25")
    words(page, "question").click()
    expect(words(page, "takeaway")).to_have_text(f"{MARKUP} and α is 1.25")
    words(page, "dive").click()
    page.get_by_label("Skip: dive").click()
    expect(page.get_by_label("Bring back: dive")).to_be_visible()
    assert page.evaluate("window.leak") is None

    (tmp_path / "rents.csv").write_text(
        f"id;area;rooms;{MARKUP.replace(chr(34), '')}\n1;30;1;400\n2;50;3;610\n3;80;2;980\n"
    )
    page.click("#open-gallery")
    page.click("#gallery button[value=linear_regression]")
    page.set_input_files("#clip-data", tmp_path / "rents.csv")
    expect(page.locator("#table .mistake")).to_contain_text("--x")
    page.get_by_label("area as x").check()
    page.locator("#table [name=y]").last.check()
    expect(page.locator("#table .mistake")).to_be_empty()
    page.click("#table .close")
    settled(page)
    expect(page.locator("#beats")).to_contain_text("area")
    if page.context.browser.browser_type.name == "chromium":
        page.locator("#clips li").last.drag_to(page.locator("#clips li").first)
    else:  # Firefox's driver cannot drag and drop.
        page.get_by_label("Move up").last.click()
    expect(page.locator("#clips li").first).to_contain_text("line")

    line, brakes = stored(tmp_path / "course.toml")["clip"]
    assert (line["data"], line["x"], brakes["cost"]) == ("data/rents.csv", "area", "(w-1)^2/4")
    assert stored(tmp_path / brakes["script"])["skip"] == ["dive"]
    assert "would build" in succeed("build", tmp_path / "course.toml", "--dry-run").stdout
    assert page.evaluate("window.leak") is None


def test_what_is_being_typed_survives_the_answer_to_an_earlier_change(launch):
    page = launch(BRAKES)
    settled(page)
    held = []
    page.route("**/preview?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview?*"):
        retype(page, "#clip-steps", "9")
        page.keyboard.press("Enter")
    retype(page, "#clip-cost", "(w-1)^2 +")
    expect(page.locator("#clip-cost-mistake")).to_contain_text("--cost")
    held.pop().continue_()
    expect(page.locator("#screen")).not_to_have_class(re.compile("busy"))
    assert "--cost" in page.inner_text("#clip-cost-mistake")

    page.route("**/preview?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview?*"):
        retype(page, "#clip-cost", "w^2/4")
        page.keyboard.press("Enter")
    page.locator("#clip-cost").select_text()
    held.pop().continue_()
    settled(page)
    page.keyboard.type("w^2/5")
    assert page.input_value("#clip-cost") == "w^2/5"


def tab_to(page, target, key="Tab"):
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {target}.")


def test_and_with_the_keyboard_alone(launch, tmp_path):
    page = launch()
    keys = page.keyboard
    tab_to(page, page.locator("#welcome button[value=shrinking_steps]"))
    keys.press("Enter")
    settled(page)

    tab_to(page, page.locator("#playhead"))
    keys.press("Home")
    keys.press("ArrowRight")
    assert frame(page) == 30
    keys.press("PageDown")
    expect(page.locator("#beats .current code")).to_have_text("race")
    start = frame(page)
    keys.press("Space")
    page.wait_for_function("start => document.getElementById('picture').dataset.frame > start + 5", arg=start)
    keys.press("Space")
    expect(page.locator("#play")).to_have_accessible_name("Play")

    tab_to(page, page.get_by_label("Learning rate α, slider"))
    for _ in range(3):
        keys.press("ArrowLeft")
    settled(page)
    expect(page.get_by_label("Learning rate α, slider")).to_be_focused()
    assert 1.2 < stored(tmp_path / "course.toml")["clip"][0]["alpha"] < 1.6
    tab_to(page, page.locator("#clip-steps"))
    keys.type("many")
    keys.press("Enter")
    expect(page.locator("#clip-steps-mistake")).to_contain_text("--steps needs a whole number")

    tab_to(page, page.get_by_label("Add a beat: question"))
    keys.press("Enter")
    expect(words(page, "question+")).to_be_focused()
    keys.type("Think. {@pause 2} It is {alpha}.")
    keys.press("Enter")
    expect(words(page, "question+").locator(".pause")).to_have_text("pause 2")
    script = stored(tmp_path / "scripts" / "shrinking_steps.toml")
    assert script["en"]["add"] == {"question": "Think. {@pause 2} It is {alpha}."}
    keys.press("Control+z")
    expect(words(page, "question+")).to_have_count(0)

    tab_to(page, page.locator("#open-export"), "Shift+Tab")
    keys.press("Enter")
    tab_to(page, page.locator("#start-export"))
    keys.press("Enter")
    expect(page.locator("#cancel")).to_be_focused()
    keys.press("Enter")
    expect(page.locator("#export-state")).to_have_text("Cancelled.")
    assert not list(tmp_path.glob("media/*.mp4"))


@pytest.mark.chromium
def test_a_sentence_is_recorded_heard_and_marked_when_its_number_changes(launch, tmp_path, tmp_path_factory):
    write_tone(tmp_path_factory.getbasetemp() / "microphone.wav", 20)
    (tmp_path / "mine.toml").write_text('[en.say]\ntakeaway = "So α is {alpha}. The end."', encoding="utf-8")
    page = launch(BRAKES + 'script = "mine.toml"\nbeats = "takeaway"\n')
    settled(page)
    page.click("#open-recorder")
    expect(page.locator("#cue-line")).to_have_text("So α is 1.6.")
    page.locator("#sentences button").first.click()
    for count in 1, 2:
        page.keyboard.press("Space")
        expect(page.locator("#record")).to_have_text("Stop")
        page.wait_for_timeout(800)
        page.keyboard.press("Space")
        expect(page.locator("#recorder-state")).to_contain_text(f"{count} of 2 sentences recorded")
        page.keyboard.press("ArrowRight")
    page.evaluate(NOTE_WHAT_PLAYS)
    page.click("#hear")
    page.wait_for_function("() => window.heard?.currentTime > 0.2")
    page.keyboard.press("Escape")

    retype(page, "#clip-alpha", "1.2")
    page.keyboard.press("Enter")
    expect(page.locator("#beats .needed")).to_have_text(["Changed since you recorded it: So α is 1.2."])
    page.click("#undo")
    expect(page.locator("#beats .needed")).to_have_count(0)

    # Of these two, only the first was ever recorded, so neither is called changed.
    recorded = (tmp_path / "mine.toml").read_bytes()
    (tmp_path / "mine.toml").write_bytes(recorded.replace(b" is ", b" was ").replace(b"end.", b"end. Goodbye."))
    needed = ["Needs recording: So α was 1.6.", "Needs recording: Goodbye."]
    expect(page.locator("#beats .needed")).to_have_text(needed)
    (tmp_path / "mine.toml").write_bytes(recorded)

    page.server.kill()
    succeed("build", tmp_path / "course.toml")
    assert sum(end - start for start, end in sounds_in(tmp_path / "media" / "brakes.mp4")) > 1


@pytest.mark.thorough
@pytest.mark.chromium
def test_a_reading_straight_through_is_kept_as_a_take(launch, tmp_path, tmp_path_factory):
    said = "The brakes were never in the rule. They are in the shape of the valley."
    try:
        say = steady_voice("en_US-ljspeech-medium", tmp_path_factory.mktemp("voice"))
    except DownloadError as error:
        pytest.skip(f"The voice cannot be downloaded: {error}")
    speech = in_a_room(np.pad(say(said).samples, 24_000), seed=0, snr=30)
    write(tmp_path_factory.getbasetemp() / "microphone.wav", speech)
    (tmp_path / "mine.toml").write_text(f'[en.say]\ntakeaway = "{said}"', encoding="utf-8")
    page = launch(BRAKES + 'script = "mine.toml"\nbeats = "takeaway"\n')
    settled(page)
    page.click("#open-recorder")
    page.click("#modes [value=take]")
    page.click("#record")
    expect(page.locator("#cue-line")).to_have_text("They are in the shape of the valley.")
    page.wait_for_timeout(1000 * len(speech) / 48_000 - 2000)
    page.click("#record")
    expect(page.locator("#recorder-state")).to_contain_text("2 of 2 sentences recorded")
    assert stored(tmp_path / "course.toml")["clip"][0]["audio"] == {"en": ["voice/brakes.en.take.webm"]}

    page.keyboard.press("Escape")
    page.click("#open-export")
    page.click("#start-export")
    expect(page.locator("#export-state")).to_have_text("Done.")
    assert record_in(tmp_path / "media", "brakes")["frames"] == int(page.get_attribute("#playhead", "max")) + 1


@pytest.mark.thorough
def test_a_change_in_a_second_tab_is_shown_or_else_is_not_overwritten(launch, tmp_path):
    page = launch(BRAKES)
    other = launch(address=page.url)
    settled(page)
    retype(other, "#clip-steps", "9")
    other.keyboard.press("Enter")
    expect(page.locator("#clip-steps")).to_have_value("9")

    retype(page, "#clip-steps", "5")
    retype(other, "#clip-steps", "7")
    other.keyboard.press("Enter")
    settled(other)
    page.keyboard.press("Enter")
    expect(page.locator("#alert")).to_contain_text("changed elsewhere")
    assert stored(tmp_path / "course.toml")["clip"][0]["steps"] == 7
    page.get_by_text("Apply my change anyway").click()
    expect(other.locator("#clip-steps")).to_have_value("5")


def test_the_script_keeps_its_place_when_all_its_numbers_change(launch):
    page = launch(BRAKES)
    settled(page)
    retype(page, "#clip-alpha", "1")
    words(page, "share").click()
    expect(words(page, "share")).to_contain_text("25%")
    settled(page)
    assert is_on_screen(page, "[aria-label='Words of share']")


def test_it_passes_axe(launch):
    page = launch(BRAKES)
    settled(page)
    for width in 1366, 320:
        page.set_viewport_size({"width": width, "height": 700})
        assert accessibility_faults(page) == [], width


def test_a_new_alpha_keeps_the_scaling_for_which_the_old_one_was_shown(launch, tmp_path):
    (tmp_path / "bicycles.csv").write_bytes((ROOT / "examples" / "bicycles.csv").read_bytes())
    page = launch('[[clip]]\nscene = "linear_regression"\ndata = "bicycles.csv"\n')
    settled(page)
    retype(page, "#clip-alpha", "0.25")
    page.keyboard.press("Enter")
    expect(page.locator("#clip-scale")).to_have_value("zscore")
    clip = stored(tmp_path / "course.toml")["clip"][0]
    assert (clip["alpha"], clip["scale"]) == (0.25, "zscore")
