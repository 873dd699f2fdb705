"""The editor's server, asked as its page asks: the files that it writes, and all that it refuses."""

import io
import os
import time
import tomllib
import wave
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from PIL import Image
from support import ROOT, frames_at, record_in, refusal, spawn, succeed, three_beats, write_tone

from gdclips.editor import helpers, server
from gdclips.editor.server import Editor
from gdclips.inputs.options import declared
from gdclips.studio import lessons

COURSE = """\
# Autumn term.
title = "Week 1"  # As in the syllabus.

[defaults]
fps = 4

# Why steps shrink.
[[clip]]
name = "brakes"
scene = "shrinking_steps"
alpha = 1.6  # Gives round numbers.

# With our own table.
[[clip]]
name = "line"
scene = "linear_regression"
"""


class Page:
    def __init__(self, editor):
        self.editor, self.folder, address = editor, editor.folder.path, urlsplit(editor.address)
        self.client, self.host, self.token = editor.app.test_client(), address.netloc, address.query.partition("=")[2]
        self.refresh()

    def ask(self, path, json=None, data=None, headers=(), **query):
        method = "GET" if json is None and data is None else "POST"
        query = {"token": self.token, "version": getattr(self, "version", ""), "lang": "en"} | query
        given = {"json": json} if data is None else {"data": data}
        response = self.client.open(
            path, method=method, query_string=query, headers={"Host": self.host, **dict(headers)}, **given
        )
        if method == "POST" and response.is_json:
            self.version = response.json.get("version", self.version)
        return response

    def refresh(self):
        self.version = self.ask("/course").json["version"]

    def attempt(self, action, **more):
        return self.ask("/edit", {"action": action, "clip": 0, "lang": "en"} | more)

    def edit(self, action, **more):
        response = self.attempt(action, **more)
        assert response.status_code == 200, response.json

    def preview(self, clip=0, **query):
        response = self.ask("/preview", clip=clip, **query)
        assert response.status_code == 200, response.json
        return response.json

    def text(self, name="course.toml"):
        return (self.folder / name).read_text(encoding="utf-8")

    def clips(self):
        return tomllib.loads(self.text())["clip"]

    def exported(self, **asked):
        assert self.ask("/export", asked).status_code == 200
        while (state := self.ask("/export").json)["state"] in ("running", "stopping"):
            time.sleep(0.05)
        return state


@pytest.fixture(scope="module")
def previews():
    """The helpers are slow to start, so the tests share them."""
    shared = helpers.Previews()
    yield shared
    shared.close()


@pytest.fixture
def open_course(tmp_path, previews, monkeypatch):
    monkeypatch.setattr(server, "Previews", lambda: previews)
    (tmp_path / "course").mkdir()

    def opened(text=COURSE):
        if text is not None:
            (tmp_path / "course" / "course.toml").write_bytes(text.encode())
        return Page(Editor(tmp_path / "course" / "course.toml"))

    return opened


@pytest.fixture
def page(open_course):
    return open_course()


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tone(tmp_path, seconds=1):
    write_tone(tmp_path / "tone.wav", seconds)
    return (tmp_path / "tone.wav").read_bytes()


class TestTheCourseFile:
    def test_an_edit_changes_its_own_line_alone(self, page):
        page.edit("set", values={"alpha": ["0.25"]})
        assert page.text() == COURSE.replace("1.6", "0.25")
        page.edit("set", values={"steps": ["7"], "cost": ["(w-2)^2"]})
        assert '# Gives round numbers.\nsteps = 7\ncost = "(w-2)^2"\n\n# With our own table.' in page.text()

    def test_a_clip_moves_with_its_comments(self, page):
        top, first, second = COURSE.replace("\n# W", "\n\0# W").split("\0")
        page.edit("move_clip", to=1)
        assert page.text() == f"{top}{second}\n{first.rstrip()}\n"
        page.edit("remove_clip")
        assert page.text() == f"{top}{first.rstrip()}\n"

    def test_windows_line_ends_and_a_byte_order_mark_are_kept(self, open_course):
        text = "\ufeff" + COURSE.replace("\n", "\r\n")
        page = open_course(text)
        page.edit("set", values={"alpha": ["0.25"]})
        assert (page.folder / "course.toml").read_bytes() == text.replace("1.6", "0.25").encode()

    @pytest.mark.parametrize(
        ("scene", "name", "typed", "written"),
        [
            ("learning_rate", "alpha", ["0.1", "2/11", "1e-3"], [0.1, "2/11", 0.001]),
            ("landscape", "start", ["1,2"], [1, 2]),
            ("landscape", "start", ["1,2", "-0.5, 3"], [[1, 2], [-0.5, 3]]),
            ("linear_regression", "x", ["2"], "2"),
            ("linear_regression", "x_name", ['"""\n[[clip]] # x'], '"""\n[[clip]] # x'),
            ("regularization", "lambda_", ["0"], 0),
            ("cost_curve", "short", ["true"], True),
        ],
    )
    def test_values_are_written_as_a_person_would_and_come_back(self, open_course, scene, name, typed, written):
        page = open_course(None)
        page.edit("add_clip", scene=scene)
        page.edit("set", values={name: typed})
        assert page.clips() == [{"name": scene, "scene": scene, name.rstrip("_"): written}]
        (field,) = (each for each in page.ask("/form", clip=0).json["fields"] if each["name"] == name)
        page.edit("set", values={name: field["values"]})
        assert page.clips()[0][name.rstrip("_")] == written

    def test_only_the_language_in_view_changes_in_a_table_by_language(self, open_course):
        page = open_course(COURSE.replace("alpha = 1.6", 'lang = ["en", "zh"]\npace = { en = 1.1, zh = 0.9 }'))
        page.edit("set", lang="zh", values={"pace": ["1"]})
        assert page.clips()[0]["pace"] == {"en": 1.1, "zh": 1}

    def test_a_mistake_is_told_in_the_commands_words_and_is_not_saved(self, page):
        response = page.attempt("set", values={"alpha": ["-1"]})
        assert f"Error: {response.json['error']}\n" == refusal("trace", "shrinking_steps", "--alpha", "-1")
        assert page.text() == COURSE

    def test_every_lessons_form_has_all_its_options(self, open_course):
        page = open_course(None)
        gallery = [each["name"] for each in page.ask("/course").json["gallery"]]
        example = tomllib.loads((ROOT / "examples" / "course.toml").read_text(encoding="utf-8"))
        assert gallery == [clip["scene"] for clip in example["clip"]]
        assert all(isinstance(text, str) for each in page.ask("/course").json["gallery"] for text in each.values())
        for clip, scene in enumerate(gallery):
            page.edit("add_clip", scene=scene)
            fields = page.ask("/form", clip=clip).json["fields"]
            assert [each["name"] for each in fields if each["is_of_the_lesson"]] == [
                *declared(lessons.find(scene).params_class)
            ]
            assert page.ask("/poster", scene=scene).mimetype == "image/png"


class TestNothingIsLost:
    def test_all_edits_are_undone_and_done_again(self, page, tmp_path):
        states = [files_in(page.folder)]
        for edit in (
            lambda: page.edit("reword", beat="takeaway", case="otherwise", words="Mine."),
            lambda: page.edit("copy_clip"),
            lambda: page.ask("/table", data=b"x,y\n1,2\n2,5\n", clip=2, name="t.csv"),
            lambda: page.ask("/recording", data=tone(tmp_path), clip=0, beat="takeaway", sentence="Mine."),
            lambda: page.ask("/recording", data=tone(tmp_path, 2), clip=0, beat="takeaway", sentence="Mine."),
            lambda: page.edit("remove_clip"),
        ):
            edit()
            assert files_in(page.folder) != states[-1]
            states.append(files_in(page.folder))
        for action, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
            for files in expected:
                page.edit(action)
                assert files_in(page.folder) == files

    def test_a_drag_is_undone_as_one(self, page):
        for alpha in "1", "2", "3":
            page.edit("set", values={"alpha": [alpha]}, gesture="drag")
        page.edit("undo")
        assert page.text() == COURSE

    @pytest.mark.parametrize("name", ["course.toml", "scripts/brakes.toml"])
    def test_a_file_that_was_changed_elsewhere_is_not_overwritten(self, page, name):
        page.edit("skip_beat", beat="dive", is_skipped=True)
        (page.folder / name).write_text(page.text(name) + "# Added by hand.\n", encoding="utf-8")
        theirs = files_in(page.folder)
        assert page.attempt("reword", beat="takeaway", case="otherwise", words="Mine.").status_code == 409
        page.refresh()
        assert "changed elsewhere" in page.attempt("undo").json["error"]
        assert files_in(page.folder) == theirs

    def test_a_second_tab_is_refused_until_it_has_seen_the_change(self, page):
        other = Page(page.editor)
        page.edit("set", values={"alpha": ["1"]})
        assert other.attempt("set", values={"alpha": ["2"]}).status_code == 409
        assert page.clips()[0]["alpha"] == 1

    def test_a_save_that_fails_halfway_leaves_the_old_file(self, page, monkeypatch):
        def fail(_):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(os, "fsync", fail)
        assert "No space left" in page.attempt("set", values={"alpha": ["1"]}).json["error"]
        assert list(files_in(page.folder).values()) == [COURSE.encode()]

    def test_a_table_never_replaces_another_of_its_name(self, page):
        for contents in b"x,y\n1,2\n2,5\n", b"x,y\n1,3\n2,7\n":
            page.ask("/table", data=contents, clip=1, name="t.csv")
        assert (page.clips()[1]["data"], page.text("data/t.csv")) == ("data/t-2.csv", "x,y\n1,2\n2,5\n")

    def test_a_log_is_kept_in_the_course_and_held_to_the_expected_diagnosis(self, open_course):
        page = open_course('[[clip]]\nscene = "diagnose"\nexpect = "healthy"\n')
        page.ask("/log", data=b"loss\n1\n4\n16\n64\n256\n1024\n", clip=0, name="my run.csv")
        assert page.clips()[0]["log"] == "data/my-run.csv"
        assert "the diagnosis is 'alpha_too_large'" in page.ask("/preview", clip=0).json["mistake"]
        assert page.ask("/log", data=b"1", clip=0, name="run.py").status_code == 422

    def test_a_course_that_cannot_be_read_is_left_alone(self, open_course):
        page = open_course("[[clip]\n")
        assert "not valid TOML" in page.ask("/course").json["mistakes"][0]
        assert (page.attempt("add_clip", scene="momentum").status_code, page.text()) == (422, "[[clip]\n")


class TestTheScript:
    def beats(self, page):
        return {beat["id"]: beat for beat in page.preview()["beats"]}

    def test_a_reworded_sentence_keeps_its_numbers_live_and_its_case(self, page):
        beat = self.beats(page)["why"]
        page.edit("reword", beat="why", case=beat["case"], words="Here α is {alpha}.")
        page.edit("set", values={"alpha": ["1.2"]})
        assert self.beats(page)["why"]["sentences"][0]["text"] == "Here α is 1.2."
        page.edit("set", values={"alpha": ["9"]})
        assert not self.beats(page)["why"]["is_edited"]
        page.edit("reword", beat="why", case=beat["case"], words=None)
        assert "Here" not in page.text("scripts/brakes.toml")

    def test_beats_are_added_removed_and_skipped_in_a_file_that_keeps_its_comments(self, open_course):
        page = open_course(COURSE.replace("alpha = 1.6", 'script = "mine.toml"'))
        mine = '# From last year.\n[en.say]\ntakeaway = "Mine."  # Keep it short.\n'
        (page.folder / "mine.toml").write_text(mine, encoding="utf-8")
        page.refresh()
        for words in "One.", "Two.":
            page.edit("add_beat", beat="why", words=words)
        page.edit("remove_beat", beat="why+")
        page.edit("skip_beat", beat="dive", is_skipped=True)
        assert tomllib.loads(page.text("mine.toml")) == {
            "skip": ["dive"],
            "en": {"say": {"takeaway": "Mine."}, "add": {"why": "Two."}},
        }
        assert all(line in page.text("mine.toml") for line in mine.splitlines())
        assert ("start" in self.beats(page)["dive"], self.beats(page)["why+"]["template"]) == (False, "Two.")

    def test_a_mistaken_sentence_is_not_saved(self, page):
        response = page.attempt("reword", beat="takeaway", case="otherwise", words="It is {alhpa}.")
        assert response.json["error"].startswith("brakes.toml: 'takeaway': there is no placeholder 'alhpa'.")
        assert list(files_in(page.folder).values()) == [COURSE.encode()]


def picture(page, preview, frame):
    response = page.ask("/frame", key=preview["key"], frame=frame, side=720)
    return np.asarray(Image.open(io.BytesIO(response.data)), int)


class TestWhatIsShownIsWhatIsBuilt:
    @pytest.mark.parametrize("scene", ["shrinking_steps", "own.py"])
    def test_frames_times_and_sound(self, open_course, tmp_path, scene):
        cut = "short = true\ncaptions = 'burn'" * (scene != "own.py")
        page = open_course(f'[[clip]]\nname = "clip"\nscene = "{scene}"\nquality = "720p"\nfps = 3\n{cut}')
        three_beats(page.folder)
        first = page.preview()["beats"][0]
        page.edit("reword", beat=first["id"], case=first["case"], words="Look. {@pause 1} α is {alpha}.")
        page.edit("set", values={"alpha": ["0.7"]})
        page.ask("/recording", data=tone(tmp_path), clip=0, beat=first["id"], sentence="α is 0.7.")
        shown = page.preview(with_sound=1)
        assert [each["is_recorded"] for each in shown["beats"][0]["sentences"]] == [False, True]
        assert not shown["beats"][0]["sentences"][0]["has_changed"]

        assert page.exported(join=False)["files"] == [{"name": "media/clip.mp4", "is_a_folder": False}]
        assert "clip: up to date" in succeed("build", page.folder / "course.toml").stdout
        record = record_in(page.folder / "media")
        assert [(each["start"], each["end"]) for each in shown["beats"]] == [
            (each["start_frame"], each["end_frame"]) for each in record["beats"]
        ]
        chosen = [*range(0, shown["frames"], shown["frames"] // 5)]
        built = frames_at(page.folder / "media" / "clip.mp4", chosen)
        for frame, expected in zip(chosen, built, strict=True):
            assert (np.abs(picture(page, shown, frame) - expected).max(axis=2) > 90).mean() < 2e-4
        assert (np.abs(built[0] - built[-1]).max(axis=2) > 90).mean() > 2e-3
        with wave.open(io.BytesIO(page.ask("/sound", key=shown["key"]).data)) as sound:
            samples = np.frombuffer(sound.readframes(-1), np.int16)
        heard_at = np.flatnonzero(np.abs(samples) > 1000)[0] / 48_000
        assert heard_at == pytest.approx(shown["beats"][0]["sentences"][1]["start"] / 3, abs=0.34)

        page.edit("set", values={"alpha": ["0.6"]})
        assert not any(each["is_recorded"] for each in page.preview(with_sound=1)["beats"][0]["sentences"])

    def test_a_recording_that_a_build_would_refuse_is_marked_and_left_out(self, open_course):
        page = open_course('[[clip]]\nscene = "own.py"\nscript = "fr.toml"\naudio = "voice"')
        three_beats(page.folder)
        (page.folder / "fr.toml").write_text('[fr.say]\nfirst = "Avec {alpha}."\nthird = "Fin."', encoding="utf-8")
        for beat in "first", "third":
            write_tone(page.folder / "voice" / f"{beat}.wav", 1)
        page.refresh()

        def recorded():
            beats = page.preview(lang="fr", with_sound=1)["beats"]
            return [beat["id"] for beat in beats if all(each["is_recorded"] for each in beat["sentences"])]

        assert recorded() == ["first", "third"]
        page.edit("set", lang="fr", values={"alpha": ["0.3"]})
        assert recorded() == ["third"]
        assert "changed since their recordings" in page.exported(join=False)["error"]

    def test_a_clip_is_exported_in_another_format_and_downloaded(self, page):
        page.edit("set", values={"short": ["true"]})
        state = page.exported(clip=0, lang="en", format="pdf", quality="720p")
        assert (state["state"], state["files"][0]["name"]) == ("done", "media/brakes.pdf")
        assert page.ask("/download", index=0).data.startswith(b"%PDF")

    def test_a_cancelled_export_leaves_nothing(self, page):
        page.ask("/export", {"clip": 0, "lang": "en", "format": "webm", "quality": "1080p"})
        while not page.ask("/export").json["shares"].get("brakes"):
            time.sleep(0.05)
        assert "An export is running" in page.ask("/export", {"join": False}).json["error"]
        page.ask("/cancel", {})
        while (state := page.ask("/export").json["state"]) == "stopping":
            time.sleep(0.05)
        assert (state, list(files_in(page.folder).values())) == ("cancelled", [COURSE.encode()])


class TestGuards:
    def test_every_address_wants_the_token_the_host_and_the_origin(self, page):
        for rule in page.editor.app.url_map.iter_rules():
            body = {} if "POST" in rule.methods else None
            for wrong in (
                {"token": ""},
                {"token": page.token[:-1] + "é"},
                {"headers": {"Host": f"example.test:{page.host.partition(':')[2]}"}},
                {"headers": {"Origin": "http://example.test"}},
                {"headers": {"Origin": "http://127.0.0.1:1"}},
                {"headers": {"Origin": "null"}},
            ):
                assert page.ask(rule.rule, body, **wrong).status_code == 403, (rule, wrong)
        assert page.ask("/", headers={"Origin": f"http://{page.host}"}).status_code == 200

    @pytest.mark.parametrize(
        "values",
        [
            {"scene": ["own.py"]},
            {"out": [".."]},
            {"script": ["own.toml"]},
            {"name": ["../clip"]},
            {"data": ["../secret.csv"]},
            {"data": ["link.csv"]},
            {"data": ["~/secret.csv"]},
            {"data": ["own.py"]},
            {"theme": ["../secret.csv"]},
            {"voice": ["model.onnx"]},
        ],
        ids=str,
    )
    def test_the_page_names_no_code_and_nothing_outside(self, page, tmp_path, values):
        three_beats(page.folder)
        (tmp_path / "secret.csv").write_text("x,y\n1,2\n2,3\n")
        (page.folder / "model.onnx").touch()
        if values == {"data": ["link.csv"]}:
            if os.name == "nt":
                pytest.skip("Windows lets only some users make links.")
            (page.folder / "link.csv").symlink_to(tmp_path / "secret.csv")
        assert page.attempt("set", clip=1, values=values).status_code == 422
        assert page.attempt("add_clip", scene="own.py").status_code == 422
        assert page.text() == COURSE

    @pytest.mark.parametrize("line", ['data = "../secret.csv"', 'script = "../secret.csv"', 'audio = ".."'])
    def test_nor_does_it_follow_the_course_file_outside(self, open_course, tmp_path, line):
        (tmp_path / "secret.csv").write_text("hidden,y\n1,2\n2,3\n")
        page = open_course(COURSE + line)
        assert "outside the course's folder" in page.ask("/preview", clip=1).json["error"]
        assert "outside the course's folder" in page.ask("/export", {"join": False}).json["error"]
        assert "hidden" not in page.ask("/table", clip=1).text

    def test_uploads_are_checked_limited_and_kept_inside(self, page, tmp_path, monkeypatch):
        table = b"x,y\n1,2\n2,5\n"
        assert page.ask("/table", data=table, clip=1, name="run.py").status_code == 422
        assert page.ask("/recording", data=b"#EXTM3U\n../secret.wav\n", clip=0).status_code == 422
        assert page.attempt("set", values={"name": ["x" * server.MOST_OF_AN_EDIT]}).status_code == 413
        with monkeypatch.context() as patch:
            patch.setattr(server, "MAX_BYTES", 5)
            assert page.ask("/table", data=table, clip=1, name="t.csv").status_code == 413
        assert len(files_in(page.folder)) == 1
        page.ask("/table", data=table, clip=1, name="../../t.csv")
        page.ask("/recording", data=tone(tmp_path), clip=0, beat="../../../b", sentence="Hi.")
        assert {path.parent.as_posix() for path in files_in(page.folder)} == {".", "data", "voice/brakes.en"}

    @pytest.mark.skipif(os.name == "nt", reason="Wine does not list a process's sockets.")
    def test_each_launch_has_its_own_token_listens_on_loopback_and_takes_its_helpers_with_it(self, tmp_path, page):
        with spawn("edit", "--no-open", cwd=tmp_path) as process:
            try:
                address = urlsplit(process.stdout.readline().strip())
                own = psutil.Process(process.pid)
                listening = [each.laddr for each in own.net_connections() if each.status == "LISTEN"]
                children = own.children(recursive=True)
            finally:
                process.kill()
        assert [tuple(each) for each in listening] == [("127.0.0.1", address.port)]
        assert page.token not in address.query
        assert children
        _, alive = psutil.wait_procs(children, timeout=30)
        assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
