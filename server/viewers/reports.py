"""Turning what actors report into packets."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, cast

from wildrock.entity import Actor, Animation, Category, Entity, Mergeable, Mob
from wildrock.entity.appearance import reports
from wildrock.entity.behaviours.orb import OrbBehaviour
from wildrock.protocol import packets
from wildrock.protocol.packets import ActorEvent, ActorEventType, MetadataKey, Packet
from wildrock.server.players import abilities
from wildrock.server.players.client import Client, send_several_to, send_to
from wildrock.server.viewers import appearance
from wildrock.server.viewers.stencils import ANYBODY, send_stencilled
from wildrock.server.wire.items import item_to_wire
from wildrock.world import ItemStack
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_QUIVER_TICKS = 7
_CRITICAL_PARTICLES = 55.0
_BURST_PARTICLES = 6
_ORB_VOLUME = 0.1


def show_report(report: reports.Report, viewers: Collection[Client], player: Player | None) -> None:
    """Tell an actor's viewers, and its own client too if it is this `player`."""
    actor = report.actor
    everyone = (*viewers, player.client) if player and player.started else viewers
    match report:
        case reports.Animated() if player and report.animation is Animation.SWING_ARM:
            # Their own client has swung already.
            send_to(viewers, packets.Animate(packets.Animation.SWING_ARM, actor.runtime_id))
        case reports.Animated():
            _show_animation(report, everyone)
        case reports.FlagsChanged():
            send_stencilled(everyone, actor.runtime_id, _flags, *appearance.flags_of(actor))
        case reports.TargetChanged():
            entry = (MetadataKey.TARGET, report.target.runtime_id if report.target else 0)
            send_to(everyone, packets.SetActorData(actor.runtime_id, (entry,)))
        case reports.Voiced():
            baby, look = isinstance(actor, Mob) and actor.is_baby, appearance.look_of(actor)
            sound = packets.LevelSoundEvent(report.occasion, actor.position, -1, look, baby)
            send_to(everyone, sound)
        case reports.EquipmentChanged() if isinstance(actor, Mob):
            send_several_to(viewers, partial(appearance.equipment, actor, slots=(report.slot,)))
        case reports.Sounded():
            send_to(
                everyone,
                packets.PlaySound(report.sound, actor.position, report.volume, report.pitch),
            )
        case reports.LookChanged():
            send_to(everyone, partial(appearance.actor_data, actor, report.cleared))
        case reports.HealthChanged() if player or isinstance(actor, Mob):
            send_stencilled(everyone, actor.runtime_id, _health, *abilities.whole_points(actor))
        case reports.StackChanged():
            count = cast(Mergeable, cast(Entity, actor).behaviour).stack.count
            send_to(viewers, ActorEvent(actor.runtime_id, ActorEventType.UPDATE_STACK_SIZE, count))
        case reports.Pushed():
            send_to(everyone, packets.SetActorMotion(actor.runtime_id, report.velocity))
            if player:
                player.movement.check.allow_push(report.velocity)
            for rider in actor.riders:  # Their game may be the one that moves it.
                if rider.category is Category.PLAYER:
                    cast("Player", rider).movement.check.allow_push(report.velocity)
        case reports.Seated():
            if player:
                player.rider.begin(report.vehicle)
            send_to(everyone, partial(appearance.actor_data, actor, ()))
        case reports.Unseated():
            if player:
                player.rider.end()
            send_to(everyone, partial(appearance.actor_data, actor, ()))
        case reports.Teleported() if player:
            player.movement.send_teleport()
        case reports.EffectStarted():
            send_to(everyone, appearance.effect_added(actor, report.effect))
            _show_side_effects(actor, everyone, player)
        case reports.EffectEnded():
            ended = packets.EffectOperation.REMOVE
            send_to(everyone, packets.MobEffect(actor.runtime_id, ended, report.effect_type))
            _show_side_effects(actor, everyone, player)
        case reports.Collected():
            send_to(viewers, packets.TakeItemActor(actor.runtime_id, report.collector.runtime_id))
            if actor.identifier == OrbBehaviour.identifier:
                send_to(viewers, packets.PlaySound("random.orb", actor.position, _ORB_VOLUME))


def _show_side_effects(actor: Actor, clients: Collection[Client], player: Player | None) -> None:
    send_to(clients, partial(appearance.actor_data, actor, ()))
    if player:
        abilities.send_speed(player)


def _show_animation(report: reports.Animated, clients: Collection[Client]) -> None:
    actor, animation, data = report
    if animation is Animation.CRITICAL_HIT:
        critical = packets.Animation.CRITICAL_HIT
        send_to(clients, packets.Animate(critical, actor.runtime_id, _CRITICAL_PARTICLES))
    elif animation is Animation.BURST:
        poof = packets.LevelEvent(packets.LevelEventType.PARTICLE_SNOWBALL_POOF, actor.position)
        send_several_to(clients, lambda version: [poof] * _BURST_PARTICLES)
    else:
        send_stencilled(clients, actor.runtime_id, _actor_event, animation, data)


def _actor_event(version: VersionTables, animation: Animation, data: int | ItemStack) -> Packet:
    if isinstance(data, ItemStack):
        data = item_to_wire(data, version).id << 16 | data.meta & 0xFFFF
    elif animation is Animation.QUIVER:
        data = data or _QUIVER_TICKS
    return ActorEvent(ANYBODY, ActorEventType(animation.value), data)


def _flags(version: VersionTables, *flags: packets.ActorFlag) -> Packet:
    return packets.SetActorData(ANYBODY, packets.flag_entries(flags))


def _health(version: VersionTables, *points: int) -> Packet:
    return packets.UpdateAttributes(ANYBODY, abilities.attributes_for(*points))
