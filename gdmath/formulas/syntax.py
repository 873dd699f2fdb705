"""Reads a cost as teachers type it. The text becomes a tree here and is never run as code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from gdmath.formulas.parameters import LeftSide, parameters_of
from gdmath.formulas.spelling import FRACTION, Spelling
from gdmath.formulas.tokens import CONSTANTS, FUNCTIONS, Token, tokens_of
from gdmath.names import Name
from gdmath.objective import ProblemError

MAX_LENGTH = 200
_MAX_NESTING = 30


@dataclass(frozen=True)
class Node:
    """An operator or function with its operands, or (without operands) a name or a number."""

    head: str
    operands: tuple["Node", ...] = ()

    def mentions(self, name: str) -> bool:
        return self.head == name or any(operand.mentions(name) for operand in self.operands)


@dataclass(frozen=True)
class ParsedFormula:
    tree: Node
    """In it the first parameter is w and the second b, whatever they were called."""
    parameters: tuple[Name, ...]
    cost: Name | None


def parse(text: str) -> ParsedFormula:
    if len(text) > MAX_LENGTH:
        raise ProblemError(f"The formula has {len(text)} characters; the limit is {MAX_LENGTH}.")
    spelling = Spelling.of(text)
    left = LeftSide.of(spelling)
    tokens = list(tokens_of(spelling, left.end, left.names))
    if Name("σ") not in left.names:
        tokens = _with_sigma_as_sigmoid(tokens)
    parameters = parameters_of(spelling, tokens, left.names)
    return ParsedFormula(_Parser(spelling, tokens, parameters).whole(), parameters, left.cost)


def _with_sigma_as_sigmoid(tokens: list[Token]) -> list[Token]:
    is_function = all(tokens[n + 1].text == "(" for n, token in enumerate(tokens) if token.text == "σ")
    return [Token("sigmoid", token.place) if is_function and token.text == "σ" else token for token in tokens]


class _Parser:
    """Recursive descent, one method for each level of precedence."""

    def __init__(self, spelling: Spelling, tokens: list[Token], parameters: Sequence[Name]) -> None:
        self.spelling, self.tokens = spelling, tokens
        self.roles = {name.key: role for name, role in zip(parameters, "wb", strict=False)}
        self.closers: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[0]

    def accept(self, *wanted: str) -> str | None:
        return self.tokens.pop(0).text if self.next.text in wanted else None

    def unexpected(self, wanted: str) -> ProblemError:
        found = f"has '{self.next.text}'" if self.next.text else "ends"
        return self.spelling.error(self.next.place, f"{found} where {wanted} should be.")

    def whole(self) -> Node:
        node = self.sum()
        if self.next.text:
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
        """As in 2w or w(w+1). A number never follows, since w 2 is more likely a slip for w^2."""
        opens = self.next.text in ("(", FRACTION) or (self.next.text == "|" and self.closers[-1:] != ["|"])
        return opens or self.is_at_a_name() or self.next.text in FUNCTIONS

    def is_at_a_name(self) -> bool:
        return self.next.name is not None or self.next.text in CONSTANTS

    def signed(self) -> Node:
        if sign := self.accept("-", "+"):
            return Node("neg", (self.signed(),)) if sign == "-" else self.signed()
        return self.power()

    def power(self) -> Node:
        base = self.atom()
        return Node("^", (base, self.signed())) if self.accept("^") else base

    def atom(self) -> Node:
        if self.next.is_number or self.is_at_a_name():
            token = self.tokens.pop(0)
            return Node(self.roles[token.name.key] if token.name else token.text)
        if self.accept("("):
            return self.enclosed(")")[0]
        if self.accept("|"):
            return Node("abs", self.enclosed("|"))
        if self.accept(FRACTION):
            return Node("/", (self.atom(), self.atom()))
        if self.next.text in FUNCTIONS:
            return self.call(self.tokens.pop(0))
        raise self.unexpected("a number, a name or a bracket")

    def call(self, function: Token) -> Node:
        name = function.text
        is_raised = self.accept("^")
        if is_raised and "-" in [token.text for token in self.tokens[:2]]:
            advice = f"Write atan(w), or 1/{name}(w)."
            raise self.spelling.error(
                function.place, f"has {name}^-1, which could be an inverse or a fraction. {advice}"
            )
        exponent = self.atom() if is_raised else None
        if name in ("max", "min", "pow"):
            arguments = self.enclosed(")", several=True) if self.accept("(") else ()
            if len(arguments) < 2 or (name == "pow" and len(arguments) > 2):
                raise self.spelling.error(function.place, f"must give {name} two values, as in {name}(w, 2).")
            head = "^" if name == "pow" else name
            node = reduce(lambda left, right: Node(head, (left, right)), arguments)
        else:
            argument = self.argument(function)
            node = Node("^", (argument, Node("2"))) if name == "square" else Node(name, (argument,))
        return Node("^", (node, exponent)) if exponent else node

    def argument(self, function: Token) -> Node:
        if self.next.text in ("(", "|", FRACTION):
            return self.atom()
        name = self.atom() if self.is_at_a_name() else None
        if name is None or self.next.text == "^" or self.is_at_a_name():
            advice = f"needs brackets round what {function.text} applies to, as in {function.text}(2w)."
            raise self.spelling.error(function.place, advice)
        return name

    def enclosed(self, closer: str, several: bool = False) -> tuple[Node, ...]:
        self.closers.append(closer)
        if len(self.closers) > _MAX_NESTING:
            raise ProblemError(f"The formula nests brackets more than {_MAX_NESTING} deep.")
        nodes = [self.sum()]
        while several and self.accept(","):
            nodes.append(self.sum())
        if not self.accept(self.closers.pop()):
            raise self.unexpected(f"a closing '{closer}'")
        return tuple(nodes)
