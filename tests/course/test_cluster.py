"""A real scheduler and two workers, all on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from support import ROOT, frame_digests, record_in, refusal, spawn, succeed, three_beats, write_tone

COURSE = """
[defaults]
quality = "draft"
fps = 5

[[clip]]
name = "own"
scene = "own.py"
audio = "voice"
timeline = true
fps = 24

[[clip]]
name = "fit"
scene = "cost_curve"
data = "../table.csv"
"""


def until(found):
    deadline = time.monotonic() + 120
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.mark.thorough
def test_a_course_is_built_although_a_worker_is_killed_mid_clip(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    three_beats(home)
    write_tone(home / "voice" / "first.wav", 1)
    (tmp_path / "table.csv").write_text("x,y\n1,2\n2,5\n3,5\n")
    (home / "course.toml").write_text(COURSE)

    def kill(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    with ExitStack() as stack:

        def dask(name, *args):
            (tmp_path / name).mkdir()
            environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path / name)}
            command = [sys.executable, "-m", "dask", *args, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(command, cwd=tmp_path / name, env=environment, start_new_session=True)
            stack.callback(kill, process)
            return process

        card = tmp_path / "scheduler.json"
        dask("scheduler", "scheduler", "--port", "0", "--scheduler-file", card)
        address = json.loads(until(lambda: card.exists() and card.read_text()))["address"]
        build = stack.enter_context(spawn("build", home / "course.toml", "--scheduler", address))
        stack.callback(build.kill)
        assert any("Waiting for a worker" in line for line in build.stderr)
        workers = {name: dask(name, "worker", address, "--nthreads", "1", "--no-nanny") for name in ("a", "b")}
        busy = until(lambda: [name for name in workers if any((tmp_path / name).glob("gdclips-*/out/.fit.partial"))])
        kill(workers[busy[0]])
        _, errors = build.communicate(timeout=180)
        assert build.returncode == 0, errors

    assert succeed("build", home / "course.toml").stdout.count("up to date") == 2
    assert len(frame_digests(home / "media" / "fit.mp4")) == record_in(home / "media", "fit")["frames"]
    assert "A square." in (home / "voice" / "gdclips-recordings.json").read_text()
    assert (home / "media" / "own.mp4").as_uri() in (home / "media" / "own.otio").read_text()


def test_jobs_and_a_scheduler_exclude_each_other():
    course = ROOT / "examples" / "course.toml"
    assert "--jobs" in refusal("build", course, "--jobs", 2, "--scheduler", "tcp://127.0.0.1:1")
