"""The table of bodies that kernels work on, and the properties that read it from Python."""

from __future__ import annotations

import heapq
import math
from typing import Any, Generic, Protocol, TypeVar, overload

import numpy as np

from wildrock.entity.kernels.body import BODY, MAX_WAYPOINTS, NO_ROW, WAYPOINT, Array
from wildrock.entity.kernels.company import COMPANY, WEIGHTS
from wildrock.entity.kernels.spatial import BUCKETS, unlink

_T = TypeVar("_T")

_FIRST_CAPACITY = 64


class Columns:
    """Records by column: `columns.x[row]` is a plain float, several times faster than NumPy's."""

    def __init__(self, records: Array) -> None:
        self.records = records

    def __getattr__(self, field: str) -> Any:
        if field not in (BODY.names or ()):
            raise AttributeError(field)
        column = self.__dict__[field] = memoryview(self.records[field])
        return column


class Bodies(Columns):
    """Every live body, with the spatial index and the paths and steering that go with them."""

    def __init__(self) -> None:
        super().__init__(np.zeros(_FIRST_CAPACITY, BODY))
        self.paths = np.zeros((_FIRST_CAPACITY, MAX_WAYPOINTS), WAYPOINT)
        self.companies = np.zeros(_FIRST_CAPACITY, COMPANY)
        self.weights = np.zeros(_FIRST_CAPACITY, WEIGHTS)
        self.buckets = np.full(BUCKETS, NO_ROW, np.int32)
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
        last_state = Columns(self.records[row : row + 1].copy())
        self.records[row] = self.companies[row] = 0
        heapq.heappush(self._free_rows, row)
        return last_state

    def _grow(self) -> None:
        self.records, self.paths, self.companies, self.weights = (
            np.concatenate((table, np.zeros_like(table)))
            for table in (self.records, self.paths, self.companies, self.weights)
        )
        for field in BODY.names or ():
            self.__dict__.pop(field, None)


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
