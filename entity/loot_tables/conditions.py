"""The "conditions" of a pool, an entry or a function."""

from collections.abc import Callable

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.entity import Entity
from wildrock.entity.loot import LootContext
from wildrock.entity.loot_tables.fields import Json, Unsupported, kind_of, number, text
from wildrock.entity.mob import Mob
from wildrock.entity.traits import Category
from wildrock.world.items import full_name
from wildrock.world.rules import Difficulty

Condition = Callable[[LootContext], bool]

_PROPERTIES: dict[str, Condition] = {
    "on_fire": lambda death: death.burning,
    "on_ground": lambda death: death.victim.on_ground,
}
_ACTORS: dict[str, Callable[[LootContext], Actor | None]] = {
    "killed_by_entity": lambda death: death.killer,
    "damaged_by_entity": lambda death: death.damage.projectile or death.damage.attacker,
    "entity_killed": lambda death: death.victim,
    "passenger_of_entity": lambda death: death.victim.vehicle,
}

_DAY = 24_000
_EASY_DAYS, _HARDENING_DAYS, _MOON_DAYS = 3, 60, 8


def read_condition(source: Json) -> Condition:
    match kind := kind_of(source, "condition"):
        case "killed_by_player":
            return lambda death: getattr(death.killer, "category", None) is Category.PLAYER
        case "killed_by_player_or_pets":
            return lambda death: death.killed_by_player
        case "random_chance" | "random_chance_with_looting":
            chance, bonus = number(source, "chance"), number(source, "looting_multiplier", 0)
            return lambda death: death.random.random() < chance + bonus * death.looting
        case "random_difficulty_chance":
            usual = number(source, "default_chance")
            chances = {level: number(source, level.name.lower(), usual) for level in Difficulty}
            return lambda death: death.random.random() < chances[death.victim.host.difficulty]
        case "random_regional_difficulty_chance":
            most = number(source, "max_chance")
            return lambda death: death.random.random() < most * _regional_difficulty(death)
        case "biome_has_tag":
            tag = text(source, "tag")
            return lambda death: tag in death.victim.host.biome_at(death.victim.position).tags
        case "has_variant" | "has_mark_variant":
            look, value = kind.removeprefix("has_"), number(source, "value")
            return lambda death: (getattr(_looks(death), look) or 0) == value
        case "bool_property" | "int_property" | "float_property" | "enum_property":
            name, wanted = text(source, "domain"), source.get("value", True)
            return lambda death: _looks(death).properties.get(name) == wanted
        case "is_baby":
            return lambda death: isinstance(death.victim, Mob) and death.victim.is_baby
        case "entity_properties":
            return _entity_properties(source)
        case _ if kind in _ACTORS:
            actor_in, identifier = _ACTORS[kind], full_name(text(source, "entity_type"))
            return lambda death: getattr(actor_in(death), "identifier", None) == identifier
    raise Unsupported(f'condition "{kind}"')


def _entity_properties(source: Json) -> Condition:
    wanted = source.get("properties")
    if not isinstance(wanted, dict):
        raise ValueError(f'"properties" must be an object, not {wanted!r}')
    if text(source, "entity", "this") != "this" or wanted.keys() - _PROPERTIES.keys():
        raise Unsupported('condition "entity_properties", beyond on_fire and on_ground of "this"')
    return lambda death: all(_PROPERTIES[name](death) == value for name, value in wanted.items())


def _regional_difficulty(death: LootContext) -> float:
    """From 0 to 1, by the world's age and the moon, as in land that nobody has lived in."""
    host = death.victim.host
    days = host._world_age / _DAY
    age = min(1.0, max(0.0, (days - _EASY_DAYS) / _HARDENING_DAYS)) / 4
    fullness = abs(int(days) % _MOON_DAYS / (_MOON_DAYS / 2) - 1)
    level = int(host.difficulty) * (0.75 + age + min(age, fullness / 4))
    return min(1.0, max(0.0, level / 2 - 1))


def _looks(death: LootContext) -> Looks:
    return death.victim.looks if isinstance(death.victim, Entity) else Looks()
