"""Packs in memory, and the files of several seen as one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from wildrock.plugins.addons.manifest import Manifest
from wildrock.world.pack_json import parse_pack_json


@dataclass(frozen=True, eq=False)
class Pack:
    place: str
    """What messages put before the names of its files: "" or a folder that ends in a slash."""
    manifest: Manifest
    files: dict[str, bytes] = field(repr=False)

    @property
    def title(self) -> str:
        return self.place.removesuffix("/") or "this pack"


class PackFile(NamedTuple):
    name: str
    """As messages give it."""
    data: bytes

    def json(self) -> Any:
        """Raises ValueError, with the file, line and column."""
        try:
            return parse_pack_json(self.data)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None


def plain_name(name: str) -> str:
    """Packs are mostly written on Windows, where neither case nor the kind of slash matters."""
    return PureWindowsPath(name).as_posix().lower().lstrip("/")


class PackFiles:
    """The first pack is on top: its files hide others of the same name."""

    def __init__(self, packs: Sequence[Pack]) -> None:
        self._layers = [
            {plain_name(n): PackFile(pack.place + n, data) for n, data in pack.files.items()}
            for pack in packs
        ]

    def get(self, name: str) -> PackFile | None:
        name = plain_name(name)
        return next((layer[name] for layer in self._layers if name in layer), None)

    def under(self, folder: str) -> Iterator[PackFile]:
        """The JSON files at any depth, hidden ones too, from the top pack down."""
        for layer in self._layers:
            for name in sorted(layer):
                if name.startswith(f"{folder}/") and name.endswith(".json"):
                    yield layer[name]
