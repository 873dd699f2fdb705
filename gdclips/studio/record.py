"""The two descriptions of a clip: the record for programs, and the timed script for people."""

from collections.abc import Sequence
from typing import Any

from gdclips.inputs.options import plain
from gdclips.studio.clip import Clip
from gdclips.studio.notation import clock, markdown
from gdclips.studio.sources import versions
from gdclips.studio.timing import Beat, chapters
from gdclips.studio.trace import describe

FORMAT = 1
_STEPS_KEPT = 200


def record(clip: Clip, beats: Sequence[Beat]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "request": clip.request(),
        "versions": versions(clip),
        "title": clip.title,
        "width": clip.size[0],
        "height": clip.size[1],
        "fps": plain(clip.frame_rate),
        "frames": beats[-1].frames.stop,
        "chapters": [{"title": title, "start_frame": span.start} for title, span in chapters(beats)],
        "beats": [
            {
                "id": b.draft.id,
                "start_frame": b.frames.start,
                "end_frame": b.frames.stop,
                "speech_frame": b.speech.start,
                "text": b.draft.text,
            }
            for b in beats
        ],
        "runs": [describe(run, _STEPS_KEPT) for run in clip.runs],
    }


def script(clip: Clip, beats: Sequence[Beat]) -> str:
    fps = clip.frame_rate
    blocks = [f"# {markdown(clip.title)}"]
    for beat in beats:
        if beat.draft.chapter:
            blocks.append(f"## {markdown(beat.draft.chapter)}")
        span = f"{clock(beat.speech.start, fps)}–{clock(beat.frames.stop, fps)}"
        blocks.append(f"**{span}** `{beat.draft.id}`  \n{markdown(beat.draft.text)}")
    return "\n\n".join(blocks) + "\n"
