"""Changing a parameter is safe: nothing stale, nothing lost."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support import (
    QUICK,
    ROOT,
    contents,
    frame_digests,
    record_in,
    refusal,
    run,
    sparingly,
    spawn,
    succeed,
    write_lesson,
)

LESSON = ["render", "learning_rate", "--steps", "2", "--beats", "..promise", *QUICK]
FADE = 'with self.beat("beat"):\n    self.play(FadeIn(Label(str(self.runs[0].alpha))))'


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    out = tmp_path_factory.mktemp("clean")
    succeed(*LESSON, "--alpha", 0.9, "--out", out)
    return out


@pytest.fixture
def own(tmp_path):
    """The command for a tiny lesson, which has been rendered once into tmp_path / 'out'."""
    command = ["render", write_lesson(tmp_path, FADE), *QUICK, "--out", tmp_path / "out"]
    succeed(*command)
    return command


def test_a_changed_alpha_equals_a_clean_render(clean, tmp_path):
    succeed(*LESSON, "--alpha", 0.1, "--out", tmp_path)
    assert frame_digests(tmp_path / "clip.mp4") != frame_digests(clean / "clip.mp4")
    succeed(*LESSON, "--alpha", 0.9, "--out", tmp_path)
    assert frame_digests(tmp_path / "clip.mp4") == frame_digests(clean / "clip.mp4")
    assert contents(tmp_path) == contents(clean)


@pytest.mark.thorough
def test_renders_at_once_do_not_collide_and_manim_cfg_changes_nothing(clean, tmp_path):
    (tmp_path / "manim.cfg").write_text("[CLI]\nframe_height = 3\nrenderer = opengl\nbackground_color = RED\n[broken")
    command = [*LESSON, "--alpha", 0.9, "--out", "out"]
    renders = [spawn(*command, cwd=tmp_path) for _ in range(2)]
    renders.append(spawn(*[arg if arg != "clip" else "other" for arg in command], cwd=tmp_path))
    assert [(each.communicate()[1], each.returncode)[1] for each in renders] == [0, 0, 0]
    for stem in "clip", "other":
        assert frame_digests(tmp_path / "out" / f"{stem}.mp4") == frame_digests(clean / "clip.mp4")
    assert len(list((tmp_path / "out").iterdir())) == 14


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("how", sparingly(["SIGINT", "SIGKILL"], ["SIGKILL"]))
def test_an_interrupted_render_leaves_the_earlier_clip_and_a_healthy_folder(clean, tmp_path, how):
    out = Path(shutil.copytree(clean, tmp_path / "out"))
    command = ["render", "learning_rate", "--name", "clip", "--out", out]
    render = spawn(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    while not (helpers := psutil.Process(render.pid).children()) or not any(out.glob(".*.partial")):
        assert render.poll() is None
        time.sleep(0.05)
    render.send_signal(signal.Signals[how])
    assert "Traceback" not in render.communicate()[1]
    assert render.returncode != 0
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(helpers, timeout=2)[1])
    assert contents(out) == contents(clean)

    succeed(*LESSON, "--alpha", 0.2, "--out", out)
    assert record_in(out)["runs"][0]["alpha"] == 0.2
    assert len(list(out.iterdir())) == 7


def test_a_crash_between_two_files_is_mended_by_the_next_run(own, tmp_path, monkeypatch):
    replace = Path.replace

    def crash_at_the_poster(source, target):
        if source.suffix == ".png":
            raise OSError("power cut")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", crash_at_the_poster)
        assert run(*own, "--alpha", 0.2).exit_code == 1
    succeed(*own, "--alpha", 0.3)
    assert len(list((tmp_path / "out").iterdir())) == 7


@pytest.mark.parametrize("name", ["clip.mp4", "clip.srt", "clip.json"])
def test_a_file_held_open_as_on_windows_changes_nothing(own, tmp_path, monkeypatch, name):
    before, replace = contents(tmp_path / "out"), Path.replace

    def refuse(source, target):
        if target == tmp_path / "out" / name:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert f"{name} cannot be replaced" in refusal(*own, "--alpha", 0.2)
    assert contents(tmp_path / "out") == before
    assert len(list((tmp_path / "out").iterdir())) == 7


@pytest.mark.parametrize("name", ["clip.srt", "clip.mp4", "clip.json"])
def test_an_edited_file_is_replaced_only_by_force(own, tmp_path, name):
    edited = tmp_path / "out" / name
    edited.write_text(json.dumps(record_in(edited.parent) | {"note": "mine"}))
    before = contents(edited.parent)
    assert name in refusal(*own, "--alpha", 0.2)
    assert contents(edited.parent) == before
    succeed(*own, "--alpha", 0.2, "--force")
    assert edited.read_bytes() != before[name]


def test_someone_elses_file_is_not_replaced(tmp_path):
    (tmp_path / "clip.md").write_text("my notes")
    assert "--force" in refusal(*LESSON, "--out", tmp_path)
    assert contents(tmp_path) == {"clip.md": b"my notes"}


def test_a_wrong_gradient_stops_the_render(tmp_path):
    lesson = write_lesson(tmp_path, FADE)
    wrong = "import gdmath\nWRONG = gdmath.Function(lambda w: w**2, lambda w: [w])\n@dataclass"
    lesson.write_text(lesson.read_text().replace("@dataclass", wrong).replace('Formula("w^2")', "WRONG"))
    result = run("render", lesson, "--out", tmp_path / "out")
    assert (result.exit_code, "derivative by w" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


LEFT_OVER_THREADS = """
import gc, os, sys, av
from gdclips.cli import main

def litter():
    graph = av.filter.Graph()
    graph.threads = 4
    graph.link_nodes(graph.add_abuffer(format="flt", sample_rate=8000, layout="mono"), graph.add("abuffersink"))
    graph.configure()
    cycle = [graph]
    cycle.append(cycle)

gc.disable()
litter()
os.register_at_fork(after_in_child=gc.collect)
main(sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.parametrize(
    "command",
    [
        ["render", "shrinking_steps", "--short", *QUICK],
        pytest.param(["explore", "shrinking_steps"], marks=pytest.mark.thorough),
    ],
    ids=["beats", "pool"],
)
def test_garbage_that_owns_threads_does_not_hang_a_child(tmp_path, command):
    """Making the sound leaves such garbage. A child that frees it waits for threads that it does not have."""
    program = [sys.executable, "-c", LEFT_OVER_THREADS, *command, "--out", tmp_path]
    subprocess.run(program, cwd=ROOT, env=os.environ | {"GDCLIPS_CORES": "2"}, check=True, timeout=120)
