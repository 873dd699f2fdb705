"""docs/stage.md, against what `gdclips.stage` exports."""

import inspect
import re

from support import QUICK, ROOT, frames_at, succeed

from gdclips import stage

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
