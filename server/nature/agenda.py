"""The updates that blocks are waiting for, by time and by chunk, and their saved form."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from nbtlib import Compound, Int, IntArray

from wildrock.world import BlockPos, ChunkPos
from wildrock.world.storage.formats import LEVEL_FORMATS

FORMAT = LEVEL_FORMATS["wildrock:block_updates"]

_LONGEST_DELAY = 2**31 - 1


class Update(NamedTuple):
    kind: str
    pos: BlockPos


class Agenda:
    """Holds each update once, at the earliest time that was asked for."""

    def __init__(self) -> None:
        self._due_at: dict[Update, int] = {}
        self._calendar: defaultdict[int, list[Update]] = defaultdict(list)
        self._overdue: defaultdict[ChunkPos, deque[tuple[int, Update]]] = defaultdict(deque)
        self._now = 0

    def __len__(self) -> int:
        return len(self._due_at)

    def add(self, update: Update, delay: int) -> None:
        """A delay of 0 makes it due at once."""
        due = self._now + delay
        if due < self._due_at.get(update, due + 1):
            self._due_at[update] = due
            if delay:
                self._calendar[due].append(update)
            else:
                self._overdue[update.pos.chunk].append((due, update))

    def advance(self) -> None:
        self._now += 1
        for update in self._calendar.pop(self._now, ()):
            self._overdue[update.pos.chunk].append((self._now, update))

    def chunks_due(self, wanted: Callable[[ChunkPos], bool]) -> list[ChunkPos]:
        """The wanted chunks in which something is due, the longest kept waiting first."""
        due = filter(wanted, self._overdue)
        return sorted(due, key=lambda chunk: (self._overdue[chunk][0][0], chunk))

    def take(self, chunk: ChunkPos) -> Update | None:
        """The chunk's next update that is due."""
        while queue := self._overdue.get(chunk):
            due, update = queue.popleft()
            if not queue:
                del self._overdue[chunk]
            # Otherwise it was brought forward, and has had its turn.
            if self._due_at.get(update) == due:
                del self._due_at[update]
                return update
        return None

    def __iter__(self) -> Iterator[tuple[Update, int]]:
        """Each update, with the ticks that it has yet to wait."""
        return ((update, max(0, due - self._now)) for update, due in self._due_at.items())


def to_nbt(pending: Iterable[tuple[Update, int]]) -> Compound:
    """For each kind, one array of x, y, z and delay."""
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for (kind, pos), delay in pending:
        numbers[kind].extend((*pos, min(delay, _LONGEST_DELAY)))
    kinds = Compound({kind: IntArray(values) for kind, values in numbers.items()})
    return Compound(format=Int(FORMAT), kinds=kinds)


def from_nbt(record: Compound) -> list[tuple[Update, int]]:
    """Raises ValueError for a record that is malformed or of a later format."""
    try:
        if (version := int(record["format"])) > FORMAT:
            raise ValueError(f"a later version of Wildrock wrote them, in format {version}")
        return [
            (Update(kind, BlockPos(x, y, z)), max(0, delay))
            for kind, values in record["kinds"].items()
            for x, y, z, delay in np.asarray(values, np.int64).reshape(-1, 4).tolist()
        ]
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"a field is missing or of the wrong type: {error}") from error
