"""JSON as the game reads it in packs: with comments, trailing commas and a byte order mark."""

import json
import re
from typing import Any

MAX_JSON_BYTES = 4 * 1024 * 1024
MAX_NESTING = 64

# Strings and comments match even if they never end, or each would be scanned again and again.
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[\[\]{{}}]", re.DOTALL)
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def parse_pack_json(data: bytes) -> Any:
    """Raises ValueError, with the line and column."""
    if len(data) > MAX_JSON_BYTES:
        raise ValueError(f"it has {len(data):,} bytes, and the limit is {MAX_JSON_BYTES:,}")
    text = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), errors="replace"))
    for pattern in (_STRING_OR_COMMENT, _STRING_OR_LAST_COMMA):
        text = pattern.sub(_blanked, text)
    try:
        _check_nesting(text)
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"{error.msg}: line {error.lineno} column {error.colno}") from None


def _blanked(match: re.Match[str]) -> str:
    """Strings stay. The rest turns to spaces, so that an error's position is the file's."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += _DEEPER.get(token[0], 0)
        if depth > MAX_NESTING:
            raise json.JSONDecodeError(f"Nested more than {MAX_NESTING} deep", text, token.start())
