"""Takes in a chunk's saved actors: those that we implement come alive, and the rest stand still."""

from __future__ import annotations

import logging
from collections.abc import Container
from typing import TYPE_CHECKING

from nbtlib import Compound

from wildrock.entity import Entity, RemovalReason, SaveData
from wildrock.entity.actor import checked_position
from wildrock.entity.saves.saving import OUR_KEY, read_rotation
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.imported.statue import STAND_IN, Statue
from wildrock.world import ChunkPos
from wildrock.world.upgrade import BlockUpgrader, upgrade_items

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)


class Visitors:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._upgrader = BlockUpgrader(game.tables.blocks)
        self._drawable = frozenset(game.tables.for_protocol(PROTOCOLS[0]).actor_identifiers)
        self._statues: dict[ChunkPos, list[Entity]] = {}
        """By the chunk that holds their records, which need not be the one that they stand in."""
        self._noted: set[str] = set()
        game.hooks.chunk_unloading.append(self._take_all_down)

    def receive(self, pos: ChunkPos, record: Compound) -> bool:
        """Whether it came alive. If not, the caller must keep the record."""
        try:
            if self._may_live(record) and self._bring_to_life(record):
                return True
        except ValueError as error:
            log.warning("An entity in chunk %d, %d is kept but not loaded: %s", *pos, error)
            return False
        try:
            self._put_up(pos, record)
        except (KeyError, TypeError, ValueError) as error:
            log.warning("An entity in chunk %d, %d is kept but not shown: %r", *pos, error)
        return False

    def take_down(self, pos: ChunkPos, identifiers: Container[str]) -> None:
        """Remove the statues of these types, whose records are about to be received again."""
        statues = self._statues.get(pos, [])
        for statue in statues:
            if statue.identifier in identifiers:
                statue.remove(RemovalReason.UNLOADED)
        statues[:] = [statue for statue in statues if not statue.removed]

    def _may_live(self, record: Compound) -> bool:
        """One of the game's that we would not save, such as a snowball, would be lost."""
        behaviour = self._game.entities.registry.create(str(record.get("identifier")))
        return behaviour is not None and (behaviour.saved or OUR_KEY in record)

    def _bring_to_life(self, record: Compound) -> bool:
        for field in ("Item", "Offers"):
            upgrade_items(record.get(field), self._upgrader)
        if isinstance(entry := record.get("FallingBlock"), Compound):
            record["FallingBlock"] = self._upgrader.blocks.to_nbt(
                self._upgrader.read(entry).state.id
            )
        return not self._game.entities.restore_from_save([SaveData.from_nbt(record)])

    def _put_up(self, pos: ChunkPos, record: Compound) -> None:
        identifier = _text(record["identifier"])
        statue = Statue(record, drawable=identifier in self._drawable)
        yaw, pitch = read_rotation(record)
        # Not `spawn`: it is no newcomer, so it keeps its id and plugins have nothing to cancel.
        position = checked_position(record["Pos"])
        entity = self._game.entities._create(statue, position, int(record["UniqueID"]))
        self._statues.setdefault(pos, []).append(entity)
        entity.yaw, entity.head_yaw, entity.pitch = yaw, yaw, pitch
        entity.no_gravity = entity.persistent = True
        label = identifier if statue.looks_like == STAND_IN else ""
        entity.name = _text(record.get("CustomName", "")) or label
        if identifier not in self._noted and identifier not in self._game.entities.registry:
            self._noted.add(identifier)
            level = logging.INFO if identifier in self._drawable else logging.WARNING
            log.log(
                level,
                "Nothing defines %s; those in the save stand still, and are kept.",
                identifier,
            )

    def _take_all_down(self, pos: ChunkPos) -> None:
        for entity in self._statues.pop(pos, ()):
            entity.remove(RemovalReason.UNLOADED)


def _text(tag: object) -> str:
    """A save may hold bytes that are not UTF-8, and a packet may not."""
    return str(tag).encode(errors="replace").decode()
