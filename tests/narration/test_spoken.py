import re
import tomllib
from pathlib import Path

import pytest

from gdclips.narration.cues import CUE
from gdclips.narration.numbers import brief
from gdclips.narration.sound.spoken import spoken
from gdclips.narration.writing import sentences

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("written", "english", "chinese"),
    [
        ("α = −0.03", "alpha equals minus 0.03", "阿尔法等于负零点零三"),
        ("w=-2", "w equals minus 2", "w等于负二"),
        ("2 − (−3)", "2 minus ( minus 3)", "二减(负三)"),
        ("∂J/∂w", "partial J by partial w", "J对w的偏导数"),
        ("dJ/dw", "d J by d w", "J对w的导数"),
        ("J(w,b)", "J of w and b", "J w b"),
        ("f(x)", "f of x", "f x"),
        ("w1", "w 1", "w一"),
        ("w₂", "w 2", "w二"),
        ("tmp_w", "temp w", "临时w"),
        ("12.5%", "12.5 percent", "百分之十二点五"),
        ("1e-07", "1 times 10 to the power minus 7", "一乘以十的负七次方"),
        ("2.5e+20", "2.5 times 10 to the power 20", "二点五乘以十的二十次方"),
        ("4×10⁻⁹", "4 times 10 to the power minus 9", "四乘以十的负九次方"),
        ("x²", "x squared", "x的平方"),
        ("120 m²", "120 square metres", "一百二十平方米"),
        ("1 kg", "1 kilogram", "一千克"),
        ("$1,500", "1500 dollars", "一千五百美元"),
        ("−3.5 °C", "minus 3.5 degrees Celsius", "负三点五摄氏度"),
        ("5 km/h", "5 kilometres an hour", "五千米每小时"),
        ("√2", "the square root of 2", "根号二"),
        ("10,000", "10000", "一万"),
        ("105", "105", "一百零五"),
        ("1/2m", "1 over 2 m", "一除以二m"),
        ("(0, −3.24)", "0 comma minus 3.24", "零，负三点二四"),
        ("(1, 200)", "1 comma 200", "一，二百"),
    ],
)
def test_symbols_become_words(written, english, chinese):
    assert spoken(written, "en") == spoken(written, "en-GB") == english
    assert spoken(written, "zh") == chinese


def test_prose_is_left_alone():
    prose = "Let's try the 2nd made-up house(s) and/or 3, 400 or 0.5 more: it's well-known."
    assert spoken(prose, "en") == prose


def test_chinese_counts_two_differently():
    assert spoken("第 2 步，再走 2 步，共 12 步，0.2 倍", "zh") == "第二步，再走两步，共十二步，零点二倍"


def test_other_languages_get_no_english():
    assert spoken("Mit  α = −0,125\nund 5 %.", "de") == "Mit α = -0,125 und 5 %."


def test_sentences_end_at_stops_but_not_at_decimals_or_abbreviations():
    assert sentences("Try one, e.g. 0.5. w moves! … ") == ["Try one, e.g. 0.5.", "w moves!"]
    assert sentences("太慢了。为什么？") == ["太慢了。", "为什么？"]


def leaves(table):
    for value in table.values():
        yield from leaves(value) if isinstance(value, dict) else [value]


@pytest.mark.parametrize(
    ("lang", "sayable"), [("en", r"[A-Za-z0-9 .,:;?!'-]"), ("zh", r"[一-鿿A-Za-z ，。：；？！、“”]")]
)
def test_no_lesson_leaves_a_symbol_for_the_engine(lang, sayable):
    files = [ROOT / "gdclips/narration/words.toml", *ROOT.glob("scenes/*/words.toml")]
    lines = [line for file in files for line in leaves(tomllib.loads(file.read_text("utf-8"))[lang]["say"])]
    said = spoken(re.sub(r"\{.*?\}", brief(-4.5e-9), CUE.sub("", " ".join(lines))), lang)
    assert len(lines) > 100
    assert re.sub(sayable, "", said) == ""
