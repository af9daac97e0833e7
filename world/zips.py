"""Opening a zip that anyone may have made."""

import zipfile
from typing import IO, Any, cast

MAX_DIRECTORY_BYTES = 32 * 1024 * 1024
"""Of its list of files, which takes ten times that in memory before it can be counted."""


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    """The caller closes both."""
    guarded = _Guarded(file)
    archive = zipfile.ZipFile(cast(IO[bytes], guarded))
    guarded.opening = False
    return archive


class _Guarded:
    """zipfile asks for the whole list in one read."""

    def __init__(self, file: IO[bytes]) -> None:
        self.opening = True
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if self.opening and size > MAX_DIRECTORY_BYTES:
            raise zipfile.BadZipFile(f"its list of files has over {MAX_DIRECTORY_BYTES:,} bytes")
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)
