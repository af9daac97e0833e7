"""JSON as owners write it, with comments and trailing commas. A rewrite keeps the comments."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from wildrock.server.config.files import ConfigError, read_text, replace_file

# A string or a comment that never ends is one token too, or it would be scanned again and again.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|(?P<comment>(?://|#)[^\n]*|/\*.*?\*/)|/\*.*|\S", re.DOTALL)
_OPENERS, _CLOSERS = ("{", "["), ("}", "]")


class JsonFile:
    """Change `document` in place. A comment follows the list or entry that it was written at."""

    def __init__(self, path: Path, *, if_blank: object) -> None:
        """A missing file counts as blank. Raises ConfigError."""
        self._path = path
        text = read_text(path)
        plain = _without_extras(text)
        try:
            self.document = json.loads(plain) if plain.strip() else if_blank
            # Held, so that the id of an entry that is removed cannot pass to a new one.
            self._parts = list(_parts_of(self.document))
        except json.JSONDecodeError as error:
            message = f"{path}, line {error.lineno}: not valid JSON ({error.msg})"
            raise ConfigError(message) from error
        except (RecursionError, ValueError) as error:
            raise ConfigError(f"{path}: not valid JSON (too deep, or a number too long)") from error
        self._comments: dict[int | None, list[str]] = {}
        for index, comment in _comments_in(text) if plain != text else ():
            owner = id(self._parts[index]) if 0 <= index < len(self._parts) else None
            self._comments.setdefault(owner, []).append(comment)

    def write(self) -> None:
        """Comments whose entry has gone are kept at the end. Raises ConfigError."""
        text = json.dumps(self.document, indent=2, ensure_ascii=False)
        waiting = dict(self._comments)
        lines: list[str] = []
        parts = _parts_of(self.document)
        for line in text.split("\n"):
            margin = line[: len(line) - len(line.lstrip())]
            for token in _TOKEN.finditer(line) if waiting else ():
                if token[0] in _OPENERS:
                    lines += (margin + comment for comment in waiting.pop(id(next(parts)), ()))
            lines.append(line)
        lines += (comment for comments in waiting.values() for comment in comments)
        # The owner's letters stay readable. Only half of a surrogate pair needs its escape.
        replace_file(self._path, "\n".join([*lines, ""]).encode(errors="backslashreplace").decode())


def _parts_of(value: object) -> Iterator[object]:
    """Every list and object, in the order in which their brackets open."""
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _parts_of(inner)


def _without_extras(text: str) -> str:
    """Blanks in place of comments and trailing commas, so that errors name the right line."""
    characters = list(text)
    last, last_at = "", 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            characters[token.start() : token.end()] = re.sub(r"[^\n]", " ", token[0])
            continue
        if last == "," and token[0] in _CLOSERS:
            characters[last_at] = " "
        last, last_at = token[0], token.start()
    return "".join(characters)


def _comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of the part that it speaks of, or -1 if it comes after them."""
    opened, code_ends_at = 0, None
    above: list[str] = []
    for token in _TOKEN.finditer(text):
        if not token["comment"]:
            if token[0] in _OPENERS:
                opened += 1
            yield from ((-1 if token[0] == "]" else opened - 1, comment) for comment in above)
            above, code_ends_at = [], token.end()
        elif code_ends_at is not None and "\n" not in text[code_ends_at : token.start()]:
            yield opened - 1, token[0]
            code_ends_at = token.start()
        else:
            above.append(token[0])
            code_ends_at = None
    yield from ((-1 if opened else 0, comment) for comment in above)
