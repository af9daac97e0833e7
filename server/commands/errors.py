"""The ways in which a command is refused."""

from wildrock.plugins import CommandError as CommandError

_SHOWN = 24
"""How many characters of the line are quoted on each side of a mistake."""


class Mismatch(Exception):
    """The line does not fit an overload at this offset. Another overload may fit."""

    def __init__(self, offset: int, expected: str) -> None:
        super().__init__(offset, expected)
        self.offset = offset
        self.expected = expected


def syntax_error(line: str, mismatches: list[Mismatch]) -> CommandError:
    """The overloads that got farthest are the ones that the sender most likely meant."""
    offset = max(mismatch.offset for mismatch in mismatches)
    expected = dict.fromkeys(m.expected for m in mismatches if m.offset == offset)
    before = line[:offset][-_SHOWN:]
    culprit, space, after = line[offset:][:_SHOWN].partition(" ")
    return CommandError(
        f'Syntax error at "{before}>>{culprit}<<{space}{after}": expected {" or ".join(expected)}.'
    )
