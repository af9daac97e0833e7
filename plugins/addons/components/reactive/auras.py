"""Components that act on whoever is near, and those that put effects on the mob itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wildrock.entity import Actor, Cause, Component, Damage, Effect, EffectType, Mob
from wildrock.entity.kernels.spatial import WIDEST_HALF
from wildrock.plugins.addons.components.reactive.shared import FARTHEST, Polled
from wildrock.plugins.addons.components.reading import (
    effect_named,
    effect_ticks,
    read_cause,
    read_effect,
)
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.translators import Translators
from wildrock.world.geometry import Box

AURAS = Translators()
_TOUCH_TICKS = 4


@dataclass(kw_only=True)
class _Aura(Polled):
    every: int = _TOUCH_TICKS
    reach: float
    """From the mob's box to the other's."""
    filter: Filter
    cooldown: int

    def touch(self, mob: Mob, actor: Actor) -> bool:
        raise NotImplementedError

    def poll(self, mob: Mob) -> None:
        touched = [self.touch(mob, actor) for actor in self._within(mob)]
        if any(touched) and self.cooldown > self.every:
            self.set_timer(mob, self.cooldown)

    def _within(self, mob: Mob) -> Iterator[Actor]:
        size, reach = mob.dimensions, self.reach
        feet = mob.position + (0.0, -reach, 0.0)
        zone = Box.standing_at(feet, size.width + 2 * reach, size.height + 2 * reach)
        radius = 2 * reach + size.width + size.height + 2 * WIDEST_HALF
        for actor in mob.senses.nearby(radius, self.filter.families):
            if actor._hittable and zone.intersects(actor.box) and self.filter.test(mob, actor):
                yield actor


@dataclass(kw_only=True)
class AreaAttack(_Aura):
    amount: float
    cause: Cause
    takes_blame: bool
    sounds: bool

    def touch(self, mob: Mob, actor: Actor) -> bool:
        attacker, origin = (mob, mob.position) if self.takes_blame else (None, None)
        landed = actor.hurt(
            Damage(self.amount, self.cause, attacker=attacker, knockback_from=origin)
        )
        if landed and self.sounds:
            mob.make_sound("attack")
        return landed


@dataclass(kw_only=True)
class EffectAura(_Aura):
    effect: Effect

    def touch(self, mob: Mob, actor: Actor) -> bool:
        # Renewing it at every look would send a packet each time, and never let poison bite.
        fresh = self.effect.ticks // 2
        if any(e.type is self.effect.type and e.ticks > fresh for e in actor.active_effects()):
            return False
        return actor.add_effect(self.effect, source=mob)


@AURAS("area_attack")
def _area_attack(fields: Fields) -> AreaAttack:
    return AreaAttack(
        reach=fields.number("damage_range", 0.2, 0, FARTHEST),
        filter=fields.filter("entity_filter"),
        cooldown=fields.ticks("damage_cooldown", 0),
        amount=fields.number("damage_per_tick", 2, 0),
        cause=read_cause(fields, Cause.CONTACT),
        takes_blame=fields.flag("use_self_as_damage_source", True),
        sounds=fields.flag("play_attack_sound", True),
    )


@AURAS("mob_effect")
def _mob_effect(fields: Fields) -> EffectAura | None:
    effect = read_effect(fields, "mob_effect", effect_ticks(fields, "effect_time", 10))
    reach = fields.number("effect_range", 0.2, 0, FARTHEST)
    condition, cooldown = fields.filter("entity_filter"), fields.ticks("cooldown_time", 0)
    if effect is None:
        return None
    return EffectAura(reach=reach, filter=condition, cooldown=cooldown, effect=effect)


@dataclass(kw_only=True)
class SpellEffects(Component):
    added: Sequence[Effect]
    removed: Sequence[EffectType]

    def on_spawn(self, mob: Mob) -> None:
        for kind in self.removed:
            mob.remove_effect(kind)
        for effect in self.added:
            mob.add_effect(effect)

    restart = on_spawn


@AURAS("spell_effects")
def _spell_effects(fields: Fields) -> SpellEffects:
    entries = fields.children("add_effects", "effect")
    added = (read_effect(each, "effect", effect_ticks(each, "duration", 0)) for each in entries)
    removed = (effect_named(fields, name) for name in fields.texts("remove_effects"))
    return SpellEffects(added=tuple(filter(None, added)), removed=tuple(filter(None, removed)))
