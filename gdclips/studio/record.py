"""The two descriptions of a clip: the record for programs, and the timed script for people."""

import re
from collections.abc import Sequence
from fractions import Fraction
from importlib.metadata import version
from typing import Any

import gdclips
from gdclips.studio.clip import Clip
from gdclips.studio.timing import Beat, chapters
from gdclips.studio.trace import describe

FORMAT = 1
_STEPS_KEPT = 200
_LIBRARIES = ("manim", "numpy", "sympy", "typst", "pycairo", "av")


def versions() -> dict[str, str]:
    return {"gdclips": gdclips.__version__} | {name: version(name) for name in _LIBRARIES}


def record(clip: Clip, beats: Sequence[Beat]) -> dict[str, Any]:
    fps = clip.frame_rate
    return {
        "format": FORMAT,
        "request": clip.request(),
        "versions": versions(),
        "title": clip.words.text("label", "title"),
        "width": clip.size[0],
        "height": clip.size[1],
        "fps": int(fps) if fps.denominator == 1 else float(fps),
        "frames": beats[-1].frames.stop,
        "chapters": [{"title": title, "start_frame": span.start} for title, span in chapters(beats)],
        "beats": [
            {"id": b.draft.id, "start_frame": b.frames.start, "end_frame": b.frames.stop, "text": b.draft.text}
            for b in beats
        ],
        "runs": [describe(run, _STEPS_KEPT) for run in clip.runs],
    }


def clock(frame: int, fps: Fraction) -> str:
    minutes, tenths = divmod(round(frame / fps * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]#|$~&]", r"\\\g<0>", text)


def script(clip: Clip, beats: Sequence[Beat]) -> str:
    fps = clip.frame_rate
    blocks = [f"# {markdown(clip.words.text('label', 'title'))}"]
    for beat in beats:
        if beat.draft.chapter:
            blocks.append(f"## {markdown(beat.draft.chapter)}")
        span = f"{clock(beat.speech.start, fps)}–{clock(beat.frames.stop, fps)}"
        blocks.append(f"**{span}** `{beat.draft.id}`  \n{markdown(beat.draft.text)}")
    return "\n\n".join(blocks) + "\n"
