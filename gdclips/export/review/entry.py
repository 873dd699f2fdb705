"""One clip as the review page knows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from gdclips.narration.captions import Caption, vtt_text


@dataclass(frozen=True)
class Entry:
    stem: str
    record: dict[str, Any] | None
    """The clip's STEM.json, or None if it has never been built."""
    captions: Sequence[Caption] = ()
    problem: str = ""
    """Why its last build failed or was kept back."""
    has_a_page: bool = False
    """For students to explore."""

    def fact(self, key: str, default: Any) -> Any:
        return (self.record or {}).get(key) or default

    @property
    def title(self) -> str:
        return str(self.fact("title", self.stem))

    @property
    def lang(self) -> str:
        return str(self.fact("request", {}).get("lang", ""))

    @property
    def anchor(self) -> str:
        return f"clip-{quote(self.stem)}"

    @property
    def is_whole_lecture(self) -> bool:
        return bool(self.record) and not self.fact("runs", [])

    @property
    def is_voiced(self) -> bool:
        """A joined lecture's record does not say, so it counts as voiced."""
        return self.is_whole_lecture or any(self.fact("request", {}).get(key) for key in ("audio", "voice"))

    def clock(self, frame: int) -> str:
        minutes, seconds = divmod(int(frame / self.fact("fps", 1)), 60)
        return f"{minutes}:{seconds:02}"

    def url(self, *suffixes: str) -> str | None:
        """Of the first such file. The digest keeps a browser from showing an earlier build's."""
        files = self.fact("files", {})
        names = [self.stem + suffix for suffix in suffixes]
        return next((f"{quote(name)}?{quote(files[name][:12])}" for name in names if name in files), None)

    def cues(self) -> list[tuple[float, float, str]]:
        """Start, end and WebVTT text. They travel in the page, since <track> may not read from disk."""
        fps = self.fact("fps", 1)
        return [(round(c.frames.start / fps, 3), round(c.frames.stop / fps, 3), vtt_text(c)) for c in self.captions]
