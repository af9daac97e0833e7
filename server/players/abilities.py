"""Telling clients what a player may do, and how fast and healthy they are."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.protocol.packets import (
    Abilities,
    Ability,
    AbilityLayer,
    Attribute,
    CommandPermission,
    PlayerPermission,
    SetPlayerGameType,
    UpdateAbilities,
    UpdateAdventureSettings,
    UpdateAttributes,
    UpdatePlayerGameType,
)
from wildrock.server.config import PermissionLevel
from wildrock.world.rules import GameMode

if TYPE_CHECKING:
    from wildrock.entity import Actor
    from wildrock.server.players.player import Player

WALK_SPEED = 0.1
SPRINT_FACTOR = 1.3

_BUILDING = {Ability.BUILD, Ability.MINE}
_TOUCHING = {
    Ability.DOORS_AND_SWITCHES,
    Ability.OPEN_CONTAINERS,
    Ability.ATTACK_PLAYERS,
    Ability.ATTACK_MOBS,
}
_BY_MODE = {
    GameMode.SURVIVAL: _BUILDING | _TOUCHING,
    GameMode.ADVENTURE: _TOUCHING,
    GameMode.CREATIVE: _BUILDING
    | _TOUCHING
    | {Ability.MAY_FLY, Ability.INSTANT_BUILD, Ability.INVULNERABLE},
    GameMode.SPECTATOR: {Ability.MAY_FLY, Ability.INVULNERABLE, Ability.NO_CLIP},
}


def abilities_of(player: Player) -> Abilities:
    granted = set(_BY_MODE[player.game_mode])
    if player.permission is PermissionLevel.VISITOR:
        granted -= _BUILDING | _TOUCHING
    if player.is_operator:
        granted |= {Ability.OPERATOR_COMMANDS, Ability.TELEPORT}
    if player.movement.flying:
        granted.add(Ability.FLYING)
    return Abilities(
        player.runtime_id,
        PlayerPermission(player.permission),
        CommandPermission.GAME_DIRECTORS if player.is_operator else CommandPermission.ANY,
        (AbilityLayer(granted=frozenset(granted)),),
    )


def send_abilities(player: Player) -> None:
    player.send(UpdateAbilities(abilities_of(player)))
    immutable = player.game_mode in (GameMode.ADVENTURE, GameMode.SPECTATOR)
    player.send(UpdateAdventureSettings(immutable_world=immutable))


def announce_game_mode(player: Player) -> None:
    player.send(SetPlayerGameType(player.game_mode))
    send_abilities(player)
    update = UpdatePlayerGameType(player.game_mode, player.runtime_id)
    player.game.viewers.send_to_viewers(player, update)


def health_attributes(actor: Actor) -> tuple[Attribute, ...]:
    return attributes_for(*whole_points(actor))


def whole_points(actor: Actor) -> tuple[int, int, int]:
    """Its health, the most that it can have, and its absorption."""
    # Clients show a player with less than one point as dead.
    return math.ceil(actor.health), math.ceil(actor.max_health), math.ceil(actor.absorption)


def attributes_for(health: int, most: int, absorption: int) -> tuple[Attribute, ...]:
    return (
        Attribute(name="minecraft:health", value=health, default=most, max=most, default_max=most),
        Attribute(name="minecraft:absorption", value=absorption, default=0),
    )


def send_speed(player: Player) -> None:
    speed = WALK_SPEED * player._columns.speed_factor[player._row]
    speed *= SPRINT_FACTOR if player.movement.sprinting else 1
    attribute = Attribute(name="minecraft:movement", value=speed, default=WALK_SPEED)
    player.send(UpdateAttributes(player.runtime_id, (attribute,)))


def send_attributes(player: Player) -> None:
    player.send(UpdateAttributes(player.runtime_id, health_attributes(player)))
    player.gauges.resend()
    send_speed(player)
