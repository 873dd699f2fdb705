"""The shape of the project: its layers, and what a wheel installs."""

import ast
import os
import subprocess
import sys

import pytest
from support import QUICK, ROOT, frame_digests, record_in, tutorial

LAYERS = [
    "gdclips.cli",
    "gdclips.api",
    "gdclips.editor",
    "gdclips.course",
    "gdclips.studio",
    "gdclips.export",
    "scenes",
    "gdclips.stage",
    "gdclips.narration",
    "gdclips.inputs",
    "gdmath",
]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    forbidden = (*LAYERS[: LAYERS.index(layer)], "scenes")
    forbidden += ("manim",) * (layer in LAYERS[-3:]) + ("gdclips", "pathlib") * (layer == "gdmath")
    for path in (ROOT / layer.replace(".", "/")).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [".".join(filter(None, (getattr(node, "module", ""), each.name))) for each in node.names]
                assert not any(name.startswith(forbidden) for name in names), path


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel installed in it."""
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    subprocess.run([*pip, "--target", folder / "site", *folder.glob("*.whl")], check=True)
    return folder / "site"


def run_installed(site, *args, cwd):
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run([site / "bin" / "gdclips", *args], cwd=cwd, env=environment, check=True)


def test_the_wheel_renders_beside_a_manim_users_own_files(installed, tmp_path):
    assert {path.name for path in installed.iterdir() if "dist-info" not in path.name} == {"bin", "gdclips", "gdmath"}
    for name in "scenes.py", "cli.py":
        (tmp_path / name).write_text("raise SystemExit('the wrong module was imported')")
    run_installed(installed, "render", "learning_rate", "--alpha", "0.3", "--short", *QUICK, cwd=tmp_path)
    assert len(frame_digests(tmp_path / "media" / "clip.mp4")) == record_in(tmp_path / "media")["frames"]


def test_the_lesson_in_the_docs_works_with_the_installed_wheel(installed, tmp_path):
    lesson = tutorial(tmp_path).name
    run_installed(installed, "check", lesson, cwd=tmp_path)
    run_installed(installed, "render", lesson, "--alpha", "0.7", *QUICK, cwd=tmp_path)
    assert "flying off" in record_in(tmp_path / "media")["beats"][-1]["text"]
