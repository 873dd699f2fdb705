"""The one way from a request to its files."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdclips.inputs.errors import InputError
from gdclips.narration import captions
from gdclips.narration.old_timing import OldTiming
from gdclips.narration.pickups import pickups
from gdclips.narration.script_file import name_unused_words, name_what_is_untranslated
from gdclips.narration.timing import WrittenBeat
from gdclips.studio import record
from gdclips.studio.cores import Progress
from gdclips.studio.delivery import Delivery
from gdclips.studio.request import PAPER, Request
from gdclips.studio.sources import locations, sources, with_sources
from gdclips.studio.unused import name_unused_options, name_what_the_short_cut_lacks

if TYPE_CHECKING:
    from gdclips.studio.plan import Plan

log = logging.getLogger(__name__)


def render(
    request: Request, force: bool = False, progress: Progress = lambda done, total: None, into: Path | None = None
) -> list[Path]:
    """The paths written, the video's first. `into` is for files that will be carried to `request.out` later."""
    made_from = sources(request)  # First, so that a file saved during the render leaves the clip out of date.
    request.validate()
    if request.file_format == "mp4" and request.quality == "4k" and request.frame_rate > 30:
        log.warning("4K above 30 frames a second is past H.264's level 5.1, so Windows' own players may refuse it.")
    if request.describe and not request.is_narrated:
        raise InputError("--describe needs a voice to say the descriptions, such as --voice af_heart.")
    name_unused_options(request, "render")
    delivery = Delivery(into or request.out, request.stem, force)
    with delivery.opened(request.file_names):
        plan = planned(request, progress)
        name_a_lost_voice(request, delivery.record())
        if plan.voiceover:
            plan.voiceover.remember()
        footage = _draw(request, plan, delivery.workshop, progress)
        for suffix, text in _texts(request, plan).items():
            if (name := request.stem + suffix) in request.file_names:
                (delivery.workshop / name).write_text(text, encoding="utf-8")
        delivery.commit(record.record(request, plan.beats) | footage | with_sources(request, made_from))
    if earlier := delivery.record().get("earlier_files"):
        log.warning("From an earlier render, and not updated: %s", ", ".join(earlier))
    return [delivery.folder / name for name in request.file_names]


def name_a_lost_voice(request: Request, earlier: Mapping[str, Any]) -> None:
    """`earlier` is the record of the clip that is about to be replaced."""
    before = earlier.get("request")
    was_narrated = isinstance(before, dict) and (before.get("audio") or before.get("voice"))
    if was_narrated and not request.is_narrated:
        log.warning("%s was narrated, and the new one is silent. For a voice, give --audio or --voice.", request.stem)


def _draw(request: Request, plan: "Plan", folder: Path, progress: Progress) -> dict[str, Any]:
    if request.file_format == "pptx":
        from gdclips.studio.picture.deck import make_deck

        make_deck(request, plan, folder, progress)
    elif request.file_format in PAPER:
        from gdclips.studio.picture.paper import print_pages

        print_pages(request, plan, folder, progress)
    else:
        from gdclips.studio.picture.film import film

        return film(request, plan, folder, progress)
    return {}


def planned(request: Request, progress: Progress = lambda done, total: None) -> "Plan":
    request.validate()
    from gdclips.studio.picture.engine import rehearse
    from gdclips.studio.plan import plan

    script = rehearse(request)
    name_what_is_unused(request, script)
    return plan(request, script, progress=progress)


def name_what_is_unused(request: Request, script: Sequence[WrittenBeat]) -> None:
    if request.words.is_a_translation:
        from gdclips.studio.picture.engine import ask_for_every_label

        ask_for_every_label(request)
        name_what_is_untranslated(request.words)
    name_unused_words(request.words, request.lesson.words_path, script, request.short)
    if request.short:
        name_what_the_short_cut_lacks(request)


def render_storyboard(request: Request, force: bool = False) -> list[Path]:
    """The sheet has a record of its own, so it neither needs nor disturbs the clip's."""
    request.validate()
    name_unused_options(request, "storyboard")
    delivery = Delivery(request.out, f"{request.stem}.storyboard", force)
    name = f"{delivery.stem}.png"
    with delivery.opened([name]):
        from gdclips.studio.picture.storyboard import storyboard

        sheet, script, beats = storyboard(request)
        name_what_is_unused(request, script)
        sheet.save(delivery.workshop / name)
        delivery.commit(record.record(request, beats) | {"inputs": locations(request)})
    return [request.out / name]


def explore(request: Request, force: bool = False, progress: Progress = lambda done, total: None) -> list[Path]:
    """The page has a record of its own too."""
    made_from = sources(request)
    request.validate()
    name_unused_options(request, "explore")
    delivery = Delivery(request.out, f"{request.stem}.explore", force)
    name = f"{delivery.stem}.html"
    with delivery.opened([name]):
        from gdclips.studio.picture.explorer import explorer

        (delivery.workshop / name).write_text(explorer(request, progress), encoding="utf-8")
        delivery.commit({"format": record.FORMAT, "request": request.options()} | with_sources(request, made_from))
    return [request.out / name]


def _earlier_pickups(request: Request, timing: OldTiming) -> Path:
    """A copy of a record has no list beside it, but the clip that is being replaced may have the same words."""
    beside, replaced = timing.path.with_suffix(".pickups.md"), Delivery(request.out, request.stem).record_path
    with suppress(InputError):
        if not beside.is_file() and OldTiming.load(replaced).texts == timing.texts:
            return replaced.with_suffix(".pickups.md")
    return beside


def _texts(request: Request, plan: "Plan") -> dict[str, str]:
    cards = captions.captions(plan.beats)
    texts = {".srt": captions.as_srt(cards, plan.fps), ".vtt": captions.as_vtt(cards, plan.fps)}
    texts[".md"] = record.script(request, plan.beats)
    texts[".transcript.md"] = record.transcript(request, record.timed(request, plan.beats))
    if request.old_timing:
        earlier = _earlier_pickups(request, request.old_timing)
        recorded = plan.voiceover.recorded if plan.voiceover else ()
        texts[".pickups.md"] = pickups(plan.beats, request.old_timing.texts, plan.fps, earlier, recorded)
    if plan.voiceover and plan.voiceover.takes:
        texts[".takes.md"] = plan.voiceover.report()
    if request.timeline:
        from gdclips.export.timeline import Media, timelines

        video = request.out / request.video_name
        texts |= timelines(Media(video, request.size, plan.fps, plan.beats, plan.takes is not None))
    return texts
