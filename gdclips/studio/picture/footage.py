"""A clip as H.264, beat by beat. A beat whose picture would be the same is taken from the previous clip."""

import hashlib
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

import av
import cairo

from gdclips.inputs.files import digest_of
from gdclips.narration.timing import Beat
from gdclips.studio.picture.branching import each_beat
from gdclips.studio.picture.engine import Stage
from gdclips.studio.picture.looks import Watcher
from gdclips.studio.picture.overlays import Overlays
from gdclips.studio.picture.painter import Painter
from gdclips.studio.plan import Plan
from gdclips.studio.request import Request
from gdclips.studio.sources import product_code, versions
from gdclips.studio.video.h264 import Encoder, Packet, digest_of_packets, read_packets
from gdclips.studio.video.writers import as_image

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

    @property
    def receipt(self) -> dict[str, str]:
        """For the record."""
        return {"drawn": " ".join(self.digests), "encoded": digest_of_packets(self.packets)}


class _Camera:
    """With footage to compare, it only looks, and stops at the first difference. Otherwise it draws and encodes."""

    def __init__(self, stills: Sequence[str], earlier: Mapping[str, list[str]], request: Request, beat: Beat) -> None:
        self._beat, self._expected, self._has_still = beat, earlier.get(beat.written.id), beat.written.id in stills
        self._request, self._watcher = request, Watcher(request.size)
        means = (
            product_code(),
            versions(request),
            cairo.cairo_version(),
            request.size,
            str(request.frame_rate),
            request.background,
        )
        self._digest, self._digests, self._pictures = hashlib.sha256(digest_of(means).encode()), list[str](), 0
        self._still = b""

    @cached_property
    def _tools(self) -> tuple[Overlays, Painter, Encoder]:
        """Made on first use, which is in the process that plays the beat."""
        request = self._request
        return (
            Overlays(request, [self._beat]),
            Painter(request.size, request.background),
            Encoder(request.size, request.frame_rate),
        )

    def shoot(self, stage: Stage, frames: range) -> bool:
        overlays, painter, encoder = self._tools
        for dressed, span in overlays.over(stage, frames):
            looks, is_last = self._watcher.see(dressed), span.stop == self._beat.frames.stop
            self._digest.update(
                b"".join([len(span).to_bytes(4), len(looks).to_bytes(4), *(each.digest for each in looks)])
            )
            if is_last or self._pictures % _CHECKED_EVERY == 0:
                self._digests.append(self._digest.hexdigest()[: 32 if is_last else 4])
            self._pictures += 1
            if self._expected is None:
                rows = painter.draw(looks)
                # Two key frames in a row would need numbers that differ, and the next beat starts with one.
                encoder.write(painter.pixels, rows, len(span), key=painter.needs_a_key_frame and not is_last)
            elif self._digests != self._expected[: len(self._digests)]:
                return True
            if is_last and self._has_still:
                (painter := Painter(self._request.size, self._request.background)).draw(looks)
                as_image(painter.pixels).save(buffer := io.BytesIO(), "png", compress_level=3)
                self._still = buffer.getvalue()
        return False

    def finish(self) -> Footage:
        return Footage(self._digests, self._tools[2].finish() if self._expected is None else (), self._still)


def footage(
    request: Request,
    plan: Plan,
    stills: Sequence[Beat],
    earlier: Mapping[str, Footage],
    progress: Callable[[int, int], None],
) -> list[Footage]:
    """For each beat of the plan. Those among `stills` also get their last frame."""
    made: dict[str, Footage] = {}
    camera = partial(_Camera, [beat.written.id for beat in stills])

    def keep(beat: Beat, new: Footage) -> None:
        made[beat.written.id] = new
        progress(sum(len(each.packets) for each in made.values()), plan.frames)

    def keep_if_the_same(beat: Beat, seen: Footage) -> None:
        if seen.digests == (old := earlier[beat.written.id]).digests:
            keep(beat, replace(seen, packets=old.packets))

    as_long = [
        beat for beat in plan.beats if len(earlier.get(beat.written.id, Footage([])).packets) == len(beat.frames)
    ]
    expected = {name: each.digests for name, each in earlier.items()}
    each_beat(request, plan.beats, as_long, partial(camera, expected), keep_if_the_same)
    each_beat(
        request, plan.beats, [beat for beat in plan.beats if beat.written.id not in made], partial(camera, {}), keep
    )
    return [made[beat.written.id] for beat in plan.beats]


def earlier_footage(video: Path, record: Mapping[str, Any]) -> dict[str, Footage]:
    """By beat, for as many as are in the file just as its record says."""
    found = {}
    # Whatever is wrong with either file, the worst that may follow is that a beat is drawn again.
    with suppress(av.FFmpegError, OSError, LookupError, TypeError, ValueError, AttributeError):
        packets = read_packets(video)
        for beat, receipt in zip(record["beats"], record["footage"], strict=True):
            old = Footage(receipt["drawn"].split(), list(islice(packets, beat["end_frame"] - beat["start_frame"])))
            if old.receipt == receipt:
                found[beat["id"]] = old
    return found
