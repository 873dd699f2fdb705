"""Narration as a teacher says it, for a speech engine that would skip or spell out the symbols."""

import re
import unicodedata
from functools import cache, partial

from unicode_rbnf import RbnfEngine

from gdmath.names import spelt

_LOWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "−01234567890123456789")
_NUMBER = r"[−-]?\d[\d.]*(?:e[−+-]?\d+|×10\^−?\d+)?"
_DATE = re.compile(r"(?<![\d-])(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?![\d-])")
_MONTHS = "January February March April May June July August September October November December"
_OPERAND = r"[A-Za-z\dα-ω)]"
_NAME = r"[A-Za-zα-ω]\d*"

_GREEK_IN_CHINESE = dict(
    re.findall(
        r"(.)([一-龥]+)",
        "α阿尔法 β贝塔 γ伽马 δ德尔塔 ε艾普西隆 ζ泽塔 η伊塔 θ西塔 ι约塔 κ卡帕 λ兰姆达 μ缪 ν纽 ξ克西 π派 ρ柔 σ西格玛 τ陶 "
        "υ宇普西隆 φ斐 χ卡伊 ψ普赛 ω欧米伽",
    )
)

# Each row is a way of writing a unit, then its English singular and plural, and its Chinese.
_UNITS = (
    (r"km/h|kph", "kilometre an hour", "kilometres an hour", "千米每小时"),
    (r"m/s", "metre a second", "metres a second", "米每秒"),
    (r"mph", "mile an hour", "miles an hour", "英里每小时"),
    (r"km\^?2", "square kilometre", "square kilometres", "平方千米"),
    (r"m\^?2|sq\.? ?m", "square metre", "square metres", "平方米"),
    (r"m\^?3", "cubic metre", "cubic metres", "立方米"),
    (r"ft\^?2|sq\.? ?ft", "square foot", "square feet", "平方英尺"),
    (r"km", "kilometre", "kilometres", "千米"),
    (r"cm", "centimetre", "centimetres", "厘米"),
    (r"mm", "millimetre", "millimetres", "毫米"),
    (r"ft", "foot", "feet", "英尺"),
    (r"kg", "kilogram", "kilograms", "千克"),
    (r"mg", "milligram", "milligrams", "毫克"),
    (r"lbs?", "pound", "pounds", "磅"),
    (r"m[lL]", "millilitre", "millilitres", "毫升"),
    (r"kWh", "kilowatt hour", "kilowatt hours", "千瓦时"),
    (r"kW", "kilowatt", "kilowatts", "千瓦"),
    (r"min", "minute", "minutes", "分钟"),
    (r"ms", "millisecond", "milliseconds", "毫秒"),
    (r"° ?C|℃", "degree Celsius", "degrees Celsius", "摄氏度"),
    (r"° ?F|℉", "degree Fahrenheit", "degrees Fahrenheit", "华氏度"),
    (r"°", "degree", "degrees", "度"),
    (r"\$|USD", "dollar", "dollars", "美元"),
    (r"€|EUR", "euro", "euros", "欧元"),
    (r"£|GBP", "pound", "pounds", "英镑"),
)
"""Single letters are left alone, since m, g and s may be a course's own symbols."""

# In order. Each row is a pattern, then its reading in each of these languages.
_LANGUAGES = ("en", "zh")
_RULES = (
    (r"(?<=\d),(?=\d{3}(?!\d))", "", ""),
    (rf"(?<![A-Za-z])d({_NAME}) ?/ ?d({_NAME})", r" d \1 by d \2 ", r" \1 对 \2 的导数"),
    (rf"∂({_NAME}) ?/ ?∂({_NAME})", r" partial \1 by partial \2 ", r" \1 对 \2 的偏导数"),
    (r"(?<![A-Za-z])([A-Za-z])\(([^(),]+), ?([^(),]+)\)", r"\1 of \2 and \3", r"\1 \2 \3"),
    ("ŷ", " y hat ", " y 帽"),
    (r"(?<![A-Za-z])([A-Za-zθ])\(([^()]+)\)", r"\1 of \2", r"\1 \2"),
    (rf"\(({_NUMBER}), ?({_NUMBER})\)", r"\1 comma \2", r"\1，\2"),
    (r"(?<=\d)[eE]\+?([−-]?)0*(\d+)", r"×10^\1\2", r"×10^\1\2"),
    (r"(\d+(?:\.\d+)?(?:×10\^[−-]?\d+)?) ?%", r"\1 percent", r"百分之\1"),
    (r"(?<!10)\^2(?!\.?\d)", " squared ", "的平方"),
    (r"\^([−-]?\d+(?:\.\d+)?)", r" to the power \1", r"的\1次方"),
    (rf"(?<={_OPERAND})(?: ?− | - |−)", " minus ", "减"),
    (r"−|(?<![A-Za-z\d])-(?=\d)", " minus ", "负"),
    (r"(?<![A-Za-z])tmp(?![A-Za-z])", "temp", "临时"),
    (r"_|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z](?![A-Za-z]))", " ", " "),
    ("←|:=", " becomes ", "更新为"),
    ("≤|<=", " is at most ", "小于等于"),
    ("≥|>=", " is at least ", "大于等于"),
    ("<", " is less than ", "小于"),
    (">", " is greater than ", "大于"),
    ("=", " equals ", "等于"),
    ("≈", " is about ", "约等于"),
    ("±", " plus or minus ", "正负"),
    ("×", " times ", "乘以"),
    (r"\+", " plus ", "加"),
    (r"(?<![A-Za-z]{2})/|/(?![A-Za-z]{2})", " over ", "除以"),
    *((f"[{letter}{letter.upper()}]", f" {spelt(letter)} ", name) for letter, name in _GREEK_IN_CHINESE.items()),
    ("√", " the square root of ", "根号"),
    (r"(?<![A-Za-z])tanh(?![A-Za-z])", "tanch", "双曲正切"),
    (r"(?<=[Ss]oft)max", " max", " max"),
    (r"(?<=[Uu]p)hill", " hill", " hill"),  # It would sound like "a pill".
    ("∂", " partial ", "偏"),
    ("∞", " infinity ", "无穷大"),
)


def spoken(text: str, lang: str) -> str:
    """A language without rules keeps its words and symbols, for its engine to read."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if (language := family(lang)) not in _LANGUAGES:
        # Engines read a hyphen before a number as a sign, but may drop a true minus.
        return text.replace("−", "-")
    text = re.sub("(?=[⁻⁰¹²³⁴-⁹])(?<![⁻⁰¹²³⁴-⁹])", "^", text).translate(_LOWER)
    text = _DATE.sub(partial(_date, language), text)
    text = re.sub(r"([$€£])([−-]?\d(?:[\d,.]*\d)?)", r"\2 \1", text)
    for written, *readings in _UNITS:
        text = re.sub(rf"(\d(?:[\d,.]*\d)?) ?(?:{written})(?![A-Za-z\d])", partial(_quantity, language, readings), text)
    for pattern, *readings in _RULES:
        text = re.sub(pattern, readings[_LANGUAGES.index(language)], text)
    if language == "zh":  # The engine would read 10000 as 十千.
        text = _chinese_numerals(text)
    return re.sub(r" (?=[,.;:!?)](?!\d))", "", " ".join(text.split()))


def _quantity(language: str, readings: list[str], found: re.Match[str]) -> str:
    singular, plural, chinese = readings
    return f"{found[1]} {chinese if language == 'zh' else singular if found[1] == '1' else plural}"


def _date(language: str, date: re.Match[str]) -> str:
    year, month, day = map(int, date.groups())
    if language == "zh":
        return "".join("零一二三四五六七八九"[int(digit)] for digit in str(year)) + f"年{month}月{day}日"
    ordinal = _speller("en").format_number(day, ruleset_names=["spellout-ordinal"]).text
    return f"{_MONTHS.split()[month - 1]} {ordinal} {year}"


def family(lang: str) -> str:
    """The language without its region: 'pt' for 'pt-BR'."""
    return re.split("[-_]", lang)[0].lower()


def _chinese_numerals(text: str) -> str:
    # Two of something is 两, but the second is 第二.
    text = re.sub(r"(?<![第\d.])(?<!第 )2 ?(?=[步个行条套倍])", "两", text)
    text = re.sub(r"(\d+)(?:\.(\d+))?", _chinese_number, text)
    return re.sub(r" (?![A-Za-z])|(?<![A-Za-z]) ", "", text)


def _chinese_number(match: re.Match[str]) -> str:
    whole, decimals = match.groups("")
    words = _speller("zh").format_number
    fraction = "".join(words(digit).text for digit in decimals)
    return (words(whole).text + (fraction and "点" + fraction)).replace("〇", "零")


_speller = cache(RbnfEngine.for_language)
