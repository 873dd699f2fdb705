"""The editor's addresses. Each parses, calls the rest of the package, and answers."""

import io
import os
import secrets
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import noto_cjk_sans_otc
import waitress
from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from gdclips.editor import edits, exports, forms, views
from gdclips.editor.folder import ConflictError, Contents, Folder
from gdclips.editor.guard import guard
from gdclips.editor.helpers import Previews, Subject
from gdclips.editor.open_course import OpenCourse
from gdclips.export.review.page import assets
from gdclips.inputs.cells import MAX_BYTES
from gdclips.inputs.errors import InputError, without_notices
from gdclips.inputs.files import exclusive
from gdclips.studio import lessons
from gdmath import ProblemError, VerificationError

MOST_OF_AN_EDIT = 100_000
MOST_OF_A_RECORDING = 100_000_000
"""In bytes."""
SIDES = 108, 720, 1080
"""Of a thumbnail, of a frame in motion, and of one at rest."""

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = "dom", "course", "clips", "fields", "table", "options", "player", "script", "recorder", "export", "start"


class Editor:
    def __init__(self, path: Path, port: int = 0) -> None:
        self.folder = Folder(path.resolve().parent)
        self.path = self.folder.inside(path.resolve())
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from None
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://127.0.0.1:{port}/?token={token}"
        self.previews = Previews()
        self.export: exports.Export | None = None
        self.lock = threading.RLock()
        """A user's lesson changes the current folder while it is imported, so only one thread reads a course."""
        self.app = _app(self, token, port)

    def serve(self) -> None:
        try:
            waitress.serve(
                self.app, sockets=[self._socket], threads=8, max_request_body_size=MOST_OF_A_RECORDING, _quiet=True
            )
        finally:
            self.previews.close()

    def now(self) -> OpenCourse:
        return OpenCourse(self.folder, self.path)

    def edit(self, version: str, change: Callable[[OpenCourse], Contents | None], gesture: str = "") -> dict[str, Any]:
        """Only if the files are still as the page last saw them. The lock also keeps out a second editor."""
        with self.lock, exclusive(self.path, quietly=True), without_notices():
            course = self.now()
            if course.version != version:
                raise ConflictError
            if files := change(course):
                if self.now().version != version:  # Checking a recording takes a while.
                    raise ConflictError
                self.folder.change(files, gesture)
            return views.of_the_course(self.now())


def _change_for(asked: dict[str, Any]) -> Callable[[OpenCourse], Contents | None]:
    match asked:
        case {"action": "undo"}:
            return lambda course: course.folder.undo()
        case {"action": "redo"}:
            return lambda course: course.folder.redo()
        case {"action": "add_clip", "scene": str(scene)}:
            return lambda course: edits.add_clip(course, scene)
        case {"action": "copy_clip", "clip": int(clip)}:
            return lambda course: edits.copy_clip(course, clip)
        case {"action": "remove_clip", "clip": int(clip)}:
            return lambda course: edits.remove_clip(course, clip)
        case {"action": "move_clip", "clip": int(clip), "to": int(to)}:
            return lambda course: edits.move_clip(course, clip, to)
        case {"action": "set", "clip": int() | None as owner, "lang": str(lang), "values": dict(values)} if all(
            isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in values.values()
        ):
            return lambda course: edits.set_options(course, owner, lang, values)
        case {"action": "remove_recording", "clip": int(clip), "lang": str(lang), "index": int(index)}:
            return lambda course: edits.remove_recording(course, clip, lang, index)
        case {"clip": int(clip), "lang": str(lang), "beat": str(beat)}:
            match asked:
                case {"action": "reword", "case": str(case), "words": str() | None as words}:
                    return lambda course: edits.reword(course, clip, lang, beat, case, words)
                case {"action": "add_beat", "words": str(added)}:
                    return lambda course: edits.add_beat(course, clip, lang, beat, added)
                case {"action": "remove_beat"}:
                    return lambda course: edits.remove_beat(course, clip, lang, beat)
                case {"action": "skip_beat", "is_skipped": bool(is_skipped)}:
                    return lambda course: edits.skip_beat(course, clip, lang, beat, is_skipped)
    return abort(400, "That is not an edit.")


def _whole(name: str) -> int:
    value = request.args.get(name, type=int)
    return abort(400, f"{name} needs a whole number.") if value is None else value


def _body(most: int) -> bytes:
    if (request.content_length or 0) > most:
        abort(413, f"That is over the limit of {most / 1e6:g} MB.")
    return request.get_data()


def _json() -> dict[str, Any]:
    _body(MOST_OF_AN_EDIT)
    return found if isinstance(found := request.get_json(), dict) else abort(400, "That is not an object.")


def _app(editor: Editor, token: str, port: int) -> Flask:
    app, nonce = Flask(__name__, static_folder=None), secrets.token_urlsafe(16)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, token, port, nonce)
    _explain_errors(app, editor.folder)
    _serve_the_course(app, editor)
    _serve_the_preview(app, editor)
    _serve_exports(app, editor)

    @app.get("/")
    def page() -> str:
        style = assets("base.css") + (_PAGE / "page.css").read_text(encoding="utf-8")
        script = "\n".join((_PAGE / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
        return Template((_PAGE / "page.html").read_text(encoding="utf-8")).substitute(
            nonce=nonce, token=token, style=style, script=script
        )

    @app.get("/font")
    def font() -> Response:
        return send_file(str(noto_cjk_sans_otc.FONT_PATH), "font/collection")

    @app.get("/poster")
    def poster() -> Response:
        scene = request.args["scene"]
        path = lessons.GALLERY / f"{scene}.png"
        return send_file(path) if scene in lessons.built_in() and path.is_file() else abort(404)

    return app


def _explain_errors(app: Flask, folder: Folder) -> None:
    @app.errorhandler(InputError)
    @app.errorhandler(ProblemError)
    def mistake(error: Exception) -> tuple[dict[str, str], int]:
        return {"error": str(error).replace(f"{folder.path}{os.sep}", "")}, 422

    @app.errorhandler(VerificationError)
    def unverified(error: Exception) -> tuple[dict[str, str], int]:
        return {"error": f"The run failed its own check, so it is not shown. {error}"}, 422

    @app.errorhandler(ConflictError)
    def conflict(error: Exception) -> tuple[dict[str, str], int]:
        return {"error": "The course was changed elsewhere, so this change was not saved."}, 409

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> tuple[dict[str, str], int]:
        return {"error": error.description or error.name}, error.code or 400

    @app.errorhandler(Exception)
    def fault(error: Exception) -> tuple[dict[str, str], int]:
        app.logger.exception("While answering %s", request.path)
        return {"error": f"{type(error).__name__}: {error}"}, 500


def _serve_the_course(app: Flask, editor: Editor) -> None:
    @app.get("/version")
    def version() -> dict[str, Any]:
        with editor.lock:
            return {"version": editor.now().version}

    @app.get("/course")
    def course() -> dict[str, Any]:
        with editor.lock:
            return views.of_the_course(editor.now())

    @app.get("/form")
    def form() -> dict[str, Any]:
        with editor.lock:
            course, lang = editor.now(), request.args["lang"]
            if "clip" not in request.args:
                return {"fields": views.settings(course, lang)}
            return {"fields": views.form_of_a_clip(course, _whole("clip"), lang)}

    @app.get("/table")
    def table() -> dict[str, Any]:
        with editor.lock:
            return views.table_of(editor.now(), _whole("clip"), request.args["lang"])

    @app.post("/edit")
    def edit() -> dict[str, Any]:
        asked = _json()
        return editor.edit(request.args["version"], _change_for(asked), str(asked.get("gesture", "")))

    @app.post("/<any(table, log):kind>")
    def set_file(kind: str) -> dict[str, Any]:
        given = _whole("clip"), request.args["lang"], request.args["name"], _body(MAX_BYTES)
        change = edits.set_table if kind == "table" else edits.set_log
        return editor.edit(request.args["version"], lambda course: change(course, *given))

    @app.post("/recording")
    def add_recording() -> dict[str, Any]:
        beat, sentence = request.args.get("beat", ""), request.args.get("sentence", "")
        given = _whole("clip"), request.args["lang"], _body(MOST_OF_A_RECORDING), beat, sentence
        return editor.edit(request.args["version"], lambda course: edits.add_recording(course, *given))


def _serve_the_preview(app: Flask, editor: Editor) -> None:
    @app.get("/preview")
    def preview() -> dict[str, Any]:
        with editor.lock, without_notices():
            course = editor.now()
            item = course.item(_whole("clip"), request.args["lang"])
            subject = Subject.of(item, str(editor.folder.path))
        is_narrated = item.request.is_narrated
        about = editor.previews.about(subject, is_narrated and "with_sound" in request.args)
        recordings = [editor.folder.name_of(editor.folder.inside(path)) for path in item.request.audio]
        return about | {"is_narrated": is_narrated, "recordings": recordings, "quality": item.request.quality}

    @app.get("/frame")
    def frame() -> Response:
        if (side := _whole("side")) not in SIDES:
            abort(400, "No frame has that size.")
        picture = editor.previews.frame(request.args["key"], _whole("frame"), side, "is_playing" in request.args)
        return Response(picture, mimetype="image/jpeg")

    @app.get("/sound")
    def sound() -> Response:
        return send_file(io.BytesIO(editor.previews.wav(request.args["key"])), "audio/wav")

    @app.get("/formula")
    def formula() -> Response:
        with editor.lock:
            options = forms.options_of(editor.now().lesson_of(_whole("clip")))
        name, text = request.args["name"], request.args["text"]
        if name not in options:
            abort(400, "The lesson has no such option.")
        options[name].value(name, text)
        return Response(editor.previews.formula(text), mimetype="image/png")


def _serve_exports(app: Flask, editor: Editor) -> None:
    @app.get("/export")
    def state() -> dict[str, Any]:
        return views.of_an_export(editor.export, editor.now())

    @app.post("/export")
    def start() -> dict[str, Any]:
        asked = _json()
        with editor.lock:
            if editor.export and editor.export.is_busy:
                raise InputError("An export is running. Wait for it, or cancel it.")
            match asked:
                case {"clip": int(clip), "lang": str(lang), "format": str(file_format), "quality": str(quality)}:
                    editor.export = exports.of_a_clip(editor.now(), clip, lang, file_format, quality)
                case {"join": bool(join)}:
                    editor.export = exports.of_the_course(editor.now(), join)
                case _:
                    abort(400, "That is not an export.")
        return state()

    @app.post("/cancel")
    def cancel() -> dict[str, Any]:
        if editor.export:
            editor.export.cancel()
        return state()

    @app.get("/download")
    def download() -> Response:
        files, index = editor.export.files if editor.export else [], _whole("index")
        if not (0 <= index < len(files) and files[index].is_file()):
            abort(404)
        return send_file(editor.folder.inside(files[index]), as_attachment=True)
