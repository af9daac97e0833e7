"""The server survives a plugin's fault by logging it. A test must not."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class LoggedErrors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._records: list[logging.LogRecord] = []
        self._expected: list[str] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if self._expected is None:
            self._records.append(record)
        else:
            self._expected.append(_describe(record))

    def check(self) -> None:
        """Raise what was logged since the last check, chained to the first error's traceback."""
        __tracebackhide__ = True
        if self._records:
            records, self._records = self._records, []
            lines = "\n".join(map(_describe, records))
            cause = next(filter(None, map(_exception_of, records)), None)
            raise AssertionError(f"the server logged an error:\n{lines}") from cause

    @contextmanager
    def expecting(self) -> Iterator[list[str]]:
        __tracebackhide__ = True
        self.check()
        outer, self._expected = self._expected, []
        errors = self._expected
        try:
            yield errors
        finally:
            self._expected = outer
        if not errors:
            raise AssertionError("no error was logged")


def _exception_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _describe(record: logging.LogRecord) -> str:
    if (error := _exception_of(record)) is None:
        return record.getMessage()
    return f"{record.getMessage()}: {''.join(traceback.format_exception_only(error)).strip()}"
