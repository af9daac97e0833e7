"""Molang text into a tree. Nothing that an author writes is ever handed to Python to run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_LENGTH = 8192
MAX_NESTING = 32
"""Of brackets, blocks, arguments and signs."""
MAX_HEIGHT = 128
"""Of the whole tree, in which `a + b + c` is three deep."""

Value = float | str


class MolangError(ValueError):
    """An expression that cannot be read."""


@dataclass(slots=True)
class Node:
    kind: str
    """An operator, or "value", "name", "negate", "block", "return", "break" or "continue"."""
    parts: tuple["Node", ...] = ()
    """Operands, arguments or statements."""
    value: Value = 0.0
    """A literal, or a name in lower case with its namespace spelt out."""
    height: int = field(init=False)
    size: int = field(init=False)

    def __post_init__(self) -> None:
        self.height = 1 + max((part.height for part in self.parts), default=0)
        self.size = 1 + sum(part.size for part in self.parts)
        if self.height > MAX_HEIGHT:
            raise MolangError(f"Molang may chain at most {MAX_HEIGHT} operations")


class _Token(NamedTuple):
    kind: str
    text: str
    column: int


_TOKEN = re.compile(
    r"(?P<space>\s+)"
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?f?)"
    r"|(?P<name>[a-z_]\w*(?:\.\w+)*)"
    r"|(?P<text>'[^']*')"
    r"|(?P<sign>->|\?\?|&&|\|\||[<>=!]=|[-+*/<>=!?:;,(){}\[\]])",
    re.IGNORECASE | re.ASCII,
)
_NAMESPACES = {"q": "query", "v": "variable", "t": "temp", "c": "context"}
_BINDING = {
    "=": 1, "??": 2, "?": 3, "||": 4, "&&": 5, "==": 6, "!=": 6,
    "<": 7, "<=": 7, ">": 7, ">=": 7, "+": 8, "-": 8, "*": 9, "/": 9, "->": 11,
}  # fmt: skip
_PREFIX_BINDING = 10


def parse(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise MolangError(f"Molang may be at most {MAX_LENGTH} characters long")
    return _Parser(source).program()


def _tokens(source: str) -> Iterator[_Token]:
    at = 0
    while at < len(source):
        if not (match := _TOKEN.match(source, at)):
            raise MolangError(f"unexpected {source[at]!r} at column {at + 1} of the Molang")
        kind = match.lastgroup or ""
        if kind != "space":
            # Only what is in quotes keeps its case.
            yield _Token(kind, match[0] if kind == "text" else match[0].lower(), at + 1)
        at = match.end()
    yield _Token("end", "", at + 1)


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = _tokens(source)
        self._next = next(self._tokens)
        self._nesting = 0

    def program(self) -> Node:
        statements = self._statements("")
        # One bare expression is its own value, and authors often end even that with a semicolon.
        return statements[0] if len(statements) == 1 else Node("block", statements)

    def _statements(self, closer: str) -> tuple[Node, ...]:
        found = []
        while self._next.text != closer:
            if not self._accept(";"):
                found.append(self._expression())
                if self._next.text != closer:
                    self._expect(";")
        return tuple(found)

    def _expression(self, above: int = 0) -> Node:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise MolangError(f"Molang may nest at most {MAX_NESTING} deep")
        left = self._operand()
        while (binding := _BINDING.get(self._next.text, 0)) > above:
            sign = self._take().text
            if sign == "?":
                then = self._expression()
                otherwise = self._expression(binding - 1) if self._accept(":") else Node("value")
                left = Node("?", (left, then, otherwise))
            else:
                left = Node(sign, (left, self._expression(0 if sign == "=" else binding)))
        self._nesting -= 1
        return left

    def _operand(self) -> Node:
        token = self._take()
        match token.kind, token.text:
            case "number", text:
                return Node("value", value=float(text.removesuffix("f")))
            case "text", text:
                return Node("value", value=text[1:-1])
            case "name", "true" | "false":
                return Node("value", value=float(token.text == "true"))
            case "name", "break" | "continue":
                return Node(token.text)
            case "name", "return":
                return Node("return", (self._expression(),))
            case "name", text:
                return self._name(text)
            case "sign", "!" | "-":
                kind = "!" if token.text == "!" else "negate"
                return Node(kind, (self._expression(_PREFIX_BINDING),))
            case "sign", "+":
                return self._expression(_PREFIX_BINDING)
            case "sign", "(":
                inner = self._expression()
                self._expect(")")
                return inner
            case "sign", "{":
                block = Node("block", self._statements("}"))
                self._expect("}")
                return block
        raise _unexpected(token, "a value")

    def _name(self, text: str) -> Node:
        namespace, dot, rest = text.partition(".")
        name = _NAMESPACES.get(namespace, namespace) + dot + rest if dot else text
        arguments = []
        if self._accept("["):
            arguments.append(self._expression())
            self._expect("]")
        elif self._accept("(") and not self._accept(")"):
            arguments.append(self._expression())
            while self._accept(","):
                arguments.append(self._expression())
            self._expect(")")
        return Node("name", tuple(arguments), name)

    def _take(self) -> _Token:
        token = self._next
        self._next = next(self._tokens, token)
        return token

    def _accept(self, sign: str) -> bool:
        return self._next.text == sign and bool(self._take())

    def _expect(self, sign: str) -> None:
        if not self._accept(sign):
            raise _unexpected(self._next, f"'{sign}'")


def _unexpected(token: _Token, wanted: str) -> MolangError:
    found = repr(token.text) if token.text else "the end"
    return MolangError(f"expected {wanted} at column {token.column} of the Molang, not {found}")
