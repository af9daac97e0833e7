"""A cursor over a command line."""

import re
from collections.abc import Iterator

from wildrock.server.commands.errors import Mismatch

DECIMAL = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
"""As in the game there are no exponents, and so no way to write NaN or infinity."""

_WORD = re.compile(r'[^\s\[\],="]+')
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\(.)")


class Reader:
    """Every method skips the spaces before what it reads."""

    def __init__(self, line: str, offset: int = 0) -> None:
        self.line = line
        self.offset = offset
        self._token_start = offset

    def mismatch(self, expected: str) -> Mismatch:
        """An error that points at what was last read, or last looked for."""
        return Mismatch(self._token_start, expected)

    def peek(self) -> str:
        """The next character, or "" at the end."""
        while self.line[self.offset : self.offset + 1].isspace():
            self.offset += 1
        self._token_start = self.offset
        return self.line[self.offset : self.offset + 1]

    def match(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        self.peek()
        found = pattern.match(self.line, self.offset)
        if found is None:
            raise self.mismatch(expected)
        self.offset = found.end()
        return found

    def accept(self, symbol: str) -> bool:
        """Step over this character if it comes next."""
        found = self.peek() == symbol
        self.offset += found
        return found

    def expect(self, symbol: str) -> None:
        if not self.accept(symbol):
            raise self.mismatch(f'"{symbol}"')

    def word(self, expected: str) -> str:
        return self.match(_WORD, expected)[0]

    def string(self, expected: str) -> str:
        """A word, or anything between double quotes."""
        if self.peek() != '"':
            return self.word(expected)
        return _ESCAPE.sub(r"\1", self.match(_QUOTED, "a closing quote")[1])

    def entries(self) -> Iterator[None]:
        """Step through `[a, b, c]`, stopping before each entry for the caller to read it."""
        self.expect("[")
        if self.accept("]"):
            return
        yield
        while not self.accept("]"):
            if not self.accept(","):
                raise self.mismatch('"," or "]"')
            yield
