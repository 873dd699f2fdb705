"""Everything that is settled before the first frame: the beats, their lengths and their sound."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError, suggestion
from gdclips.narration.cues import estimated_starts, reading_seconds
from gdclips.narration.film_cut import FilmCut
from gdclips.narration.sound.room import laid_out, with_pauses
from gdclips.narration.sound.samples import RATE, Samples, Take, hurried, normalised
from gdclips.narration.timing import (
    DESCRIBED,
    Beat,
    Speech,
    WrittenBeat,
    excerpt,
    handles,
    leaving_out,
    schedule,
    silenced,
)
from gdclips.narration.voiceover import Voiceover
from gdclips.studio.cores import Progress, cores, fresh_process
from gdclips.studio.request import Request

MOST_HURRY = 1.35
"""How much faster than usual a changed sentence may have to be said, to fit an old clip's timing."""
_HURRIES = 1, 1.1, 1.2, MOST_HURRY
_MOST_SQUEEZE = 1.15
LONGEST_SHORT = 30
"""In seconds."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    fps: Fraction
    beats: list[Beat]
    takes: dict[str, Take] | None = None
    """The sound of each beat that has any; None for a clip with no sound track."""
    voiceover: Voiceover | None = None

    @property
    def frames(self) -> int:
        return self.beats[-1].frames.stop

    @property
    def poster(self) -> Beat:
        """That whose last frame stands for the clip."""
        return next((beat for beat in self.beats if beat.written.poster), self.beats[-1])

    def sound(self) -> Samples | None:
        if self.takes is None:
            return None
        placed = []
        for beat in self.beats:
            if take := self.takes.get(beat.written.id):
                samples = normalised(take.samples)
                room = None if take.room is None else take.room * (samples.std() / (take.samples.std() or 1))
                take = Take(samples, take.starts, room)
                if pauses := beat.written.pauses:
                    take = with_pauses(take, pauses, estimated_starts(beat.written.text, take.seconds))
                placed.append((round(beat.speech.start / self.fps * RATE), take))
        return laid_out(placed, round(self.frames / self.fps * RATE))


def plan(
    request: Request,
    script: Sequence[WrittenBeat],
    is_a_preview: bool = False,
    progress: Progress = lambda done, total: None,
) -> Plan:
    """A short cut is hurried, if its numbers or its voice would take it past its limit.

    A preview goes without the recordings that no longer say the right thing.
    """
    found = _plan(request, script, is_a_preview, progress)
    if not request.short or request.pace != 1 or request.timing:
        return found
    faster_paces = () if request.audio else _HURRIES[1:]
    for pace in faster_paces:
        if found.frames / found.fps > LONGEST_SHORT:
            found = _plan(replace(request, pace=pace), script, is_a_preview, progress)
    if (seconds := found.frames / found.fps) > LONGEST_SHORT:
        log.warning("With these words, the short cut lasts %.0f seconds.", seconds)
    return found


def _plan(request: Request, whole: Sequence[WrittenBeat], is_a_preview: bool, progress: Progress) -> Plan:
    fps, old = request.frame_rate, request.old_timing
    script = _without_skipped(request, whole)
    if old:
        script = old.imposed_on(script, _chosen(request, script, whole))
    chosen = _chosen(request, script, whole)
    fixed = old.lengths if old else {}
    shown = [script[index] for index in chosen]
    # The frames that are left for speech.
    room = {
        each.id: fixed[each.id] - sum(handles(script, each, fps)) - math.ceil(sum(each.pauses.values()) * fps)
        for each in script
        if each.id in fixed
    }

    voiceover = _voiceover(request, whole, shown, is_a_preview) if request.audio else None
    takes = voiceover.sounds(only_whole=bool(request.voice)) if voiceover else {}
    takes |= {name: _squeezed(name, takes[name], float(room[name] / fps)) for name in takes if name in room}
    if request.voice:
        unrecorded = [each for each in shown if each.id not in takes and each.text]
        if not unrecorded:
            log.warning("--voice is not used, since every beat has a recording.")
        takes |= _synthesised(request, [each for each in shown if each.id not in takes], room, progress)
    if voiceover and voiceover.recorded and request.pace != 1:
        log.warning("--pace does not change the speed of your recordings.")

    spoken = {name: Speech(take.seconds, take.starts) for name, take in takes.items()}
    recorded = dict.fromkeys(voiceover.recorded, Path()) | voiceover.files if voiceover else {}
    _refuse_what_cannot_fit(request, script, spoken, room, recorded)
    beats = excerpt(schedule(script, fps, request.pace, spoken, fixed), chosen)
    return Plan(fps, beats, takes if request.is_narrated else None, voiceover)


def _without_skipped(request: Request, script: Sequence[WrittenBeat]) -> list[WrittenBeat]:
    """A skipped beat that an old timing has keeps its time, so that the clip still fits its place in an edit."""
    skipped = [each.id for each in script if request.words.skips(each.id)]
    if len(skipped) == len(script):
        raise InputError(f"{request.script} skips every beat, so there is nothing to film.")
    held = [name for name in skipped if request.old_timing and name in request.old_timing.lengths]
    if held:
        log.warning("The old timing has these skipped beats, so they are silent holds: %s", ", ".join(held))
    return leaving_out([silenced(each) if each.id in held else each for each in script], {*skipped} - {*held})


def _voiceover(
    request: Request, script: Sequence[WrittenBeat], shown: Sequence[WrittenBeat], is_a_preview: bool
) -> Voiceover:
    lesson = f"{request.lesson.name}.short" if request.short else request.lesson.name
    voiceover = Voiceover(request.audio, lesson, script, shown, request.lang, request.lesson.cut.beats, is_a_preview)
    if voiceover.is_empty and not (request.voice or is_a_preview):
        ids = ", ".join(written.id for written in script)
        raise InputError(f"{request.audio[0]} has no recording for this clip. Name each after its beat: {ids}.")
    if missing := [name for name in voiceover.missing if not (request.voice and DESCRIBED in name)]:
        log.warning("No recording, so %s: %s", "synthetic" if request.voice else "silent", ", ".join(missing))
    return voiceover


def _squeezed(name: str, take: Take, seconds: float) -> Take:
    """A beat that was cut from takes is played a little faster, if an old timing needs that."""
    if take.room is None or not seconds < take.seconds <= _MOST_SQUEEZE * seconds:
        return take
    factor = take.seconds / seconds
    log.warning("'%s' is played %.0f%% faster, to keep the old timing.", name, math.ceil(100 * (factor - 1)))
    return hurried(take, factor * 1.001)


def _chosen(request: Request, script: Sequence[WrittenBeat], whole: Sequence[WrittenBeat]) -> list[int]:
    """A range may start or end on a beat of the `whole` film that is skipped."""
    ids = [written.id for written in script]
    with_skipped = list(ids)
    for index, written in enumerate(whole):
        if written.id not in ids and request.words.skips(written.id):
            earlier = next((each.id for each in reversed(whole[:index]) if each.id in with_skipped), None)
            with_skipped.insert(with_skipped.index(earlier) + 1 if earlier else 0, written.id)
    names = {with_skipped[index] for index in _among(request, with_skipped)}
    names |= {name + DESCRIBED for name in names}
    if names.isdisjoint(ids):
        raise InputError(f"--beats names only beats that {request.script} skips.")
    return [index for index, name in enumerate(ids) if name in names]


def _among(request: Request, ids: list[str]) -> list[int]:
    ranges = []
    for span in filter(str.strip, (request.beats or "..").replace("，", ",").split(",")):
        first, dots, last = (part.strip() for part in span.partition(".."))
        ranges.append((first, last if dots else first))
    try:
        return _in_ranges(ranges, ids)
    except InputError:
        if chosen := _as_in_an_earlier_cut(ranges, ids, request.lesson.cut):
            return chosen
        raise


def _as_in_an_earlier_cut(ranges: Sequence[tuple[str, str]], ids: list[str], cut: FilmCut) -> list[int]:
    """A course file may have been written for that. Empty if the ranges made no sense there either."""
    stretches = [cut.earlier_range(first, last) for first, last in ranges]
    earlier = [name for stretch in stretches for name in stretch]
    if not all(stretches) or earlier != [name for name in cut.beats if name in earlier]:
        return []
    successors = {cut.beats[name] for name in earlier}
    now = [name for name in ids if name in successors]
    if now:
        gone = [name for name in earlier if name not in ids and any(name in ends for ends in ranges)]
        why = f"names beats that this clip no longer has: {', '.join(gone)}" if gone else "has an earlier order"
        log.warning("--beats %s. The film has been recut, and these take their place: %s", why, ", ".join(now))
    return [ids.index(name) for name in now]


def _in_ranges(ranges: Sequence[tuple[str, str]], ids: list[str]) -> list[int]:
    chosen: list[int] = []
    for first, last in ranges:
        first, last = first or ids[0], last or ids[-1]
        if unknown := next((name for name in (first, last) if name not in ids), None):
            hint = suggestion(unknown, ids)
            raise InputError(f"--beats: there is no beat '{unknown}'.{hint} There are: {', '.join(ids)}.")
        if ids.index(first) > ids.index(last):
            raise InputError(f"--beats: '{first}' comes after '{last}'. Write {last}..{first}.")
        if chosen and ids.index(first) <= chosen[-1]:
            raise InputError(f"--beats: '{first}' does not come after '{ids[chosen[-1]]}'. Give ranges in order.")
        chosen += range(ids.index(first), ids.index(last) + 1)
    if not chosen:
        raise InputError(f"--beats needs a beat's id, or a range such as {ids[0]}..{ids[-1]}.")
    return chosen


def _synthesised(
    request: Request, script: Sequence[WrittenBeat], room: Mapping[str, int], progress: Progress
) -> dict[str, Take]:
    from gdclips.narration.sound.voice import Voice

    takes = {}
    with fresh_process() as helper:
        voice = Voice(str(request.voice), helper)
        voice.prepare((each.text for each in script), request.lang, request.pace, cores(), progress)
        for written in script:
            for hurry in _HURRIES:
                takes[written.id] = voice.say(written.text, request.lang, request.pace * hurry)
                if takes[written.id].seconds * request.frame_rate <= room.get(written.id, np.inf):
                    break
    return takes


def _refuse_what_cannot_fit(
    request: Request,
    script: Sequence[WrittenBeat],
    spoken: Mapping[str, Speech],
    room: Mapping[str, int],
    recorded: Mapping[str, Path],
) -> None:
    fps = float(request.frame_rate)
    faults, advice = [], []
    for written in (each for each in script if each.id in room):
        name, has = written.id, max(room[written.id], 0) / fps
        # Unchanged words have been said in this time already, however fast that was.
        is_new = request.old_timing and written.text != request.old_timing.texts[name]
        reading = reading_seconds(written.text) / request.pace / MOST_HURRY if is_new else 0
        speech = spoken[name].seconds if name in spoken else reading
        needed = max(speech, (len(written.plays) + 1) / fps)
        if needed <= has + 1e-6:
            continue
        # Rounded apart, so that they never look equal.
        needs, has = math.ceil(100 * needed - 1e-6) / 100, math.floor(100 * has + 1e-6) / 100
        faults.append(f"'{name}' needs {needs:.2f} s and has {has:.2f} s")
        if needed > speech:
            advice.append("give that beat more frames in the record")
        elif name in recorded:
            file = recorded[name].name
            advice.append(f"trim {file} or record it a little faster" if file else "read those words a little faster")
        else:
            advice.append("shorten those words with --script")
    if faults:
        ways_out = ", ".join(dict.fromkeys(advice))
        raise InputError(f"The old timing is too tight: {'; '.join(faults)}. Either {ways_out}, or drop --timing.")
