"""What the functions return. Each shows itself in a notebook."""

import base64
import json
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from gdmath import Trajectory

_MEDIA = {".mp4": "video/mp4", ".webm": "video/webm", ".gif": "image/gif", ".png": "image/png", ".vtt": "text/vtt"}
_LARGEST_EMBEDDED = 50_000_000
"""In bytes. A notebook cannot count on reaching a file, so it holds a copy."""


def _embedded(path: Path) -> str:
    return f"data:{_MEDIA[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"


class Clip:
    def __init__(self, files: list[Path]) -> None:
        self.files = files
        self.video = files[0]
        """`video` is whatever the format gives: a film, a deck, a PDF or a folder."""
        self.record: dict[str, Any] = json.loads(self.video.with_suffix(".json").read_bytes())

    def __repr__(self) -> str:
        return f"<Clip {self.video}>"

    def _repr_html_(self) -> str:
        video, poster = self.video, self.video.with_suffix(".png")
        style = 'style="width: 100%; max-width: 854px"'
        if video.suffix not in _MEDIA or video.stat().st_size > _LARGEST_EMBEDDED:
            return f'<img src="{_embedded(poster)}" alt="Poster" {style}><p>{escape(str(video))}</p>'
        if _MEDIA[video.suffix].startswith("image"):
            return f'<img src="{_embedded(video)}" alt="{escape(self.record["title"])}" {style}>'
        captions = f'<track kind="captions" label="Captions" src="{_embedded(video.with_suffix(".vtt"))}" default>'
        return f'<video src="{_embedded(video)}" poster="{_embedded(poster)}" controls {style}>{captions}</video>'


@dataclass(frozen=True)
class Page:
    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        page = escape(self.path.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{page}" title="Explore" style="width: 100%; height: 660px; border: 0"></iframe>'


class Runs(tuple[Trajectory, ...]):
    def _repr_html_(self) -> str:
        return "".join(run._repr_html_() for run in self)
