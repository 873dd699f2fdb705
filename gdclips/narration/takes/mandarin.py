"""Mandarin as the nearest phones of the English acoustic model. Tones are lost."""

import re
from itertools import pairwise, product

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


def _table(text: str) -> dict[str, list[str]]:
    return {sound: phones.split("/") for sound, phones in (pair.split("=") for pair in text.split(","))}


# Few sounds have one English match. These are the two that the model most often chose for each, in three voices.
_INITIALS = _table(
    "=,b=P/B,p=P HH/P,m=M,f=F,d=D/T,t=T HH/T,n=N,l=L/N,g=G/K,k=K HH/K,h=HH/F,j=D Z/JH,q=T S/CH,x=S/SH,zh=JH/CH,"
    "ch=CH/CH HH,sh=SH,r=ZH/L,z=T S/D Z,c=T/T S,s=S/TH"
)
_FINALS = _table(
    "a=AA/AE,o=W AH/AO,e=AH/IH,ê=EH,er=AA R/ER,ai=AY/AE,ei=EY,ao=AW/AA L,ou=OW,an=AE N/AH N,en=AH N/IH N,"
    "ang=AA NG/AH NG,eng=AH NG/AH N,ong=OW NG/UW NG,i=Y IY/IY,ia=Y AE/Y AA,ie=IY EY/IY AH,iao=Y AW/AW,iou=Y UW/Y OW,"
    "ian=IY EH N/IY AH N,in=IY N/IY NG,iang=Y AA NG/AA NG,ing=IY NG/IY N,iong=Y OW NG,u=W UW/UW,ua=W AA,uo=W AH/W AO,"
    "uai=W AY,uei=W IY/W EY,uan=W AE N/W AH N,uen=W IH N/W AH N,uang=W AO NG/W AH NG,ueng=W AH NG,v=IY/Y UW,"
    "ve=Y EH/IY EH,van=Y EH N,vn=Y IY N"
)
_BUZZED = dict.fromkeys(("z", "c", "s"), ("IH", "AH")) | dict.fromkeys(("zh", "ch", "sh", "r"), ("UW", "IH"))
"""What i is after these."""


def readings(said: str) -> list[list[str]]:
    words = re.findall(f"{IDEOGRAPH}|[a-z]+", said.lower())
    twos = ["两" if word == "二" else word for word in words]
    is_a_count = words[:1] == ["二"] and "十" not in words[:2] and "点" not in words[:2]
    return [words, twos] if is_a_count else [words]


def phones(word: str) -> list[str]:
    """Of a character, the ways to say its commonest reading, and one way to say the next."""
    from pypinyin import Style, pinyin
    from pypinyin.contrib.tone_convert import to_finals, to_initials

    if word.isascii():
        return english.phones(word)
    found = []
    for syllable in pinyin(word, style=Style.NORMAL, heteronym=True)[0][:2]:
        initial, final = to_initials(syllable), to_finals(syllable)
        vowels = _BUZZED[initial] if final == "i" and initial in _BUZZED else _FINALS.get(final, ["AH"])
        found.append([" ".join(each).strip() for each in product(_INITIALS[initial], vowels)])
    return [*found[0][:1], *(ways[0] for ways in found[1:]), *found[0][1:]]
