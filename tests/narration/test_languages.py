"""A film in a language that it was not written in."""

import re
import tomllib

import pytest
from support import ROOT, clip_of, narration, refusal, succeed

from gdclips.inputs.notation import Notation
from gdclips.stage.text import Label, Math
from gdclips.stage.theme import THEMES, using
from gdclips.studio.sources import of_the_picture

GERMAN = ROOT / "examples" / "shrinking_steps.de.toml"
COMMA = Notation(decimal_mark=",")


def test_the_lines_that_a_request_uses_are_printed_first_and_the_rest_kept():
    printed = succeed("script", "shrinking_steps", "--toml", "--lang", "de").stdout
    first, later = printed.partition("[de.say]")[2].partition("[de.label]")[0].split("# This request has no use")
    assert [line.split(" =")[0].split(".")[0] for line in first.strip().splitlines()] == [*narration("shrinking_steps")]
    assert "question.rivals" in later
    labels = printed.partition("[de.label]")[2].partition("# This request has no use")[0]
    assert "\nmagnified =" in labels
    assert "overflow" in tomllib.loads(printed)["de"]["label"]


def test_the_german_film_is_whole_and_a_line_that_falls_back_is_named(tmp_path):
    result = succeed("script", "shrinking_steps", "--script", GERMAN)
    assert result.stderr == ""
    assert "die Lernrate α bei 1,6" in result.stdout
    assert not re.search(r"\d\.\d", re.sub(r"\*\*.*\*\*", "", result.stdout))

    text = re.sub("\nmagnified = .*", "", GERMAN.read_text(encoding="utf-8"))
    (tmp_path / "de.toml").write_text(re.sub('\nask = ".*', "", text), encoding="utf-8")
    notice = succeed("script", "shrinking_steps", "--script", tmp_path / "de.toml").stderr
    assert "still in English: say.ask, label.magnified\n" in notice


@pytest.mark.parametrize(
    ("written", "with_a_comma"),
    [("α = 0.125", "α = 0,125"), ("(1.5, −2)", "(1,5; −2)"), ("1,797 rows, 2.5×10⁻³", "1797 rows, 2,5×10⁻³")],
)
def test_a_decimal_comma(written, with_a_comma):
    assert COMMA.with_its_numbers(written) == with_a_comma
    expected = Label(with_a_comma).get_all_points()
    with using(THEMES["dark"], COMMA):
        assert Label(written).get_all_points() == pytest.approx(expected)


def test_and_in_a_formula():
    expected = Math('"0,5" w + max("1,5", 2)').get_all_points()
    with using(THEMES["dark"], COMMA):
        assert Math("0.5 w + max(1.5, 2)").get_all_points() == pytest.approx(expected)


def test_another_decimal_mark_draws_the_beats_again_and_a_wrong_one_is_refused(tmp_path):
    pictures = []
    for mark in ".,":
        (tmp_path / "en.toml").write_text(f'[en]\ndecimal_mark = "{mark}"\n')
        pictures.append(of_the_picture(clip_of("shrinking_steps", script=tmp_path / "en.toml")))
    assert pictures[0] != pictures[1]
    (tmp_path / "en.toml").write_text('[en]\ndecimal_mark = "comma"\n')
    assert 'decimal_mark is "." or ","' in refusal("script", "shrinking_steps", "--script", tmp_path / "en.toml")
