import csv
import io
import os
import subprocess
import sys

import pytest
from support import CLI, ROOT, clip_of, refusal, succeed, traced

import gdclips


def test_trace_gives_step_k_after_k_updates():
    (run,) = traced("learning_rate", "--alpha", 0.1, "--start", 2, "--steps", 2)
    assert (run["alpha"], run["outcome"]) == (0.1, "slow")
    assert run["steps"][:2] == [
        {"step": 0, "point": [2.0], "cost": 4.0, "gradient": [-4.0]},
        {"step": 1, "point": [2.4], "cost": pytest.approx(2.56), "gradient": [-3.2]},
    ]


def test_trace_is_strict_json_after_an_overflow():
    result = succeed("trace", "learning_rate", "--alpha", 50, "--steps", 1000, "--json")
    assert "NaN" not in result.stdout
    assert "Infinity" not in result.stdout
    assert result.stderr == ""


def test_trace_as_a_table_and_as_csv():
    table = succeed("trace", "learning_rate", "--alpha", 0.25, "--steps", 5000).stdout.splitlines()
    assert table[0] == "alpha = 0.25: converges; arrives at step 7"
    assert table[3].split() == ["1", "5.5", "2.25", "3"]
    assert len(table) < 30
    rows = list(csv.DictReader(io.StringIO(succeed("trace", "learning_rate", "--csv").stdout)))
    assert (len(rows), rows[14]["alpha"], float(rows[14]["w"])) == (39, "0.3", pytest.approx(7 - 0.3 * 6))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["lerning_rate"], "Did you mean 'learning_rate'?"),
        (["learning_rate", "--alpha", "0"], "above zero"),
        (["learning_rate", "--alpha", "-1"], "above zero"),
        (["learning_rate", "--alpha", "nan"], "finite number"),
        (["learning_rate", "--alpha", "fast"], "finite number"),
        (["learning_rate", *["--alpha", "1"] * 5], "at most 4"),
        (["learning_rate", "--steps", "100001"], "1 to 100,000"),
        (["learning_rate", "--start", "1,2"], "one number"),
        (["learning_rate", "--start", "1", "--start", "2"], "one value"),
        (["learning_rate", "--lang", "fr"], "en, zh"),
        (["learning_rate", "--cost", "w + b"], "two parameters"),
        (["learning_rate", "--cost", "ln(w)", "--start", "-1"], "undefined at the start"),
        (["learning_rate", "--name", "../up"], "without a folder"),
        (["learning_rate", "--out", ROOT / "cli.py" / "inside"], "Cannot write"),
        (["--alpha", "1", "learning_rate"], "scene comes first"),
    ],
)
def test_mistakes_get_one_line_and_exit_2(args, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stderr = refusal("render", *args)
    assert message in stderr
    assert stderr.count("\n") == 1
    assert not any(tmp_path.iterdir())


def test_drafts_and_other_languages_have_their_own_names():
    assert clip_of("learning_rate").stem == "learning_rate"
    assert clip_of("learning_rate", lang="zh", quality="draft").stem == "learning_rate.zh.draft"


def test_version():
    assert gdclips.__version__ in succeed("--version").stdout


@pytest.mark.parametrize(
    "args", [["--help"], ["list"], ["render", "learning_rate", "--help"], ["trace", "learning_rate"]]
)
def test_quick_commands_do_not_import_manim(args):
    done = subprocess.run([sys.executable, "-X", "importtime", CLI[1], *args], capture_output=True, text=True)
    assert (done.returncode, "gdmath" in done.stderr, " manim" in done.stderr) == (0, True, False)


def test_without_dependencies_one_line_says_what_to_run():
    done = subprocess.run([sys.executable, "-S", CLI[1], "list"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "make setup" in done.stderr) == (1, 1, True)


def test_what_manims_import_puts_off_is_there_when_a_lesson_needs_it(tmp_path):
    program = """
import sys
from gdclips.studio.importing import import_manim
import_manim()
assert not {"networkx", "scipy.spatial", "bs4"} & set(sys.modules)
from manim import PI, RIGHT, UP, Code, Dot, Graph
import numpy as np
assert np.allclose(Dot(RIGHT).rotate_about_origin(PI / 2).get_center(), UP)
graph = Graph([1, 2, 3, 4], [(1, 2)], layout="circular", layout_scale=1)
assert np.allclose([np.linalg.norm(each.get_center()) for each in graph.vertices.values()], 1)
assert len(Code(code_string="w = 1\\nb = 2", language="python").code_lines) == 2
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path, env=environment)
