"""Turns what goes wrong in a user's scene into a message that points at the line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from gdclips.inputs.errors import InputError
from gdclips.studio.lessons import Lesson

_NEEDS_LATEX = "Manim's Tex, MathTex and numbers need LaTeX, which gdclips does without. Use Math and Label instead."


@contextmanager
def explained(lesson: Lesson) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = set(map(str, lesson.code_files))
        lines = [frame for frame in frames if frame.filename in own]
        is_from_latex = any("tex_file_writing" in frame.filename for frame in frames)
        # In a built-in lesson it is our own fault, and the traceback is the report.
        if lesson.path.is_dir() or not lines or (isinstance(error, OSError) and not is_from_latex):
            raise
        is_ours = isinstance(error, InputError)
        if is_from_latex:
            cause = _NEEDS_LATEX
        elif is_ours:
            cause = str(error)
        else:
            cause = f"{type(error).__name__}: {error}"
        kind = type(error) if is_ours else InputError
        raise kind(f"{lines[-1].filename}, line {lines[-1].lineno}: {cause}") from None
