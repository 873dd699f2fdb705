"""docs/stage.md, against what `gdclips.stage` exports; and the tutorial."""

import inspect
import math
import re

import numpy as np
import pytest
from support import QUICK, ROOT, clip_of, frames_at, refusal, rgb, succeed, traced, tutorial

from gdclips import stage
from gdclips.studio.picture.engine import rehearse

PAGE = (ROOT / "docs" / "stage.md").read_text(encoding="utf-8")


def test_every_exported_name_is_in_the_manual_with_its_signature():
    found = set()
    for names, members in re.findall(r"^\| (`\w+[`(].*?) \|.*\|(.*)\|$", PAGE, re.MULTILINE):
        owners = re.findall(r"`(\w+)(?:\((.*?)\))?`", names)
        found |= {name for name, _ in owners}
        calls = [(getattr(stage, name), given) for name, given in owners]
        calls += [(getattr(calls[0][0], name), given) for name, given in re.findall(r"`(\w+)\((.*?)\)`", members)]
        for function, given in calls:
            if listed := re.findall(r"\w+", given):
                parameters = [each for each in inspect.signature(function).parameters if each != "self"]
                assert parameters[: len(listed)] == listed, function
    assert found == set(stage.__all__)


def test_the_lesson_in_the_manual_has_no_faults_and_renders_square(tmp_path):
    for kind, name in ("python", "gap.py"), ("toml", "gap.toml"):
        (tmp_path / name).write_text(re.search(f"```{kind}\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    succeed("check", tmp_path / "gap.py")
    succeed("render", tmp_path / "gap.py", "--aspect", "1:1", "--out", tmp_path, *QUICK)
    height, width, _ = frames_at(tmp_path / "clip.mp4", [0])[0].shape
    assert height == width


def test_the_tutorial_shows_newtons_own_rule_and_steps(tmp_path):
    lesson = tutorial(tmp_path)
    w = 2
    for step in traced(lesson)[1]["steps"]:
        assert step["point"] == pytest.approx([w])
        w -= (2 * w + math.exp(w)) / (2 + math.exp(w))
    written = {beat.id: " ".join(beat.picture) for beat in rehearse(clip_of(lesson))}
    assert "dJ/dw" in written["descent"]
    assert "Newton" in written["newton"]
    assert re.search(r"J.\(w\).*J..?\(w\)", written["newton"])


@pytest.mark.parametrize(
    "plot", ["ContourMap(right, Region.of_paths(self.runs))", "Surface(right, Region.of_bowl(self.runs), self.runs)"]
)
def test_the_tutorial_goes_over_to_two_parameters_as_its_page_says(plot, tmp_path):
    lesson = tutorial(tmp_path)
    text = lesson.read_text(encoding="utf-8").replace("w^2 + exp(w)", "w^2 + 3b^2").replace("start=2", "start=(2, 1)")
    text = text.replace("CurvePlot(right, self.runs)", plot).replace("CurvePlot,", "ContourMap, Region, Surface,")
    lesson.write_text(text, encoding="utf-8")
    assert traced(lesson)[1]["steps"][1]["point"] == pytest.approx([0, 0])
    assert "no faults" in succeed("check", lesson).stdout


def test_the_tutorial_with_options_gives_newton_the_cost_that_is_asked_for(tmp_path):
    lesson = tutorial(tmp_path)
    classes = (ROOT / "docs" / "own-lesson.md").read_text(encoding="utf-8").split("```python\n")[2].split("```")[0]
    before, _, rest = lesson.read_text(encoding="utf-8").partition("COST = ")
    lesson.write_text(before + classes + rest[rest.index("class Race") :], encoding="utf-8")
    assert traced(lesson)[1]["steps"][0]["point"] == [2]
    assert traced(lesson, "--cost", "w^4", "--start", 1)[1]["steps"][1]["point"] == pytest.approx([2 / 3])
    assert "no faults" in succeed("check", lesson).stdout


def test_a_photograph_keeps_its_proportions_and_a_new_one_is_drawn(tmp_path):
    for colour in "#c03020", "#2040d0":
        succeed("render", tutorial(tmp_path, colour), "--beats", "question", "--out", tmp_path, *QUICK)
        (frame,) = frames_at(tmp_path / "clip.mp4", [0])
        rows, columns = np.nonzero(np.abs(frame - rgb(colour)).max(axis=2) < 12)
        assert np.ptp(rows) / np.ptp(columns) == pytest.approx(4 / 3, abs=0.02)


def test_a_missing_photograph_is_named(tmp_path):
    lesson = tutorial(tmp_path)
    (tmp_path / "newton.jpg").unlink()
    assert "newton.jpg" in refusal("render", lesson, "--out", tmp_path, *QUICK)


def test_the_loop_in_the_page_on_diagnose_prints_what_the_page_says(capsys):
    listing = (ROOT / "docs" / "diagnose.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
    exec(listing, {})
    assert capsys.readouterr().out.strip() == listing.rpartition("# ")[2].strip()
