"""The one way from a Clip to its files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gdclips.studio import captions, record
from gdclips.studio.clip import Clip
from gdclips.studio.delivery import Delivery
from gdclips.studio.timing import Beat, schedule

Progress = Callable[[int, int], None]
"""Told the frames done and the frames in all."""


def render(clip: Clip, force: bool = False, progress: Progress = lambda done, total: None) -> list[Path]:
    """The paths written, the video's first."""
    _ = clip.runs, clip.words  # Mistakes in these surface before a folder is made or Manim is imported.
    delivery = Delivery(clip.out, clip.stem, force)
    with delivery.opened((".mp4", ".png", ".srt", ".vtt", ".md")):
        from gdclips.studio.picture.engine import rehearse
        from gdclips.studio.picture.film import film

        beats = schedule(rehearse(clip), clip.frame_rate)
        film(clip, beats, delivery.workshop, progress)
        for suffix, text in _texts(clip, beats).items():
            (delivery.workshop / f"{clip.stem}{suffix}").write_text(text, encoding="utf-8")
        return sorted(delivery.commit(record.record(clip, beats)), key=lambda path: path.suffix != ".mp4")


def render_storyboard(clip: Clip, force: bool = False) -> list[Path]:
    """The sheet has a record of its own, so it neither needs nor disturbs the clip's."""
    _ = clip.runs, clip.words
    delivery = Delivery(clip.out, f"{clip.stem}.storyboard", force)
    with delivery.opened((".png",)):
        from gdclips.studio.picture.storyboard import storyboard

        sheet, beats = storyboard(clip)
        sheet.save(delivery.workshop / f"{delivery.stem}.png")
        return delivery.commit(record.record(clip, beats))[:1]


def _texts(clip: Clip, beats: Sequence[Beat]) -> dict[str, str]:
    cards = captions.captions(beats)
    return {
        ".srt": captions.as_srt(cards, clip.frame_rate),
        ".vtt": captions.as_vtt(cards, clip.frame_rate),
        ".md": record.script(clip, beats),
    }
