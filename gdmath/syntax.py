"""Reads a cost as teachers type it. The text becomes a tree here and is never run as code."""

import re
import unicodedata
from dataclasses import dataclass

from gdmath.objective import ProblemError

MAX_LENGTH = 200
FUNCTIONS = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "exp", "ln", "log", "sqrt", "abs")
_NAMES = {"w": "w", "x": "w", "b": "b", "pi": "pi", "e": "e"}
_MAX_NESTING = 30

_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "π": " pi ", "√": " sqrt "}
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
)
_WORD = "|".join(sorted((*FUNCTIONS, *_NAMES), key=len, reverse=True))
_TOKEN = re.compile(rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|{_WORD}|\S")
_FRACTION = "[¼-¾⅐-⅞]"
_INDEXED = re.compile(r"(?<![a-z])([wxb])\s*\(\s*([0-9]+)\s*\)")
_LEFT_SIDE = re.compile(r"^\s*[jfly]\s*(\([wxb,\s]*\))?\s*=")


@dataclass(frozen=True)
class Node:
    """An operator or function with its operands, or (without operands) a name or a number."""

    head: str
    operands: tuple["Node", ...] = ()

    def mentions(self, name: str) -> bool:
        return self.head == name or any(operand.mentions(name) for operand in self.operands)


def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise ProblemError(f"The formula has {len(text)} characters; the limit is {MAX_LENGTH}.")
    # Normalising flattens eˣ to ex and w^½ to w^1/2, so what belongs together is bracketed first.
    text = re.sub(f"([0-9]+)({_FRACTION})", r"(\1+\2)", text)
    text = re.sub(_FRACTION, r"(\g<0>)", text)
    text = re.sub("[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹ʷˣᵇ⁽⁾]+", r"^(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SPELLINGS).replace("**", "^")
    text = _LEFT_SIDE.sub("", text)
    if indexed := _INDEXED.search(text):
        raise ProblemError(
            f"The formula has {indexed[1]} with the index {indexed[2]}. "
            f"Call the two parameters w and b, and write a product with *."
        )
    for word in re.findall(r"[^\W\d]+", text):
        if not re.fullmatch(f"(?:{_WORD})+", word):
            raise ProblemError(
                f"The formula uses '{word}', which is not known. "
                f"It may use w (or x), b, pi, e and {', '.join(FUNCTIONS)}."
            )
    tokens = _TOKEN.findall(text)
    if "w" in tokens and "x" in tokens:
        raise ProblemError("The formula has both w and x. Write one of them, with b as a second parameter.")
    return _Parser(tokens).whole()


def _is_number(token: str) -> bool:
    return re.match(r"\.?[0-9]", token) is not None


class _Parser:
    """Recursive descent, one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]
        self.closers: list[str] = []

    def accept(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def unexpected(self, wanted: str) -> ProblemError:
        found = f"has '{self.tokens[0]}'" if self.tokens[0] else "ends"
        return ProblemError(f"The formula {found} where {wanted} should be. An example: (w-3)^2 + 0.5w")

    def whole(self) -> Node:
        node = self.sum()
        if self.tokens[0]:
            raise self.unexpected("an operator")
        return node

    def sum(self) -> Node:
        node = self.product()
        while operator := self.accept("+", "-"):
            node = Node(operator, (node, self.product()))
        return node

    def product(self) -> Node:
        node = self.signed()
        while True:
            if operator := self.accept("*", "/"):
                node = Node(operator, (node, self.signed()))
            elif self.factor_follows():
                node = Node("*", (node, self.power()))
            else:
                return node

    def factor_follows(self) -> bool:
        """As in 2w or w(w+1). A number never follows, since w2 is more likely a slip for w^2."""
        token = self.tokens[0]
        return token.isalpha() or token == "(" or (token == "|" and self.closers[-1:] != ["|"])

    def signed(self) -> Node:
        if sign := self.accept("-", "+"):
            return Node("neg", (self.signed(),)) if sign == "-" else self.signed()
        return self.power()

    def power(self) -> Node:
        base = self.atom()
        return Node("^", (base, self.signed())) if self.accept("^") else base

    def atom(self) -> Node:
        if _is_number(self.tokens[0]):
            return Node(self.tokens.pop(0))
        if name := self.accept(*_NAMES):
            return Node(_NAMES[name])
        if self.accept("("):
            return self.enclosed(")")
        if self.accept("|"):
            return Node("abs", (self.enclosed("|"),))
        if function := self.accept(*FUNCTIONS):
            is_raised = self.accept("^")
            if is_raised and "-" in self.tokens[:2]:
                raise ProblemError(
                    f"{function}^-1 could be an inverse or a fraction. Write atan(w), or 1/{function}(w)."
                )
            exponent = self.atom() if is_raised else None
            node = Node(function, (self.argument(function),))
            return Node("^", (node, exponent)) if exponent else node
        raise self.unexpected("a number, a name or a bracket")

    def argument(self, function: str) -> Node:
        if self.tokens[0] in ("(", "|"):
            return self.atom()
        name = self.accept(*_NAMES)
        if name is None or self.tokens[0] == "^" or self.tokens[0] in _NAMES:
            raise ProblemError(f"Put brackets round what {function} applies to, as in {function}(2w).")
        return Node(_NAMES[name])

    def enclosed(self, closer: str) -> Node:
        self.closers.append(closer)
        if len(self.closers) > _MAX_NESTING:
            raise ProblemError(f"The formula nests brackets more than {_MAX_NESTING} deep.")
        node = self.sum()
        if not self.accept(self.closers.pop()):
            raise self.unexpected(f"a closing '{closer}'")
        return node
