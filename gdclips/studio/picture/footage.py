"""A clip as H.264, beat by beat. A beat whose picture would be the same is taken from the previous clip."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import av
import cairo

from gdclips.inputs.files import digest_of
from gdclips.narration.captions import captions
from gdclips.narration.timing import Beat
from gdclips.studio.picture.dealing import each_beat
from gdclips.studio.picture.engine import Stage, draw_frame, score_of
from gdclips.studio.picture.looks import Look, Watcher
from gdclips.studio.picture.overlays import Overlays, logo
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.sources import of_the_picture, product_code, versions
from gdclips.studio.video.h264 import Encoder, Packet, digest_of_packets, read_packets
from gdclips.studio.video.writers import as_image, as_png

_CHECKED_EVERY = 24
"""Pictures. A beat that has changed is found out within this many."""


@dataclass(frozen=True)
class Footage:
    """Of one beat."""

    digests: list[str]
    """Of all that has been drawn, now and then along the way, and at the end."""
    packets: Sequence[Packet] = ()
    still: bytes = b""
    """Its last frame as a PNG, if that was asked for."""
    keys: str = ""
    """In a film with a score: a digest of all that decides its pictures."""

    @property
    def receipt(self) -> dict[str, str]:
        """For the record."""
        return {"drawn": " ".join(self.digests), "encoded": digest_of_packets(self.packets), "keys": self.keys}


class _Camera:
    """It notes what is drawn. This and its kinds are made in the process that plays the beat."""

    def __init__(self, stills: Sequence[str], request: Request, beat: Beat) -> None:
        self._request, self._beat, self._has_still = request, beat, beat.written.id in stills
        self._watcher, self._overlays = Watcher(request.size), Overlays(request, [beat])
        means = [product_code(), versions(request), cairo.cairo_version()]
        canvas = [request.size, str(request.frame_rate), request.background]
        self._digest = hashlib.sha256(digest_of([means, canvas]).encode())
        self._digests: list[str] = []
        self._pictures = 0
        self._still = b""

    def _seen(self, stage: Stage, frames: range) -> Iterator[tuple[list[Look], range]]:
        for dressed, span in self._overlays.over(stage, frames):
            looks, is_last = self._watcher.see(dressed), span.stop == self._beat.frames.stop
            self._digest.update(len(span).to_bytes(4) + len(looks).to_bytes(4))
            self._digest.update(b"".join(each.digest for each in looks))
            if is_last or self._pictures % _CHECKED_EVERY == 0:
                self._digests.append(self._digest.hexdigest()[: 32 if is_last else 4])
            self._pictures += 1
            if is_last and self._has_still:
                self._still = _still(self._request, stage)
            yield looks, span


class _Lookout(_Camera):
    """It draws nothing, and stops at the first difference from what was drawn before."""

    def __init__(self, expected: list[str], stills: Sequence[str], request: Request, beat: Beat) -> None:
        super().__init__(stills, request, beat)
        self._expected = expected

    def shoot(self, stage: Stage, frames: range) -> bool:
        return any(self._digests != self._expected[: len(self._digests)] for _ in self._seen(stage, frames))

    def finish(self) -> Footage:
        return Footage(self._digests, still=self._still)


class _Recorder(_Camera):
    def __init__(self, stills: Sequence[str], request: Request, beat: Beat) -> None:
        super().__init__(stills, request, beat)
        self._painter = Painter(request.size, request.background)
        self._encoder = Encoder(request.size, request.frame_rate)

    def shoot(self, stage: Stage, frames: range) -> None:
        for looks, span in self._seen(stage, frames):
            changed = self._painter.draw(looks)
            # The next beat starts with a key frame anyway.
            is_key = self._painter.needs_a_key_frame and span.stop < self._beat.frames.stop
            self._encoder.write(self._painter.pixels, changed, len(span), is_key)

    def finish(self) -> Footage:
        return Footage(self._digests, self._encoder.finish(), self._still)


def _camera(
    earlier: Mapping[str, list[str]], stills: Sequence[str], request: Request, beat: Beat
) -> _Lookout | _Recorder:
    if beat.written.id in earlier:
        return _Lookout(earlier[beat.written.id], stills, request, beat)
    return _Recorder(stills, request, beat)


def footage(
    request: Request,
    plan: Plan,
    stills: Sequence[Beat],
    earlier: Mapping[str, Footage],
    progress: Callable[[int, int], None],
) -> list[Footage]:
    """For each beat of the plan. Those among `stills` also get their last frame."""
    made: dict[str, Footage] = {}
    with_stills, keys = [beat.written.id for beat in stills], _digests_of_keys(request, plan.beats)

    def keep(beat: Beat, new: Footage) -> None:
        name = beat.written.id
        if new.packets or new.digests == earlier[name].digests:
            made[name] = replace(new, packets=new.packets or earlier[name].packets, keys=keys.get(name, ""))
            progress(sum(len(each.packets) for each in made.values()), plan.frames)

    for beat in plan.beats:
        old = earlier.get(beat.written.id)
        if old and old.keys and old.keys == keys.get(beat.written.id):
            still = draw_frame(request, beat, beat.frames[-1], partial(_still, request)) if beat in stills else b""
            keep(beat, replace(old, still=still))

    frames = {beat.written.id: len(beat.frames) for beat in plan.beats}
    as_long = {name: old.digests for name, old in earlier.items() if len(old.packets) == frames.get(name)}
    unknown = [beat for beat in plan.beats if beat.written.id not in made]
    each_beat(request, plan.beats, unknown, partial(_camera, as_long, with_stills), keep)
    changed = [beat for beat in plan.beats if beat.written.id not in made]
    each_beat(request, plan.beats, changed, partial(_Recorder, with_stills), keep)
    return [made[beat.written.id] for beat in plan.beats]


def _digests_of_keys(request: Request, beats: Sequence[Beat]) -> dict[str, str]:
    if not (score := score_of(request)):
        return {}
    picture, found = of_the_picture(request), {}
    for beat in filter(score.has, beats):
        cards = captions([beat]) if request.captions == "burn" else []
        burnt = [(card.lines, card.frames.start - beat.frames.start, len(card.frames)) for card in cards]
        found[beat.written.id] = digest_of([picture, cairo.cairo_version(), score.description(beat), burnt])[:32]
    return found


def _still(request: Request, stage: Stage) -> bytes:
    painter = Painter(request.size, request.background)
    painter.paint([*stage, *logo(request)])
    return as_png(as_image(painter.pixels), compress_level=3)


def earlier_footage(video: Path, record: Mapping[str, Any]) -> dict[str, Footage]:
    """By beat, for as many as are in the file just as its record says."""
    found = {}
    # Whatever is wrong with either file, the worst that may follow is that a beat is drawn again.
    with suppress(av.FFmpegError, OSError, LookupError, TypeError, ValueError, AttributeError):
        packets = read_packets(video)
        for beat, receipt in zip(record["beats"], record["footage"], strict=True):
            old = Footage(receipt["drawn"].split(), list(islice(packets, beat["end_frame"] - beat["start_frame"])))
            if old.receipt["encoded"] == receipt["encoded"]:
                found[beat["id"]] = replace(old, keys=receipt.get("keys", ""))
    return found
