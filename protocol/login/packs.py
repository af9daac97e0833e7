"""Offering resource packs to one client, and answering its requests for their bytes."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import (
    PackInfo,
    ResourcePackChunkData,
    ResourcePackChunkRequest,
    ResourcePackDataInfo,
    ResourcePacksInfo,
    ResourcePackStack,
    StackedPack,
)

CHUNK_BYTES = 128 * 1024


@dataclass(frozen=True, slots=True)
class OfferedPack:
    uuid: UUID
    version: str
    archive: bytes = field(repr=False)
    """A zip file."""
    required: bool = True
    """Whether a player who declines it is turned away."""
    sha256: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sha256", hashlib.sha256(self.archive).digest())

    @property
    def id(self) -> str:
        """What clients ask for it by, and keep it under."""
        return f"{self.uuid}_{self.version}"

    @property
    def chunk_count(self) -> int:
        return -(-len(self.archive) // CHUNK_BYTES)


class PackOffer:
    """Each pack is described once and each chunk sent once, which bounds what a client costs."""

    def __init__(self, packs: Sequence[OfferedPack]) -> None:
        self.packs = packs
        self.required = any(pack.required for pack in packs)
        """The game has one switch for all of them."""
        self._unsent_chunks: dict[UUID, set[int]] = {}

    def info(self) -> ResourcePacksInfo:
        listed = tuple(PackInfo(pack.uuid, pack.version, len(pack.archive)) for pack in self.packs)
        return ResourcePacksInfo(required=self.required, packs=listed)

    def stack(self) -> ResourcePackStack:
        stacked = tuple(StackedPack(str(pack.uuid), pack.version) for pack in self.packs)
        return ResourcePackStack(required=self.required, packs=stacked)

    def describe(self, names: Iterable[str]) -> list[ResourcePackDataInfo]:
        described = []
        for pack in map(self._find, names):
            if pack.uuid in self._unsent_chunks:
                raise ProtocolError(f"asked twice for pack {pack.id}")
            self._unsent_chunks[pack.uuid] = set(range(pack.chunk_count))
            size = len(pack.archive)
            described.append(
                ResourcePackDataInfo(pack.id, CHUNK_BYTES, pack.chunk_count, size, pack.sha256)
            )
        return described

    def chunk(self, request: ResourcePackChunkRequest) -> ResourcePackChunkData:
        pack, index = self._find(request.pack), request.index
        unsent = self._unsent_chunks.get(pack.uuid, set())
        if index not in unsent:
            raise ProtocolError(f"asked for chunk {index} of pack {pack.id}, which is not due")
        unsent.remove(index)
        start = index * CHUNK_BYTES
        data = pack.archive[start : start + CHUNK_BYTES]
        return ResourcePackChunkData(request.pack, index, start, data)

    def _find(self, name: str) -> OfferedPack:
        for pack in self.packs:
            if name.lower() in (pack.id.lower(), str(pack.uuid)):
                return pack
        raise ProtocolError(f"asked for pack {name[:80]!r}, which was not offered")
