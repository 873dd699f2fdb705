"""What a joined lecture says before, between and after its clips."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from gdclips.studio.delivery import Delivery
from gdclips.studio.lessons import Lesson
from gdclips.studio.request import Request

LESSON = Lesson(Path(__file__).with_name("interlude"))
_MOST_RECALLED = 24


def interludes(clips: Sequence[Request], title: str, question: str) -> list[Request]:
    """One to go before each clip, and then the recap. They look and sound as the first clip does."""
    first = clips[0]

    def request(name: str, **params: object) -> Request:
        return replace(
            first,
            lesson=LESSON,
            params=LESSON.params_class(**params),
            name=name,
            fps=first.frame_rate,
            lang=first.lang if first.lang in ("en", "zh") else "en",
            script=None,
            audio=(),
            timing=None,
            beats=None,
            short=False,
            timeline=False,
        )

    def video(clip: Request) -> Path:
        return clip.out / clip.video_name

    recalled: dict[str, Path] = {}
    for clip in clips:
        recalled.setdefault(_said(clip, "recap"), clip.out / f"{clip.stem}.png")
    posters = tuple((path, sentence) for sentence, path in recalled.items())[:_MOST_RECALLED]
    opening = request(
        "opening", after=video(first), heading=title, sentence=question or _said(first, "bridge"), posters=posters
    )
    bridges = [
        request(f"bridge-{number}", before=video(last), after=video(clip), sentence=_bridge(last, clip))
        for number, (last, clip) in enumerate(pairwise(clips), 1)
    ]
    look_back = _said(first, "look_back", otherwise=title)
    recap = request("recap", before=video(clips[-1]), heading=title, sentence=look_back, posters=posters)
    return [opening, *bridges, recap]


def _bridge(last: Request, clip: Request) -> str:
    return _said(clip, "bridge", "again" if last.lesson == clip.lesson else last.lesson.name)


def _said(clip: Request, key: str, case: str = "", otherwise: str = "") -> str:
    """A lesson's own label, or for want of one, its title."""
    words = clip.words
    title = otherwise or Delivery(clip.out, clip.stem).record().get("title", "")
    is_translated = not words.built_in or words.built_in.language == words.language or key in words.own["label"]
    text: str = title
    if is_translated and key in words.entries["label"]:
        line = words.line("label", key, [case], {"title": "{title}"}, clip.symbols)
        text = clip.symbols.in_words(line.text)
    return text.replace("{title}", title)
