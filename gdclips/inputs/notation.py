"""The symbols that a clip uses. Lessons are written with the default ones, and this value translates them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from gdclips.inputs.errors import InputError
from gdmath.data import Convention
from gdmath.formulas.syntax import ParsedFormula
from gdmath.names import Name, spelt

ROLES = {"w": "w", "b": "b", "α": "alpha", "J": "cost", "m": "examples"}
"""The field for each default symbol."""
ASSIGNMENTS = {"←": "<-", ":=": ":=", "=": "="}
"""With their Typst."""

_LETTER = "A-Za-zÀ-ÖØ-öø-ʯ\u0300-\u036f\u0400-\u06ff\u1e00-\u1eff"
"""Of the alphabets, with their accents. Chinese has no spaces round a symbol, and Δw is two symbols."""
_GREEK = "Ά-ώ\u1f00-\u1fff"
WORD_START = f"(?<![{_LETTER}'’])(?!(?<=[{_GREEK}])α|α[{_GREEK}])"
WORD_END = rf"(?![{_LETTER}]|['’](?!s\b)[{_LETTER}])"
"""Between these two, a letter stands alone: not as in wäre, και or J'ai, but as in w's."""

_SYMBOL = r"(?P<d>d(?=[Jwb]))?(?P<symbol>[wbαJm])(?:(?<=w)_?(?P<index>\d+|(?<=_)[a-z]+))?"
_IN_WORDS = re.compile(rf"\{{.*?\}}|←|{WORD_START}{_SYMBOL}{WORD_END}")
_IN_MATH = re.compile(r'"[^"]*"|<-|w_(?:\((\w+)\)|"(\w+)"|(\w))|[A-Za-z][A-Za-z.]*')
_DECIMAL_IN_MATH = re.compile(r'"[^"]*"|(?<![\w.#])\d+\.\d+(?![\w%.])')
_MODEL_IN_WORDS = re.compile(rf"\{{.*?\}}|{WORD_START}(f)(?:\(x([⁽⁾ⁱ₀-₉]*)\)|(?=\())")
_MODEL_IN_MATH = re.compile(
    r'"[^"]*"|(?<![A-Za-z.])(f)(?: ?\( ?x((?:[\^_](?:\w|\(\w\)|\(\(\w\)\)))?) ?\)|(?![A-Za-z.]))'
)
Y_HAT = Name("ŷ")
"""Unlike other models, it is written without its input."""
_COST_WORD = re.compile(r"\{.*?\}|\b(?P<article>[Aa] )?(?P<word>[Cc]ost)(?P<plural>s)?\b|代价")


@dataclass(frozen=True)
class Notation:
    w: Name = Name("w")
    b: Name = Name("b")
    alpha: Name = Name("α")
    cost: Name = Name("J")
    examples: Name = Name("m")
    model: Name = Name("f")
    assign: str = "←"
    cost_words: tuple[str, str] = ("cost", "代价")
    """In English and in Chinese."""
    squared_error: Convention = Convention.HALF_MEAN
    decimal_mark: str = "."
    """It comes from the language's script."""

    def on_a_curve(self) -> "Notation":
        """With one parameter, θ₁ needs no index to tell it from θ₀."""
        return replace(self, w=Name(self.w.letters)) if self.w.letters == self.b.letters and self.b.index else self

    def named_as(self, formula: ParsedFormula) -> "Notation":
        """With a formula's own names. A second parameter that it leaves out gets one that is free."""
        w, *others = formula.parameters or (self.w,)
        cost = formula.cost or self.cost
        letters = "ybc" if w == Name("x") else "bcu"
        spare = (name for name in map(Name, letters) if name not in (w, cost))
        return replace(self, w=w, b=next(iter(others or spare)), cost=cost)

    def refuse_clashes(self, shown: Iterable[str], taken: Iterable[str] = ()) -> None:
        """`shown` are the default symbols that a lesson uses, and `taken` the letters that it uses besides."""
        meanings = {str(self.model) if each == "f" else each: "something else in this lesson" for each in taken}
        for default in shown:
            symbol, role = self.in_words(default), ROLES.get(default, default)
            if meanings.setdefault(symbol, role) != role:
                raise InputError(f"{symbol} would stand both for {role} and for {meanings[symbol]}.")

    def in_words(self, text: str) -> str:
        """For sentences, and so for captions and speech. Placeholders and cues keep their names."""

        def translated(found: re.Match[str]) -> str:
            if not found["symbol"]:
                return self.assign if found[0] == "←" else found[0]
            return (found["d"] or "") + str(self._name(found["symbol"], found["index"] or ""))

        text = _IN_WORDS.sub(translated, text) if self._has_other_symbols else text
        return self._with_its_model(text, _MODEL_IN_WORDS, str(self.model))

    def _with_its_model(self, text: str, pattern: re.Pattern[str], name: str) -> str:
        def translated(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0]
            return name + found[2] if self.model == Y_HAT and found[2] is not None else name + found[0][1:]

        return text if self.model == DEFAULT.model else pattern.sub(translated, text)

    def with_its_numbers(self, text: str) -> str:
        """With a decimal comma, thousands are not grouped, and the parts of a point are parted by semicolons."""
        if self.decimal_mark == ".":
            return text
        text = re.sub(r"(?<=\d)(?<!\b0),(?=\d{3}(?!\d))", "", text)
        text = re.sub(r"\([−+]?\d[^()A-Za-z]*\)", lambda point: point[0].replace(", ", "; "), text)
        return re.sub(r"(?<=\d)\.(?=\d)", self.decimal_mark, text)

    def with_its_cost_word(self, text: str) -> str:
        english, chinese = self.cost_words

        def translated(found: re.Match[str]) -> str:
            if not found["word"]:
                return chinese if found[0] == "代价" else found[0]
            word = english[0].upper() + english[1:] if found["word"] == "Cost" else english
            if found["plural"]:
                word = re.sub("(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
            article = found["article"] or ""
            return (article.replace(" ", "n ") if english[0].lower() in "aeiou" else article) + word

        return _COST_WORD.sub(translated, text)

    def in_math(self, source: str) -> str:
        """For Typst source. Quoted text and longer names are left alone."""

        def translated(found: re.Match[str]) -> str:
            if index := "".join(found.groups("")):
                return _typeset(self._name("w", index))
            default = found[0].replace("alpha", "α")
            if default in ROLES:
                return _typeset(self._name(default))
            return ASSIGNMENTS[self.assign] if default == "<-" else found[0]

        source = _IN_MATH.sub(translated, source) if self._has_other_symbols else source
        if self.decimal_mark != ".":
            source = _DECIMAL_IN_MATH.sub(self._with_its_mark, source)
        # Without the space, Typst would take the input for part of the index.
        return self._with_its_model(
            source, _MODEL_IN_MATH, "hat(y)" if self.model == Y_HAT else f"{_typeset(self.model)} "
        )

    def _with_its_mark(self, found: re.Match[str]) -> str:
        """In quotation marks, so that Typst neither spaces it nor takes it for the end of an argument."""
        return f'"{self.with_its_numbers(found[0].strip(chr(34)))}"'

    def in_code(self, line: str) -> str:
        """For the listing, which stays valid Python."""
        names = {"w": _identifier(self.w), "b": _identifier(self.b), "alpha": _identifier(self.alpha)}
        for role, parameter in ("w", self.w), ("b", self.b):
            if self.w.letters == self.b.letters:
                slope = f"grad{parameter.index}"
            elif len(names["w"] + names["b"] + str(self.cost)) > 5:  # The usual name would not fit the line.
                slope = f"d_{names[role]}"
            else:
                slope = f"d{_identifier(self.cost).replace('J', 'j')}_d{names[role]}"
            names[f"dj_d{role}"] = slope
        names |= {word: re.sub(r"\W", "_", self.with_its_cost_word(word)) for word in ("cost", "costs")}
        return re.sub(r"\w+", lambda found: names.get(found[0], found[0]), line)

    @cached_property
    def _has_other_symbols(self) -> bool:
        return any(getattr(self, role) != getattr(DEFAULT, role) for role in (*ROLES.values(), "assign"))

    def _name(self, default: str, index: str = "") -> Name:
        """A number, or j, takes the place of w's own index. A word such as 'new' joins it."""
        name: Name = getattr(self, ROLES[default])
        is_a_word = index.isalpha() and len(index) > 1
        if is_a_word and name.index:
            return Name(name.letters, f"{name.index},{index}")
        return Name(name.letters, index or name.index)


def _identifier(name: Name) -> str:
    return spelt(name.letters).replace("lambda", "lam") + name.index


def _typeset(name: Name) -> str:
    """A name holds only letters and digits, so nothing in it is markup."""
    letters = name.letters if len(name.letters) == 1 else f'italic("{name.letters}")'
    index = name.index if len(name.index) == 1 else f'"{name.index}"'
    return f"{letters}_({index})" if name.index else letters


DEFAULT = Notation()
NOTATIONS = {
    "default": DEFAULT,
    "theta": Notation(w=Name("θ", "1"), b=Name("θ", "0"), assign=":="),
    "eta": Notation(
        alpha=Name("η"), cost=Name("L"), examples=Name("n"), cost_words=("loss", "损失"), squared_error=Convention.MEAN
    ),
}
