"""JSON as the game reads it in packs: with comments, trailing commas and a byte order mark."""

import json
import re
from typing import Any

_STRING = r'"(?:[^"\\]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)


def parse_pack_json(data: bytes) -> Any:
    """Raises ValueError, with the line and column."""
    text = data.decode("utf-8-sig", errors="replace")
    for pattern in (_STRING_OR_COMMENT, _STRING_OR_LAST_COMMA):
        text = pattern.sub(_blanked, text)
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _blanked(match: re.Match[str]) -> str:
    """Strings stay. The rest turns to spaces, so that an error's position is the file's."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])
