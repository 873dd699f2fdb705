"""Mandarin as the nearest phones of the English acoustic model. Tones are lost."""

import re
from itertools import pairwise

from gdclips.narration.cues import IDEOGRAPH
from gdclips.narration.takes import english

_DIGITS = " ".join("零一二三四五六七八九")
NUMBERS = (
    ("start", "start", "负"),
    ("start", "first", _DIGITS),
    ("first", "round", "百 千"),
    ("round", "second", _DIGITS),
    *((state, "tens", "十") for state in ("start", "first", "second")),
    ("tens", "last", _DIGITS),
    *((state, "point", "点") for state in ("first", "tens", "last")),
    *((before, after, _DIGITS) for before, after in pairwise(("point", "tenths", "hundredths", "thousandths"))),
)
HESITATIONS = ["AH N", "AH", "EH N", "AA", "N AA G AH", "N EY G AH", "JH AH G AH"]


def _table(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split(","))


_INITIALS = _table(
    "=,b=B,p=P,m=M,f=F,d=D,t=T,n=N,l=L,g=G,k=K,h=HH,j=JH,q=CH,x=SH,zh=JH,ch=CH,sh=SH,r=ZH,z=D Z,c=T S,s=S"
)
_FINALS = _table(
    "a=AA,o=AO,e=AH,ê=EH,er=AA R,ai=AY,ei=EY,ao=AW,ou=OW,an=AE N,en=AH N,ang=AA NG,eng=AH NG,ong=UH NG,i=IY,ia=Y AA,"
    "ie=Y EH,iao=Y AW,iou=Y OW,ian=Y EH N,in=IY N,iang=Y AA NG,ing=IY NG,iong=Y UH NG,u=UW,ua=W AA,uo=W AO,uai=W AY,"
    "uei=W EY,uan=W AA N,uen=W AH N,uang=W AA NG,ueng=W AH NG,v=Y UW,ve=Y W EH,van=Y W EH N,vn=Y IY N"
)
_BUZZED = {"z": "IH", "c": "IH", "s": "IH", "zh": "ER", "ch": "ER", "sh": "ER", "r": "ER"}
"""What i is after these."""


def readings(said: str) -> list[list[str]]:
    words = re.findall(f"{IDEOGRAPH}|[a-z]+", said.lower())
    twos = ["两" if word == "二" else word for word in words]
    is_a_count = words[:1] == ["二"] and "十" not in words[:2] and "点" not in words[:2]
    return [words, twos] if is_a_count else [words]


def phones(word: str) -> list[str]:
    """Of a character, each of its two commonest readings."""
    from pypinyin import Style, pinyin
    from pypinyin.contrib.tone_convert import to_finals, to_initials

    if word.isascii():
        return english.phones(word)
    found = []
    for syllable in pinyin(word, style=Style.NORMAL, heteronym=True)[0][:2]:
        initial, final = to_initials(syllable), to_finals(syllable)
        vowel = _BUZZED[initial] if final == "i" and initial in _BUZZED else _FINALS.get(final, "AH")
        found.append(f"{_INITIALS[initial]} {vowel}".strip())
    return found
