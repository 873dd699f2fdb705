"""Options, formulas, scripts and Python's values, as people really write them."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from support import clip_of, narration, refusal, succeed, traced, write_lesson

import gdclips
from gdclips.inputs.logo import read_logo
from gdclips.inputs.notation import NOTATIONS
from gdclips.stage import text
from gdclips.stage.theme import THEMES, using

X, Y = np.array([1, 2, 4, 7.5]), np.array([3.1, 4.9, 9.2, 15.8])


@pytest.mark.parametrize(
    "cost", ["(w^{(1)}-3)^2+(w^{(2)}+1)^2", "(w⁽¹⁾-3)² + (w⁽²⁾+1)²", r"(\theta^{[0]}-3)^{2} + (\theta^{[1]}+1)^{(2)}"]
)
def test_a_raised_number_in_brackets_is_an_index(cost):
    (run,) = traced("landscape", "--cost", cost, "--start", "0,0", "--alpha", 0.1, "--steps", 1)
    assert run["steps"][1]["point"] == pytest.approx([0.6, -0.2])


def test_alone_it_could_be_a_power():
    assert "Write w^2 for a power" in refusal("trace", "learning_rate", "--cost", "w^{(2)}")


def test_alpha_may_be_a_fraction_and_stays_one():
    assert traced("learning_rate", "--alpha", "2/11", "--alpha", "½")[0]["alpha"] == 2 / 11
    assert "α at 2/11" in " ".join(narration("shrinking_steps", alpha="2/11").values())
    for unclear in "1/0", "1½":
        assert "finite number" in refusal("trace", "learning_rate", "--alpha", unclear)


def test_optimizers_go_by_pytorchs_names_too():
    theirs = traced("optimizers", "--optimizer", "SGD:lr=0.1", "--optimizer", "sgd:lr=0.1,momentum=0.5")
    assert theirs == traced(
        "optimizers", "--optimizer", "plain:alpha=0.1", "--optimizer", "momentum:alpha=0.1,beta=0.5"
    )


class Tensor:
    """Like PyTorch's, it has __iter__ even when it holds one number."""

    def __array__(self, dtype=None, copy=None):
        return np.array(0.1, np.float32)

    def __iter__(self):
        raise TypeError("iteration over a 0-d tensor")


@pytest.mark.parametrize(
    "data",
    [
        (np.ma.array([*X, 9], mask=[0, 0, 0, 0, 1]), [*Y, -50]),
        ([*X, 9], np.ma.masked_less([*Y, -50], 0)),
        pd.DataFrame(np.c_[X, Y], columns=pd.MultiIndex.from_tuples([("size", 1), ("price", 2)])),
        pd.DataFrame({"size": [*X, X.sum()], "price": [*Y, Y.sum()]}, index=[*"abcd", "Total"]),
    ],
)
def test_what_is_masked_is_missing_and_a_header_is_a_header(data):
    (run,) = gdclips.trace("linear_regression", data=data)
    assert run.objective.in_data_units(run.points[-1]) == pytest.approx(np.polyfit(X, Y, 1))


def test_a_tensor_of_one_number_is_that_number():
    assert gdclips.trace("learning_rate", alpha=Tensor())[0].alpha == 0.1


def test_a_held_out_set_may_be_in_memory_too():
    x = np.arange(6.0)
    runs = gdclips.trace(
        "regularization", data=pd.DataFrame({"hour": x, "depth": x**2}), holdout=(X, Y), degree=2, steps=5
    )
    assert runs[0].objective.data.rows == 6


@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [
        ("linear_regression", {"data": ([], [])}, "no rows"),
        ("linear_regression", {"data": pd.DataFrame()}, "no rows"),
        ("linear_regression", {"data": ([[1], [2, 3]], [1, 2])}, "different lengths"),
        ("linear_regression", {"data": (pd.Series(X)[::-1], pd.Series(Y))}, "different indexes"),
        ("learning_rate", {"cost": lambda w: w**2}, "Write the formula as text"),
    ],
)
def test_what_cannot_be_read_has_its_cause_named(scene, options, message):
    with pytest.raises(gdclips.InputError, match=message):
        gdclips.trace(scene, **options)


@pytest.mark.parametrize("word", ["wäre", "Jürgen", "même", "J'ai", "błąd", "και", "mở", "wa\u0308re"])
def test_letters_of_any_alphabet_make_a_word(word):
    for notation in NOTATIONS["theta"], NOTATIONS["eta"]:
        assert notation.in_words(word) == word
        with using(THEMES["dark"], notation):
            assert len(text.Label(word).submobjects) == 1  # A symbol would have an ink of its own.


def test_a_symbol_still_stands_alone_beside_chinese_or_an_apostrophe():
    assert NOTATIONS["theta"].in_words("参数w的 w's Δw") == "参数θ₁的 θ₁'s Δθ₁"


def test_very_long_text_is_cut_short_before_it_is_set(tmp_path, monkeypatch):
    lengths, set_text = [], text.set_text
    monkeypatch.setattr(text, "set_text", lambda chunk, font: lengths.append(len(chunk)) or set_text(chunk, font))
    (tmp_path / "t.csv").write_text(f"{'size ' * 600},price\n1,2\n2,3\n3,5\n")
    (tmp_path / "s.toml").write_text(f'[en.label]\ntitle = "{"title " * 500}"')
    narration("linear_regression", data=tmp_path / "t.csv", script=tmp_path / "s.toml", short=True)
    assert max(lengths) <= 201
    assert sum(lengths) < 6000


def test_a_logo_in_sixteen_bits_keeps_its_greys(tmp_path):
    Image.fromarray(np.tile(np.array([0x4000, 0xC000], np.uint16), (2, 1))).save(tmp_path / "logo.png")
    assert np.asarray(read_logo(tmp_path / "logo.png"))[0].tolist() == [[64, 64, 64, 255], [192, 192, 192, 255]]


def test_a_placeholder_may_be_a_number(tmp_path):
    body = 'with self.beat("beat", n=3, x=self.runs[0].points[1, 0]):\n    pass'
    assert narration(write_lesson(tmp_path, body, 'beat = "{n|step|steps} to {x}."'))["beat"] == "3 steps to 1.6."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('rule =\u00a0"x"', "no-break space"),
        ('rule\u3000= "x"', "ideographic space"),
        ("rule = “x”", "left double quotation mark"),
        (r'rule = "C:\Users"', "'single quotes'"),
    ],
)
def test_a_character_that_only_looks_like_toml_is_named(tmp_path, line, cause):
    (tmp_path / "s.toml").write_text(f"[en.say]\n{line}\n", encoding="utf-8")
    assert cause in refusal("script", "learning_rate", "--script", tmp_path / "s.toml")


def test_a_script_is_written_as_utf8_and_never_over_ones_words(tmp_path):
    command = "script", "shrinking_steps", "--toml", "--output", tmp_path / "words.toml"
    succeed(*command)
    assert "α".encode() in (tmp_path / "words.toml").read_bytes()
    assert clip_of("shrinking_steps", script=tmp_path / "words.toml").words.own["say"]
    assert "--force" in refusal(*command)
    succeed(*command, "--force")
