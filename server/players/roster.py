"""Who is on the server: admitting them, routing their packets, and seeing them off."""

from __future__ import annotations

import logging
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING

from nbtlib import Compound

from wildrock.entity import riding
from wildrock.plugins import PlayerJoin, PlayerQuit
from wildrock.protocol import packets
from wildrock.protocol.login import Profile
from wildrock.protocol.transport import ServerStatus
from wildrock.server.network.gateway import initial_status
from wildrock.server.network.messages import (
    Congested,
    FromWorld,
    Joined,
    Kick,
    Knocked,
    Left,
    Received,
    Status,
    ToWorld,
    Welcome,
)
from wildrock.server.players import abilities, inputs
from wildrock.server.players.admission import Admission
from wildrock.server.players.chunk_view import stream_chunks
from wildrock.server.players.client import Client, send_to
from wildrock.server.players.departure import drop_baggage
from wildrock.server.players.join import JoinTables, Loading, list_entry
from wildrock.server.players.player import Player
from wildrock.server.players.records import PlayerRecord, restore
from wildrock.server.players.spawn import spawn_position
from wildrock.world.rules import GameMode
from wildrock.world.storage import StorageError

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)

SPAWNS_PER_TICK = 4
"""Each who answers is shown to everybody, and is shown all that is around them."""
_EARLY_PACKETS = 16
"""How many packets are kept from a client whose saved player is still being read."""


class Roster:
    def __init__(self, game: Game) -> None:
        self.players: list[Player] = []
        """Everyone with a body, loading or not. The list is replaced, never changed."""
        self.join_tables = JoinTables(game, {})
        self.admission = Admission(game)
        self._game = game
        self._clients: dict[int, Client] = {}
        self._arrivals: dict[Client, Future[Compound | None]] = {}
        """Those who wait for a body, each with their saved player."""
        self._early_packets: dict[int, list[packets.Packet]] = {}
        self._player_of: dict[int, Player] = {}
        self._loading: dict[Player, Loading] = {}
        self._kicks: dict[int, str] = {}
        self._outbox: list[FromWorld] = []
        self._status: ServerStatus = initial_status(game.settings)

    def receive(self, message: ToWorld) -> None:
        match message:
            case Received():
                self._receive_packet(message.epoch, message.packet)
            case Knocked(epoch, profile):
                if not self._turn_away(epoch, profile, self._refusal(profile)):
                    self._outbox.append(Welcome(epoch))
            case Joined():
                self._admit(message)
            case Congested(epoch, congested) if epoch in self._clients:
                self._clients[epoch].congested = congested
            case Left(epoch, reason, fault):
                self._remove(epoch, reason, log_it=not fault)

    def embody_arrivals(self) -> None:
        """A crowd that joins together is spread over several ticks, if they are long."""
        ready = [client for client, saved in self._arrivals.items() if saved.done()]
        for _, client in zip(self._game.world.leeway.turns(at_least=1), ready, strict=False):
            self._embody(client, self._arrivals.pop(client))

    def tick(self) -> None:
        self._carry_out_kicks()
        stream_chunks([player.view for player in self.players], self._game.world)
        for player in self.players:
            player.movement.flush()
            player.undoing.flush()
            player.screen.flush()
        for loading in self._loading.values():
            loading.tick()
        ready = [loading for loading in self._loading.values() if loading.may_spawn]
        for loading in ready[: self._game.world.leeway.share(SPAWNS_PER_TICK)]:
            loading.tell_to_spawn()

    def take_outbox(self) -> list[FromWorld]:
        for client in self._clients.values():
            self._outbox += client.take_deliveries()
        players = len(self._clients)
        limit = self.admission.listed_limit(players)
        if (self._status.players, self._status.max_players) != (players, limit):
            self._status = replace(self._status, players=players, max_players=limit)
            self._outbox.append(Status(self._status))
        outbox, self._outbox = self._outbox, []
        return outbox

    def kick(self, epoch: int, reason: str) -> None:
        """They go later in the tick, so that whatever they are doing now is finished whole."""
        self._kicks.setdefault(epoch, reason)

    def kick_the_banned(self) -> None:
        for epoch, client in self._clients.items():
            if notice := self.admission.ban_notice(client.profile):
                self.kick(epoch, notice)

    def close(self, reason: str) -> None:
        """See everyone off now."""
        for epoch in self._clients:
            self.kick(epoch, reason)
        self._carry_out_kicks()

    def send_to_all(self, packet: packets.Packet) -> None:
        send_to((player.client for player in self.players), packet)

    def tell_all(self, text: packets.Text) -> None:
        """Unlike `send_to_all`, this leaves out those who are still loading."""
        send_to((player.client for player in self.players if player.spawned), text)

    def say(self, sender: str, message: str) -> None:
        log.info("<%s> %s", sender, message)
        self.tell_all(packets.Text(kind=packets.TextType.CHAT, sender=sender, message=message))

    def _refusal(self, profile: Profile) -> str | None:
        self.admission.recognise(profile)
        others = [c.profile for c in self._clients.values() if c.profile.uuid != profile.uuid]
        return self.admission.refusal(profile, others)

    def _turn_away(self, epoch: int, profile: Profile, refusal: str | None) -> bool:
        if refusal:
            log.info("Refused %s: %s", profile.name, refusal)
            self._outbox.append(Kick(epoch, refusal))
        return bool(refusal)

    def _admit(self, joined: Joined) -> None:
        """They are checked again, as much may have changed while they downloaded."""
        game, profile = self._game, joined.profile
        refusal = self._refusal(profile) or self.admission.veto(joined)
        if self._turn_away(joined.epoch, profile, refusal):
            return
        earlier = [e for e, client in self._clients.items() if client.profile.uuid == profile.uuid]
        for epoch in earlier:
            self._dismiss(epoch, "You logged in from another place.")
        client = Client(joined, game.entity_types.tables_for(joined.protocol, joined.packs))
        self._clients[joined.epoch], self._early_packets[joined.epoch] = client, []
        self._arrivals[client] = game.world.load_player(str(profile.uuid))

    def _embody(self, client: Client, saved: Future[Compound | None]) -> None:
        game, epoch = self._game, client.epoch
        if epoch not in self._clients:
            return
        player = Player(game, client, spawn_position(game))
        game.entities._register_player_actor(player, epoch)
        try:
            if (record := saved.result()) is not None:
                restore(player, record)
        except (StorageError, ValueError) as error:
            log.error("Refused %s, whose saved data is kept as it is: %s", player.name, error)
            game.entities._deregister_player_actor(player)
            self._dismiss(epoch, "Your saved data cannot be read. Tell the server's owner.")
            return
        self._player_of[epoch], self.players = player, [*self.players, player]
        self._loading[player] = Loading(player, self.join_tables)
        for packet in self._early_packets.pop(epoch):
            self._receive_packet(epoch, packet)

    def _receive_packet(self, epoch: int, packet: packets.Packet) -> None:
        player = self._player_of.get(epoch)
        if player is None:
            early = self._early_packets.get(epoch)
            if early is not None and len(early) < _EARLY_PACKETS:
                early.append(packet)
        elif epoch not in self._kicks:
            try:
                if loading := self._loading.get(player):
                    self._handle_while_loading(player, loading, packet)
                else:
                    inputs.handle(player, packet)
            except Exception:
                log.exception("Handling a %s from %s failed", type(packet).__name__, player.name)
                self.kick(epoch, "The server could not handle something that your game sent.")

    def _handle_while_loading(
        self, player: Player, loading: Loading, packet: packets.Packet
    ) -> None:
        match packet:
            case packets.SetLocalPlayerAsInitialized() if loading.told_to_spawn:
                self._spawn(player)
            case packets.ServerboundLoadingScreen(kind=packets.LoadingScreen.START):
                loading.screen_opened()
            case _:
                inputs.handle(player, packet)

    def _spawn(self, player: Player) -> None:
        del self._loading[player]
        player.spawned = True
        player.refresh_body()
        if player.game_mode is GameMode.SPECTATOR:
            abilities.announce_game_mode(player)
        others = (other.client for other in self.players if other is not player)
        send_to(others, packets.PlayerList((list_entry(player),)))
        self._game.screens.admit(player)
        event = PlayerJoin(player=player, message=f"{player.name} joined the game")
        self._game.events.publish(event)
        if event.message:
            self._game.broadcast(event.message)

    def _carry_out_kicks(self) -> None:
        while self._kicks:
            self._dismiss(*self._kicks.popitem())

    def _dismiss(self, epoch: int, reason: str) -> None:
        if client := self._clients.get(epoch):
            self._remove(epoch, reason)
            self._outbox += [*client.take_deliveries(), Kick(epoch, reason)]

    def _remove(self, epoch: int, reason: str, *, log_it: bool = True) -> None:
        self._early_packets.pop(epoch, None)
        if (player := self._player_of.pop(epoch, None)) is not None:
            self._disembody(player)
        if (client := self._clients.pop(epoch, None)) and log_it:
            log.info("%s left the game: %s", client.profile.name, reason)

    def _disembody(self, player: Player) -> None:
        game = self._game
        event = PlayerQuit(player=player, message=f"{player.name} left the game")
        if player.spawned:
            game.events.publish(event)
        player.building.stop_breaking()
        riding.part(player)
        for hook in game.hooks.player_leaving:
            hook(player)
        self._loading.pop(player, None)
        self.players = [other for other in self.players if other is not player]
        game.world.stage_player(player.save_key, PlayerRecord.of(player))
        game.viewers.forget(player)
        game.entities._deregister_player_actor(player)
        if player.spawned:
            self.send_to_all(packets.PlayerList((packets.PlayerListRemove(player.uuid),)))
            if event.message:
                self.tell_all(packets.Text(message=event.message))
        drop_baggage(player)
