"""What the page is told of a course and of its clips."""

from functools import cache
from pathlib import Path
from typing import Any

from gdclips.course.course_file import Course
from gdclips.editor import forms, uploads
from gdclips.editor.exports import Export
from gdclips.editor.open_course import OpenCourse
from gdclips.inputs.errors import InputError
from gdclips.narration.words import OTHERWISE, Words
from gdclips.studio import lessons


@cache
def gallery() -> list[dict[str, str]]:
    """The built-in lessons, in teaching order: each has a bridge from the one before it."""
    found = {name: Words.load(lesson.words_path, "en").entries["label"] for name, lesson in lessons.built_in().items()}

    def depth(name: str) -> int:
        earlier = [each for each in found[name]["bridge"] if each in found]
        return 1 + depth(earlier[0]) if earlier else 0

    return [
        {"name": name, "title": found[name]["title"][OTHERWISE], "question": found[name]["bridge"][OTHERWISE]}
        for name in sorted(found, key=depth)
    ]


def of_the_course(course: OpenCourse) -> dict[str, Any]:
    known = {
        "version": course.version,
        "file": course.path.name,
        "title": course.path.stem,
        "folder": str(course.folder.path),
        "gallery": gallery(),
        "can_undo": bool(course.folder.done),
        "can_redo": bool(course.folder.undone),
    }
    try:
        clips = [
            {"name": course.name_of(clip), "scene": str(entry.get("scene", "")), "languages": course.languages_of(clip)}
            for clip, entry in enumerate(course.clips)
        ]
    except InputError as error:
        return {**known, "clips": [], "is_unreadable": True, "mistakes": [str(error)]}
    try:
        mistakes = list(dict.fromkeys(course.course.mistakes)) if clips else []
    except InputError as error:
        mistakes = [str(error)]
    title = Course(course.path, course.tables).title_in(clips[0]["languages"][0] if clips else "en")
    return {**known, "title": title, "clips": clips, "mistakes": mistakes}


def settings(course: OpenCourse, lang: str) -> list[dict[str, Any]]:
    headings = {name: course.tables[name] for name in forms.HEADINGS if name in course.tables}
    return forms.form(None, course.defaults | headings, {}, lang)


def form_of_a_clip(course: OpenCourse, clip: int, lang: str) -> list[dict[str, Any]]:
    return forms.form(course.lesson_of(clip), course.entry(clip), course.defaults, lang)


def table_of(course: OpenCourse, clip: int, lang: str) -> dict[str, Any]:
    fields = {each["name"]: each["values"] or each["otherwise"] for each in form_of_a_clip(course, clip, lang)}
    data, encoding, header = (next(iter(fields.get(name, ())), None) for name in ("data", "encoding", "header"))
    if data is None:
        raise InputError("This clip has no table.")
    return uploads.first_rows(course.folder.inside(Path(data).expanduser()), encoding, header)


def of_an_export(export: Export | None, course: OpenCourse) -> dict[str, Any]:
    if export is None:
        return {"state": "none"}
    files = [
        {"name": course.folder.name_of(course.folder.inside(each)), "is_a_folder": each.is_dir()}
        for each in export.files
    ]
    shares = {name: share for name, share in list(export.shares.items()) if name}
    return {"state": export.state, "shares": shares, "notices": export.notices, "error": export.error, "files": files}
