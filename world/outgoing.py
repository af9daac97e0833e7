"""Which chunks keep their payloads, which are larger than the chunks themselves."""

from collections import OrderedDict

from wildrock.world.chunks.chunk import Chunk
from wildrock.world.chunks.payload import chunk_payload
from wildrock.world.tables import VersionTables

KEPT = 768
"""How many of those sent last. That is two whole views, for players who join or move together."""
ENCODED_PER_TICK = 12


class Outgoing:
    """A worker encodes a chunk as it loads. Only a later viewer has it encoded in the tick."""

    def __init__(self) -> None:
        self._sent: OrderedDict[Chunk, None] = OrderedDict()
        self._encoded = 0

    def tick(self) -> None:
        self._encoded = 0

    def can_afford(self, chunk: Chunk, version: VersionTables) -> bool:
        return version.release in chunk.payloads or self._encoded < ENCODED_PER_TICK

    def payload(self, chunk: Chunk, version: VersionTables) -> bytes:
        self._encoded += version.release not in chunk.payloads
        self._sent[chunk] = None
        self._sent.move_to_end(chunk)
        if len(self._sent) > KEPT:
            self._sent.popitem(last=False)[0].payloads.clear()
        return chunk_payload(chunk, version)
