"""From the end of the login to the end of the loading screen, in the order that the game needs."""

from __future__ import annotations

from collections.abc import Hashable
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from nbtlib import Compound

from wildrock.protocol.packets import (
    JigsawStructureData,
    PlayerList,
    PlayerListAdd,
    PlayerPermission,
    PlayStatus,
    SetCommandsEnabled,
    StartGame,
    Status,
    VoxelShapes,
)
from wildrock.protocol.versions import PROTOCOLS, game_version
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.players import abilities
from wildrock.server.players.chunk_view import disc_limit
from wildrock.server.players.client import Client, encode
from wildrock.server.viewers import appearance, level_sync
from wildrock.server.wire import properties, tables
from wildrock.world.rules import GameMode
from wildrock.world.tables import VersionTables
from wildrock.world.workers import InlineExecutor

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

SPAWN_CHUNK_RADIUS = 4
RADIUS_TIMEOUT = 5 * TICKS_PER_SECOND
LOADING_TIMEOUT = 120 * TICKS_PER_SECOND


class JoinTables:
    """The large packets that are the same for every client of a version, encoded once."""

    def __init__(self, game: Game, encoded: dict[Hashable, Future[list[bytes]]]) -> None:
        """Games that are given the same dict share the work."""
        self._game = game
        self._encoded = encoded

    def prepare(self, worker: Executor) -> None:
        """Begin on those for clients that have all of the resource packs, newest first."""
        game = self._game
        for protocol in reversed(PROTOCOLS):
            self._order(protocol, game.entity_types.tables_for(protocol, game.packs.ids), worker)

    def for_client(self, client: Client) -> list[bytes]:
        return self._order(client.protocol, client.version, InlineExecutor()).result()

    def _order(
        self, protocol: int, version: VersionTables, worker: Executor
    ) -> Future[list[bytes]]:
        custom = self._game.custom_entities
        key = (protocol, version.additions, *custom)
        if key not in self._encoded:
            self._encoded[key] = worker.submit(_encode, protocol, version, custom.identifiers_nbt())
        return self._encoded[key]


def _encode(protocol: int, version: VersionTables, custom_entities: Compound) -> list[bytes]:
    packets = (
        tables.item_registry(version),
        *properties.property_definitions(version.additions),
        tables.biome_definitions(version),
        tables.actor_identifiers(version, custom_entities),
        tables.creative_content(version),
        tables.crafting_data(version),
    )
    return [encode(packet, protocol) for packet in packets]


class Loading:
    """One client's time on the loading screen."""

    def __init__(self, player: Player, join_tables: JoinTables) -> None:
        self._player = player
        self._game = game = player.game
        self._began_at = game.ticks
        self._delay = round(game.settings.spawn_delay / 1000 * TICKS_PER_SECOND)
        self._spawn_at = game.ticks + self._delay
        self.told_to_spawn = False

        player.started = True
        player.send(JigsawStructureData())
        player.send(VoxelShapes())
        player.send(self._start_game())
        for framed in join_tables.for_client(player.client):
            player.client.send_encoded(framed)
        self._send_player_state()
        for hook in game.hooks.player_started:
            hook(player)

    def screen_opened(self) -> None:
        """A game that is told to spawn too soon after this ignores it, and stays frozen."""
        self._spawn_at = self._game.ticks + self._delay

    def tick(self) -> None:
        player, view, now = self._player, self._player.view, self._game.ticks
        if now >= self._began_at + LOADING_TIMEOUT:
            player.kick("Loading the world took too long.")
        elif not view.radius:
            # Clients that never open a loading screen wait from their radius request instead.
            self.screen_opened()
            if now >= self._began_at + RADIUS_TIMEOUT:
                view.resize(self._game.settings.view_distance, player.position)

    @property
    def may_spawn(self) -> bool:
        return not self.told_to_spawn and self._game.ticks >= self._spawn_at and self._has_ground()

    def tell_to_spawn(self) -> None:
        self.told_to_spawn = True
        self._player.send(PlayStatus(Status.PLAYER_SPAWN))

    def _has_ground(self) -> bool:
        view = self._player.view
        return view.complete_within >= disc_limit(min(view.radius, SPAWN_CHUNK_RADIUS))

    def _start_game(self) -> StartGame:
        player, level, settings = self._player, self._game.level, self._game.settings
        return StartGame(
            unique_id=player.runtime_id,
            runtime_id=player.runtime_id,
            game_mode=_not_spectator(player.game_mode),
            position=player.eye_position,
            pitch=player.pitch,
            yaw=player.yaw,
            world_game_mode=_not_spectator(level.game_mode),
            difficulty=level.difficulty,
            world_spawn=level.spawn,
            game_rules=level_sync.game_rules(level.rules),
            permission=PlayerPermission(player.permission),
            tick_distance=settings.tick_distance,
            world_name=level.name,
            current_tick=level.age,
            server_version=game_version(player.client.protocol),
        )

    def _send_player_state(self) -> None:
        player, game = self._player, self._game
        abilities.send_attributes(player)
        abilities.send_abilities(player)
        player.send(appearance.actor_data(player))
        for effect in player.active_effects():
            player.send(appearance.effect_added(player, effect))
        player.screen.send_all()
        player.send(PlayerList((list_entry(player, for_self=True),)))
        for other in game.players:
            player.send(PlayerList((list_entry(other),)))
        player.send(SetCommandsEnabled(True))
        player.send(game.commands.available_to(player))
        player.send(level_sync.set_time(game.level))


def list_entry(player: Player, *, for_self: bool = False) -> PlayerListAdd:
    """A client knows itself by the UUID that it claimed. Others get the one that we vouch for."""
    profile = player.client.profile
    return PlayerListAdd(
        uuid=profile.client_uuid if for_self else profile.uuid,
        unique_id=player.runtime_id,
        name=profile.name,
        xuid=profile.xuid,
        skin=profile.skin,
    )


def _not_spectator(mode: GameMode) -> GameMode:
    return GameMode.ADVENTURE if mode is GameMode.SPECTATOR else mode
