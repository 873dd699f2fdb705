"""Writes a course's review page, unless someone else's file is in its place."""

import logging
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from gdclips.course.course_file import Course
from gdclips.export.review import Entry, review_page
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import digest_of
from gdclips.narration.captions import read_srt
from gdclips.studio.delivery import Delivery
from gdclips.studio.sources import paths_given


def _sealed(page: str) -> str:
    return f"{page}<!-- seal {digest_of(page)} -->\n"


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _entry(folder: Path, stem: str, problem: str) -> Entry:
    record = Delivery(folder, stem).record()
    try:
        captions = read_srt(folder / f"{stem}.srt", Fraction(record.get("fps", 1)))
    except (OSError, InputError):  # The clip is not built yet, or its own line of the build says what is wrong.
        captions = []
    return Entry(stem, record or None, captions, problem, (folder / f"{stem}.explore.html").is_file())


def _without_folders(problem: str, course: Course) -> str:
    """The page gets shared, so a file is given by its name alone."""
    paths = [course.path, course.out / "any", Path("any"), Path.home() / "any"]
    for request in (item.request for item in course.items):
        paths += request.lesson.path, *request.audio, *paths_given(request).values()
    # Those that are known come first, since only so can a folder with a space in its name be told from the sentence.
    folders = {str(each) for path in paths for each in (path.absolute().parent, path.resolve().parent)}
    known = "|".join(re.escape(each) for each in sorted(folders, key=len, reverse=True) if Path(each).name)
    return re.sub(
        rf"""(?:{known}|(?<![^\s'"(])(?:[A-Za-z]:|(?=[/\\]\S+[/\\])))(?:[/\\][^\s/\\'"]+)*[/\\]""", "", problem
    )


def write_index(
    course: Course, name: str, stems: Sequence[str], problems: Mapping[str, str], force: bool
) -> Path | None:
    folder = course.out
    told = {stem: _without_folders(problem, course) for stem, problem in problems.items() if problem}
    entries = [_entry(folder, stem, told.get(stem, "")) for stem in stems]
    titles = {item.request.lang: course.title_in(item.request.lang) for item in course.items}
    first_title = next(iter(titles.values()))
    page = _sealed(review_page(first_title, entries, titles))
    path = folder / f"{name}.html"
    earlier = _text(path)
    if earlier and not force and earlier != _sealed(re.sub(r"<!-- seal \w+ -->\n\Z", "", earlier)):
        logging.getLogger(__name__).warning("%s is not as gdclips wrote it, and is kept; --force replaces it.", path)
        return None
    if page != earlier:
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f".{name}.html.partial"
        partial.write_text(page, encoding="utf-8")
        partial.replace(path)
    return path
