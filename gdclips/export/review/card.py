"""One clip's part of the page. The scripts read what they need from its data attributes."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from gdclips.export.review.entry import Entry
from gdclips.export.review.markup import Markup, tag

_PLAYABLE = (".mp4", ".webm")
_UNPLAYABLE = (".mov", ".gif", ".pptx", ".pdf")
_FILES = {
    ".mp4": "Video (mp4)",
    ".webm": "Video (webm)",
    ".mov": "Video (mov)",
    ".gif": "Animation (gif)",
    ".pptx": "Slides (pptx)",
    ".pdf": "Pages (pdf)",
    ".png": "Poster",
    ".srt": "Captions (srt)",
    ".vtt": "Captions (vtt)",
    ".md": "Script (md)",
    ".transcript.md": "Transcript (md)",
}
_TEXTS = (".srt", ".vtt", ".md", ".transcript.md")
"""A browser would show these raw, and from a plain server in the wrong encoding, so they are saved instead."""


def card(entry: Entry) -> Markup:
    return tag(
        "article",
        tag(
            "header",
            tag("div", tag("h2", entry.title, lang=entry.lang or None), _subtitle(entry)),
            tag("button.primary", "Present", data_view="presenter") if entry.url(*_PLAYABLE) else None,
            tag("button", "Prompter", data_view="prompter") if entry.fact("beats", []) else None,
            tag("a", "Explore", href=quote(f"{entry.stem}.explore.html")) if entry.has_a_page else None,
        ),
        _problem(entry) if entry.problem else None,
        _body(entry) if entry.record else tag("p.note", "Not built yet."),
        id=entry.anchor,
        data_stem=entry.stem,
        data_lang=entry.lang,
        data_lesson=entry.fact("request", {}).get("scene"),
        data_fps=entry.fact("fps", None),
        data_voiced="" if entry.is_voiced else None,
        data_whole_lecture="" if entry.is_whole_lecture else None,
    )


def _subtitle(entry: Entry) -> Markup | None:
    if not (record := entry.record):
        return None
    size, rate = f"{record['width']}×{record['height']}", f"{round(record['fps'], 3):g} fps"
    return tag("p.note", tag("code", entry.stem), f" · {entry.clock(record['frames'])} · {size} · {rate}")


def _problem(entry: Entry) -> Markup:
    heading = "Not rebuilt: this is an earlier version" if entry.record else "The build failed"
    return tag("div.problem", tag("strong", heading), tag("pre", entry.problem))


def _body(entry: Entry) -> Markup:
    links = [
        tag("a", name, href=url, download="" if suffix in _TEXTS else None)
        for suffix, name in _FILES.items()
        if (url := entry.url(suffix))
    ]
    parameters = (
        tag("span", tag("span.note", name), " ", _plain(value))
        for name, value in entry.fact("request", {}).items()
        if value not in (None, "", [], {})
    )
    alpha = entry.fact("symbols", {}).get("alpha", "α")
    rows = {
        "Chapters": [*_chapters(entry)] if entry.url(*_PLAYABLE) else [],
        "Outcome": [_run(run, alpha) for run in entry.fact("runs", [])],
        "Parameters": [*parameters],
        "Files": links,
    }
    return tag(
        "div.body",
        _screen(entry),
        tag("div.script", *_script(entry), lang=entry.lang or None, role="group", aria_label="Script"),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", *row)) for name, row in rows.items() if row)),
        tag("details", tag("summary", "Read the transcript"), tag("div", *_transcript(entry), lang=entry.lang or None)),
    )


def _screen(entry: Entry) -> Markup:
    poster, size = entry.url(".png"), {side: entry.fact(side, None) for side in ("width", "height")}
    if source := entry.url(*_PLAYABLE):
        cues = json.dumps(entry.cues(), ensure_ascii=False)
        player = tag("video", src=source, poster=poster, preload="none", playsinline="", data_cues=cues, **size)
        start = tag("button.start", aria_label=f"Play {entry.title}")
        return tag("figure", player, start, tag("figcaption", lang=entry.lang or None))
    link = entry.url(*_UNPLAYABLE)
    return tag(
        "figure",
        poster and tag("img", src=poster, alt=f"Poster of {entry.title}", loading="lazy", **size),
        tag("figcaption", tag("a", "Open the file", href=link) if link else "This clip has no video file."),
    )


def _chapters(entry: Entry) -> Iterator[Markup]:
    for chapter in entry.fact("chapters", []):
        start = chapter["start_frame"]
        yield tag(
            "button", tag("small", entry.clock(start)), " ", chapter["title"], data_start=start, lang=entry.lang or None
        )


def _script(entry: Entry) -> Iterator[Markup]:
    chapters = {chapter["start_frame"]: chapter["title"] for chapter in entry.fact("chapters", [])}
    for n, beat in enumerate(entry.fact("beats", [])):
        start, end = beat["start_frame"], beat["end_frame"]
        yield from (tag("h3", title) for frame, title in chapters.items() if start <= frame < end)
        yield tag(
            "button.line",
            tag("small", entry.clock(start)),
            tag("span", beat["text"]),
            title=beat["id"],
            tabindex=-1 if n else 0,  # One tab stop for a script; the arrows move within it.
            data_start=start,
            data_end=end,
        )


def _transcript(entry: Entry) -> Iterator[Markup]:
    chapters = {chapter["start_frame"]: chapter["title"] for chapter in entry.fact("chapters", [])}
    for beat in entry.fact("beats", []):
        if title := chapters.get(beat["start_frame"]):
            yield tag("h3", title)
        if beat["text"]:
            yield tag("p", tag("small", entry.clock(beat["start_frame"])), " ", beat["text"])
        if beat.get("picture"):
            yield tag("p.picture", tag("small", "Picture:", lang="en"), " ", beat["picture"])


def _run(run: dict[str, Any], alpha: str) -> Markup:
    if run.get("recorded"):
        return tag("span.run", "recorded ", tag("b", run["diagnosis"], data_outcome=run["diagnosis"]))
    settings = [f"{alpha} = {_plain(run['alpha'])}"]
    rule, batch = run.get("optimizer"), run.get("batch_size")
    if rule and rule not in ("plain", "mini_batch"):
        settings.append(_plain(rule))
    if batch and batch != run.get("rows"):
        settings.append(f"batch {batch}")
    outcome = tag("b", run["outcome"], data_outcome=run["outcome"])
    return tag("span.run", ", ".join(settings), " ", outcome)


def _plain(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.10g}"
        case list():
            return ", ".join(f"({_plain(each)})" if isinstance(each, list) else _plain(each) for each in value)
        case dict():
            return ", ".join(f"{key}: {_plain(each)}" for key, each in value.items())
    return str(value)
