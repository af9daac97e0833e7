"""Telling clients who rides what. A link is sent only to a client that knows both its ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Category
from wildrock.protocol.packets import ActorLink, LinkType, MetadataEntry, MetadataKey, SetActorLink
from wildrock.server.players.client import Client, send_to
from wildrock.server.players.movement import EYE_HEIGHT

if TYPE_CHECKING:
    from wildrock.server.game import Game


def announce(game: Game, rider: Actor, vehicle: Actor) -> None:
    """That it has got on, or off."""
    others = set(_knowing(game, vehicle))
    clients = [client for client in _knowing(game, rider) if client in others]
    send_to(clients, SetActorLink(_link(rider, vehicle)))
    if (riders := vehicle.riders) and rider not in riders:
        announce(game, riders[0], vehicle)  # Who may have just become the driver.


def known_to(game: Game, client: Client, actor: Actor) -> tuple[ActorLink, ...]:
    """The links to send with an actor that a client is being shown."""
    if not actor.riders and actor.vehicle is None:
        return ()
    pairs = [(rider, actor) for rider in actor.riders]
    if (vehicle := actor.vehicle) is not None:
        pairs.append((actor, vehicle))
    return tuple(
        _link(*pair) for pair in pairs if all(client in _knowing(game, end) for end in pair)
    )


def seat_metadata(rider: Actor) -> Iterator[MetadataEntry]:
    """Without it a client draws the rider at its mount's feet."""
    if rider.vehicle is not None:
        columns, row = rider._columns, rider._row
        lift = EYE_HEIGHT if rider.category is Category.PLAYER else 0.0
        seat = (columns.seat_x[row], columns.seat_y[row] + lift, columns.seat_z[row])
        yield MetadataKey.SEAT_OFFSET, seat
        yield MetadataKey.SEAT_LOCKS_ROTATION, 0


def _knowing(game: Game, actor: Actor) -> list[Client]:
    player = game.player_of(actor)
    return [*game.viewers.of(actor), *([player.client] if player and player.started else ())]


def _link(rider: Actor, vehicle: Actor) -> ActorLink:
    riders = vehicle.riders
    if rider not in riders:
        return ActorLink(vehicle.runtime_id, rider.runtime_id, LinkType.REMOVE, vehicle.dead)
    kind = LinkType.DRIVER if rider is riders[0] else LinkType.PASSENGER
    by_choice = rider.category is Category.PLAYER
    return ActorLink(vehicle.runtime_id, rider.runtime_id, kind, rider_initiated=by_choice)
