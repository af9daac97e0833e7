"""Text for the log, where one event is one line whatever a client put in it."""

import traceback
from pathlib import Path

_MAX_CHARACTERS = 300


def format_address(address: tuple[str, int]) -> str:
    host, port = address
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def one_line(text: str) -> str:
    """Shortened, and with line breaks and terminal controls spelled out as escapes."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_MAX_CHARACTERS])
    return f"{shown}..." if len(text) > _MAX_CHARACTERS else shown


def describe_bug(error: Exception) -> str:
    """What was raised and where. A whole traceback would let a client fill the log."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error at {Path(place.filename).name}:{place.lineno}: {error!r}"
