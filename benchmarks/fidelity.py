"""How close a video is to the frames that were drawn for it, as PSNR over RGB.

python -m benchmarks.fidelity ours|stock SCENE VIDEO
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Interpolation

Sink = Callable[[np.ndarray, int], None]
"""Takes an RGB frame, and how many times it is shown."""


def ours(scene: str, sink: Sink) -> None:
    from gdclips.studio import lessons
    from gdclips.studio.picture.engine import Stage, perform
    from gdclips.studio.picture.painter import Painter
    from gdclips.studio.render import planned
    from gdclips.studio.request import Request

    clip = Request.of(lessons.find(scene), {})
    painter = Painter(clip.size, clip.look.colours["background"])

    def film(stage: Stage, frames: range) -> None:
        painter.paint(stage)
        sink(painter.pixels[..., 2::-1], len(frames))

    perform(clip, planned(clip).beats, film)


def stock(scene: str, sink: Sink) -> None:
    from importlib import import_module
    from tempfile import TemporaryDirectory
    from unittest.mock import patch

    from manim import CairoRenderer, tempconfig

    def add_frame(_: Any, frame: np.ndarray, num_frames: int = 1) -> None:
        sink(frame[..., :3], num_frames)

    settings = {
        "dry_run": True,
        "disable_caching": True,
        "frame_rate": 30,
        "verbosity": "ERROR",
        "progress_bar": "none",
    }
    with (
        TemporaryDirectory() as media,
        tempconfig(settings | {"media_dir": media}),
        patch.object(CairoRenderer, "add_frame", add_frame),
    ):
        getattr(import_module("benchmarks.stock"), scene)().render()


def psnr(draw: Callable[[str, Sink], None], scene: str, video: Path) -> float:
    errors: list[float] = []
    careful = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
    with av.open(str(video)) as file:
        decoded = file.decode(video=0)

        def sink(drawn: np.ndarray, count: int) -> None:
            for _ in range(count):
                seen = next(decoded).to_ndarray(format="rgb24", interpolation=careful)
                errors.append(float(np.mean(np.square(seen.astype(np.float32) - drawn))))

        draw(scene, sink)
        assert next(decoded, None) is None, "The video has more frames than were drawn."
    return float(10 * np.log10(255**2 / np.mean(errors)))


if __name__ == "__main__":
    side, name, path = sys.argv[1:]
    print(psnr({"ours": ours, "stock": stock}[side], name, Path(path)))
