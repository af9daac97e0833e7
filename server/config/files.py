"""Reading files as owners' editors save them, and replacing them without ever losing one."""

import codecs
import errno
import os
import shutil
from pathlib import Path

MAX_FILE_BYTES = 8 * 1024 * 1024  # a list of about 80,000 players

_NO_BREAK_SPACE = "\xa0"  # as in a gamertag that was copied from a web page


class ConfigError(Exception):
    """A setting or one of the owner's files is wrong. The message says where and how."""


def read_text(path: Path) -> str:
    """The file's text, with `\\n` ending every line. A missing file is empty."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ConfigError(f"{path} is too long: the limit is {MAX_FILE_BYTES:,} bytes")
        text = _decode(data)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path} is not readable text; save it as UTF-8") from error
    if "\0" in text:
        raise ConfigError(f"{path} is not readable text; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    # Windows PowerShell writes UTF-16, and older Notepads the Western code page.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def text_field(entry: dict[str, object], field: str) -> str:
    """A field of a JSON entry, or "". Numbers count, since XUIDs are often left unquoted."""
    value = entry.get(field)
    return str(value).replace(_NO_BREAK_SPACE, " ").strip() if type(value) in (str, int) else ""


def replace_file(path: Path, text: str) -> None:
    """Write a whole file, so that a crash leaves either the old text or the new."""
    if len(text.encode(errors="replace")) > MAX_FILE_BYTES:  # It could never be read again.
        raise ConfigError(f"Cannot write {path}: the limit is {MAX_FILE_BYTES:,} bytes")
    target = path.resolve()  # a symbolic link stays a link
    draft = target.with_name(f".{target.name}.new")
    try:
        file = draft.open("w", encoding="utf-8")
        try:
            with file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _put_in_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}") from error


def _put_in_place(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
        # A file that is mounted by itself, as into a container, can only be written over.
        with target.open("r+b") as file:
            file.write(draft.read_bytes())
            file.truncate()
            os.fsync(file.fileno())
