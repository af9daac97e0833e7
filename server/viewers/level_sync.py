"""Keeping clients' blocks, time, difficulty and rules equal to the world's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from nbtlib import Compound

from wildrock.protocol import packets
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.server.level import DAY_TICKS, RULE_FIELDS, Level
from wildrock.server.players.client import send_to
from wildrock.world import BlockPos, BlockState, ChunkPos
from wildrock.world.chunks.payload import public_part
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.rules import GameRules
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

RESEND_CHUNK_AFTER = 256
"""More changed blocks than this in one chunk cost less as the whole chunk."""
_WATER_LAYER = 1
_TIME_SYNC_TICKS = 200
_TIME_WRAP = DAY_TICKS * 8 * 10_000
"""Whole cycles of the moon that still fit the packet's 32 bits."""
_OURS_ALONE = {"naturalregeneration": False, "randomtickspeed": 0}
"""A client that thinks that it heals, or grows crops, by itself shows what is not there."""


def network_id(state: BlockState, version: VersionTables) -> int:
    return int(version.block_network_ids[state.id])


def update_block(
    pos: BlockPos, state: BlockState, version: VersionTables, layer: int = 0
) -> packets.UpdateBlock:
    return packets.UpdateBlock(pos, network_id(state, version), layer=layer)


def _block_actor_data(pos: BlockPos, record: Compound) -> packets.BlockActorData:
    return packets.BlockActorData(pos, encode_nbt(record, Flavour.NETWORK))


def set_time(level: Level) -> packets.SetTime:
    return packets.SetTime(level.time % _TIME_WRAP)


def game_rules(rules: GameRules) -> tuple[packets.GameRule, ...]:
    values = {name: getattr(rules, field) for name, field in RULE_FIELDS.items()} | _OURS_ALONE
    return tuple(packets.GameRule(name=name, value=value) for name, value in values.items())


class LevelSync:
    """Notices changes by itself, so whoever makes one need not tell anyone."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._time = game.level.time
        self._difficulty = game.level.difficulty
        self._rules = replace(game.level.rules)

    def send_to_chunk(
        self, pos: ChunkPos, what: packets.Packet | Callable[[VersionTables], packets.Packet]
    ) -> None:
        send_to((p.client for p in self._game.roster.players if pos in p.view.sent), what)

    def resend(self, player: Player, pos: BlockPos) -> None:
        """Undo whatever one client has predicted there."""
        if pos.chunk not in player.view.sent or not MIN_Y <= pos.y <= MAX_Y:
            return
        world, version = self._game.world, player.client.version
        liquid = world.tables.blocks.state("water" if world.is_waterlogged(pos) else "air")
        player.send(update_block(pos, world.get_block(pos), version))
        player.send(update_block(pos, liquid, version, _WATER_LAYER))
        if (record := world.get_block_entity(pos)) is not None:
            player.send(_block_actor_data(pos, public_part(record)))

    def tick(self) -> None:
        self._send_blocks()
        self._send_block_entities()
        level, send_to_all = self._game.level, self._game.roster.send_to_all
        clients_expect = self._time + self._rules.do_daylight_cycle
        if level.time != clients_expect or self._game.ticks % _TIME_SYNC_TICKS == 0:
            send_to_all(set_time(level))
        self._time = level.time
        if level.difficulty is not self._difficulty:
            self._difficulty = level.difficulty
            send_to_all(packets.SetDifficulty(level.difficulty))
        if level.rules != self._rules:
            self._rules = replace(level.rules)
            send_to_all(packets.GameRulesChanged(game_rules(level.rules)))

    def _send_blocks(self) -> None:
        world = self._game.world
        by_chunk = defaultdict(list)
        for layer, changed in enumerate((world.take_changes(), world.take_liquid_changes())):
            for pos, state in changed:
                by_chunk[pos.chunk].append((pos, state, layer))
        for chunk, changes in by_chunk.items():
            viewers = [p for p in self._game.roster.players if chunk in p.view.sent]
            if len(changes) > RESEND_CHUNK_AFTER:
                for player in viewers:
                    player.view.refresh(chunk, world)
            elif clients := [player.client for player in viewers]:
                for pos, state, layer in changes:
                    send_to(clients, partial(update_block, pos, state, layer=layer))

    def _send_block_entities(self) -> None:
        """After the blocks: a client drops the data of a block that it does not have yet."""
        for pos, record in self._game.world.take_block_entity_changes():
            self.send_to_chunk(pos.chunk, _block_actor_data(pos, record))
