"""The descriptions of a clip: the record for programs, and the timed script and the transcript for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from gdclips.inputs.notation import ROLES
from gdclips.inputs.options import plain
from gdclips.narration.cues import words_of
from gdclips.narration.timing import Beat, chapters
from gdclips.narration.writing import clock, markdown
from gdclips.studio.request import Request
from gdclips.studio.sources import versions
from gdclips.studio.trace import described

FORMAT = 1
_STEPS_KEPT = 200


def record(request: Request, beats: Sequence[Beat]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "request": request.options(),
        "versions": versions(request),
        "cut": request.lesson.cut.number,
        "symbols": {role: str(getattr(request.symbols, role)) for role in ROLES.values()},
        "width": request.size[0],
        "height": request.size[1],
        "fps": plain(request.frame_rate),
        **timed(request, beats),
        "runs": described(request, _STEPS_KEPT),
    }


def timed(request: Request, beats: Sequence[Beat]) -> dict[str, Any]:
    """The part of a record that says what happens when."""
    return {
        "title": request.title,
        "frames": beats[-1].frames.stop,
        "chapters": [{"title": title, "start_frame": span.start} for title, span in chapters(beats)],
        "beats": [_beat(beat) for beat in beats],
    }


def _beat(beat: Beat) -> dict[str, Any]:
    words = zip(words_of(beat.written.text), beat.words, strict=True)
    return {
        "id": beat.written.id,
        "start_frame": beat.frames.start,
        "end_frame": beat.frames.stop,
        "speech_frame": beat.speech.start,
        "text": beat.written.text,
        "picture": " ".join(beat.written.picture),
        "words": [{"text": text, "frame": frame} for text, frame in words],
        "cues": [{"name": name, "frame": frame} for name, frame in beat.cues.items()],
    }


def script(request: Request, beats: Sequence[Beat]) -> str:
    fps = request.frame_rate
    blocks = [f"# {markdown(request.title)}"]
    for beat in beats:
        if beat.written.chapter:
            blocks.append(f"## {markdown(beat.written.chapter)}")
        span = f"{clock(beat.speech.start, fps)}–{clock(beat.frames.stop, fps)}"
        blocks.append(f"**{span}** `{beat.written.id}`  \n{markdown(beat.written.text)}")
    return "\n\n".join(blocks) + "\n"


def transcript(request: Request, timed: Mapping[str, Any]) -> str:
    """Of a clip or a joined lecture: the speech, and after each beat's words what its picture adds."""
    blocks = [f"# {markdown(timed['title'])}"]
    picture = request.words.line("see", "picture", (), {}).text
    titles = {chapter["start_frame"]: chapter["title"] for chapter in timed["chapters"]}
    for beat in timed["beats"]:
        if title := titles.get(beat["start_frame"]):
            blocks.append(f"## {markdown(title)}")
        if beat["text"] or beat["picture"]:
            blocks.append(f"**{clock(beat['start_frame'], request.frame_rate)}** {markdown(beat['text'])}".strip())
        if beat["picture"]:
            blocks.append(f"> {picture} {markdown(beat['picture'])}")
    return "\n\n".join(blocks) + "\n"
