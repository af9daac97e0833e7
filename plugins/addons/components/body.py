"""Size, health, strength and the other numbers of a body."""

from collections.abc import Callable
from dataclasses import dataclass

from wildrock.entity import Actor, Component, Effect, Mob
from wildrock.entity.combat.effects import MAX_LEVEL
from wildrock.entity.components import JumpStrength
from wildrock.entity.traits import Physics
from wildrock.plugins.addons.components.reading import effect_named, effect_ticks
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.pack_type import SMALLEST, TALLEST, WIDEST
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Translators

TABLE = Translators()

_AIR_SECONDS = 15
_FARTHEST_SIGHT = 2048
_STRONGEST_JUMP = 2.0


def lasting(**settings: object) -> Part:
    return Part(settings=settings, lasting=True)


def _drawn(mob: Mob, span: tuple[float, float], of: Callable[[Mob], float]) -> float:
    """A newborn's is averaged with its parents'."""
    parents = map(mob.host.entities.by_unique_id, mob.parent_ids if mob.age == 0 else ())
    values = [mob.random.uniform(*span), *(of(each) for each in parents if isinstance(each, Mob))]
    return sum(values) / len(values)


def _attribute(f: Fields, default: float) -> tuple[float, float]:
    least, most = f.span("value", f.number("max", default))
    floor, ceiling = f.number("min", 0, least=0), f.number("max", most, least=0)
    return max(floor, min(least, ceiling)), max(floor, min(most, ceiling))


@TABLE("health")
def _health(f: Fields) -> Part:
    f.only("min", 0)
    least, most = (max(SMALLEST, end) for end in f.span("value", f.number("max", 20)))
    ceiling = f.number("max", least=SMALLEST) if "max" in f else None

    def fill(mob: Mob) -> None:
        health = least
        if least != most:
            health = max(least, round(_drawn(mob, (least, most), lambda other: other.max_health)))
            mob.max_health = ceiling or health
        if mob.health != health:
            mob.health = health

    return Part(settings={"health": ceiling or most}, on_gain=fill, lasting=True)


@TABLE("movement")
def _movement(f: Fields) -> Part:
    least, most = _attribute(f, 0.25)

    def draw(mob: Mob) -> None:
        mob.speed = _drawn(mob, (least, most), lambda other: other.speed)

    on_gain = draw if least != most else None
    return Part(settings={"speed": (least + most) / 2}, on_gain=on_gain, lasting=True)


@TABLE("follow_range")
def _follow_range(f: Fields) -> Part:
    if (blocks := _attribute(f, 16)[1]) > _FARTHEST_SIGHT:
        f.unsupported("value")
    return lasting(follow_range=min(_FARTHEST_SIGHT, max(SMALLEST, blocks)))


@TABLE("knockback_resistance")
def _knockback_resistance(f: Fields) -> Part:
    return lasting(knockback_resistance=min(1.0, _attribute(f, 0)[1]))


@TABLE("attack_damage")
def _attack_damage(f: Fields) -> Part:
    return lasting(attack_damage=_attribute(f, 0)[1])


@dataclass(kw_only=True)
class Attack(Component):
    """Strike harder or softer each time, or leave an effect behind."""

    damage: tuple[float, float]
    effect: Effect | None

    def start(self, mob: Mob) -> None:
        least, most = self.damage
        if least != most:
            mob.attack_damage = mob.random.randint(round(least), round(most))

    def on_attack(self, mob: Mob, victim: Actor) -> None:
        if self.effect:
            victim.add_effect(self.effect, source=mob)
        self.start(mob)


@TABLE("attack")
def _attack(f: Fields) -> Part:
    least, most = f.span("damage", 0)
    if least < 0:
        f.unsupported("damage")  # The game heals the victim.
    least, most, effect = max(0, least), max(0, most), None
    if "effect_name" in f:
        kind, ticks = effect_named(f, f.text("effect_name")), effect_ticks(f, "effect_duration", 0)
        level = f.whole("effect_amplifier", 0, 0, MAX_LEVEL - 1) + 1
        effect = Effect(kind, ticks, level=level) if kind else None
    varies = effect is not None or least != most
    components = [Attack(damage=(least, most), effect=effect)] if varies else []
    return Part(settings={"attack_damage": (least + most) / 2}, components=components)


@TABLE("collision_box")
def _collision_box(f: Fields) -> Part:
    width, height = f.number("width", 1, SMALLEST, WIDEST), f.number("height", 1, SMALLEST, TALLEST)
    return Part(settings={"size.width": width, "size.height": height}, lasting=True)


@TABLE("scale")
def _scale(f: Fields) -> Part:
    return Part(settings={"scale": f.number("value", 1, least=SMALLEST)})


@TABLE("physics")
def _physics(f: Fields) -> Part:
    f.only("push_towards_closest_space", False)
    settings: dict[str, object] = {"size.has_collision": f.flag("has_collision", True)}
    if f.flag("has_gravity", True):
        settings["physics.gravity"] = Physics().gravity
    return Part(settings=settings)


@TABLE("pushable", "pushable_by_entity")
def _pushable(f: Fields) -> Part:
    f.only("is_pushable_by_piston", False)
    return Part(settings={"physics.pushable": f.flag("is_pushable", True)})


@TABLE("type_family")
def _type_family(f: Fields) -> Part:
    return lasting(families=f.texts("family"))


@TABLE("breathable")
def _breathable(f: Fields) -> Part:
    f.only("total_supply|totalSupply", _AIR_SECONDS)
    # All of these come to a blow each second once the air has run out.
    f.only("suffocate_time|suffocateTime", 0, -1, -20)
    f.only("inhale_time|inhaleTime", 0)
    f.only("breathes_lava|breathesLava", True)
    f.only("breathes_solids|breathesSolids", False)
    f.client_only("generates_bubbles|generatesBubbles")
    air, water = f.flag("breathes_air|breathesAir", True), f.flag("breathes_water|breathesWater")
    return Part(settings={"breathes_air": air, "breathes_water": water})


@TABLE("burns_in_daylight")
def _burns_in_daylight(f: Fields) -> Part:
    f.only("protection_slot", "slot.armor.head")
    return Part(settings={"burns_in_daylight": f.flag("value", True)})


@TABLE("fire_immune")
def _fire_immune(f: Fields) -> Part:
    return Part(settings={"fire_immune": f.flag("value", True)})


@TABLE("mob_effect_immunity")
def _mob_effect_immunity(f: Fields) -> Part:
    effects = [effect_named(f, name) for name in f.texts("mob_effects")]
    return Part(settings={"immune_to": tuple(filter(None, effects))})


@TABLE("horse.jump_strength")
def _jump_strength(f: Fields) -> Component:
    least, most = (min(_STRONGEST_JUMP, max(SMALLEST, end)) for end in f.span("value"))
    return JumpStrength(strength=(least, most))
