import json
import shutil
import signal
import subprocess
import sys
import time
import tracemalloc
from fractions import Fraction
from itertools import accumulate

import av
import pytest
import srt
from support import (
    CLI,
    ROOT,
    contents,
    frame_digests,
    frames_at,
    record_in,
    refusal,
    run,
    sounds_in,
    spawn,
    succeed,
    three_beats,
    write_lesson,
    write_tone,
)

from gdclips.course import joining
from gdclips.studio import lessons, sources
from gdclips.studio.video.container import Reel
from gdclips.studio.video.splice import sound_of, splice

DEFAULTS = '[defaults]\nquality = "draft"\nfps = 5\n'
TWO_CLIPS = """
[[clip]]
name = "one"
scene = "own.py"
alpha = 0.2
script = "words.toml"
theme = "look.toml"
audio = "voice"

[[clip]]
name = "two"
scene = "fitted.py"
data = "table.csv"
"""


def course_in(folder, clips, top="interludes = false\n"):
    (folder / "course.toml").write_text(top + DEFAULTS + clips, encoding="utf-8")
    return folder / "course.toml"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def wait_for(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    three_beats(folder)
    fitted = three_beats(folder, "fitted")
    edit(fitted, "params.Parameters", "params.DataParameters")
    (folder / "table.csv").write_text("x,y\n1,2\n2,5\n")
    (folder / "words.toml").write_text('[en.say]\nthird = "Ours."')
    (folder / "look.toml").write_text('base = "light"')
    write_tone(folder / "voice" / "second.wav", 1)
    succeed("build", course_in(folder, TWO_CLIPS), "--join")
    return folder


@pytest.fixture
def folder(built_once, tmp_path):
    """A built course, moved: where it lies must not matter."""
    return shutil.copytree(built_once, tmp_path / "Ng's 讲义")


def plan(folder, *options):
    return succeed("build", folder / "course.toml", "--dry-run", *options).stdout.splitlines()


def test_with_nothing_to_do_nothing_is_touched(folder):
    times = {path: path.stat().st_mtime_ns for path in (folder / "media").iterdir()}
    done = succeed("build", folder / "course.toml", "--join")
    assert done.stdout.splitlines()[:3] == ["one: up to date", "two: up to date", "course: up to date"]
    assert times == {path: path.stat().st_mtime_ns for path in (folder / "media").iterdir()}


def test_an_idle_build_of_built_in_lessons_imports_nothing_heavy(tmp_path):
    course = tmp_path / "course.toml"
    course.write_text('[[clip]]\nscene = "shrinking_steps"\nquality = "draft"\nfps = 1\n')
    succeed("build", course)
    done = subprocess.run(
        [sys.executable, "-X", "importtime", CLI[1], "build", course], capture_output=True, encoding="utf-8", check=True
    )
    assert "up to date" in done.stdout
    assert not {"manim", "sympy", "av"} & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("course.toml", "0.2", "0.3", "one: would build (option alpha changed)"),
        ("table.csv", "5", "6", "two: would build (data file changed)"),
        ("words.toml", "Ours", "Mine", "one: would build (script file changed; words changed)"),
        ("look.toml", "light", "dark", "one: would build (theme file changed)"),
        ("fitted.py", "RIGHT", "LEFT", "two: would build (scene's code changed)"),
        ("fitted.toml", "The end", "Fin", "two: would build (words changed)"),
        ("fitted.toml", "一个方块", "方块", None),
        ("course.toml", "alpha = 0.2", "# a remark\nalpha = 2e-1\npace = 1", None),
        ("table.csv", "5", "5", None),
    ],
)
def test_a_clip_is_rebuilt_exactly_when_its_text_inputs_change(folder, name, old, new, expected):
    edit(folder / name, old, new)
    assert [line for line in plan(folder) if "up to date" not in line] == [expected] * bool(expected)


def test_other_causes(folder, monkeypatch):
    write_tone(folder / "voice" / "second.wav", 2)
    (folder / "media" / "two.vtt").unlink()
    assert plan(folder, "--join") == [
        "one: would build (audio file changed)",
        "two: would build (two.vtt is missing)",
        "course: would build (a clip changed)",
    ]
    real = sources._version
    monkeypatch.setattr(sources, "_version", lambda name: "99" if name == "manim" else real(name))
    assert plan(folder)[1] == "two: would build (version of manim changed)"


@pytest.mark.skipif(not (ROOT / "gdclips").exists(), reason="It copies the source.")
def test_a_change_in_the_products_code_is_a_cause(folder, tmp_path):
    for package in "gdclips", "gdmath", "scenes":
        shutil.copytree(ROOT / package, tmp_path / package)
    command = [sys.executable, shutil.copy(ROOT / "cli.py", tmp_path), "build", folder / "course.toml", "--dry-run"]
    assert "would build" not in subprocess.check_output(command, text=True)
    edit(tmp_path / "gdmath" / "judging" / "outcomes.py", "ARRIVED = 0.01", "ARRIVED = 0.02")
    assert subprocess.check_output(command, text=True).count("(gdclips code changed)") == 2


def test_an_altered_output_is_reported_and_kept(folder):
    edit(folder / "media" / "two.srt", "A square", "My square")
    edit(folder / "media" / "index.html", "<body", "<body id=mine")
    mine = contents(folder / "media")
    assert "two.srt is not as gdclips wrote it" in succeed("build", folder / "course.toml").stdout
    edit(folder / "table.csv", "5", "6")
    assert run("build", folder / "course.toml").exit_code == 1
    assert contents(folder / "media") == mine
    succeed("build", folder / "course.toml", "--force")
    assert "My square" not in (folder / "media" / "two.srt").read_text(encoding="utf-8")


def test_corrected_captions_are_joined_or_else_explained(folder):
    edit(folder / "media" / "two.srt", "A square", "我的方块")
    succeed("build", folder / "course.toml", "--join")
    assert "我的方块" in (folder / "media" / "course.vtt").read_text(encoding="utf-8")
    (folder / "media" / "two.srt").write_bytes((folder / "media" / "two.srt").read_text(encoding="utf-8").encode("gbk"))
    result = run("build", folder / "course.toml", "--join")
    assert (result.exit_code, "two.srt is no longer captions in UTF-8" in result.stderr) == (1, True)


def test_tags_in_corrected_captions_are_kept(folder):
    edit(folder / "media" / "two.srt", "A square", '<i>A</i> <font color="red">square</font> & 1 < 2')
    succeed("build", folder / "course.toml", "--join")
    assert '<i>A</i> <font color="red">square</font> & 1 < 2' in (folder / "media" / "course.srt").read_text("utf-8")
    assert "<i>A</i> square &amp; 1 &lt; 2" in (folder / "media" / "course.vtt").read_text("utf-8")


def test_a_joined_lecture_that_has_fallen_behind_is_named(folder):
    assert "course: up to date" in succeed("build", folder / "course.toml").stdout
    edit(folder / "fitted.py", "RIGHT", "LEFT")
    assert "course: out of date (a clip changed)" in succeed("build", folder / "course.toml").stdout
    assert "out of date (a clip changed)" in (folder / "media" / "index.html").read_text("utf-8")
    succeed("build", folder / "course.toml", "--join")
    assert "out of date" not in (folder / "media" / "index.html").read_text("utf-8")


def test_two_courses_share_a_folder_but_never_a_clip(folder):
    first, second = contents(folder / "media"), folder / "second.toml"
    second.write_text(DEFAULTS + '[[clip]]\nname = "Two"\nscene = "own.py"')
    assert f"Two came from another course, {folder / 'course.toml'}" in refusal("build", second)
    assert contents(folder / "media") == first
    edit(second, "Two", "three")
    assert succeed("build", second).stdout.endswith("second.html\n")
    assert (folder / "media" / "index.html").read_bytes() == first["index.html"]


def test_two_languages_cannot_share_recordings(tmp_path):
    three_beats(tmp_path)
    write_tone(tmp_path / "voice" / "first.wav", 1)
    course = course_in(tmp_path, '[[clip]]\nscene = "own.py"\nlang = ["en", "zh"]\naudio = "voice"')
    assert "cannot be both 'en' and 'zh'" in refusal("build", course, "--jobs", 2)


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [([30, 4, 30, 30, 5], "0:00 a\n0:30 b\n1:04 d\n"), ([40, 40], "0:00 a: 0\n0:20 a: 1\n0:40 b: 0\n1:00 b: 1\n")],
)
def test_the_chapter_list_meets_youtubes_rules(seconds, expected):
    chapters = [{"title": str(n), "start_frame": 20 * n} for n in (0, 1)]
    records = [{"title": title, "chapters": chapters} for title in "abcde"[: len(seconds)]]
    assert joining._chapter_list(records, [0, *accumulate(seconds)], 1) == expected


def test_the_joined_lecture_is_its_clips_end_to_end(built_once):
    media = built_once / "media"
    assert frame_digests(media / "course.mp4") == frame_digests(media / "one.mp4") + frame_digests(media / "two.mp4")
    offset = record_in(media, "one")["frames"] / 5
    with av.open(str(media / "course.mp4")) as file:
        assert [float(each["start"] * each["time_base"]) for each in file.chapters()] == [0, pytest.approx(offset)]
    assert (media / "course.chapters.txt").read_text() == f"0:00 Own\n0:{-(-offset // 1):02.0f} Own\n"
    one, two, joined = (
        [*srt.parse((media / f"{n}.srt").read_text(encoding="utf-8"))] for n in ("one", "two", "course")
    )
    expected = [cue.start.total_seconds() + shift for cues, shift in ((one, 0), (two, offset)) for cue in cues]
    assert [cue.start.total_seconds() for cue in joined] == pytest.approx(expected)


def test_a_lecture_opens_leads_from_clip_to_clip_and_recalls_them(tmp_path):
    clips = "".join(
        f'[[clip]]\nscene = "{name}"\nbeats = "question{more}"\nname = "{name}"\n'
        for name, more in (("slope_direction", ""), ("learning_rate", ",takeaway"), ("shrinking_steps", ""))
    )
    succeed("build", course_in(tmp_path, clips, 'title = "Week 1"\nquestion = "Why #step?"\n'), "--join")
    media = tmp_path / "media"
    beats = {beat["id"]: beat for beat in record_in(media, "course")["beats"]}
    assert [beats[f"opening/{name}"]["text"] for name in ("title", "question")] == ["Week 1", "Why #step?"]
    assert beats["bridge-1/bridge"]["text"].startswith("The slope tells us which way.")
    assert beats["bridge-2/bridge"]["text"] == "How does descent slow down in time?"  # Not after its usual neighbour.
    assert sum(name.startswith("recap/recall") for name in beats) == 3

    transcript = (media / "course.transcript.md").read_text(encoding="utf-8")
    minutes, seconds = divmod(beats["learning_rate/takeaway"]["start_frame"] / 5, 60)
    assert f"**{minutes:.0f}:{seconds:04.1f}** {beats['learning_rate/takeaway']['text']}\n\n> Picture: " in transcript
    assert transcript.startswith("# Week 1\n")
    assert transcript.index("## The learning rate") < transcript.index("The slope tells us which way.")

    start, end = beats["learning_rate/question"]["start_frame"], beats["learning_rate/takeaway"]["end_frame"]
    assert frame_digests(media / "course.mp4")[start:end] == frame_digests(media / "learning_rate.mp4")
    before, first, last, after = frames_at(media / "course.mp4", [start - 1, start, end - 1, end])
    assert max(abs(before - first).mean(), abs(last - after).mean()) < 2 < abs(first - last).mean()


def test_joined_sound_stays_in_sync_in_each_language(tmp_path):
    three_beats(tmp_path)
    write_tone(tmp_path / "voice" / "third.wav", 0.5)
    clip = '[[clip]]\nscene = "own.py"\nname = "c{}"\naudio = {{ en = "voice" }}\nfps = 29.97\nlang = {}\n'
    course = course_in(tmp_path, clip.format(1, '["en", "zh"]') + clip.format(2, '"en"') + clip.format(3, '"en"'))
    succeed("build", course, "--join")
    lecture = record_in(tmp_path / "media", "course")
    starts = [beat["speech_frame"] / lecture["fps"] for beat in lecture["beats"] if beat["id"].endswith("third")]
    assert [start for start, _ in sounds_in(tmp_path / "media" / "course.mp4")] == pytest.approx(starts, abs=0.005)
    assert record_in(tmp_path / "media", "course.zh")["frames"] == record_in(tmp_path / "media", "c1.zh")["frames"]


def test_all_mistakes_are_told_at_once_and_nothing_is_rendered(tmp_path):
    clips = """qualty = "4k"
[[clip]]
name = "a"
scene = "learning_rate"
alhpa = 0.1
steps = -1
[[clip]]
scene = "lanscape"
[[clip]]
name = "c"
scene = "learning_rate"
cost = "__import__('os')"
[[clip]]
name = "d"
scene = "linear_regression"
data = "nowhere.csv"
[[clip]]
name = "D"
scene = "landscape"
start = [1, 2]
audio = { eng = "voice" }
[[clip]]
name = "f"
scene = "learning_rate"
alpha = [0.02, 1.05]
expect = ["slow", "converges"]
"""
    message = refusal("build", course_in(tmp_path, clips))
    for expected in (
        "9 mistakes",
        "clip 5 (D): a table for audio goes by language, and 'eng' is not one here",
        "[defaults]: the key 'qualty' is not known here. Did you mean 'quality'?",
        "clip 1 (a): the key 'alhpa' is not known here. Did you mean 'alpha'?",
        "clip 1 (a): steps needs a whole number",
        "clip 2 (lanscape): There is no scene 'lanscape'. Did you mean 'landscape'?",
        "clip 3 (c): cost: The formula uses ",
        "nowhere.csv",
        "clip 5 (D): clip 4 (d) also writes D.mp4",
        # |1 − 2α|¹² = 0.01 at α = 0.159, and from 0.505 the second step crosses back.
        "clip 6 (f): expect says 'converges', but with alpha = 1.05 the outcome is 'diverges'. "
        "It takes an alpha from 0.159 to 0.505.",
    ):
        assert expected in message
    assert not (tmp_path / "media").exists()


def test_the_example_course_has_every_lesson_and_meets_its_expectations(tmp_path):
    lines = succeed("build", ROOT / "examples" / "course.toml", "--dry-run", "--join", "--out", tmp_path).stdout
    assert all(name.replace("_", "-") in lines for name in lessons.built_in())


def test_one_failed_clip_does_not_stop_the_others(tmp_path):
    three_beats(tmp_path)
    write_lesson(tmp_path, "import os; print('noise'); os._exit(9)", name="crash")
    result = run("build", course_in(tmp_path, '[[clip]]\nscene = "crash.py"\n[[clip]]\nscene = "own.py"'), "--jobs", 1)
    assert (result.exit_code, "crash.draft: failed" in result.stderr) == (1, True)
    assert (tmp_path / "media" / "own.draft.mp4").exists()
    assert "stopped with status 9" in (tmp_path / "media" / "index.html").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_an_interrupted_build_resumes(tmp_path):
    three_beats(tmp_path)
    course = course_in(tmp_path, '[[clip]]\nscene = "own.py"\n[[clip]]\nscene = "shrinking_steps"')
    build = spawn("build", course, "-j", 1, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    wait_for(lambda: any(tmp_path.glob("media/.shrinking*")), build)
    build.send_signal(signal.SIGINT)
    assert "Traceback" not in build.communicate()[1]
    assert succeed("build", course).stdout.splitlines()[:2] == [
        "own.draft: up to date",
        "shrinking_steps.draft: building (not built yet)",
    ]


def test_watch_rebuilds_drafts_and_survives_a_broken_file(tmp_path):
    three_beats(tmp_path)
    course = course_in(tmp_path, '[[clip]]\nname = "a"\nscene = "own.py"\nquality = "4k"\nalpha = 0.2')
    record = tmp_path / "media" / "a.draft.json"

    def shows(alpha):
        return record.exists() and json.loads(record.read_bytes())["request"]["alpha"] == alpha

    with spawn("build", course, "--watch") as watcher:
        try:
            wait_for(lambda: shows(0.2), watcher)
            edit(course, "0.2", "[oops")
            assert any("not valid TOML" in line for line in watcher.stderr)
            edit(course, "[oops", "0.4")
            wait_for(lambda: shows(0.4), watcher)
        finally:
            watcher.kill()
    assert record_in(tmp_path / "media", "a.draft")["height"] == 480
    assert [path.name for path in tmp_path.glob("media/*.html")] == ["index.draft.html"]


def test_joining_holds_no_more_than_a_moment_of_sound(tmp_path):
    write_tone(tmp_path / "voice" / "first.wav", 1)
    succeed(
        "render", three_beats(tmp_path), "--audio", tmp_path / "voice", "-q", "draft", "--fps", 5, "--out", tmp_path
    )
    frames, videos = record_in(tmp_path, "own.draft")["frames"], [tmp_path / "own.draft.mp4"] * 8
    spans = [range(n * frames, (n + 1) * frames) for n in range(8)]
    tracemalloc.start()
    splice(
        videos, spans, Reel(tmp_path / "all.mp4", (854, 480), Fraction(5), sound=sound_of(videos, spans, Fraction(5)))
    )
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000  # The whole track would take over ten times as much.
    assert [start for start, _ in sounds_in(tmp_path / "all.mp4")] == pytest.approx(
        [1 + n * frames / 5 for n in range(8)], abs=0.01
    )
