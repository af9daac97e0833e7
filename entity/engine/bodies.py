"""The table of bodies that kernels work on, and the properties that read it from Python."""

from __future__ import annotations

import heapq
import math
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, overload

import numpy as np

from wildrock.entity.kernels.body import BODY, CACHE_LINE, MAX_WAYPOINTS, WAYPOINT, Array
from wildrock.entity.kernels.company import COMPANY, WEIGHTS
from wildrock.entity.kernels.spatial import new_buckets, unlink

_T = TypeVar("_T")

_FIRST_CAPACITY = 64
_FIELDS = dict.fromkeys(BODY.names or ())


class Columns:
    """Records by column: `columns.x[row]` is a plain float, several times faster than NumPy's."""

    records: Array

    if TYPE_CHECKING:
        # A real one would slow down the reading of every attribute.
        def __getattr__(self, field: str) -> Any: ...


class _LastState(Columns):
    """The record of one that has gone. Few of its columns are ever read."""

    def __init__(self, record: bytes) -> None:
        self.records = np.frombuffer(bytearray(record), BODY)

    def __getattr__(self, field: str) -> Any:
        if field not in _FIELDS:
            raise AttributeError(field)
        column = self.__dict__[field] = memoryview(self.records[field])
        return column


class Bodies(Columns):
    """Every live body, with the spatial index and the paths and steering that go with them."""

    def __init__(self) -> None:
        self._make_records(_FIRST_CAPACITY)
        self.paths = np.zeros((_FIRST_CAPACITY, MAX_WAYPOINTS), WAYPOINT)
        self.companies = np.zeros(_FIRST_CAPACITY, COMPANY)
        self.weights = np.zeros(_FIRST_CAPACITY, WEIGHTS)
        self.buckets = new_buckets(_FIRST_CAPACITY)
        self._free_rows: list[int] = []
        self._rows_used = 0

    @property
    def used(self) -> Array:
        """The records up to the last one ever used. Free ones among them are all zero."""
        return self.records[: self._rows_used]

    def claim_row(self) -> int:
        if self._free_rows:
            return heapq.heappop(self._free_rows)
        if self._rows_used == len(self.records):
            self._grow()
        self._rows_used += 1
        return self._rows_used - 1

    def release_row(self, row: int) -> Columns:
        """Free a row. Returns a copy for its last owner, who must never read its successor."""
        unlink(self.records, self.buckets, row)
        last_state = _LastState(self._bytes[row].tobytes())
        self._bytes[row] = 0
        self.companies[row : row + 1].view(np.uint8)[:] = 0
        heapq.heappush(self._free_rows, row)
        return last_state

    def _make_records(self, count: int) -> None:
        """Each begins a cache line. As bytes they are copied many times faster than by field."""
        size = count * BODY.itemsize
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        memory = memory[-memory.ctypes.data % CACHE_LINE :][:size]
        self._bytes, self.records = memory.reshape(count, -1), memory.view(BODY)
        for field in _FIELDS:
            setattr(self, field, memoryview(self.records[field]))

    def _grow(self) -> None:
        old = self._bytes
        self._make_records(2 * len(old))
        self._bytes[: len(old)] = old
        old_buckets, self.buckets = self.buckets, new_buckets(len(self.records))
        self.buckets[: len(old_buckets)] = old_buckets
        self.paths, self.companies, self.weights = map(
            _doubled, (self.paths, self.companies, self.weights)
        )


def _doubled(table: Array) -> Array:
    # Zeros cost no memory until they are written to.
    larger = np.zeros((2 * len(table), *table.shape[1:]), table.dtype)
    larger[: len(table)].view(np.uint8)[:] = table.view(np.uint8)
    return larger


class _HasBody(Protocol):
    @property
    def _columns(self) -> Columns: ...
    @property
    def _row(self) -> int: ...


class Reading(Generic[_T]):
    """A read-only attribute that lives in the owner's body record."""

    def __init__(self, field: str) -> None:
        self._field = field

    @overload
    def __get__(self, owner: None, owner_type: type) -> Reading[_T]: ...
    @overload
    def __get__(self, owner: _HasBody, owner_type: type) -> _T: ...
    def __get__(self, owner: _HasBody | None, owner_type: type) -> Any:
        return self if owner is None else getattr(owner._columns, self._field)[owner._row]

    def __set__(self, owner: _HasBody, value: Any) -> None:
        raise AttributeError(f"{self._field} is read-only")


class Setting(Reading[_T]):
    """An attribute that lives in the owner's body record and may be changed."""

    def __set__(self, owner: _HasBody, value: _T) -> None:
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError(f"{self._field} must be a finite number, not {value}")
        getattr(owner._columns, self._field)[owner._row] = value
