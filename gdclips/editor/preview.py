"""Rehearses a clip, draws its frames and makes its sound. All of this runs in helper processes, which stay warm."""

import io
import json
import wave
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.course.status import broken_expectation
from gdclips.editor.helpers import Subject, Timed
from gdclips.inputs.errors import noting_notices
from gdclips.inputs.notation import DEFAULT
from gdclips.inputs.params import MAX_FEATURES
from gdclips.narration.cues import without_marks
from gdclips.narration.script_file import placeholders_of
from gdclips.narration.sound.samples import RATE
from gdclips.narration.timing import Beat, WrittenBeat
from gdclips.narration.unedited import Unedited
from gdclips.narration.words import PLACEHOLDER, without_number
from gdclips.narration.writing import sentences
from gdclips.stage import Math, definition_of
from gdclips.stage.theme import THEMES, using
from gdclips.studio.cores import spare_the_collector
from gdclips.studio.lessons import Lesson, find
from gdclips.studio.picture.engine import Stage, draw_frame, perform, rehearse, score_of
from gdclips.studio.picture.overlays import Overlays
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan, plan
from gdclips.studio.render import name_what_is_unused
from gdclips.studio.request import Request
from gdclips.studio.video.writers import as_image, as_png
from gdmath import Formula


@dataclass
class _Rehearsed:
    request: Request
    script: list[WrittenBeat]
    notices: list[str]
    broken_expectation: str
    painters: dict[int, Painter] = field(default_factory=dict)
    """By the length of their shorter side."""
    filmed: dict[object, dict[int, bytes]] = field(default_factory=dict)
    """Of a lesson that must be played from its top: the frames of the last beat that was played."""

    def jpeg(self, stage: Stage, beat: Beat, frame: int, side: int) -> bytes:
        if side not in self.painters:
            self.painters[side] = Painter(self.request.size_within(side), self.request.background)
        ((dressed, _),) = Overlays(self.request, [beat]).over(stage, range(frame, frame + 1))
        self.painters[side].paint(dressed)
        file = io.BytesIO()
        as_image(self.painters[side].pixels).save(file, "jpeg", quality=92, subsampling=0)
        return file.getvalue()


_last_requests: dict[str, Request] = {}


def warm_up() -> None:
    """The first rehearsal loads the fonts and the formula reader."""
    spare_the_collector()
    rehearse(Request.of(find("shrinking_steps"), {"short": True}))


@lru_cache(maxsize=3)
def _rehearsed(subject: Subject) -> _Rehearsed:
    with noting_notices() as notices:
        request = Request.of(Lesson(Path(subject.scene)), json.loads(subject.given), Path(subject.folder))
        request = replace(
            request, quality="720p", fps=request.frame_rate, format=None, transparent=False, timeline=False
        )
        if earlier := _last_requests.pop(subject.key_of_runs, None):
            request = earlier.with_script(request.script)
        request.validate()
        _last_requests.clear()
        if request.lesson.path.is_dir():  # A user's lesson may read files of which the key knows nothing.
            _last_requests[subject.key_of_runs] = request
        script = rehearse(request)
        name_what_is_unused(request, script)
    return _Rehearsed(request, script, notices, broken_expectation(request, subject.expect) if subject.expect else "")


def silent(subject: Subject) -> Timed:
    """Timed by its words alone, which is quick."""
    clip = _rehearsed(subject)
    with noting_notices() as notices:
        planned = plan(replace(clip.request, audio=(), voice=None), clip.script)
    return Timed(_about(clip, planned, notices), _bare(planned.beats))


def narrated(subject: Subject) -> Timed:
    clip = _rehearsed(subject)
    with noting_notices() as notices:
        planned = plan(clip.request, clip.script, is_a_preview=True)
        if planned.voiceover:
            planned.voiceover.remember()
    file, samples = io.BytesIO(), planned.sound()
    assert samples is not None
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes((32767 * samples.clip(-1, 1)).astype(np.int16).tobytes())
    # The script itself shows what is recorded.
    notices = [each for each in notices if not each.startswith(("No recording", "Listening to", "These "))]
    return Timed(_about(clip, planned, notices), _bare(planned.beats), file.getvalue())


def _bare(beats: Sequence[Beat]) -> list[Beat]:
    """They travel with every request for a frame."""
    return [replace(beat, written=replace(beat.written, wording=None, picture=[])) for beat in beats]


def _about(clip: _Rehearsed, planned: Plan, notices: Sequence[str]) -> dict[str, Any]:
    timed, runs = {beat.written.id: beat for beat in planned.beats}, clip.request.runs
    data = runs[0].objective.data if runs else None
    return {
        "alphas": [run.alpha for run in runs],
        "starts": [run.points[0].tolist()[: MAX_FEATURES + 1] for run in runs],
        "is_standardised": bool(runs) and all(run.objective.standardised for run in runs),
        "columns": {"x": data.x_names, "y": [data.y_name]} if data else {"x": [], "y": []},
        "mistake": clip.broken_expectation,
        "fps": float(planned.fps),
        "frames": planned.frames,
        "poster": planned.poster.frames[-1],
        "beats": [_words(clip.request, each) | _times(timed.get(each.id), planned) for each in clip.script],
        "notices": list(dict.fromkeys([*clip.notices, *notices])),
    }


def _words(request: Request, written: WrittenBeat) -> dict[str, Any]:
    assert written.wording
    words, wording, key = request.words, written.wording, without_number(written.id)
    ours = (words.built_in or words).entries["say"].get(key.rstrip("+"), {})
    offered = [f"{{{name}}}" for name in placeholders_of(ours) if name in wording.values]
    marks = dict.fromkeys([*(each[0] for each in PLACEHOLDER.finditer(wording.template)), *offered])

    def shown(mark: str) -> str:
        """After the words that come before it, since a name gets a capital at the start of a sentence."""
        before = without_marks(wording.template.partition(mark)[0]) if mark in wording.template else "and "
        opening = words.filled("say", key, before, wording.values, request.symbols).text
        return words.filled("say", key, before + mark, wording.values, request.symbols).text[len(opening) :].strip()

    own = words.own.get("say", {})
    edited = [text for text in own.get(written.id, own.get(key, {})).values() if not isinstance(text, Unedited)]
    return {
        "id": written.id,
        "chapter": written.chapter,
        "case": wording.case,
        "template": wording.template,
        "values": {mark: shown(mark) for mark in marks},
        "is_edited": wording.template not in ours.values(),
        "other_words": edited[-1] if edited and wording.template not in edited else "",
        "is_skipped": words.skips(written.id),
    }


def _times(beat: Beat | None, planned: Plan) -> dict[str, Any]:
    if beat is None:
        return {"sentences": []}
    texts = sentences(beat.written.text)
    states = planned.voiceover.states(beat.written.id) if planned.voiceover else []
    starts = [*beat.sentence_starts, beat.speech.stop]
    found = [{"text": text, "start": starts[index], "end": starts[index + 1]} for index, text in enumerate(texts)]
    for sentence, state in zip(found, states, strict=False):
        sentence |= state._asdict()
    return {"start": beat.frames.start, "end": beat.frames.stop, "sentences": found}


def frame_of(subject: Subject, beats: Sequence[Beat], frame: int, side: int, is_playing: bool) -> bytes:
    clip = _rehearsed(subject)
    beat, score = next(each for each in beats if frame in each.frames), score_of(clip.request)
    if score and score.has(beat):
        return draw_frame(clip.request, beat, frame, lambda stage: clip.jpeg(stage, beat, frame, side))
    name, pictures = (beat.frames, beat.plays, side), {}
    if name in clip.filmed:
        return clip.filmed[name][frame]

    def shoot(stage: Stage, frames: range) -> bool:
        if is_playing or frame in frames:
            pictures.update(
                dict.fromkeys(frames, clip.jpeg(stage, beat, frame if frame in frames else frames[0], side))
            )
        return not is_playing and frame in frames

    perform(clip.request, beats, shoot, [beat])
    if is_playing:
        clip.filmed = {name: pictures}
    return pictures[frame]


def formula(text: str) -> bytes:
    """As a film would write it, in a PNG with no background."""
    cost = Formula(text)
    assert cost.reading
    with using(THEMES["dark"], DEFAULT.named_as(cost.reading)):
        written = Math(definition_of(cost, room=13, size=46), size=46)
    painter = Painter((1920, 1080), None)
    painter.paint([written])
    image = as_image(painter.pixels, transparent=True)
    return as_png(image.crop(image.getbbox()), compress_level=1)
