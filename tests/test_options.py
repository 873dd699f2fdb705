"""Every option changes the clip, or is refused, or is named as unused."""

import logging

import pytest
from support import QUICK, SAMPLES, clip_of, contents, narration, run, sparingly, succeed, three_beats, write_tone

import gdclips
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import declared, flag
from gdclips.studio import lessons
from gdclips.studio.picture.film import resting_frames
from gdclips.studio.render import planned
from gdclips.studio.request import Request
from gdmath import ProblemError

FAULTS = SAMPLES / "faults"
VALUES = {
    **{
        "alpha": 0.07,
        "beta": 0.8,
        "steps": 3,
        "scale": "zscore",
        "predict": 1.7,
        "seed": 5,
        "hidden": 4,
        "batch_size": 7,
    },
    **{"optimizer": "adam", "surface": "saddle", "degree": 2, "lambda_": 3, "holdout": 0.3, "classes": "1,0"},
    **{"x": "1", "y": "2", "header": "yes", "encoding": "utf-8", "x_name": "hours", "y_name": "score"},
    **{"log": FAULTS / "one_wave.csv", "loss": "2"},
}
TABLES = {"backpropagation": "ring.csv", "digits": "ring.csv", "logistic_regression": "labels_one_two.csv"}


def other_value(lesson, name, option):
    if name == "data":
        return FAULTS / TABLES.get(lesson, "one_wave.csv")
    if name == "start":
        return 1.3 if option.metavar == "W" else "1.3,0.4"
    if name == "cost":
        return "3(w-1)^2" + " + (b-w)^2" * ("two" in option.help)
    return VALUES[name]


def clip(lesson, **options):
    request = clip_of(lesson, **options)
    planned(request)
    script, pictures = resting_frames(request, (160, 90))
    return [each.text for each in script], [each.tobytes() for each in pictures]


@pytest.mark.parametrize("lesson", sparingly(lessons.built_in(), ["local_minimum"]))
@pytest.mark.parametrize("short", sparingly([True, False], [True]))
def test_every_option_of_every_lesson(lesson, short, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("gdclips"), "propagate", True)
    usual = clip(lesson, short=short)
    for name, option in declared(lessons.find(lesson).params_class).items():
        caplog.clear()
        try:
            is_the_same = clip(lesson, short=short, **{name: other_value(lesson, name, option)}) == usual
        except (InputError, ProblemError):
            continue
        is_named = f"without: {flag(name)}" in caplog.text or f"{flag(name)} is not used" in caplog.text
        is_the_default = name == "scale" and clip_of(lesson).runs[0].objective.standardised
        assert is_the_same == is_named or is_the_default, name


def test_every_option_of_render(tmp_path):
    lesson = three_beats(tmp_path)
    (tmp_path / "s.toml").write_text('[en.say]\nfirst = "Mine."')
    write_tone(tmp_path / "voice" / "first.wav", 1)
    values = {"quality": "720p", "fps": 3, "lang": "zh", "theme": "light", "notation": "eta", "pace": 1.5}
    values |= {"script": tmp_path / "s.toml", "audio": tmp_path / "voice", "voice": "nobody", "without": "all"}
    values |= {"format": "gif", "captions": "burn", "beats": "first", "name": "other", "timing": tmp_path / "s.toml"}
    values |= {"aspect": "1:1"}

    def files(out, **options):
        given = {"quality": "draft", "fps": 2, "name": "clip", "out": tmp_path / out} | options
        words = [word for name, value in given.items() for word in (flag(name), value) if word is not True]
        result = run("render", lesson, *words)
        assert result.exit_code in (0, 2)
        return result.exit_code or {name: data for name, data in contents(tmp_path / out).items() if "json" not in name}

    usual = files("usual")
    for name in declared(Request).keys() - {"out"}:
        assert files(name, **{name: values.get(name, True)}) != usual, name


def test_the_short_cut_of_learning_rate_shows_the_users_alpha():
    assert "1.2" in " ".join(narration("learning_rate", short=True, alpha=1.2).values())


@pytest.mark.parametrize(
    ("command", "notice"),
    [
        ("trace linear_regression --predict 2", "trace has no use for: --predict"),
        ("trace batch_size --batch-size 30 --seed 4", "--seed is not used"),
        ("trace optimizers --optimizer adam:alpha=0.1 --alpha 0.3", "--alpha 0.3 is not used"),
        ("script shrinking_steps --toml --pace 2", "--toml has no use for: --pace"),
    ],
)
def test_an_option_that_makes_no_difference_is_named(command, notice):
    assert notice in succeed(*command.split()).stderr


def test_so_is_one_that_a_storyboard_a_page_or_a_function_cannot_use(tmp_path, caplog, monkeypatch):
    command = "render", three_beats(tmp_path), *QUICK, "--out", tmp_path
    assert "storyboard has no use for: --format" in succeed(*command, "--storyboard", "--format", "webm").stderr
    assert "no sound or motion, so --fps" in succeed(*command, "--format", "pdf").stderr
    monkeypatch.setattr(logging.getLogger("gdclips"), "propagate", True)
    gdclips.trace("learning_rate", theme="light")
    assert "trace has no use for: --theme" in caplog.text


@pytest.mark.parametrize("command", ["script", "check"])
def test_a_cue_or_a_beat_that_the_clip_lacks_is_named(tmp_path, command):
    (tmp_path / "s.toml").write_text('[en.say]\nshort = "Keep {@alhpa}α."\nmove = "Gone."\n', encoding="utf-8")
    notices = succeed(command, "slope_direction", "--short", "--script", tmp_path / "s.toml").stderr
    assert "no animation of 'short' waits for {@alhpa}. Its cues are: add, arrow" in notices
    assert "not spoken: move" in notices


def test_a_script_as_it_was_printed_gets_no_notice(tmp_path):
    succeed("script", "local_minimum", "--toml", "--output", tmp_path / "s.toml")
    assert succeed("script", "local_minimum", "--script", tmp_path / "s.toml").stderr == ""
