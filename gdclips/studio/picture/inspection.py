"""Plays a clip without drawing it, and looks for what a viewer would miss: at rest, and in mid-motion."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, cast

import numpy as np
from manim import Scene

from gdclips.inputs.errors import MissingGlyphError
from gdclips.narration.timing import Beat, WrittenBeat, schedule
from gdclips.stage import Ball, Keys, Lecture, Plot
from gdclips.studio.picture.claims import false_lengths, false_sums
from gdclips.studio.picture.engine import Renderer, rehearse, score_of
from gdclips.studio.picture.frame import Frame
from gdclips.studio.picture.frame_checks import fault_of_subject, faults_at_rest, faults_in_motion
from gdclips.studio.request import Request

LONGEST_STILL = 4
"""In seconds."""
_LOOKS_A_SECOND = 4
_MOST_LOOKS = 14
_LONGEST_BLANK = 0.45
"""In seconds. One picture may give way to the next, but not leave a gap."""


class _Inspection(Renderer):
    def __init__(self, request: Request, script: Sequence[WrittenBeat]) -> None:
        self.faults: dict[str, str] = {}
        """The beat in which each was first seen."""
        self._beat, self._plays = "", (play for written in script for play in written.plays)
        self._background = request.look.colours["background"]
        self._blank_for: float | None = None
        """None until the first picture."""
        self._scales: dict[Plot, tuple[float, float]] = {}

    def _note(self, *faults: str | None) -> None:
        for fault in filter(None, faults):
            self.faults.setdefault(fault, self._beat)

    @contextmanager
    def beat(self, scene: Scene, written: WrittenBeat) -> Iterator[None]:
        self._beat, self._scales = written.id, {}
        yield
        frame = Frame(scene)
        self._note(*faults_at_rest(frame, self._background), *false_lengths(frame), *false_sums(frame))
        self._count_blank(frame, 1)

    def play(
        self, scene: Scene, *animations: Any, cue: str = "", until: str = "", about: Any = None, **settings: Any
    ) -> None:
        play = next(self._plays)
        self.begin(scene, animations, settings)
        self._note(*self._changes_of_scale(scene))
        looks = min(max(round(_LOOKS_A_SECOND * play.seconds), 2), _MOST_LOOKS)
        for t in self.animate(scene, looks):
            frame = Frame(scene)
            self._note(*faults_in_motion(frame), *false_lengths(frame), *false_sums(frame))
            self._note(*self._changes_of_scale(scene), *_balls_out_of_view(scene))
            self._count_blank(frame, play.seconds / looks)
            if (cue or until) and about is not None and t == 1:  # What is being drawn need only be there by the end.
                self._note(fault_of_subject(frame, about, cue or until))

    def _changes_of_scale(self, scene: Scene) -> Iterator[str]:
        for plot in cast(Lecture, scene).plots_compared:
            if not np.allclose(plot.units, self._scales.setdefault(plot, plot.units), rtol=1e-6, atol=0):
                yield "a plot's scale changes while things on it are compared"

    def _count_blank(self, frame: Frame, seconds: float) -> None:
        if not frame.is_blank:
            self._blank_for = 0
        elif self._blank_for is not None:
            self._blank_for += seconds
            if self._blank_for > _LONGEST_BLANK:
                self._note("the frame is blank")


def _balls_out_of_view(scene: Scene) -> Iterator[str]:
    """A ball whose clock is running is what the words are about."""
    running = {key.value for each in scene.animations or () if isinstance(each, Keys) for key in each.keys}
    for ball in (each for each in scene.mobjects if isinstance(each, Ball)):
        if ball.clock in running and ball.shown.now * ball.present.now > 0.5 and not ball.is_in_view:
            yield "a ball is out of view while its run plays"


def _long_stills(beats: Sequence[Beat], fps: Fraction) -> Iterator[str]:
    """After a question, the viewer needs the time. A pause or an added beat is meant to be still."""
    for beat in (each for each in beats if not (each.pauses or each.written.id.endswith("+"))):
        edges = [
            beat.speech.start,
            *(edge for frames in beat.plays for edge in (frames.start, frames.stop)),
            beat.frames.stop,
        ]
        stills = list(zip(edges[::2], edges[1::2], strict=True))
        if beat.written.text.endswith(("?", "？")):
            stills.pop()
        longest = max((stop - start for start, stop in stills), default=0) / fps
        if longest > LONGEST_STILL:
            yield f"{beat.written.id}: the picture stands still for {float(longest):.1f} s"


def inspect(request: Request) -> tuple[list[WrittenBeat], list[str]]:
    """The beats, and a line for each fault."""
    try:
        script = rehearse(request)
        inspection = _Inspection(request, script)
        inspection.run(request)
    except MissingGlyphError as error:
        return [], [str(error)]
    faults = [f"{beat}: {fault}" for fault, beat in inspection.faults.items()]
    if score_of(request):
        faults += _long_stills(schedule(script, request.frame_rate), request.frame_rate)
    return script, faults
