"""A JSON list in the data folder, which both the server and its owner may change.

The world thread works on a copy in memory. An edit changes that copy at once, and returns a job
that makes the same edit to the file as it is by then, so the owner's changes are never lost.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from wildrock.server.config.commented_json import JsonFile
from wildrock.server.config.files import ConfigError, text_field

Entry = dict[str, object]
Write = Callable[[], None]
"""Any thread may run these, singly and in order. ConfigError means that the file is untouched."""

_VERSION = 1
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[eE]\+?[0-9]+")  # as a spreadsheet shows a long number
_FIELDS = {
    field.lower(): field
    for field in ("name", "xuid", "permission", "grants", "ignoresPlayerLimit", "reason")
}


def same_name(one: str, other: str) -> bool:
    """In any letter case. An empty name is nobody's."""
    return bool(one) and _folded(one) == _folded(other)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


class ListFile:
    SECTION: ClassVar[str | None] = None
    """Our own files are {"version": 1, SECTION: [...]}. The dedicated server's are bare lists."""

    def __init__(self, path: Path | None = None) -> None:
        """A missing file lists nobody, and with no path nothing is saved. Raises ConfigError."""
        self._path = path
        self.entries = self.read()
        self.edits = 0
        """Counts them, which tells whether the result of a `read` has been overtaken."""

    def read(self) -> list[Any]:
        """What the file holds now. Any thread may ask. Raises ConfigError."""
        if self._path is None:
            return []
        _, entries = self._read_document(self._path)
        self._warn_of_oddities(entries)
        return entries

    def _check(self, entry: object, origin: str) -> None:
        """Raise ConfigError for an entry that makes the whole file unusable."""

    def _warn_of_oddities(self, entries: list[Any]) -> None:
        """Log the entries that will be kept but ignored."""

    def _edit(self, edit: Callable[[list[Any]], object]) -> Write:
        edit(self.entries)
        self.edits += 1
        return partial(self._edit_file, edit)

    def _edit_file(self, edit: Callable[[list[Any]], object]) -> None:
        if self._path is not None:
            file, entries = self._read_document(self._path)
            before = repr(entries)
            edit(entries)
            if repr(entries) != before:  # The file may be read-only, and its layout is the owner's.
                file.write()

    def _read_document(self, path: Path) -> tuple[JsonFile, list[Any]]:
        """The whole of the file, and the list within it."""
        if self.SECTION is None:
            file = JsonFile(path, if_blank=[])
            entries = file.document
        else:
            file = JsonFile(path, if_blank={"version": _VERSION, self.SECTION: []})
            document = file.document
            version = document.get("version") if isinstance(document, dict) else None
            if isinstance(version, int) and version > _VERSION:
                raise ConfigError(
                    f"{path} was saved by a newer Wildrock, in format {version}; "
                    f"this one reads up to format {_VERSION}"
                )
            if not isinstance(document, dict) or version != _VERSION:
                shape = f'{{"version": {_VERSION}, "{self.SECTION}": [...]}}'
                raise ConfigError(f"{path}: expected {shape}")
            entries = document.get(self.SECTION)
        if not isinstance(entries, list):
            raise ConfigError(f"{path}: expected a list of entries between [ and ]")
        for number, entry in enumerate(entries, start=1):
            origin = f"{path}, entry {number}"
            if isinstance(entry, dict):
                _tidy(entry, origin)
            self._check(entry, origin)
        return file, entries


def _tidy(entry: Entry, origin: str) -> None:
    """Spell the fields that we know as we do, and refuse what could be read in two ways."""
    for spelling in list(entry):
        field = _FIELDS.get(spelling.strip().lower(), spelling)
        if field != spelling and entry.setdefault(field, entry[spelling]) != entry.pop(spelling):
            raise ConfigError(f'{origin}: "{spelling}" and "{field}" disagree; keep one of them')
    if isinstance(entry.get("xuid"), float) or _ROUNDED.fullmatch(text_field(entry, "xuid")):
        raise ConfigError(f"{origin}: xuid is {entry['xuid']}; expected all its digits, in quotes")
