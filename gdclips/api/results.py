"""What the functions return. Each shows itself in a notebook."""

import base64
import json
import os
import shutil
import tempfile
import weakref
from html import escape
from pathlib import Path
from typing import Any

from gdmath import Trajectory
from gdmath.diagnosis.findings import Finding

_MEDIA = {".mp4": "video/mp4", ".webm": "video/webm", ".gif": "image/gif", ".png": "image/png", ".vtt": "text/vtt"}
_LARGEST_EMBEDDED = 50_000_000
"""In bytes. A notebook cannot count on reaching a file, so it holds a copy."""


def _embedded(path: Path) -> str:
    return f"data:{_MEDIA[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"


class _Result:
    """A later render may replace its files, so it keeps copies for as long as it lives."""

    def __init__(self, files: list[Path]) -> None:
        folder = Path(tempfile.mkdtemp(prefix="gdclips-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self._delivered, self._copies = files, [folder / path.name for path in files]
        for path, copy in zip(files, self._copies, strict=True):
            if path.is_dir():
                shutil.copytree(path, copy, copy_function=_link_or_copy)
            else:
                _link_or_copy(path, copy)
        self._identity = _identity(files[0])

    @property
    def files(self) -> list[Path]:
        """Those in `out`, for as long as they are this result's."""
        return self._delivered if _identity(self._delivered[0]) == self._identity else self._copies


def _link_or_copy(source: str | Path, target: str | Path) -> None:
    """Files are replaced by renaming, so a link keeps the old contents, and takes no room meanwhile."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def _identity(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


class Clip(_Result):
    def __init__(self, files: list[Path]) -> None:
        super().__init__(files)
        self.record: dict[str, Any] = json.loads(self.video.with_suffix(".json").read_bytes())

    @property
    def video(self) -> Path:
        """Whatever the format gives: a film, a deck, a PDF or a folder."""
        return self.files[0]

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


class Page(_Result):
    @property
    def path(self) -> Path:
        return self.files[0]

    def __repr__(self) -> str:
        return f"<Page {self.path}>"

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        page = escape(self.path.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{page}" title="Explore" style="width: 100%; height: 660px; border: 0"></iframe>'


class Runs(tuple[Trajectory | Finding, ...]):
    def _repr_html_(self) -> str:
        return "".join(escape(repr(run)) if isinstance(run, Finding) else run._repr_html_() for run in self)
