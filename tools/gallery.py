"""`make gallery`: the README's GIF, and each lesson's poster."""

import shutil
import tempfile
from pathlib import Path

from gdclips.studio.lessons import built_in
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.render import render
from gdclips.studio.request import Request

GALLERY = Path(__file__).parents[1] / "media" / "gallery"
EXCERPT = {"format": "gif", "quality": "draft", "fps": 20, "pace": 1.55, "short": True, "beats": "glimpse-1.."}

if __name__ == "__main__":
    GALLERY.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        gif, *_ = render(Request.of(built_in()["learning_rate"], EXCERPT | {"out": folder}))
        shutil.copyfile(gif, GALLERY / "learning_rate.gif")
    for name, lesson in built_in().items():
        drafts, pictures = resting_frames(Request.of(lesson, {}), (960, 540))
        poster = next(picture for draft, picture in zip(drafts, pictures, strict=True) if draft.poster)
        poster.save(GALLERY / f"{name}.png", optimize=True)
