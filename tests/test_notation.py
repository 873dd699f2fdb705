"""Another notation changes every symbol, and another squared error every number."""

import re

import numpy as np
import pytest
import srt
from support import clip_of, narration, refusal, sparingly, succeed, traced

from gdclips.inputs.notation import NOTATIONS
from gdclips.inputs.notation_file import load_notation
from gdclips.narration.cues import CUE
from gdclips.narration.sound.spoken import spoken
from gdclips.stage import text
from gdclips.stage.theme import THEMES, using
from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.picture.looks import in_drawing_order
from gdmath import synthetic_houses

FOREIGN = """
w = 'φ_7'
b = "off"
alpha = "gamma"
cost = '\\mathcal{R}'
examples = "N"
assign = ":="
cost_word = { en = "risk", zh = "风险" }
"""
DEFAULT_SYMBOL = re.compile(r"(?<![A-Za-z'’])(d?[wbJ]|m|α|alpha|[Cc]osts?|d[jJ]_d[wb])(?![A-Za-z])|←|<-|代价")


def notation_file(folder, contents):
    (folder / "notation.toml").write_text(contents, encoding="utf-8")
    return folder / "notation.toml"


def everything_in(monkeypatch, lesson, **options):
    """What goes to the typesetter, and what is said or described."""
    found = []

    def noting(function):
        return lambda source, *font: (found.append(source), function(source, *font))[1]

    text._line.cache_clear()
    monkeypatch.setattr(text, "set_math", noting(text.set_math))
    monkeypatch.setattr(text, "set_text", noting(text.set_text))
    clip = clip_of(lesson, **options)
    for beat in rehearse(clip, lambda _, stage: in_drawing_order(stage)):
        found += beat.text, beat.chapter, *beat.picture, spoken(beat.text, clip.lang)
    return [*found, clip.title]


@pytest.mark.parametrize("lang", sparingly(["en", "zh"], ["en"]))
@pytest.mark.parametrize("lesson", sparingly(lessons.built_in(), list(lessons.built_in())[1::3]))
def test_no_default_symbol_is_left(monkeypatch, tmp_path, lesson, lang):
    found = everything_in(monkeypatch, lesson, notation=notation_file(tmp_path, FOREIGN), lang=lang)
    assert {each for each in found if DEFAULT_SYMBOL.search(each)} == set()
    assert any("φ" in each for each in found)


def test_that_search_finds_the_default_symbols(monkeypatch):
    texts = [*everything_in(monkeypatch, "cost_curve"), *everything_in(monkeypatch, "learning_rate")]
    found = {match[0] for each in texts for match in DEFAULT_SYMBOL.finditer(each)}
    assert found >= {"w", "b", "J", "α", "alpha", "cost", "dj_dw", "<-", "←"}


@pytest.mark.parametrize(
    ("options", "rate", "parameter"),
    [
        ({"notation": "theta"}, "α", "θ"),
        ({"notation": "eta"}, "η", "w"),
        ({"cost": "L(theta) = theta^2"}, "α", "θ"),
        ({"cost": "x_1^2"}, "α", "x₁"),
        ({"cost": "x^2", "notation": "default"}, "α", "w"),
    ],
)
def test_the_formulas_names_are_used_unless_a_notation_is_given(options, rate, parameter):
    said = narration("shrinking_steps", alpha=0.1, start=2, **options)["fix_alpha"]
    assert f"{rate} at 0.1" in said
    assert f"{parameter} = 2" in said


@pytest.mark.parametrize("notation", [{}, {"notation": "theta"}])
def test_a_formula_in_theta_keeps_its_own_order(monkeypatch, notation):
    found = everything_in(monkeypatch, "update_rule", cost="J(θ0, θ1) = θ0^2 + 3θ1^2", **notation)
    assert any(re.search(r"θ_\(0\)\)\^\(2\) \+ 3 .*θ_\(1\)", each) for each in found)


def test_symbols_may_change_places():
    clip = clip_of("update_rule", cost="J(b, w) = b^2 + 3w^2")
    assert clip.symbols.in_words("tmp_w, ∂J/∂b, w_1") == "tmp_b, ∂J/∂w, b₁"


def test_the_listing_stays_python():
    assert NOTATIONS["theta"].in_code("b = b - alpha * dj_db") == "theta0 = theta0 - alpha * grad0"
    assert NOTATIONS["eta"].in_code("alpha * dj_dw, costs, cost") == "eta * dL_dw, losses, loss"


@pytest.mark.parametrize(
    ("lang", "said"), [("en", "theta 0 becomes theta 0 minus eta"), ("zh", "西塔零更新为西塔零减伊塔")]
)
def test_the_voice_says_greek_and_indices(lang, said):
    assert spoken("θ₀ := θ₀ − η", lang) == said


def test_a_column_called_like_a_symbol_keeps_its_name(tmp_path):
    (tmp_path / "table.csv").write_text("w,cost\n1,2\n2,5\n3,7\n")
    notation = notation_file(tmp_path, FOREIGN)
    said = narration("linear_regression", data=tmp_path / "table.csv", notation=notation)["question"]
    assert "cost from w" in said


@pytest.mark.parametrize(("name", "scale"), [("half_mean", 1 / 60), ("mean", 1 / 30), ("half_sum", 0.5), ("sum", 1)])
def test_each_squared_error_against_a_loop_over_the_rows(tmp_path, name, scale):
    houses, alpha = synthetic_houses(), 0.001 / scale
    x, y, w, b = houses.x[:, 0], houses.y, 10.0, 20.0
    notation = ["--notation", notation_file(tmp_path, f'squared_error = "{name}"'), "--start", "10,20", "--steps", 40]
    (run,) = traced("linear_regression", "--alpha", alpha, *notation)
    for step in run["steps"]:
        errors = w * x + b - y
        slopes = 2 * scale * np.array([errors @ x, errors.sum()])
        assert [*step["point"], step["cost"], *step["gradient"]] == pytest.approx(
            [w, b, scale * errors @ errors, *slopes]
        )
        w, b = (w, b) - alpha * slopes

    limit = 2 / np.linalg.eigvalsh(2 * scale * np.array([[x @ x, x.sum()], [x.sum(), 30]])).max()
    below, above = (traced("linear_regression", "--alpha", share * limit, *notation)[0] for share in (0.99, 1.01))
    assert (below["outcome"], above["outcome"]) == ("overshoots", "diverges")
    assert traced("batch_size", *notation[:2])[2]["fit"] == pytest.approx(traced("batch_size")[2]["fit"], rel=0.05)


@pytest.mark.parametrize(
    ("name", "result", "cancels"),
    [
        ("half_mean", "∂J/∂w = 1/m Σ", True),
        ("mean", "∂J/∂w = 2/m Σ", False),
        ("half_sum", "∂J/∂w = Σ", True),
        ("sum", "∂J/∂w = 2 Σ", False),
    ],
)
def test_the_two_cancels_only_against_a_half(tmp_path, name, result, cancels):
    clip = clip_of("regression_gradient", notation=notation_file(tmp_path, f'squared_error = "{name}"'))
    beats = {each.id: each for each in rehearse(clip)}
    assert ("cancels" in beats["cancel_w"].text) == cancels
    assert result in " ".join(beats["sums"].picture)


@pytest.mark.parametrize(
    ("lesson", "contents", "message"),
    [
        ("learning_rate", 'w = "θ"\nalpha = "theta"', "θ would stand both for alpha and for w"),
        ("learning_rate", 'base = "eta"\ncost = "n"', "n would stand both"),
        ("linear_regression", 'w = "x"', "x would stand both for w and for something else"),
        ("optimizers", 'b = "v"', "v would stand both"),
        ("learning_rate", 'w = "#panic()"', "w needs a letter or a word"),
        ("learning_rate", 'w = "\\theta"', "single quotes"),
        ("learning_rate", 'alhpa = "η"', "Did you mean 'alpha'"),
        ("learning_rate", 'squared_error = "mse"', "half_mean, mean"),
        ("learning_rate", 'cost_word = { en = "{x}" }', "short word"),
    ],
)
def test_refusals(tmp_path, lesson, contents, message):
    assert message in refusal("script", lesson, "--notation", notation_file(tmp_path, contents))


def test_a_parameter_may_not_be_the_learning_rate():
    assert "give --notation" in refusal("script", "learning_rate", "--cost", "alpha^2")


def test_a_course_takes_a_notation_and_follows_its_file(tmp_path):
    notation_file(tmp_path, 'base = "eta"')
    course = tmp_path / "course.toml"
    course.write_text(
        '[defaults]\nnotation = "notation.toml"\nquality = "draft"\nfps = 1\ncaptions = "burn"\n'
        '[[clip]]\nscene = "shrinking_steps"\nname = "clip"\nalpha = 0.03\nbeats = "fix_alpha"\n'
    )
    succeed("build", course)
    cues = srt.parse((tmp_path / "media" / "clip.srt").read_text(encoding="utf-8"))
    assert "η at 0.03" in " ".join(cue.content for cue in cues).replace("\n", " ")
    assert "η at 0.03" in (tmp_path / "media" / "index.html").read_text(encoding="utf-8")
    notation_file(tmp_path, 'base = "theta"')
    assert "notation file changed" in succeed("build", course, "--dry-run").stdout


@pytest.mark.parametrize(
    ("typed", "words", "voice", "math"),
    [
        *((each, "h_θ(x) − y", "h theta of x minus y", "h_(θ) (x^((i)))") for each in ("h_θ", r"h_{\theta}(x)", "hθ")),
        *((each, "ŷ − y", "y hat minus y", "hat(y)^((i))") for each in ("ŷ", "y\u0302", "y_hat", r"\hat{y}")),
        ("f", "f(x) − y", "f of x minus y", "f(x^((i)))"),
    ],
)
def test_the_model_is_written_and_spoken_as_the_course_has_it(tmp_path, typed, words, voice, math):
    (tmp_path / "n.toml").write_text(f"model = '{typed}'", encoding="utf-8")
    notation = load_notation(tmp_path / "n.toml")
    assert notation.in_words("half of f(x) − y") == f"half of {words}"
    assert spoken(words, "en") == voice
    assert notation.in_math("f(x^((i)))") == math
    with using(THEMES["dark"], notation):
        assert text.Math("[gap: f(x^((i))) - y]").width > 0
        assert (text.width_of("f(x)", 40) < text.width_of("(x)", 40)) == ("ŷ" in words)


def test_a_model_cannot_take_another_symbols_letter(tmp_path):
    (tmp_path / "n.toml").write_text('model = "h"\nb = "h"', encoding="utf-8")
    assert "h would stand both" in refusal("script", "linear_regression", "--notation", tmp_path / "n.toml")


@pytest.mark.parametrize("lesson", lessons.built_in().values(), ids=lambda lesson: lesson.name)
def test_cost_is_never_a_verb_since_loss_could_not_take_its_place(lesson):
    words = CUE.sub("", lesson.words_path.read_text(encoding="utf-8"))
    assert not re.findall(r"\bcosts? (?:nothing|less|more|the same)\b|\b(?:it|they) costs?\b", words)
