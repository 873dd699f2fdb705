"""`--timing` takes every option that is not given from its record, and stale is never current."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import av
import pytest
from PIL import Image
from support import (
    QUICK,
    ROOT,
    SAMPLES,
    frame_digests,
    frames_at,
    record_in,
    refusal,
    run,
    succeed,
    three_beats,
    write_lesson,
    write_tone,
)

import gdclips

OWN = "--audio", "voice", "--notation", "my.toml", "--theme", "look/light.toml", "--lang", "zh", "--captions", "burn"
AGAIN = "render", "own.py", "--timing", "clips/lecture.json"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An instructor's folder, which is the current one, with a narrated clip in it."""
    home = tmp_path / "week 1"
    (home / "look").mkdir(parents=True)
    monkeypatch.chdir(home)
    three_beats(home)
    write_tone(home / "voice" / "first.wav", 1)
    (home / "my.toml").write_text('base = "eta"')
    (home / "look" / "light.toml").write_text('base = "light"')
    succeed("render", "own.py", *OWN, "-q", "draft", "--fps", 4, "--name", "lecture", "--out", "clips")
    return home


def test_a_new_alpha_is_all_that_need_be_given(folder, tmp_path, monkeypatch):
    notices = succeed(*AGAIN, "--alpha", 0.2).stderr
    assert all(f"{name} {value}" in notices for name, value in zip(OWN[::2], OWN[1::2], strict=True))
    succeed(*AGAIN, *OWN, "-q", "draft", "--alpha", 0.2, "--without", "all", "--name", "same", "--out", "elsewhere")
    assert frame_digests(folder / "clips" / "lecture.mp4") == frame_digests(folder / "elsewhere" / "same.mp4")
    with av.open(str(folder / "clips" / "lecture.mp4")) as file:
        assert file.streams.audio

    # The record knows no full path, so the folder may move.
    assert tmp_path.name not in (folder / "clips" / "lecture.json").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    moved = folder.rename(tmp_path / "next year")
    clip = gdclips.render(moved / "own.py", timing=moved / "clips" / "lecture.json", alpha=0.3)
    assert (clip.video, clip.record["beats"][1]["text"]) == (moved / "clips" / "lecture.mp4", "取 η = 0.3。")


def test_a_file_that_is_gone_is_named_and_may_be_left_out(folder):
    before = (folder / "clips" / "lecture.mp4").read_bytes()
    shutil.rmtree(folder / "voice")
    assert "--audio voice, which is gone" in refusal(*AGAIN)
    assert (folder / "clips" / "lecture.mp4").read_bytes() == before
    assert "Did you mean 'audio'" in refusal(*AGAIN, "--without", "audoi")
    assert "lecture was narrated, and the new one is silent" in succeed(*AGAIN, "--without", "audio").stderr


def test_a_silent_clip_never_replaces_a_narrated_one_in_silence(folder):
    command = "render", "own.py", "-q", "draft", "--fps", 4, "--name", "lecture", "--out", "clips"
    assert ["was narrated" in succeed(*command).stderr for _ in range(2)] == [True, False]


def test_an_excerpt_of_it_gets_a_name_of_its_own(folder):
    assert succeed(*AGAIN, "--beats", "first").stdout.startswith(str(Path("clips", "lecture.excerpt.mp4")))


def test_an_older_record_that_knows_only_a_files_name_stops(tmp_path):
    stored, record = json.loads((SAMPLES / "0.2.0" / "clip" / "lesson.json").read_bytes()), tmp_path / "lesson.json"
    record.write_text(json.dumps(stored | {"cut": 2}))  # An earlier cut is refused before its files are looked for.
    message = refusal("render", "shrinking_steps", "--timing", record, "--out", tmp_path)
    assert "--audio take.m4a, but does not say where" in message
    assert "of shrinking_steps, not of landscape" in refusal("render", "landscape", "--timing", record)


def test_a_table_and_its_columns_are_inherited(tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c\n1,9,2\n2,7,3\n3,8,5\n")
    table = "--data", tmp_path / "t.csv", "--x", "b", "--y", "c", "--start", "1,2"
    succeed("render", "linear_regression", *table, "--beats", "question", *QUICK, "--out", tmp_path)
    succeed("render", "linear_regression", "--alpha", 0.001, "--timing", tmp_path / "clip.json")
    (new,) = record_in(tmp_path)["runs"]
    assert (new["alpha"], new["columns"], new["steps"][0]["point"]) == (0.001, {"x": ["b"], "y": "c"}, [1, 2])


def test_each_result_in_a_notebook_keeps_its_own_clip(tmp_path):
    options = {"quality": "draft", "fps": 2, "out": tmp_path}
    first = gdclips.render(three_beats(tmp_path), alpha=0.1, **options)
    shown, frames = first._repr_html_(), frame_digests(first.video)
    second = gdclips.render(three_beats(tmp_path), alpha=0.7, **options)
    assert (first._repr_html_(), frame_digests(first.video)) == (shown, frames)
    assert (second.video.parent, frame_digests(second.video) != frames) == (tmp_path, True)


def course_of(folder, clip):
    (folder / "course.toml").write_text(f'[[clip]]\nname = "c"\nquality = "draft"\nfps = 4\n{clip}\n')
    return folder / "course.toml"


@pytest.mark.parametrize(
    "line",
    [
        'self.add(ImageMobject("pictures/p.png").scale_to_fit_height(4))',
        'self.add(*(ImageMobject(p).scale_to_fit_height(4) for p in __import__("glob").glob("pictures/*.png")))',
        # This one is read only in mid-motion, by the process that draws its beat.
        "self.play(UpdateFromAlphaFunc(Square(4), lambda m, t: 0 < t < 1 and m.set_fill("
        'ManimColor(tuple(__import__("PIL.Image").Image.open("pictures/p.png").getpixel((0, 0)))), 1)))',
    ],
    ids=["named", "listed", "in motion"],
)
def test_a_file_that_a_lesson_reads_counts_from_its_folder_and_rebuilds_it(tmp_path, line):
    (pictures := tmp_path / "lessons" / "pictures").mkdir(parents=True)
    write_lesson(pictures.parent, f'with self.beat("beat"):\n    {line}')
    course = course_of(tmp_path, 'scene = "lessons/own.py"')
    for colour, state in ((200, 0, 0), "not built yet"), ((0, 0, 200), "a file that the scene reads changed"):
        Image.new("RGB", (8, 8), colour).save(pictures / "p.png")
        assert state in succeed("build", course).stdout
        assert frames_at(tmp_path / "media" / "c.mp4", [6])[0][240, 427] == pytest.approx(colour, abs=6)
        assert "c: up to date" in succeed("build", course, "--dry-run").stdout
    Image.new("RGB", (8, 8)).save(pictures / "another.png")
    assert ("would build" in succeed("build", course, "--dry-run").stdout) == ("glob" in line)


def test_a_picture_that_the_logo_links_to_rebuilds_the_clip(tmp_path):
    link = '<image href="crest.png" width="10" height="10"/>'
    (tmp_path / "logo.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{link}</svg>')
    (tmp_path / "look.toml").write_text('logo = "logo.svg"')
    course = course_of(tmp_path, f'scene = "{three_beats(tmp_path).name}"\ntheme = "look.toml"')
    Image.new("RGB", (8, 8), "red").save(tmp_path / "crest.png")
    succeed("build", course)
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "crest.png")
    assert "theme file changed" in succeed("build", course, "--dry-run").stdout


def test_installed_packages_are_never_a_lessons_own(tmp_path):
    """An installed gdclips puts its own folder, with all the libraries in it, on its workers' path."""
    lesson = three_beats(tmp_path)
    lesson.write_text(lesson.read_text().replace("from manim import *", "import numpy\nfrom manim import *"))
    libraries = str(Path(pytest.__file__).parents[1])
    command = [sys.executable, ROOT / "cli.py", "build", course_of(tmp_path, 'scene = "own.py"')]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": libraries}, check=True)
    assert "c: up to date" in succeed("build", command[-1]).stdout


def test_no_path_of_the_authors_machine_is_in_the_page(tmp_path):
    (folder := tmp_path / "Ada Lovelace" / "my course").mkdir(parents=True)
    write_lesson(folder, 'with self.beat("beat"):\n    self.add(Sqare())')
    assert run("build", course_of(folder, 'scene = "own.py"')).exit_code == 1
    page = (folder / "media" / "index.html").read_text(encoding="utf-8")
    assert ">own.py, line 19: NameError" in page
    assert not any(part in page for part in ("Lovelace", tmp_path.name))


def test_a_course_states_all_its_options_and_takes_none_from_a_record(tmp_path):
    succeed("render", three_beats(tmp_path), *QUICK, "--theme", "light", "--out", tmp_path)
    succeed("build", course_of(tmp_path, 'scene = "own.py"\ntiming = "clip.json"'))
    assert json.loads((tmp_path / "media" / "c.json").read_bytes())["request"]["theme"] == "dark"
