"""The packets that describe an actor. Its runtime id doubles as its unique id on the wire."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from wildrock.entity import Actor, Category, Effect, EffectType, Entity, ItemBehaviour, Mob
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.entity.looks import Looks
from wildrock.protocol import packets
from wildrock.protocol.packets import ActorFlag, MetadataKey, Packet
from wildrock.server.players.abilities import abilities_of
from wildrock.server.wire.items import item_to_wire
from wildrock.server.wire.properties import default_properties
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_MOVE_OFFSETS = {
    "minecraft:player": 1.621,
    "minecraft:item": 0.125,
    "minecraft:falling_block": 0.49,
    "minecraft:tnt": 0.49,
}
_ASLEEP = 1 << 1


def move_offset(actor: Actor) -> float:
    """How far above its feet the game wants the position in a move."""
    look = actor.behaviour.looks_like if isinstance(actor, Entity) else None
    return _MOVE_OFFSETS.get(look or actor.identifier, 0.0)


def introduce(actor: Actor, player: Player | None, version: VersionTables) -> Iterator[Packet]:
    """All that a client needs to start showing an actor, which `player` is if it is one."""
    if player is not None:
        yield _add_player(player, version)
        yield from outfit(player, version)
    elif isinstance(behaviour := cast(Entity, actor).behaviour, ItemBehaviour):
        item = item_to_wire(behaviour.stack, version)
        yield packets.AddItemActor(
            actor.runtime_id,
            actor.runtime_id,
            item,
            actor.position,
            actor.velocity,
            metadata(actor),
        )
    elif painting := cast(Entity, actor).looks.painting:
        motif, direction = painting
        yield packets.AddPainting(
            actor.runtime_id, actor.runtime_id, actor.position, direction, motif
        )
    else:
        yield _add_actor(cast(Entity, actor), version)
        if isinstance(actor, Mob) and actor.type.held_item:
            held = item_to_wire(ItemStack(actor.type.held_item), version)
            yield packets.MobEquipment(actor.runtime_id, held)
    for effect in actor.active_effects():
        yield effect_added(actor, effect)


def outfit(player: Player, version: VersionTables) -> Iterator[Packet]:
    inventory, runtime_id = player.inventory, player.runtime_id
    slot, offhand = inventory.selected_slot, packets.WindowId.OFFHAND
    yield packets.MobEquipment(runtime_id, item_to_wire(inventory.held, version), slot, slot)
    yield packets.MobEquipment(runtime_id, item_to_wire(inventory.offhand, version), 1, 0, offhand)
    yield packets.MobArmorEquipment(
        runtime_id, *(item_to_wire(s, version) for s in inventory.armour)
    )


def actor_data(actor: Actor) -> packets.SetActorData:
    return packets.SetActorData(actor.runtime_id, metadata(actor))


def effect_added(actor: Actor, effect: Effect) -> packets.MobEffect:
    add = packets.EffectOperation.ADD
    return packets.MobEffect(
        actor.runtime_id, add, effect.type, effect.level - 1, effect.particles, effect.ticks
    )


def metadata(actor: Actor) -> tuple[packets.MetadataEntry, ...]:
    target = actor.target if isinstance(actor, Mob) else None
    return (
        *packets.flag_entries(_flags(actor)),
        (MetadataKey.NAME, actor.name),
        (MetadataKey.TARGET, target.runtime_id if target else 0),
        (MetadataKey.AIR, max(0, min(actor.air, MAX_AIR))),
        (MetadataKey.MAX_AIR, MAX_AIR),
        (MetadataKey.WIDTH, actor.dimensions.width),
        (MetadataKey.HEIGHT, actor.dimensions.height),
        (MetadataKey.ALWAYS_SHOW_NAME, int(actor.category is Category.PLAYER)),
        *(_looks(actor.looks) if isinstance(actor, Entity) else _repose(cast("Player", actor))),
    )


def _repose(player: Player) -> Iterator[packets.MetadataEntry]:
    bed = player.sleep.bed
    yield MetadataKey.SCALE, 1.0
    yield MetadataKey.PLAYER_FLAGS, _ASLEEP if bed else 0
    yield MetadataKey.BED_POSITION, bed.head if bed else (0, 0, 0)


def _looks(looks: Looks) -> Iterator[packets.MetadataEntry]:
    for key, value in (
        (MetadataKey.SCALE, looks.scale),
        (MetadataKey.VARIANT, looks.variant),
        (MetadataKey.MARK_VARIANT, looks.mark_variant),
        (MetadataKey.SKIN_ID, looks.skin_id),
        (MetadataKey.COLOUR, looks.colour),
        (MetadataKey.FUSE_TIME, looks.fuse_ticks),
        (MetadataKey.VALUE, looks.value),
    ):
        if value is not None:
            yield key, value


def _flags(actor: Actor) -> Iterator[ActorFlag]:
    yield ActorFlag.SHOW_NAME
    # A client shows the bubbles while this is off. A mob's air is not sent as it changes.
    if actor.air >= MAX_AIR or isinstance(actor, Entity):
        yield ActorFlag.BREATHING
    if actor.on_fire:
        yield ActorFlag.ON_FIRE
    if actor.effect_level(EffectType.INVISIBILITY):
        yield ActorFlag.INVISIBLE
    if isinstance(actor, Entity):
        yield from _entity_flags(actor)
    else:
        yield from _player_flags(cast("Player", actor))


def _entity_flags(entity: Entity) -> Iterator[ActorFlag]:
    yield from (ActorFlag[flag.name] for flag in entity.looks.flags)
    if entity.dimensions.has_collision:
        yield ActorFlag.HAS_COLLISION
    if not entity.no_gravity:
        yield ActorFlag.HAS_GRAVITY
    if isinstance(entity, Mob) and entity.target and entity.type.held_item == "minecraft:bow":
        yield ActorFlag.FACING_TARGET_TO_RANGE_ATTACK


def _player_flags(player: Player) -> Iterator[ActorFlag]:
    yield from (ActorFlag.ALWAYS_SHOW_NAME, ActorFlag.CAN_CLIMB, ActorFlag.HAS_GRAVITY)
    if player.game_mode is not GameMode.SPECTATOR:
        yield ActorFlag.HAS_COLLISION
    if player.movement.sneaking:
        yield ActorFlag.SNEAKING
    if player.movement.sprinting:
        yield ActorFlag.SPRINTING
    if player.hand.raised:
        yield ActorFlag.USING_ITEM
    if player.sleep.bed:
        yield ActorFlag.SLEEPING
    yield from player.posture.prone


def _add_player(player: Player, version: VersionTables) -> packets.AddPlayer:
    return packets.AddPlayer(
        uuid=player.uuid,
        name=player.name,
        runtime_id=player.runtime_id,
        position=player.position,
        pitch=player.pitch,
        yaw=player.yaw,
        head_yaw=player.head_yaw,
        held_item=item_to_wire(player.inventory.held, version),
        game_mode=player.game_mode,
        metadata=metadata(player),
        abilities=abilities_of(player),
    )


def _add_actor(actor: Entity, version: VersionTables) -> packets.AddActor:
    look, entries = actor.behaviour.looks_like or actor.identifier, metadata(actor)
    if block := actor.looks.block:
        entries += ((MetadataKey.VARIANT, int(version.block_network_ids[block.id])),)
    sign = -1 if actor.category is Category.PROJECTILE else 1  # The game draws them mirrored.
    health = packets.SpawnAttribute(
        name="minecraft:health", value=math.ceil(actor.health), max=math.ceil(actor.max_health)
    )
    return packets.AddActor(
        actor.runtime_id,
        actor.runtime_id,
        look,
        actor.position,
        actor.velocity,
        pitch=sign * actor.pitch,
        yaw=sign * actor.yaw,
        head_yaw=sign * actor.head_yaw,
        body_yaw=sign * actor.yaw,
        attributes=(health,) if isinstance(actor, Mob) else (),
        metadata=entries,
        properties=default_properties(look),
    )
