"""The log, on standard output. One record is one line, whatever a player typed."""

import logging
import re
import sys

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMATTING_CODE = re.compile(r"§.")


def printable(text: str) -> str:
    """Without the game's colour codes, and with control characters spelled out."""
    plain = _FORMATTING_CODE.sub("", text)
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), plain)


class _OneLineFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return printable(super().formatMessage(record))


def set_up_logging() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(
        _OneLineFormatter("[%(asctime)s %(levelname)s] %(message)s", "%Y-%m-%d %H:%M:%S")
    )
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("httpx").setLevel(logging.WARNING)  # It reports every request.
