"""What comes of being made of iron, or of snow."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.checks import as_names
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.component import Component
from wildrock.entity.components.produce import SHEARED
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.world.items import ItemStack

_MELTING_TICKS, _WEATHER_CHECK_TICKS = 10, 40


@dataclass(kw_only=True)
class HeavyHanded(Component):
    """Hit for an amount drawn afresh each time, and throw the victim into the air."""

    least_damage: int = 7
    most_damage: int = 21
    horizontal_power: float = 0.52
    vertical_power: float = 0.8
    """Blocks per tick, as is `horizontal_power`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.least_damage > self.most_damage:
            raise ValueError(f"least_damage {self.least_damage} is above {self.most_damage}")
        if max(self.horizontal_power, self.vertical_power) > MAX_SPEED:
            raise ValueError(f"a throw's power is at most {MAX_SPEED:g}")

    def on_spawn(self, mob: Mob) -> None:
        mob.attack_damage = mob.random.randint(self.least_damage, self.most_damage)

    def on_attack(self, mob: Mob, victim: Actor) -> None:
        mob.make_sound("throw")
        share = 1 - (victim.type.knockback_resistance if isinstance(victim, Mob) else 0)
        if share:
            away = (victim.position - mob.position)._replace(y=0.0).normalized()
            victim.impulse((away * self.horizontal_power + (0, self.vertical_power, 0)) * share)
        self.on_spawn(mob)


@dataclass(kw_only=True)
class Repairable(Component):
    """Be mended with an item."""

    repair_items: Collection[str] = ("iron_ingot",)
    health_amount: float = 25.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.repair_items = as_names(self.repair_items)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        can = mob.health < mob.max_health and player.holds(*self.repair_items)
        return "action.interact.repair" if can else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        player.consume_held()
        mob.heal(self.health_amount)
        mob.make_sound("irongolem.repair")
        return True


@dataclass(kw_only=True)
class Melts(Component):
    """Be hurt by water, by rain and by hot biomes."""

    max_temperature: float = 1.0

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, _WEATHER_CHECK_TICKS)

    def on_timer(self, mob: Mob) -> None:
        cause = self._cause(mob)
        self.set_timer(mob, _MELTING_TICKS if cause else _WEATHER_CHECK_TICKS)
        if cause:
            mob.hurt(Damage(1, cause))

    def _cause(self, mob: Mob) -> Cause | None:
        if mob.in_water or mob.host.rains_at(mob.eye_position):
            return Cause.DROWNING
        is_hot = mob.host.biome_at(mob.position).temperature > self.max_temperature
        is_proof = mob.effect_level(EffectType.FIRE_RESISTANCE)
        return Cause.TEMPERATURE if is_hot and not is_proof else None


@dataclass(kw_only=True)
class PumpkinHead(Component):
    """Lose its pumpkin to shears, and enter the state "sheared"."""

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        can = SHEARED not in mob.states and player.holds("shears")
        return "action.interact.shear" if can else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        mob.enter(SHEARED)
        player.wear_held()
        mob.make_sound("shear")
        mob.host.entities.drop_item(ItemStack("minecraft:carved_pumpkin"), mob.eye_position)
        return True
