"""`make gallery`: the README's GIF, each lesson's poster, and the manual's pictures."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from gdclips.studio.lessons import GALLERY, built_in, find
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.render import render
from gdclips.studio.request import Request

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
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


@contextmanager
def _editor(course: Path) -> Iterator[Page]:
    command = [sys.executable, str(ROOT / "cli.py"), "edit", str(course), "--no-open"]
    microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            assert server.stdout
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=microphone)
            page = browser.new_page(viewport={"width": 1440, "height": 860})
            page.set_default_timeout(120_000)
            page.goto(server.stdout.readline().strip())
            yield page
        finally:
            server.terminate()


def _photograph(page: Page, path: Path) -> None:
    page.wait_for_timeout(3000)
    if page.is_visible("#strip"):
        page.wait_for_selector("#screen:not(.busy)")
        page.wait_for_selector("#strip img:last-child[data-key]")
        page.wait_for_timeout(3000)
    page.screenshot(path=path)


def photograph_the_editor() -> None:
    with _editor(ROOT / "examples" / "course.toml") as page:
        page.click(".face[title$=momentum]")
        page.wait_for_selector("#clip-beta")
        _photograph(page, GALLERY / "editor.png")


def photograph_the_first_lecture() -> None:
    """It takes the steps of docs/first-lecture.md."""
    with tempfile.TemporaryDirectory() as folder, _editor(Path(folder, "course.toml")) as page:
        _photograph(page, PICTURES / "lessons.jpg")
        page.click("#welcome button[value=shrinking_steps]")
        page.click("#open-gallery")
        page.click("#gallery button[value=linear_regression]")
        page.click("#open-settings")
        page.locator("#settings").get_by_label("Notation").fill("theta")
        page.keyboard.press("Enter")
        page.fill("#course-title", "Week 1")
        page.keyboard.press("Enter")
        page.click("#settings .close")
        page.set_input_files("#clip-data", ROOT / "examples" / "bicycles.csv")
        page.click("#table .close")
        _photograph(page, PICTURES / "data.jpg")

        page.locator("#clips .face").first.click()
        page.click("#open-recorder")
        _photograph(page, PICTURES / "recording.jpg")

        page.keyboard.press("Escape")
        page.fill("#clip-alpha", "1")
        page.keyboard.press("Enter")
        page.get_by_role("textbox", name="Words of share", exact=True).click()
        _photograph(page, PICTURES / "new-alpha.jpg")


if __name__ == "__main__":
    draw_opening()
    draw_posters()
    draw_the_tutorial()
    photograph_the_editor()
    photograph_the_first_lecture()
