"""A clip as H.264, beat by beat. A beat whose picture would be the same is taken from the previous clip."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import av
import cairo

from gdclips.inputs.files import digest_of
from gdclips.narration.captions import captions
from gdclips.narration.timing import Beat
from gdclips.studio.picture.dealing import Piece, dealt, pieces_of, play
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
"""Pictures. A piece that has changed is found out within this many."""


@dataclass(frozen=True)
class Footage:
    """Of one piece."""

    piece: str
    digests: list[str]
    """Of all that has been drawn, now and then along the way, and at the end."""
    packets: Sequence[Packet] = ()
    still: bytes = b""
    """Its beat's last frame as a PNG, if it has that frame and it was asked for."""
    keys: str = ""
    """In a film with a score: a digest of all that decides its pictures."""

    @property
    def receipt(self) -> dict[str, str | int]:
        """For the record."""
        drawn, encoded = " ".join(self.digests), digest_of_packets(self.packets)
        return {"piece": self.piece, "frames": len(self.packets), "drawn": drawn, "encoded": encoded, "keys": self.keys}


class _Camera:
    """It notes what is drawn. This and its kinds are made in the process that plays the piece."""

    def __init__(self, stills: Sequence[str], request: Request, piece: Piece) -> None:
        self._request, self._piece, self._has_still = request, piece, piece.name in stills
        self._watcher, self._overlays = Watcher(request.size), Overlays(request, [piece.beat])
        means = [product_code(), versions(request), cairo.cairo_version()]
        canvas = [request.size, str(request.frame_rate), request.background]
        self._digest = hashlib.sha256(digest_of([means, canvas]).encode())
        self._digests: list[str] = []
        self._pictures = 0
        self._still = b""

    def _seen(self, stage: Stage, frames: range) -> Iterator[tuple[list[Look], range]]:
        for dressed, span in self._overlays.over(stage, frames):
            looks, is_last = self._watcher.see(dressed), span.stop == self._piece.frames.stop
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

    def __init__(self, expected: list[str], stills: Sequence[str], request: Request, piece: Piece) -> None:
        super().__init__(stills, request, piece)
        self._expected = expected

    def shoot(self, stage: Stage, frames: range) -> bool:
        return any(self._digests != self._expected[: len(self._digests)] for _ in self._seen(stage, frames))

    def finish(self) -> Footage:
        return Footage(self._piece.name, self._digests, still=self._still)


class _Recorder(_Camera):
    def __init__(self, stills: Sequence[str], request: Request, piece: Piece) -> None:
        super().__init__(stills, request, piece)
        self._painter = Painter(request.size, request.background)
        self._encoder = Encoder(request.size, request.frame_rate)

    def shoot(self, stage: Stage, frames: range) -> None:
        for looks, span in self._seen(stage, frames):
            changed = self._painter.draw(looks)
            # The next piece starts with a key frame anyway.
            is_key = self._painter.needs_a_key_frame and span.stop < self._piece.frames.stop
            self._encoder.write(self._painter.pixels, changed, len(span), is_key)

    def finish(self) -> Footage:
        return Footage(self._piece.name, self._digests, self._encoder.finish(), self._still)


def _shoot(
    beats: Sequence[Beat],
    expected: Mapping[str, list[str]],
    stills: Sequence[str],
    request: Request,
    hand: Sequence[Piece],
) -> dict[str, Footage]:
    """A piece that looks as `expected` gets no packets."""

    def camera(piece: Piece) -> _Lookout | _Recorder:
        if piece.name in expected:
            return _Lookout(expected[piece.name], stills, request, piece)
        return _Recorder(stills, request, piece)

    made = play(request, beats, hand, camera)
    changed = [piece for piece in hand if piece.name in expected and made[piece.name].digests != expected[piece.name]]
    return made | play(request, beats, changed, partial(_Recorder, stills, request))


def footage(
    request: Request,
    plan: Plan,
    stills: Sequence[Beat],
    earlier: Mapping[str, Footage],
    progress: Callable[[int, int], None],
) -> list[list[Footage]]:
    """The pieces of each beat of the plan. The beats among `stills` also get their last frame."""
    pieces, keys = pieces_of(request, plan.beats), _digests_of_keys(request, plan.beats)
    last_frames = {beat.frames[-1] for beat in stills}
    with_stills = [piece.name for piece in pieces if piece.frames[-1] in last_frames]
    made: dict[str, Footage] = {}

    for piece in pieces:
        old = earlier.get(piece.name)
        if old and old.keys and old.keys == keys.get(piece.beat.written.id):
            made[piece.name] = old
            if piece.name in with_stills:
                still = draw_frame(request, piece.beat, piece.frames[-1], partial(_still, request))
                made[piece.name] = replace(old, still=still)

    expected = {name: old.digests for name, old in earlier.items()}
    unknown = {piece.name: piece for piece in pieces if piece.name not in made}
    for hand in dealt(request, [*unknown.values()], partial(_shoot, plan.beats, expected, with_stills)):
        for name, new in hand.items():
            packets = new.packets or earlier[name].packets
            made[name] = replace(new, packets=packets, keys=keys.get(unknown[name].beat.written.id, ""))
        progress(sum(len(each.packets) for each in made.values()), plan.frames)
    progress(plan.frames, plan.frames)
    by_beat = groupby(pieces, lambda piece: piece.beat.written.id)
    return [[made[piece.name] for piece in own] for _, own in by_beat]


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
    """By piece, for as many as are in the file just as its record says."""
    found = {}
    # Whatever is wrong with either file, the worst that may follow is that a piece is drawn again.
    with suppress(av.FFmpegError, OSError, LookupError, TypeError, ValueError, AttributeError):
        packets = read_packets(video)
        for receipt in record["footage"]:
            own = list(islice(packets, receipt["frames"]))
            old = Footage(receipt["piece"], receipt["drawn"].split(), own, keys=receipt["keys"])
            if old.receipt == receipt:
                found[old.piece] = old
    return found
