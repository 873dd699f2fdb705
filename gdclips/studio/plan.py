"""Everything that is settled before the first frame: the beats, their lengths and their sound."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError, suggestion
from gdclips.studio.clip import Clip
from gdclips.studio.recordings import Recordings
from gdclips.studio.sound.samples import RATE, Samples, decode, normalised
from gdclips.studio.timing import Beat, Draft, excerpt, handles, reading_seconds, schedule

MOST_HURRY = 1.35
"""How much faster than usual a changed sentence may have to be said, to fit an old clip's timing."""


@dataclass(frozen=True)
class Plan:
    fps: Fraction
    beats: list[Beat]
    takes: dict[str, Samples] | None = None
    """The sound of each beat that has any; None for a clip with no sound track."""
    recordings: Recordings | None = None

    @property
    def frames(self) -> int:
        return self.beats[-1].frames.stop

    def sound(self) -> Samples | None:
        if self.takes is None:
            return None
        track = np.zeros(round(self.frames / self.fps * RATE), np.float32)
        for beat in self.beats:
            if (take := self.takes.get(beat.draft.id)) is not None:
                place = track[round(beat.speech.start / self.fps * RATE) :][: len(take)]
                place[:] = normalised(take)[: len(place)]
        return track


def plan(clip: Clip, drafts: Sequence[Draft]) -> Plan:
    ids, fps = [draft.id for draft in drafts], clip.frame_rate
    chosen = _chosen(clip.beats, ids)
    shown = drafts[chosen]
    fixed = clip.cues.lengths if clip.cues else {}
    if clip.cues:
        clip.cues.match(ids, ids[chosen])
    room = {each.id: fixed[each.id] - sum(handles(drafts, each, fps)) for each in drafts if each.id in fixed}

    takes: dict[str, Samples] = {}
    recordings = Recordings.find(clip.audio, drafts, bool(clip.voice)) if clip.audio else None
    if recordings:
        recordings.refuse_stale(shown)
        takes = {draft.id: decode(recordings.files[draft.id]) for draft in shown if draft.id in recordings.files}
    if clip.voice:
        takes |= _synthesised(clip, [draft for draft in shown if draft.id not in takes], room)

    spoken = {name: len(take) / RATE for name, take in takes.items()}
    if clip.cues:
        timed = [draft for draft in drafts if draft.id in room]
        _refuse_what_cannot_fit(clip, timed, spoken, room, recordings.files if recordings else {})
    beats = excerpt(schedule(drafts, fps, clip.pace, spoken, fixed), chosen)
    return Plan(fps, beats, takes if clip.audio or clip.voice else None, recordings)


def _chosen(span: str | None, ids: list[str]) -> slice:
    first, dots, last = (part.strip() for part in (span or "..").partition(".."))
    first, last = first or ids[0], last or (ids[-1] if dots else first)
    for name in first, last:
        if name not in ids:
            raise InputError(f"--beats: there is no beat '{name}'.{suggestion(name, ids)} There are: {', '.join(ids)}.")
    if ids.index(first) > ids.index(last):
        raise InputError(f"--beats: '{first}' comes after '{last}'. Write {last}..{first}.")
    return slice(ids.index(first), ids.index(last) + 1)


def _synthesised(clip: Clip, drafts: Sequence[Draft], room: dict[str, int]) -> dict[str, Samples]:
    from gdclips.studio.sound.voice import Voice

    voice, takes = Voice(str(clip.voice)), {}
    for draft in drafts:
        for hurry in (1, 1.1, 1.2, MOST_HURRY):
            takes[draft.id] = voice.say(draft.text, clip.lang, clip.pace * hurry)
            if len(takes[draft.id]) / RATE * clip.frame_rate <= room.get(draft.id, np.inf):
                break
    return takes


def _refuse_what_cannot_fit(
    clip: Clip, drafts: Sequence[Draft], spoken: dict[str, float], room: dict[str, int], recorded: dict[str, Path]
) -> None:
    assert clip.cues
    fps, faults, advice = float(clip.frame_rate), [], {}
    for draft in drafts:
        # Unchanged words have been said in this time already, however fast that was.
        is_new = draft.text != clip.cues.texts[draft.id]
        speech = spoken.get(draft.id, is_new * reading_seconds(draft.text) / clip.pace / MOST_HURRY)
        needed = max(speech, (len(draft.plays) + 1) / fps)
        if needed * fps > room[draft.id] + 1e-6:
            # Rounded apart, so that they never look equal.
            figures = math.ceil(100 * needed - 1e-6) / 100, math.floor(100 * max(room[draft.id], 0) / fps + 1e-6) / 100
            faults.append("'{}' needs {:.2f} s and has {:.2f} s".format(draft.id, *figures))
            if needed > speech:
                advice["give that beat more frames in the record"] = True
            elif draft.id in recorded:
                advice[f"trim {recorded[draft.id].name} or record it a little faster"] = True
            else:
                advice["shorten those words with --script"] = True
    if faults:
        raise InputError(
            f"The old timing is too tight: {'; '.join(faults)}. Either {', '.join(advice)}, or drop --timing."
        )
