"""The commands as functions. Pictures are made in another process, so the caller's own stays as it is."""

import importlib
import logging
import os
from pathlib import Path
from typing import Any, Literal

from gdclips.api.keywords import as_written
from gdclips.api.results import Clip, Page, Runs
from gdclips.inputs.errors import InputError
from gdclips.studio import lessons
from gdclips.studio.request import Request
from gdclips.studio.unused import name_unused_options
from gdclips.studio.worker import Job, run_job
from gdmath import ProblemError

Scene = str | os.PathLike[str]


def render(scene: Scene, *, force: bool = False, storyboard: bool = False, **options: Any) -> Clip:
    """Make a clip. `scene` is a lesson's name or the path of your own; the options are those of the command."""
    return Clip(_made(scene, options, force, "storyboard" if storyboard else "render"))


def explore(scene: Scene, *, force: bool = False, **options: Any) -> Page:
    """Write the page on which students drag the learning rate and the start."""
    return Page(_made(scene, options, force, "explore"))


def trace(scene: Scene, **options: Any) -> Runs:
    """The verified runs of a scene, as `gdmath` gives them, or the finding of `diagnose`. Nothing is written."""
    lesson = lessons.find(os.fspath(scene))
    if lesson.path.is_file():  # It imports Manim, which must read the caller's settings as it always does.
        importlib.import_module("manim")
    with as_written(options) as given:
        try:
            request = Request.strictly_of(lesson, given)
            name_unused_options(request, "trace")
            return Runs([request.finding] if request.finding else request.runs)
        except ProblemError as error:
            raise InputError(str(error)) from None


def _made(
    scene: Scene, options: dict[str, Any], force: bool, task: Literal["render", "storyboard", "explore"]
) -> list[Path]:
    lesson = lessons.find(os.fspath(scene))
    with as_written(options) as given:
        result = run_job(Job(str(lesson.path), given, "", bool(force), task=task, inherits=True))
        for notice in result.notices:
            logging.getLogger("gdclips").warning(notice)
        if result.error and result.is_a_mistake:
            raise InputError(result.error)
        if result.error:
            raise RuntimeError(result.error)
    return [Path(name).absolute() for name in result.files]
