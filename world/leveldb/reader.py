"""Reads a whole database in the order of its keys, and writes nothing, not even a lock."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from wildrock.world.leveldb.coding import TRAILER_SIZE, Entry, reading
from wildrock.world.leveldb.log import read_batch, read_records
from wildrock.world.leveldb.manifest import TableFile, read_manifest
from wildrock.world.leveldb.table import read_table

_Advance = Callable[[int], object]

_CURRENT = re.compile(rb"(MANIFEST-[0-9]{1,20})\r?\n")
_LONGEST_CURRENT = 64
_LOG_NAME = re.compile(r"([0-9]+)\.log")


class Database:
    """Raises DatabaseError, when it is made or as it is read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with reading(folder / "CURRENT"), (folder / "CURRENT").open("rb") as file:
            current = _CURRENT.fullmatch(file.read(_LONGEST_CURRENT))
            if current is None:
                raise ValueError("it does not name a manifest")
        path = folder / current[1].decode()
        with reading(path), path.open("rb") as file:
            manifest = read_manifest(read_records(file))
        self._tables = manifest.tables
        with reading(folder):
            logs = {p: int(m[1]) for p in folder.iterdir() if (m := _LOG_NAME.fullmatch(p.name))}
            self._logs = {
                path: path.stat().st_size
                for path, number in logs.items()
                if number >= manifest.log_number or number == manifest.previous_log_number
            }
        self.size = sum(table.size for table in self._tables) + sum(self._logs.values())
        """The bytes that there are to read."""

    def records(self, advance: _Advance = lambda size: None) -> Iterator[tuple[bytes, bytes]]:
        """Each key with its latest value. `advance` is told of the bytes read on the way.

        Memory holds the logs, which the game keeps to a few megabytes, and a block of each run.
        """
        runs = [self._read_run(run, advance) for run in _runs(self._tables)]
        previous = None
        for key, _, value in heapq.merge(self._read_logs(advance), *runs, key=_order):
            if key != previous and value is not None:
                yield key, value
            previous = key

    def _read_logs(self, advance: _Advance) -> list[Entry]:
        latest: dict[bytes, Entry] = {}
        for path, size in self._logs.items():
            with reading(path), path.open("rb") as file:
                for record in read_records(file):
                    for entry in read_batch(record):
                        latest[entry.key] = min(entry, latest.get(entry.key, entry), key=_order)
            advance(size)
        return sorted(latest.values(), key=_order)

    def _read_run(self, run: Iterable[TableFile], advance: _Advance) -> Iterator[Entry]:
        previous = None
        for table in run:
            path = self._folder / f"{table.number:06}.ldb"
            if not path.exists() and path.with_suffix(".sst").exists():
                path = path.with_suffix(".sst")
            with reading(path), path.open("rb") as file:
                if (size := path.stat().st_size) != table.size:
                    raise ValueError(f"it has {size} bytes, and should have {table.size}")
                for entry in read_table(file, advance):
                    if previous is not None and _order(entry) < previous:
                        raise ValueError("its keys are out of order")
                    previous = _order(entry)
                    yield entry


def _order(entry: Entry) -> tuple[bytes, int]:
    return entry[:2]


def _runs(tables: Iterable[TableFile]) -> list[list[TableFile]]:
    """As few sequences of tables as can be, in none of which two tables' keys overlap."""
    runs: list[list[TableFile]] = []
    for table in sorted(tables, key=lambda table: table.first_key[:-TRAILER_SIZE]):
        for run in runs:
            if run[-1].last_key[:-TRAILER_SIZE] < table.first_key[:-TRAILER_SIZE]:
                run.append(table)
                break
        else:
            runs.append([table])
    return runs
