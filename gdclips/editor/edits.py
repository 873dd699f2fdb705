"""What the page may do to a course. Each edit checks what it is given, and gives the files as they should become."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from gdclips.editor import forms, script_text, uploads
from gdclips.editor.course_text import CourseText
from gdclips.editor.folder import Contents
from gdclips.editor.open_course import OpenCourse, saved_like, text_of
from gdclips.inputs.errors import InputError, without_notices
from gdclips.inputs.options import declared
from gdclips.inputs.params import OF_A_TABLE
from gdclips.narration import recordings
from gdclips.narration.script_file import languages_in, words_for
from gdclips.narration.sound.samples import LONGEST_MINUTES
from gdclips.narration.takes import take_file
from gdclips.narration.words import without_number
from gdclips.studio import lessons
from gdclips.studio.request import Request


def _saved(course: OpenCourse, text: CourseText) -> Contents:
    return {course.path: saved_like(course.contents, str(text))}


def _free_name(course: OpenCourse, name: str) -> str:
    taken = {course.name_of(clip).casefold() for clip in range(len(course.clips))}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def add_clip(course: OpenCourse, scene: str) -> Contents:
    if scene not in lessons.built_in():
        raise InputError("The page adds only the built-in lessons. Name your own in the course file.")
    text = CourseText(course.text)
    text.add({"name": _free_name(course, scene), "scene": scene})
    return _saved(course, text)


def copy_clip(course: OpenCourse, clip: int) -> Contents:
    """It gets scripts of its own, so that the two can be reworded apart."""
    text, name = CourseText(course.text), _free_name(course, course.name_of(clip))
    text.copy(clip)
    text.set(clip + 1, "name", name)
    files: dict[Path, bytes | None] = {}
    given = course.entry(clip).get("script", {})
    for lang, script in given.items() if isinstance(given, Mapping) else [("", given)]:
        path = course.folder.unused(f"scripts/{uploads.file_stem(f'{name} {lang}')}", ".toml")
        files[path] = course.folder.read(Path(str(script)))
        text.set(clip + 1, "script", course.folder.name_of(path), lang)
    return files | dict(_saved(course, text))


def remove_clip(course: OpenCourse, clip: int) -> Contents:
    """Its script and its recordings stay."""
    course.entry(clip)
    text = CourseText(course.text)
    text.remove(clip)
    return _saved(course, text)


def move_clip(course: OpenCourse, clip: int, to: int) -> Contents:
    course.entry(clip)
    course.entry(to)
    text = CourseText(course.text)
    text.move(clip, to)
    return _saved(course, text)


def set_options(course: OpenCourse, clip: int | None, lang: str, values: Mapping[str, Sequence[str]]) -> Contents:
    """Of a clip, or else of the whole course."""
    options, text = forms.options_of(None if clip is None else course.lesson_of(clip)), CourseText(course.text)
    for name, texts in values.items():
        if name not in options:
            raise InputError(f"The page cannot set '{name}'.")
        where = clip if clip is not None else "top" if name in forms.HEADINGS else "defaults"
        value = forms.as_written(name, options[name], texts, course.folder)
        if name == "name" and clip is not None and value not in (None, course.name_of(clip)):
            _refuse_taken(course, str(value))
        text.set(where, name, value, lang)
        if name == "data" and value is None:
            _forget_the_columns(text, where)
    return _saved(course, text)


def _refuse_taken(course: OpenCourse, name: str) -> None:
    if _free_name(course, name) != name:
        raise InputError(f"--name: another clip is called {name}.")


def _forget_the_columns(text: CourseText, clip: int | str) -> None:
    for name in OF_A_TABLE:
        text.set(clip, name, None)


def set_table(course: OpenCourse, clip: int, lang: str, name: str, contents: bytes) -> Contents:
    options = declared(course.lesson_of(clip).params_class)
    if "data" not in options:
        raise InputError("This lesson takes no table.")
    suffix, stem = uploads.suffix_of(name, uploads.TABLES, "table"), uploads.file_stem(name.rpartition(".")[0])
    with uploads.on_trial(stem + suffix, contents) as trial:
        uploads.first_rows(trial)
    path = _place_for(course, stem, suffix, contents)
    text = CourseText(course.text)
    _forget_the_columns(text, clip)
    if "cost" in options:
        text.set(clip, "cost", None)
    text.set(clip, "data", course.folder.name_of(path), lang)
    return {path: contents, **_saved(course, text)}


def set_log(course: OpenCourse, clip: int, lang: str, name: str, contents: bytes) -> Contents:
    if "log" not in declared(course.lesson_of(clip).params_class):
        raise InputError("This lesson takes no log.")
    suffix, stem = uploads.suffix_of(name, uploads.LOGS, "log"), uploads.file_stem(name.rpartition(".")[0])
    path, text = _place_for(course, stem, suffix, contents), CourseText(course.text)
    text.set(clip, "loss", None)
    text.set(clip, "log", course.folder.name_of(path), lang)
    return {path: contents, **_saved(course, text)}


def _place_for(course: OpenCourse, stem: str, suffix: str, contents: bytes) -> Path:
    """An upload never replaces another file of its name."""
    path = course.folder.inside(f"data/{stem}{suffix}")
    return path if course.folder.read(path) == contents else course.folder.unused(f"data/{stem}", suffix)


def _with_script(course: OpenCourse, clip: int, lang: str, change: Callable[[str], str]) -> Contents:
    """The clip is given a script if it has none."""
    request, files = course.item(clip, lang).request, {}
    lesson, path = request.lesson, request.script
    if path is None:
        path = course.folder.unused(f"scripts/{uploads.file_stem(course.name_of(clip))}", ".toml")
        text = CourseText(course.text)
        text.set(clip, "script", course.folder.name_of(path), lang)
        files = dict(_saved(course, text))
    old = course.folder.read(path)
    languages = list(dict.fromkeys([*languages_in(lesson.words_path), lang]))
    before = script_text.new_script(lesson.name, lesson.cut.number, languages) if old is None else text_of(old)
    contents = saved_like(old, change(before))
    with uploads.on_trial(path.name, contents) as trial, without_notices():
        words_for(lesson.name, lesson.words_path, lesson.cut, lang, trial)
    return {path: contents, **files}


def reword(course: OpenCourse, clip: int, lang: str, beat: str, case: str, words: str | None) -> Contents:
    """None gives the lesson's words back."""
    if beat.endswith("+"):
        return _with_script(course, clip, lang, lambda text: script_text.adding(text, lang, {beat[:-1]: words}))
    own = course.item(clip, lang).request.words
    has_cases = len((own.built_in or own).entries["say"].get(without_number(beat), ())) > 1
    # Words that were written for all runs are restored for all.
    key = beat if words is not None or beat in own.own.get("say", {}) else without_number(beat)
    return _with_script(course, clip, lang, lambda text: script_text.saying(text, lang, key, case, words, has_cases))


def add_beat(course: OpenCourse, clip: int, lang: str, beat: str, words: str) -> Contents:
    """After the beat, and after any that were added to it before."""
    while course.item(clip, lang).request.words.added_after(beat) is not None:
        beat += "+"
    return reword(course, clip, lang, beat + "+", "", words)


def remove_beat(course: OpenCourse, clip: int, lang: str, beat: str) -> Contents:
    """One that was added. Those that were added after it move up."""
    words, name = course.item(clip, lang).request.words, beat.removesuffix("+")
    changes = {}
    while words.added_after(name) is not None:
        changes[name if name in words.added else without_number(name)] = words.added_after(name + "+")
        name += "+"
    return _with_script(course, clip, lang, lambda text: script_text.adding(text, lang, changes))


def skip_beat(course: OpenCourse, clip: int, lang: str, beat: str, is_skipped: bool) -> Contents:
    skipped = course.item(clip, lang).request.words.skipped
    names = [*skipped, beat] if is_skipped else [each for each in skipped if each not in (beat, without_number(beat))]
    return _with_script(course, clip, lang, lambda text: script_text.skipping(text, list(dict.fromkeys(names))))


def add_recording(course: OpenCourse, clip: int, lang: str, contents: bytes, beat: str, sentence: str) -> Contents:
    """Of one sentence, or else a take. It comes last among the clip's recordings, and so wins."""
    folder, audio = course.folder, list(course.item(clip, lang).request.audio)
    suffix = uploads.sound_suffix(contents, LONGEST_MINUTES if sentence else take_file.LONGEST_MINUTES)
    home = f"voice/{uploads.file_stem(course.name_of(clip))}.{uploads.file_stem(lang)}"
    files: dict[Path, bytes | None] = {}
    if not sentence:
        audio.append(folder.unused(f"{home}.take", suffix))
        files[audio[-1]] = contents
    else:
        if not (audio and audio[-1].is_dir()):
            audio.append(folder.unused(home))
        else:
            files |= dict.fromkeys(recordings.files_by_sentence(audio[-1], [sentence]).values())
        files[audio[-1] / (recordings.stem_of_sentence(uploads.file_stem(beat), sentence) + suffix)] = contents
    declared(Request)["audio"].value("audio", audio)
    # The new file is written before an old one is deleted.
    files = dict(sorted(files.items(), key=lambda each: each[1] is None))
    return files | dict(_with_audio(course, clip, lang, audio))


def remove_recording(course: OpenCourse, clip: int, lang: str, index: int) -> Contents:
    """From the clip. Its file stays."""
    audio = course.item(clip, lang).request.audio
    return _with_audio(course, clip, lang, [path for place, path in enumerate(audio) if place != index])


def _with_audio(course: OpenCourse, clip: int, lang: str, audio: Sequence[Path]) -> Contents:
    if tuple(audio) == course.item(clip, lang).request.audio:
        return {}
    names: Any = [course.folder.name_of(course.folder.inside(path)) for path in audio] or None
    text = CourseText(course.text)
    if "audio" in course.entry(clip):
        text.set(clip, "audio", names, lang)
    else:
        inherited = course.defaults.get("audio")
        others = dict(inherited) if isinstance(inherited, Mapping) else {}
        text.set(clip, "audio", others | {lang: names} if names else None)
    return _saved(course, text)
