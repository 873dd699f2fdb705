"""The page around the clips: its summary, its contents list and its inlined assets."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from gdclips.export.review.card import card
from gdclips.export.review.entry import Entry
from gdclips.export.review.markup import Markup, joined, tag

_LANGUAGE_NAMES = {"en": "English", "zh": "中文"}


def review_page(title: str, entries: Sequence[Entry], titles: Mapping[str, str] = {}) -> str:
    """The whole of index.html, for the folder that holds the entries' files. `titles` go by language."""
    return Template(assets("page.html")).substitute(
        title=joined(title),
        summary=_summary(entries),
        languages=_language_filter(entries, title, titles),
        contents="\n".join(map(_contents_line, entries)),
        cards="\n".join(map(card, entries)),
        style=assets("base.css", "page.css", "presenter.css"),
        script=assets("page.js", "presenter.js"),
    )


def assets(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


def _count(entries: Sequence[Entry], lang: str = "") -> str:
    clips = sum(not entry.is_whole_lecture and (not lang or entry.lang in (lang, "")) for entry in entries)
    return "1 clip" if clips == 1 else f"{clips} clips"


def _summary(entries: Sequence[Entry]) -> Markup:
    troubled = [entry for entry in entries if entry.problem]
    count = tag("span", _count(entries))
    if not troubled:
        return count
    return joined(count, tag("a.trouble", f"{len(troubled)} with a problem", href=f"#{troubled[0].anchor}"))


def _language_filter(entries: Sequence[Entry], title: str, titles: Mapping[str, str]) -> str:
    names = {entry.lang: _LANGUAGE_NAMES.get(entry.lang, entry.lang) for entry in entries if entry.lang}
    buttons = (
        tag(
            "button",
            name,
            value=code,
            lang=code or None,
            aria_pressed="false" if code else "true",
            data_title=titles.get(code, title),
            data_count=_count(entries, code),
        )
        for code, name in ({"": "All"} | names).items()
    )
    return tag("div.languages", *buttons, role="group", aria_label="Language") if len(names) > 1 else ""


def _contents_line(entry: Entry) -> Markup:
    length = entry.clock(entry.fact("frames", 0)) if entry.record else "not built"
    return tag(
        "a",
        tag("span", entry.title, lang=entry.lang or None),
        tag("small.trouble", "problem") if entry.problem else tag("small", length),
        tag("code", entry.stem) if entry.title != entry.stem else None,
        href=f"#{entry.anchor}",
        data_lang=entry.lang,
    )
