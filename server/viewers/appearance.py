"""The packets that describe an actor. Its runtime id doubles as its unique id on the wire."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, cast

from wildrock.entity import (
    Actor,
    Category,
    Data,
    Effect,
    EffectType,
    Entity,
    Gait,
    ItemBehaviour,
    Mob,
    Slot,
)
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.protocol import packets
from wildrock.protocol.packets import ActorFlag, MetadataKey, Packet
from wildrock.server.players.abilities import abilities_of
from wildrock.server.riding.links import seat_metadata
from wildrock.server.wire.items import item_to_wire
from wildrock.server.wire.properties import properties_of
from wildrock.world.items import full_name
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
_STAND_IN, _STAND_IN_PROJECTILE = "minecraft:armor_stand", "minecraft:snowball"
_ASLEEP = 1 << 1
_NOBODY = -1
LOOKS_WITH_OWN_PACKETS = frozenset({"minecraft:player", "minecraft:item", "minecraft:painting"})
"""AddActor lacks what a client needs to draw these: a skin, a stack or a motif."""
_WORN = (Slot.HEAD, Slot.CHEST, Slot.LEGS, Slot.FEET, Slot.BODY)
_BLANKS: dict[str, int | tuple[float, float, float]] = {"actor": _NOBODY, "vector": (0.0, 0.0, 0.0)}


def move_offset(actor: Actor) -> float:
    """How far above its feet the game wants the position in a move."""
    return _MOVE_OFFSETS.get(look_of(actor), 0.0)


def introduce(
    actor: Actor,
    player: Player | None,
    version: VersionTables,
    links: tuple[packets.ActorLink, ...] = (),
) -> Iterator[Packet]:
    """All that a client needs to start showing an actor, which `player` is if it is one."""
    if player is not None:
        yield _add_player(player, version, links)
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
        yield _add_actor(cast(Entity, actor), version, links)
        if isinstance(actor, Mob):
            yield from equipment(actor, version, {slot for slot, _ in actor.equipment})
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


def equipment(mob: Mob, version: VersionTables, slots: Collection[Slot]) -> Iterator[Packet]:
    """The packets that cover these slots."""
    items = {slot: item_to_wire(mob.equipment[slot], version) for slot in Slot} if slots else {}
    if Slot.HAND in slots:
        yield packets.MobEquipment(mob.runtime_id, items[Slot.HAND])
    if Slot.OFFHAND in slots:
        offhand = packets.WindowId.OFFHAND
        yield packets.MobEquipment(mob.runtime_id, items[Slot.OFFHAND], 1, 0, offhand)
    if any(slot in slots for slot in _WORN):
        yield packets.MobArmorEquipment(mob.runtime_id, *(items[slot] for slot in _WORN))


def actor_data(
    actor: Actor, cleared: Collection[Data] = (), version: VersionTables | None = None
) -> packets.SetActorData:
    """A player has no properties, and so needs no `version`."""
    blanks = tuple((MetadataKey(key._number), _blank(key)) for key in cleared)
    properties = _properties(actor, version) if version else packets.ActorProperties()
    return packets.SetActorData(actor.runtime_id, metadata(actor) + blanks, properties)


def _blank(key: Data) -> int | tuple[float, float, float]:
    # The game's "no customer" is 0. Until it hears that, it takes the mob for busy.
    return 0 if key is Data.TRADE_TARGET else _BLANKS.get(key._holds, 0)


def look_of(actor: Actor) -> str:
    """The id that clients draw it as."""
    look = actor.behaviour.looks_like if isinstance(actor, Entity) else None
    return full_name(look or actor.identifier)


def has_model(actor: Actor, version: VersionTables) -> bool:
    """Whether a client with these tables can draw it."""
    look = look_of(actor)
    if not isinstance(actor, Entity) or isinstance(actor.behaviour, ItemBehaviour):
        return True
    if look in LOOKS_WITH_OWN_PACKETS:
        return actor.looks.painting is not None
    return look in version.actor_identifiers or look in version.additions.models


def effect_added(actor: Actor, effect: Effect) -> packets.MobEffect:
    add = packets.EffectOperation.ADD
    return packets.MobEffect(
        actor.runtime_id, add, effect.type, effect.level - 1, effect.particles, effect.ticks
    )


def metadata(actor: Actor) -> tuple[packets.MetadataEntry, ...]:
    target = actor.target if isinstance(actor, Mob) else None
    scale = actor.looks.scale if isinstance(actor, Entity) else 1.0  # Clients scale the box too.
    return (
        *packets.flag_entries(flags_of(actor)),
        (MetadataKey.NAME, actor.name),
        (MetadataKey.TARGET, target.runtime_id if target else 0),
        (MetadataKey.AIR, max(0, min(actor.air, MAX_AIR))),
        (MetadataKey.MAX_AIR, MAX_AIR),
        (MetadataKey.WIDTH, actor.dimensions.width / scale),
        (MetadataKey.HEIGHT, actor.dimensions.height / scale),
        (MetadataKey.ALWAYS_SHOW_NAME, int(actor.category is Category.PLAYER)),
        *(_looks(actor.looks) if isinstance(actor, Entity) else _repose(cast("Player", actor))),
        *seat_metadata(actor),
        *(_ownership(actor) if isinstance(actor, Mob) else ()),
    )


def _ownership(mob: Mob) -> Iterator[packets.MetadataEntry]:
    if mob.owner_id is not None:
        owner = mob.owner
        yield MetadataKey.OWNER, owner.runtime_id if owner else _NOBODY


def _properties(actor: Actor, version: VersionTables) -> packets.ActorProperties:
    values = actor.looks.properties if isinstance(actor, Entity) else {}
    return properties_of(look_of(actor), values, version.additions)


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
    for data, datum in looks.data.items():
        yield MetadataKey(data._number), datum.runtime_id if isinstance(datum, Actor) else datum


def flags_of(actor: Actor) -> Iterator[ActorFlag]:
    yield ActorFlag.SHOW_NAME
    # A client shows the bubbles while this is off. A mob's air is not sent as it changes.
    if actor.air >= MAX_AIR or isinstance(actor, Entity):
        yield ActorFlag.BREATHING
    if actor.vehicle is not None:
        yield ActorFlag.RIDING
    if actor.on_fire:
        yield ActorFlag.ON_FIRE
    if actor.effect_level(EffectType.INVISIBILITY):
        yield ActorFlag.INVISIBLE
    if isinstance(actor, Entity):
        yield from _entity_flags(actor)
    else:
        yield from _player_flags(cast("Player", actor))


def _entity_flags(entity: Entity) -> Iterator[ActorFlag]:
    yield from (ActorFlag(flag.value) for flag in entity.looks.flags)
    if isinstance(entity, Mob) and entity.navigator.climbing:
        yield ActorFlag.WALL_CLIMBING
    if entity.dimensions.has_collision:
        yield ActorFlag.HAS_COLLISION
    # Or a client would let it sink between our moves, which stop while it hovers.
    floats = isinstance(entity, Mob) and entity._form.navigation.gait in (Gait.FLY, Gait.SWIM)
    if not (entity.no_gravity or floats):
        yield ActorFlag.HAS_GRAVITY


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


def _add_player(
    player: Player, version: VersionTables, links: tuple[packets.ActorLink, ...]
) -> packets.AddPlayer:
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
        links=links,
    )


def _add_actor(
    actor: Entity, version: VersionTables, links: tuple[packets.ActorLink, ...]
) -> packets.AddActor:
    look, entries = look_of(actor), metadata(actor)
    if not has_model(actor, version):
        look = _STAND_IN_PROJECTILE if actor.category is Category.PROJECTILE else _STAND_IN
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
        properties=_properties(actor, version),
        links=links,
    )
