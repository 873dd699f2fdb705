"""gdclips as a library, and in a notebook."""

import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from support import QUICK, ROOT, frame_digests, succeed, three_beats

import gdclips
from gdmath import Formula, Plain, descend

X, Y = np.array([1, 2, 4, 7.5]), np.array([3.1, 4.9, 9.2, 15.8])


def test_render_does_what_the_command_does(tmp_path):
    lesson = three_beats(tmp_path)
    succeed("render", lesson, *QUICK, "--alpha", "0.1", "--out", tmp_path)
    clip = gdclips.render(
        lesson, alpha=np.float32(0.1), quality="draft", fps=np.int64(4), out=tmp_path / "api", theme=None
    )
    assert frame_digests(clip.video) == frame_digests(tmp_path / "clip.mp4")
    assert sorted(clip.files) == sorted((tmp_path / "api").iterdir())
    assert clip.record["runs"][0]["alpha"] == 0.1


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ((X, Y), ("x",)),
        ([list(X), Y[:, None]], ("x",)),
        (pd.DataFrame({"hours, total": X, "mark": Y}, index=list("abcd")), ("hours, total",)),
        (pd.DataFrame(np.c_[X, Y]), ("0",)),
        ((pd.Series(X, name="时间"), pd.Series(Y, name="mark")), ("时间",)),
        ((np.append(X, np.nan), np.append(Y, 1)), ("x",)),
    ],
)
def test_data_in_memory_give_the_least_squares_line(data, names):
    (run,) = gdclips.trace("linear_regression", data=data)
    assert run.objective.in_data_units(run.points[-1]) == pytest.approx(np.polyfit(X, Y, 1))
    assert run.objective.data.x_names == names


@pytest.mark.parametrize("function", [gdclips.render, gdclips.trace])
@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [
        ("learning_rate", {"alhpa": 0.1}, "Did you mean 'alpha'"),
        ("learning_rate", {"cost": "log(w)", "start": np.array([-1.0])}, "undefined at the start"),
        ("linear_regression", {"data": (X, Y[:2])}, "one y for each row"),
        ("linear_regression", {"data": (X, list("abcd"))}, "^data: "),
    ],
)
def test_mistakes_are_exceptions(function, scene, options, message, tmp_path):
    with pytest.raises(gdclips.InputError, match=message):
        function(scene, out=tmp_path, **options)


def test_the_callers_interpreter_and_manim_stay_as_they_were(tmp_path):
    three_beats(tmp_path)
    (tmp_path / "manim.cfg").write_text("[CLI]\nframe_rate = 7\n")
    program = """
import gc, logging, os, sys, gdclips
state = lambda: (gc.get_threshold(), list(sys.path), dict(os.environ), os.getcwd(), list(logging.root.handlers))
before = state()
gdclips.render("own.py", quality="draft", fps=2)
gdclips.trace("learning_rate", alpha=[0.1, 0.9])
assert state() == before and "manim" not in sys.modules
gdclips.trace("own.py")
import manim
assert manim.config.frame_rate == 7
"""
    subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.append({str(ROOT)!r})\n{program}"], cwd=tmp_path, check=True
    )


@pytest.mark.parametrize(("cost", "alpha", "start"), [("w^4", 9, 2), ("w^2", 0.1, 0), ("w^2 + 3b^2", 0.3, (1, 1))])
def test_a_run_shows_its_verdict_and_finite_plots(cost, alpha, start):
    run = descend(Formula(cost), Plain(alpha), start, 20)
    shown = run._repr_html_()
    assert f"<b>{run.outcome}" in shown and shown.count("<svg") == 2 and "nan" not in shown and "inf" not in shown


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert all(each in shown for each in ("<b>overshoots", '<video src="data:video/mp4', "<iframe srcdoc"))
