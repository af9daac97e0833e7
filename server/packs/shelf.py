"""The resource packs that whoever joins now is offered."""

import logging
from collections.abc import Callable, Container
from pathlib import Path
from uuid import UUID

from wildrock.server.network.messages import OfferPacks
from wildrock.server.packs.reading import ResourcePack, read_pack

log = logging.getLogger(__name__)


class PackShelf:
    def __init__(self) -> None:
        self._packs: dict[UUID, ResourcePack] = {}
        self._hashes: dict[str, bytes] = {}
        """Of every pack that has been here, by id."""
        self._changed = False

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(pack.offer.id for pack in self._packs.values())

    def add(self, path: Path, *, required: bool) -> Callable[[], object]:
        """Returns a function that takes it away again. A bad pack is a ValueError."""
        return self.put(read_pack(path, required=required))

    def put(self, pack: ResourcePack, *, beneath: bool = False) -> Callable[[], object]:
        """On top of the others, or beneath them."""
        path, offer = pack.path, pack.offer
        if other := self._packs.get(offer.uuid):
            raise ValueError(f"resource packs {path} and {other.path} have the same header.uuid")
        if self._hashes.get(offer.id, offer.sha256) != offer.sha256:
            log.warning(
                "Resource pack %s has changed, but its header.version has not. "
                "Players who have the old one will keep it.",
                path,
            )
        self._packs[offer.uuid], self._hashes[offer.id] = pack, offer.sha256
        if beneath:
            self._packs = {offer.uuid: pack} | self._packs
        self._changed = True

        def remove() -> None:
            del self._packs[offer.uuid]
            self._changed = True

        return remove

    def models(self, among: Container[str] | None = None) -> set[str]:
        """The entities that all packs draw, or those with these ids.

        Optional packs do not count: a client that declines one answers as if it had it.
        """
        return {
            entity
            for pack in self._packs.values()
            if pack.offer.required and (among is None or pack.offer.id in among)
            for entity in pack.entities
        }

    def take_news(self) -> list[OfferPacks]:
        """What the network has yet to hear."""
        if not self._changed:
            return []
        self._changed = False
        # The first in the stack is on top, so a later pack overrides an earlier one.
        return [OfferPacks(tuple(pack.offer for pack in reversed(self._packs.values())))]
