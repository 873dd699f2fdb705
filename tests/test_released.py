"""Files as users stored them with 0.1.0 and 0.2.0 work unedited."""

import json
import re
import shutil
import tomllib

import pytest
from support import (
    QUICK,
    ROOT,
    SAMPLES,
    clip_of,
    contents,
    narration,
    record_in,
    refusal,
    succeed,
    three_beats,
    usual_narration,
    write_tone,
)

from gdclips.course.course_file import read_course
from gdclips.course.index import write_index
from gdclips.inputs.errors import InputError
from gdclips.narration.film_cut import FilmCut
from gdclips.narration.script_file import words_for
from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.plan import plan

STORED, LATER = SAMPLES / "0.1.0", SAMPLES / "0.2.0"
RECUT = "learning_rate"
ALL_RECUT = [name for name, lesson in lessons.built_in().items() if lesson.cut.number > 1]

each_release = pytest.mark.parametrize("stored", [STORED, LATER], ids=lambda path: path.name)


@pytest.fixture(scope="module")
def todays():
    return usual_narration(RECUT)


@pytest.fixture(scope="module")
def beats():
    return rehearse(clip_of(RECUT))


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_a_lesson_of_ones_own_in_a_theme_of_ones_own(tmp_path):
    succeed("render", STORED / "valley.py", "--alpha", 0.3, "--theme", STORED / "theme.toml", *QUICK, "--out", tmp_path)
    assert record_in(tmp_path)["beats"][-1]["text"] == "It settles at −0.352."


def test_a_lesson_of_ones_own_in_a_notation_of_ones_own(tmp_path):
    notation = "--notation", LATER / "notation.toml"
    succeed("render", LATER / "valley.py", "--alpha", 0.3, *notation, *QUICK, "--out", tmp_path)
    record = record_in(tmp_path)
    texts = ["What does lr = 0.3 do here?", "It settles at −0.352.", "Let's zoom in on the bottom."]
    assert ([beat["text"] for beat in record["beats"]], record["cut"]) == (texts, 1)


def test_an_unedited_script_gives_way_to_the_new_cut(todays, caplog):
    assert narration(RECUT, script=STORED / "words.toml") == todays
    assert "no longer in the lesson: choose, " in caplog.text


def test_an_edited_sentence_is_spoken_in_the_new_cut(todays, caplog):
    edited = {"rule": "Here is the rule from last week, with α as its dial."}
    assert narration(RECUT, script=LATER / "words.toml") == todays | edited
    for name in "sweep", "limit.parabola", "label.term", "chapter.run", "see.arrow", "from an earlier cut":
        assert name in caplog.text


@each_release
def test_a_script_opens_with_every_sentence_edited(stored, tmp_path):
    text = (stored / "words.toml").read_text(encoding="utf-8")
    script = written(tmp_path / "words.toml", re.sub('"$', ' Mine."', text, flags=re.MULTILINE))
    assert clip_of(RECUT, script=script).title == "The learning rate Mine."


@pytest.mark.parametrize("name", ALL_RECUT)
def test_nothing_that_the_lesson_has_is_called_retired(name):
    lesson = lessons.find(name)
    for kind, entries in tomllib.loads(lesson.words_path.read_text(encoding="utf-8"))["en"].items():
        for key, entry in entries.items():
            cases = entry if isinstance(entry, dict) else ["otherwise"]
            assert not {f"{kind}.{key}", *(f"{kind}.{key}.{case}" for case in cases)} & set(lesson.cut.retired)


def test_a_placeholder_a_cue_and_a_numbered_beat_that_are_gone_are_named(todays, tmp_path):
    own = '[en.say]\nlimit = "It tips at {limit}."\nstop-2 = "Stop."\nquestion = "How {@big}big?"'
    result = succeed("script", RECUT, "--script", written(tmp_path / "words.toml", own))
    assert todays["limit"] in result.stdout and "How big?" in result.stdout
    for notice in "{limit} is no longer in the lesson", "no longer in the lesson: stop-2", "waits for {@big}":
        assert notice in result.stderr


def test_an_edited_case_does_not_take_over_the_unedited_finer_ones(tmp_path):
    text = (STORED / "words.toml").read_text(encoding="utf-8").replace("It heads the right way", "Mine")
    words = clip_of(RECUT, script=written(tmp_path / "words.toml", text)).words
    values = {"steps": 3, "needed": 9}
    assert words.line("say", "outcome", ["slow"], values).text.startswith("Mine")
    assert "leads to none" in words.line("say", "outcome", ["slow_endless"], values).text


def test_a_printed_script_marks_its_own_unedited_sentences(tmp_path):
    lesson = three_beats(tmp_path)
    printed = succeed("script", lesson, "--toml").stdout.replace("The end.", "Mine.")
    # Printing it again must not pass the edit off as ours.
    printed = succeed("script", lesson, "--toml", "--script", written(tmp_path / "mine.toml", printed)).stdout
    script, words = written(tmp_path / "mine.toml", printed), lesson.with_suffix(".toml")
    written(words, words.read_text(encoding="utf-8").replace("A square.", "A box.").replace("The end.", "Done."))
    for number, expected in (1, ["A square.", "Mine."]), (2, ["A box.", "Mine."]):
        found = words_for("own", words, FilmCut(number), "en", script)
        assert [found.line("say", key, [], {}).text for key in ("first", "third")] == expected


def test_a_script_of_this_cut_opens_without_a_notice(tmp_path):
    script = written(tmp_path / "words.toml", succeed("script", RECUT, "--toml").stdout)
    assert succeed("script", RECUT, "--script", script).stderr == ""


@pytest.mark.parametrize("name", ALL_RECUT)
def test_every_earlier_beat_has_a_successor(name):
    successors = lessons.find(name).cut.beats
    earlier = [
        beat for stored in (STORED, LATER) for beat in json.loads((stored / "beats.json").read_bytes()).get(name, [])
    ]
    assert {successors[beat] for beat in earlier} <= usual_narration(name).keys()


@pytest.mark.parametrize(
    ("ranges", "ids", "notice"),
    [
        ("sweep..limit", ["key", "small", "good", "over", "limit"], "no longer has: sweep"),
        ("question,ask", ["question", "promise"], "no longer has: ask"),
        ("rule..slope", ["outcome-1", "slope", "rule"], "has an earlier order"),
    ],
)
def test_a_range_of_an_earlier_cut_gives_the_beats_that_took_its_place(beats, caplog, ranges, ids, notice):
    assert [beat.written.id for beat in plan(clip_of(RECUT, beats=ranges), beats).beats] == ids
    assert notice in caplog.text


@pytest.mark.parametrize(
    ("ranges", "message"),
    [("swep", "no beat 'swep'"), ("sweep..limt", "no beat 'sweep'"), ("limit..rule", "comes after")],
)
def test_a_range_of_no_cut_is_a_mistake(beats, ranges, message):
    with pytest.raises(InputError, match=message):
        plan(clip_of(RECUT, beats=ranges), beats)


def test_a_recording_of_a_beat_that_is_gone_is_named(beats, tmp_path, caplog):
    for name in "sweep", "negative":
        write_tone(tmp_path / f"{name}.wav", 1)
    assert list(plan(clip_of(RECUT, audio=[str(tmp_path)]), beats).takes) == ["negative"]
    assert "sweep.wav: this clip no longer has the beat 'sweep'" in caplog.text


def test_a_cut_of_a_beat_that_is_gone_is_named(beats, tmp_path, caplog):
    write_tone(tmp_path / "take.wav", 2)
    clip = clip_of(RECUT, audio=[str(tmp_path / "take.wav")])
    written(tmp_path / "take.cuts.txt", "sweep 0:00 0:01\nswep 0:01 0:02\n")
    with pytest.raises(InputError, match="line 2: there is no beat 'swep'"):
        plan(clip, beats)
    assert "line 1 is not used: this clip no longer has the beat 'sweep'" in caplog.text


@pytest.mark.parametrize(("stored", "count"), [(STORED, 24), (LATER, 32)], ids=["0.1.0", "0.2.0"])
def test_a_course(stored, count, tmp_path):
    result = succeed("build", stored / "course.toml", "--dry-run", "--out", tmp_path)
    assert result.stdout.count("would build") == count


@each_release
def test_a_record_of_an_earlier_cut_gives_no_timing(stored, tmp_path):
    record = stored / "learning_rate.json"
    course = written(tmp_path / "course.toml", f"[[clip]]\nscene = '{RECUT}'\ntiming = '{record}'")
    for command in ("render", RECUT, "--timing", record), ("build", course):
        message = refusal(*command, "--out", tmp_path / "out")
        assert "an earlier cut of learning_rate" in message
        assert f"To keep that edit, stay on gdclips {stored.name}" in message
    assert not (tmp_path / "out").exists()


@each_release
def test_a_record_of_an_earlier_cut_is_ours_and_a_build_reads_it(stored, tmp_path):
    shutil.copy(stored / "learning_rate.json", tmp_path)
    course = written(tmp_path / "course.toml", f"[[clip]]\nscene = '{RECUT}'")
    said = succeed("build", course, "--dry-run", "--out", tmp_path).stdout
    assert "would build" in said and "scene's code changed" in said
    page = write_index(read_course(course, tmp_path), "index", [RECUT], {}, force=False)
    assert "But how big should each step be?" in page.read_text(encoding="utf-8")


def test_a_new_cut_replaces_an_earlier_record(tmp_path):
    shutil.copy(LATER / "learning_rate.json", tmp_path)
    succeed("render", RECUT, "--beats", "outcome-1", "-q", "draft", "--fps", 2, "--name", RECUT, "--out", tmp_path)
    assert record_in(tmp_path, RECUT)["cut"] == 2


def test_a_narrated_clip_is_still_ours_and_its_take_keeps_its_words(tmp_path):
    folder = shutil.copytree(LATER / "clip", tmp_path / "clip")
    render = "render", "shrinking_steps", "--short", "--name", "lesson", "-q", "draft", "--fps", 2, "--out", folder
    before = contents(folder)
    message = refusal(*render, "--audio", folder / "take.m4a")
    assert "recorded: So the steps shorten by themselves." in message
    assert contents(folder) == before
    succeed(*render)
    assert [record_in(folder, "lesson")[key] for key in ("fps", "cut")] == [2, 2]
    assert (folder / "take.m4a").read_bytes() == before["take.m4a"]


def stored_files(pattern):
    paths = sorted(SAMPLES.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parts[-3]}-{path.stem}")


@stored_files("0.*/scripts/*.toml")
def test_a_recut_lessons_script_opens_with_every_sentence_edited(path, tmp_path):
    text = re.sub('"$', ' Mine."', path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert narration(path.stem, script=written(tmp_path / "words.toml", text))["question"].endswith(" Mine.")


@stored_files("0.1.0/records/*.json")
def test_a_recut_lessons_record_gives_no_timing(path):
    assert f"an earlier cut of {path.stem}" in refusal("script", path.stem, "--timing", path)


@pytest.mark.parametrize("name", ALL_RECUT)
def test_the_beats_that_are_gone_are_in_the_changelog_with_their_successors(name):
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").partition("| Lesson | Beats that are gone")[2]
    row = next(line for line in changelog.splitlines() if line.startswith(f"| `{name}` |"))
    listed = {
        old: new for olds, new in re.findall(r"([\w, -]+) → ([\w-]+)", row) for old in olds.replace(",", " ").split()
    }
    assert listed == {old: new for old, new in lessons.find(name).cut.beats.items() if old != new}


def test_a_record_of_another_number_of_runs_is_refused(tmp_path):
    succeed("render", RECUT, "--short", *QUICK, "--out", tmp_path)
    options = ["--timing", tmp_path / "clip.json", "--alpha", 0.1, "--out", tmp_path]
    assert "no longer correspond" in refusal("render", RECUT, *options)
