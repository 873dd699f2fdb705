"""`make gallery`: the README's GIF, each lesson's poster, and pictures of the tutorial and the editor."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from gdclips.studio.lessons import GALLERY, built_in, find
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.render import render
from gdclips.studio.request import Request

ROOT = Path(__file__).parents[1]
OPENING = {"format": "gif", "quality": "draft", "fps": 20, "beats": "repeat"}
"""Of linear_regression."""


def draw_opening() -> None:
    with tempfile.TemporaryDirectory() as folder:
        gif, *_ = render(Request.of(built_in()["linear_regression"], OPENING | {"out": folder}))
        shutil.copyfile(gif, GALLERY / "opening.gif")


def draw_posters() -> None:
    for name, lesson in built_in().items():
        script, pictures = resting_frames(Request.of(lesson, {}), (960, 540))
        poster = next(picture for written, picture in zip(script, pictures, strict=True) if written.poster)
        poster.save(GALLERY / f"{name}.png", optimize=True)


def draw_the_tutorial() -> None:
    """The last frame of the lesson in docs/own-lesson.md, by when its photograph has left."""
    page = (ROOT / "docs" / "own-lesson.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        for language, suffix in ("python", "py"), ("toml", "toml"):
            listing = page.split(f"```{language}\n")[1].split("```")[0]
            Path(folder, f"newton.{suffix}").write_text(listing, encoding="utf-8")
        Image.new("RGB", (4, 3)).save(Path(folder, "newton.jpg"))
        _, pictures = resting_frames(Request.of(find(f"{folder}/newton.py"), {}), (960, 540))
        [*pictures][-1].save(GALLERY / "newton.png", optimize=True)


def photograph_the_editor() -> None:
    command = [sys.executable, str(ROOT / "cli.py"), "edit", str(ROOT / "examples" / "course.toml"), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            assert server.stdout
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 860})
            page.goto(server.stdout.readline().strip())
            page.click(".face[title$=momentum]")
            page.wait_for_selector("#clip-beta")
            page.wait_for_selector("#strip img:last-child[data-key]", timeout=120_000)
            page.screenshot(path=GALLERY / "editor.png")
        finally:
            server.terminate()


if __name__ == "__main__":
    draw_opening()
    draw_posters()
    draw_the_tutorial()
    photograph_the_editor()
