"""What an import or export tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nbtlib import Compound

from wildrock.world.storage import keys

Progress = Callable[[str, int, int], object]
"""Called often with the step under way, how much of it is done, and how much there is."""

_CHUNK_KEY_SIZES = (keys.POSITION_SIZE + 1, keys.POSITION_SIZE + 5)
"""In the overworld, and with the number of another dimension."""
_VERSION_TAGS = (keys.Tag.VERSION, keys.Tag.OLD_VERSION)


def unwatched(step: str, done: int, total: int) -> None:
    pass


class Step:
    def __init__(self, progress: Progress, name: str, total: int) -> None:
        self._progress, self._name, self._total = progress, name, total
        self._done = 0
        self.advance(0)

    def advance(self, amount: int) -> None:
        self._done += amount
        self._progress(self._name, self._done, self._total)


@dataclass(slots=True)
class Summary:
    level: Compound
    records: int = 0
    chunks: int = 0
    """Of every dimension, as are the actors."""
    actors: int = 0
    """Those that a chunk lists by id. The game leaves many behind that none does."""
    links: list[str] = field(default_factory=list)
    """Links among the world's other files, which are left out."""
    _last_chunk: bytes = b""

    def count(self, key: bytes, value: bytes) -> None:
        """Records must come in the order of their keys."""
        self.records += 1
        if key.startswith(keys.ACTOR_LIST_PREFIX):
            self.actors += len(value) // keys.ACTOR_ID_SIZE
        elif len(key) in _CHUNK_KEY_SIZES and key[-1] in _VERSION_TAGS:
            self.chunks += key[:-1] != self._last_chunk  # Some have both tags.
            self._last_chunk = key[:-1]
