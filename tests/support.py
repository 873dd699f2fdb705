"""Ways to drive the product and read back what it made."""

import hashlib
import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import av
import numpy as np
import pytest
from click.testing import CliRunner

from gdclips.cli import main
from gdclips.studio import lessons
from gdclips.studio.request import Request

ROOT = Path(__file__).parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"
SAMPLES = ROOT / "tests" / "samples"
CLI = [sys.executable, str(ROOT / "cli.py")]
QUICK = ["-q", "draft", "--fps", "4", "--name", "clip"]


def run(*args):
    """The command line, in this process."""
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


def succeed(*args):
    result = run(*args)
    assert result.exit_code == 0, result.output
    return result


def refusal(*args):
    """The message of a command that must exit 2 and print no result."""
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr


def spawn(*args, **popen):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | popen
    return subprocess.Popen([*CLI, *map(str, args)], **settings)


def traced(*args):
    return json.loads(succeed("trace", *args, "--json").stdout)["runs"]


def clip_of(scene, **options):
    return Request.of(lessons.find(str(scene)), options)


def narration(scene, **options):
    from gdclips.studio.picture.engine import rehearse

    return {draft.id: draft.text for draft in rehearse(clip_of(scene, **options))}


@cache
def usual_narration(name):
    """Of a built-in lesson with its defaults. Tests share it, so none may change it."""
    return narration(name)


def record_in(folder, stem="clip"):
    return json.loads((folder / f"{stem}.json").read_text(encoding="utf-8"))


def frames_at(video, indices, layout="rgb24"):
    with av.open(str(video)) as file:
        found = {n: frame.to_ndarray(format=layout) for n, frame in enumerate(file.decode(video=0)) if n in indices}
    return [found[index].astype(int) for index in indices]


def frame_digests(video):
    with av.open(str(video)) as file:
        return [hashlib.md5(frame.to_ndarray().tobytes()).hexdigest() for frame in file.decode(video=0)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def rgb(colour):
    return np.array(list(bytes.fromhex(colour[1:])))


def write_lesson(folder, body, words='beat = "Some words to read aloud."', name="own"):
    """A user's lesson whose `construct` is `body`."""
    lines = "\n".join("        " + line for line in body.strip("\n").splitlines())
    (folder / f"{name}.py").write_text(
        f'''"""A lesson for a test."""
from dataclasses import dataclass
from manim import *
from gdclips.inputs import params
from gdclips.stage.lecture import Lecture
from gdclips.stage.text import Label, Math
from gdmath import Formula, Plain, descend

@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate.")

    def runs(self):
        return (descend(Formula("w^2"), Plain(self.alpha or 0.1), 2, 3),)

class Own(Lecture):
    def construct(self):
{lines}
''',
        encoding="utf-8",
    )
    (folder / f"{name}.toml").write_text(f'[en.label]\ntitle = "Own"\n[en.say]\n{words}\n', encoding="utf-8")
    return folder / f"{name}.py"


def three_beats(folder, name="own"):
    """A small lesson: a square fades in, α is shown, a dot moves."""
    body = """
self.chapter("all")
with self.beat("first"):
    self.play(FadeIn(Square(2, color="#e02020", fill_opacity=1, stroke_width=0).shift(3 * LEFT)))
with self.beat("second", self.runs[0]):
    self.play(FadeIn(Label(self.label("note"))))
with self.beat("third"):
    self.play(Dot(DOWN).animate.shift(RIGHT))
"""
    words = """first = "A square."
second = "Look here. We take α = {alpha}."
third = "The end."
[en.label.note]
otherwise = "α = {alpha}"
[en.chapter]
all = "All"
[zh.label]
title = "自己的"
note = "α = {alpha}"
[zh.chapter]
all = "全部"
[zh.say]
first = "一个方块。"
second = "取 α = {alpha}。"
third = "完。"
"""
    return write_lesson(folder, body, words, name)


def write_tone(path, seconds, rate=44_100, layout="mono", pitch=440):
    codec = {".wav": "pcm_s16le", ".mp3": "libmp3lame", ".m4a": "aac", ".flac": "flac"}[path.suffix.lower()]
    path.parent.mkdir(exist_ok=True)
    wave = 0.1 * np.cos(2 * np.pi * pitch * np.arange(int(seconds * rate)) / rate, dtype=np.float32)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.tile(wave, (1 + (layout == "stereo"), 1)), "fltp", layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])


def sounds_in(video, gap=0.25):
    """The (start, end) in seconds of each stretch of sound, by the file's own timestamps."""
    with av.open(str(video)) as file:
        assert file.streams.audio[0].codec_context.sample_rate == 48_000
        planar = av.AudioResampler("fltp", "mono")
        frames = [each for frame in file.decode(audio=0) for each in planar.resample(frame)]
    loud = np.flatnonzero(np.abs(np.concatenate([frame.to_ndarray()[0] for frame in frames])) > 0.02)
    times = loud / 48_000 + frames[0].time
    return [(each[0], each[-1]) for each in np.split(times, np.flatnonzero(np.diff(times) > gap) + 1)]


def sparingly(values, usual):
    """Parameters for a slow test. `make test` takes those that are `usual`, and `make test-all` every one."""
    return [pytest.param(each, marks=() if each in usual else pytest.mark.thorough) for each in values]


def tutorial(folder, colour="#c03020"):
    """The lesson of docs/own-lesson.md, with a plain picture for its photograph."""
    from PIL import Image

    page = (ROOT / "docs" / "own-lesson.md").read_text(encoding="utf-8")
    for kind, name in ("python", "newton.py"), ("toml", "newton.toml"):
        (folder / name).write_text(re.search(f"```{kind}\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    Image.new("RGB", (300, 400), colour).save(folder / "newton.jpg")
    return folder / "newton.py"


_OVERFLOWS = """() => {
  const isTooWide = () => document.documentElement.scrollWidth > innerWidth;
  const faults = isTooWide() ? ["reflow"] : [];
  const spaced = new CSSStyleSheet();
  spaced.replaceSync(`* { line-height: 1.5 !important; letter-spacing: 0.12em !important;
    word-spacing: 0.16em !important } p { margin-bottom: 2em !important }`);
  document.adoptedStyleSheets = [spaced];
  if (isTooWide()) faults.push("reflow with wide spacing");
  document.adoptedStyleSheets = [];
  return faults;
}"""


def accessibility_faults(page):
    """What axe-core finds against WCAG 2.1 AA, and whether the page scrolls sideways, also with wide text spacing."""
    from axe_playwright_python.sync_playwright import Axe

    wanted = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    found = Axe().run(page, options=wanted).response["violations"]
    faults = [(each["id"], node["target"]) for each in found for node in each["nodes"]]
    return faults + page.evaluate(_OVERFLOWS)


def is_on_screen(page, selector):
    box, size = page.locator(selector).first.bounding_box(), page.viewport_size
    return (
        min(box["x"], box["y"]) >= -1
        and box["x"] + box["width"] <= size["width"] + 1
        and box["y"] + box["height"] <= size["height"] + 1
    )
