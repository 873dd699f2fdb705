"""The one way from a Clip to its files."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gdclips.studio import captions, record
from gdclips.studio.clip import Clip
from gdclips.studio.delivery import Delivery
from gdclips.studio.pickups import pickups
from gdclips.studio.sources import sources

if TYPE_CHECKING:
    from gdclips.studio.plan import Plan

Progress = Callable[[int, int], None]
"""Told the frames done and the frames in all."""

log = logging.getLogger(__name__)


def render(
    clip: Clip, force: bool = False, progress: Progress = lambda done, total: None, into: Path | None = None
) -> list[Path]:
    """The paths written, the video's first. `into` is for files that will be carried to `clip.out` later."""
    made_from = sources(clip)  # First, so that a file saved during the render leaves the clip out of date.
    clip.validate()
    if clip.file_format == "mp4" and clip.quality == "4k" and clip.frame_rate > 30:
        log.warning("4K above 30 frames a second is past H.264's level 5.1, so Windows' own players may refuse it.")
    delivery = Delivery(into or clip.out, clip.stem, force)
    with delivery.opened(clip.file_names):
        from gdclips.studio.picture.film import film

        plan = planned(clip)
        if plan.recordings:
            plan.recordings.remember([beat.draft for beat in plan.beats])
        film(clip, plan, delivery.workshop, progress)
        for suffix, text in _texts(clip, plan).items():
            (delivery.workshop / f"{clip.stem}{suffix}").write_text(text, encoding="utf-8")
        delivery.commit(record.record(clip, plan.beats) | {"sources": made_from})
    if earlier := delivery.record().get("earlier_files"):
        log.warning("From an earlier render, and not updated: %s", ", ".join(earlier))
    return [delivery.folder / name for name in clip.file_names]


def planned(clip: Clip) -> "Plan":
    clip.validate()
    from gdclips.studio.picture.engine import rehearse
    from gdclips.studio.plan import plan

    return plan(clip, rehearse(clip))


def render_storyboard(clip: Clip, force: bool = False) -> list[Path]:
    """The sheet has a record of its own, so it neither needs nor disturbs the clip's."""
    clip.validate()
    delivery = Delivery(clip.out, f"{clip.stem}.storyboard", force)
    name = f"{delivery.stem}.png"
    with delivery.opened([name]):
        from gdclips.studio.picture.storyboard import storyboard

        sheet, beats = storyboard(clip)
        sheet.save(delivery.workshop / name)
        delivery.commit(record.record(clip, beats))
    return [clip.out / name]


def _texts(clip: Clip, plan: "Plan") -> dict[str, str]:
    cards = captions.captions(plan.beats)
    texts = {".srt": captions.as_srt(cards, plan.fps), ".vtt": captions.as_vtt(cards, plan.fps)}
    texts[".md"] = record.script(clip, plan.beats)
    if clip.cues and clip.timing:
        earlier, recorded = clip.timing.with_suffix(".pickups.md"), plan.recordings.files if plan.recordings else {}
        texts[".pickups.md"] = pickups(plan.beats, clip.cues.texts, plan.fps, earlier, recorded)
    if clip.timeline:
        from gdclips.studio.timeline import timelines

        texts |= timelines(clip, plan)
    return texts
