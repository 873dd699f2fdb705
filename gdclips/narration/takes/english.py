"""English words and numbers as the phones of the acoustic model."""

import re
import unicodedata
from functools import cache
from itertools import islice, pairwise, product
from pathlib import Path

from unicode_rbnf import RbnfEngine

_MOST_READINGS = 16
_DIGITS = "zero one two three four five six seven eight nine"
_SMALL = _DIGITS + " ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = (
    ("start", "start", "minus"),
    ("start", "first", _SMALL),
    ("first", "round", "hundred thousand"),
    ("round", "last", _SMALL),
    *((state, "tens", _TENS) for state in ("start", "round")),
    ("tens", "last", _DIGITS),
    *((state, "point", "point") for state in ("start", "first", "tens", "last")),
    *((before, after, _DIGITS) for before, after in pairwise(("point", "tenths", "hundredths", "thousandths"))),
)
"""The numbers that can be told from a script's, as steps from one state to another by one of some words."""
HESITATIONS = ["AH M", "AH", "ER M", "ER", "AA M", "AH AH M", "M M"]
_SYNONYMS = {"minus": ("minus", "negative"), "equals": ("equals", "equal to", "is"), "becomes": ("becomes", "gets")}
_OURS = {
    "eta": ["EY T AH", "IY T AH"],
    "theta": ["TH EY T AH", "TH IY T AH"],
    "beta": ["B EY T AH", "B IY T AH"],
    "z": ["Z IY", "Z EH D"],
    "adagrad": ["EY D AH G R AE D", "AE D AH G R AE D"],
    "rmsprop": ["AA R EH M EH S P R AA P"],
    "nesterov": ["N EH S T ER AA V"],
    "minima": ["M IH N IH M AH"],
    "sigmoid": ["S IH G M OY D"],
}
_ENDINGS = {"'s": "Z", "s": "Z", "es": "IH Z", "ed": "D", "d": "D", "ing": "IH NG", "ly": "L IY", "ness": "N AH S"}
_BY_LETTERS = dict(
    re.findall(
        "([a-z]+)=([A-Z ]+)",
        """tion=SH AH N, ch=CH, sh=SH, th=TH, ph=F, ck=K, ng=NG, qu=K W, ee=IY, ea=IY, oo=UW, ou=AW, ai=EY, ay=EY,
        au=AO, oi=OY, er=ER, ce=S EH, ci=S IH, a=AE, b=B, c=K, d=D, e=EH, f=F, g=G, h=HH, i=IH, j=JH, k=K, l=L, m=M,
        n=N, o=AA, p=P, q=K, r=R, s=S, t=T, u=AH, v=V, w=W, x=K S, y=IY, z=Z""",
    )
)


def readings(said: str) -> list[list[str]]:
    """The ways in which people read this aloud, each as its words. It has no symbols left but digits."""
    plain = unicodedata.normalize("NFKD", said.replace("’", "'")).encode("ascii", "ignore").decode().lower()
    parts = re.findall(r"\d+(?:\.\d+)?|[a-z]+(?:'[a-z]+)?", plain)
    choices = (_numerals(part) if part[0].isdigit() else _SYNONYMS.get(part, (part,)) for part in parts)
    return [" ".join(each).split() for each in islice(product(*choices), _MOST_READINGS)]


def _numerals(number: str) -> list[str]:
    whole, _, decimals = number.partition(".")
    value = int(whole[:15])
    wholes = [_spelt(value)]
    if value > 100:
        wholes.append(re.sub(r"(hundred|thousand) (?!thousand)(?!\w+ hundred)", r"\1 and ", wholes[0]))
    if 100 < value < 10_000 and value % 1000:
        wholes.append(_as_a_year(value))
    wholes += [re.sub("^one (?=hundred|thousand)", "a ", each) for each in wholes]
    if not decimals:
        return list(dict.fromkeys(wholes))
    digits = " ".join(_spelt(int(digit)) for digit in decimals)
    if value == 0:
        wholes += ["", "oh", "naught"]
    fractions = digits, digits.replace("zero", "oh")
    return list(dict.fromkeys(f"{one} point {fraction}" for fraction in fractions for one in wholes))


def _as_a_year(value: int) -> str:
    """Twelve hundred, twelve oh five, two forty."""
    hundreds, rest = divmod(value, 100)
    if rest == 0:
        return f"{_spelt(hundreds)} hundred"
    if rest < 10:
        return f"{_spelt(hundreds)} oh {_spelt(rest)}"
    return f"{_spelt(hundreds)} {_spelt(rest)}"


def _spelt(value: int) -> str:
    return re.sub("[-,]", " ", _speller().format_number(value).text)


def phones(word: str) -> list[str]:
    """Its pronunciations. Of a word that the dictionary lacks, a guess."""
    if word in _OURS or word in _dictionary():
        return _OURS.get(word) or _dictionary()[word]
    if re.search("is(e|ed|es|ing|ation)$", word):
        return phones(re.sub("is(?=e|ing|ation)(?!.*is)", "iz", word))
    for ending, sound in _ENDINGS.items():
        stems = (word.removesuffix(ending) + silent for silent in ("", "e") if word.endswith(ending))
        if stem := next((each for each in stems if len(each) > 2 and each in _dictionary()), None):
            return [f"{phones(stem)[0]} {sound}"]
    for cut in range(len(word) - 3, 1, -1):
        if word[:cut] in _dictionary() and word[cut:].rstrip("s") in _dictionary():
            return [f"{phones(word[:cut])[0]} {phones(word[cut:])[0]}"]
    sounded = " ".join(_BY_LETTERS[each] for each in re.findall("|".join(_BY_LETTERS), re.sub(r"(.)\1", r"\1", word)))
    spelt_out = " ".join(_dictionary()[letter][-1] for letter in word if letter != "'")
    return [sounded, spelt_out] if len(word) <= 4 else [sounded]


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@cache
def _dictionary() -> dict[str, list[str]]:
    from pocketsphinx import get_model_path

    found: dict[str, list[str]] = {}
    for line in Path(get_model_path("en-us/cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines():
        word, _, sounds = line.partition(" ")
        found.setdefault(word.partition("(")[0], []).append(sounds.strip())
    return found
