"""How each character of a Chinese sentence is read, where it has several readings."""

import re

from gdclips.narration.cues import IDEOGRAPH

_COUNTS = "一二两三四五六七八九十百千万几每逐各这那同换"
_IN_LECTURES = (
    ("(?<=步)长|长(?![出成大辈])(?<![增生成家校]长)", "chang2"),
    ("调(?![换用度查研])(?<![对单强声语格]调)", "tiao2"),
    ("为(?![什了此何])(?<!因为)", "wei2"),
    ("切(?![实记勿])(?<![一确密迫亲]切)", "qie1"),
    ("铺", "pu1"),
    ("晃", "huang4"),
    ("更(?![新换改正])(?<!变更)", "geng4"),
    ("得", "de5"),
    ("(?<=[先还都就总也只们你])得|(?<![\\w])得|得(?=先)", "dei3"),
    ("得(?=[到分出以知])|(?<=[取获求约不])得|(?<=量)得(?![对准很最])", "de2"),
    ("得(?=[负零]|几分|[一二三四五六七八九十百]+(?:点[零一二三四五六七八九]|分|\\W|$))", "de2"),
    ("(?<=[看找算分做够])得(?=[到出])|(?<=取)得(?=[太很更越这那])", "de5"),
    ("得(?=知道)|(?<=率)得(?=调)", "dei3"),
    ("似(?!的)", "si4"),
    ("(?<![的片块陆当原平空土盆洼高实各落着遍基])(?<=\\w)地(?![方形面势图板盘点球上里址带貌])", "de5"),
    ("(?<![动批向变分数力少尽质能算化常大标的个调])量(?=[出好一得到斜的过完起了另])", "liang2"),
    ("(?<=方向)量(?=[出得])", "liang2"),
    ("(?<![参函步个系次倍导乘])数(?=一[数下]|着)|(?<=数一)数", "shu3"),
    ("(?<![权比加严很太沉轻着])重(?=[放来走看新复合跑画算叠写启现演做])", "chong2"),
    ("(?<=权)重", "zhong4"),
    (f"(?<=[{_COUNTS}些])行(?![走动为])|(?<![运进执平飞爬])行(?=[中数列])", "hang2"),
    ("(?<![旋掉扭])转(?=[动起着圈])|(?<=线)转(?![向弯])", "zhuan4"),
    ("(?<=[准方误偏残])差|差(?=[别值距异])", "cha1"),
    ("(?<=[放摔推])倒|倒(?=[下塌])", "dao3"),
    ("落(?=下)", "luo4"),
    ("散(?=点)", "san3"),
    ("分(?=量)", "fen1"),
    ("(?<=[这那一两])只(?=[碗球手])", "zhi1"),
    ("(?<=不)着|(?<=够得)着", "zhao2"),
    ("(?<=[抽猜选击])中", "zhong4"),
    ("教(?=会)", "jiao1"),
)
"""A dictionary gives a character that stands alone its commonest reading, which in a lecture is often not the one.

Each pattern matches one character, and later ones win.
"""


def syllables_of(sentence: str) -> list[tuple[str, bool]]:
    """For each character, its pinyin with the tone as a digit, and whether it begins a word."""
    import rjieba
    from pypinyin import Style, lazy_pinyin

    found: dict[int, tuple[str, bool]] = {}
    for stretch in re.finditer(f"{IDEOGRAPH}+", sentence):
        place = stretch.start()
        for word in rjieba.cut(stretch[0]):
            syllables = lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True)
            syllables = syllables if len(syllables) == len(word) else [""] * len(word)  # Such as kana.
            found |= {place + index: (syllable, not index) for index, syllable in enumerate(syllables)}
            place += len(word)
    for pattern, syllable in _IN_LECTURES:
        for match in re.finditer(pattern, sentence):
            found[match.start()] = syllable, found[match.start()][1]
    return list(found.values())
