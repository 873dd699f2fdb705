"""How soon the editor answers, as its page asks: python -m benchmarks.editor [LESSON...]"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from gdclips.studio.lessons import built_in

CLI = Path(__file__).parents[1] / "cli.py"
_SHARES_OF_ALPHA = 0.9, 0.7, 0.5
_SCRUBS = 30


class Page:
    def __init__(self, address: str) -> None:
        self._home, self._token = address.split("?token=")
        self._opener = build_opener(ProxyHandler({}))

    def ask(self, path: str, body: object = None, **query: object) -> Any:
        address = f"{self._home}{path}?{urlencode(query | {'token': self._token, 'lang': 'en'})}"
        posted = None if body is None else json.dumps(body).encode()
        with self._opener.open(Request(address, posted, {"Content-Type": "application/json"})) as response:
            contents = response.read()
            return json.loads(contents) if response.headers.get_content_type() == "application/json" else contents

    def edit(self, **change: object) -> None:
        self.ask("edit", change | {"lang": "en"}, version=self.ask("version")["version"])

    def seconds_to_show(self, clip: int, **change: object) -> float:
        """From a change to the frame at the playhead."""
        began = time.perf_counter()
        self.edit(clip=clip, **change)
        self.ask("form", clip=clip)
        preview = self.ask("preview", clip=clip)
        self.ask("frame", key=preview["key"], frame=preview["poster"], side=720)
        return time.perf_counter() - began

    def seconds_to_reword(self, clip: int, preview: dict[str, Any], ending: str) -> float:
        beat = preview["beats"][-1]
        words = f"{beat['template']} {ending}"
        return self.seconds_to_show(clip, action="reword", beat=beat["id"], case=beat["case"], words=words)

    def seconds_to_scale_alpha(self, clip: int, preview: dict[str, Any], share: float) -> float:
        return self.seconds_to_show(clip, action="set", values={"alpha": [f"{share * preview['alphas'][0]:.2g}"]})

    def seconds_to_scrub(self, preview: dict[str, Any], frame: int) -> float:
        began = time.perf_counter()
        self.ask("frame", key=preview["key"], frame=frame, side=720)
        return time.perf_counter() - began


@contextmanager
def opened(course: Path) -> Iterator[Page]:
    command = [sys.executable, str(CLI), "edit", str(course), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield Page(server.stdout.readline().strip())
        finally:
            server.terminate()


def measured(page: Page, clip: int, lesson: str) -> str:
    page.edit(action="add_clip", scene=lesson)
    preview = page.ask("preview", clip=clip)
    frames = random.Random(0).sample(range(preview["frames"]), _SCRUBS)
    scrubs = [page.seconds_to_scrub(preview, frame) for frame in frames]
    words = [page.seconds_to_reword(clip, preview, ending) for ending in ("So.", "Yes.")]
    alphas = [page.seconds_to_scale_alpha(clip, preview, share) for share in _SHARES_OF_ALPHA]
    return f"| `{lesson}` | {median(alphas):.2f} | {median(words):.2f} | {median(scrubs):.3f} | {max(scrubs):.3f} |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder) / "course.toml") as page:
        print("| Lesson | A new α | New words | Scrubbing | Its slowest frame |\n|---|---|---|---|---|")
        with_an_alpha = [name for name in built_in() if name != "diagnose"]  # It takes one only with a log.
        for clip, lesson in enumerate(sys.argv[1:] or with_an_alpha):
            print(measured(page, clip, lesson), flush=True)
