"""The tests of where an actor is, and of the hour and the weather there."""

from collections.abc import Callable
from dataclasses import fields

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.signals import Signal
from wildrock.plugins.addons import facts
from wildrock.plugins.addons.filters.questions import (
    Asked,
    Check,
    Question,
    Unanswerable,
    Whether,
    matching,
    measured,
    named,
    one_of,
)
from wildrock.plugins.addons.filters.subjects import FilterError
from wildrock.world.items import full_name
from wildrock.world.rules import Difficulty, GameRules
from wildrock.world.tables.records import Biome
from wildrock.world.tables.states import Trait

_BRIGHTEST = 15
_CLOUDS = (192, 196)
_SNOW_BELOW, _COLD_BELOW, _WARM_FROM, _HUMID_ABOVE = 0.15, 0.2, 1.0, 0.85
_JUST_UNDERFOOT = (0.0, -0.1, 0.0)
_RULES = {rule.name.replace("_", ""): rule.name for rule in fields(GameRules)}
_DIFFICULTIES = {key: level for level in Difficulty for key in (level.name.lower(), str(+level))}
_BIOME_TAGS = {
    "beach": "beach", "desert": "desert", "extreme_hills": "extreme_hills", "flat": "plains",
    "forest": "forest", "ice": "ice_plains", "jungle": "jungle", "mesa": "mesa",
    "mushroom_island": "mooshroom_island", "ocean": "ocean", "plain": "plains", "river": "river",
    "savanna": "savanna", "stone_beach": "stone", "swamp": "swamp", "taiga": "taiga",
    "the_end": "the_end", "the_nether": "nether",
}  # fmt: skip
_DRY = Signal.OUT_OF_LIQUID


def _biome(actor: Actor) -> Biome:
    return actor.host.biome_at(actor.position)


def _tagged(tag: str) -> Callable[[Actor], bool]:
    return lambda actor: tag in _biome(actor).tags


def _climate(actor: Actor) -> str:
    biome = _biome(actor)
    if "ocean" in biome.tags:
        return "ocean"
    warmth = biome.temperature
    return "cold" if warmth < _COLD_BELOW else "mild" if warmth < _WARM_FROM else "warm"


def _of_climate(name: str) -> Callable[[Actor], bool]:
    return lambda actor: _climate(actor) == name


def _brightness(actor: Actor) -> float:
    """The game's curve, on which light 12 is one half."""
    share = actor.host.light(actor.eye_position) / _BRIGHTEST
    return share / (4 - 3 * share)


def _is_cold(actor: Actor) -> bool:
    return _biome(actor).temperature < _SNOW_BELOW


def _weather(falls: Callable[[Actor], bool]) -> Question:
    return one_of(
        {
            "clear": lambda actor: not falls(actor),
            "precipitation": falls,
            "rain": lambda actor: falls(actor) and not _is_cold(actor),
            "snow": lambda actor: falls(actor) and _is_cold(actor),
            "thunderstorm": lambda actor: falls(actor) and actor.host.is_thundering,
        }
    )


def _difficulty(asked: Asked) -> Check:
    level, compare = _DIFFICULTIES.get(str(asked.value).lower()), asked.compare
    if level is None:
        raise FilterError(f"a difficulty is peaceful, easy, normal or hard, not {asked.value!r}")
    return lambda subject, me, scene: compare(me.host.difficulty, level)


def _game_rule(asked: Asked) -> Check:
    rule, wanted = _RULES.get(asked.name().lower()), asked.wanted()
    if rule is None:
        raise Unanswerable(asked.name())
    return lambda subject, me, scene: bool(getattr(me.host.rules, rule)) == wanted


def _is_block(asked: Asked) -> Check:
    name = full_name(asked.text())
    return lambda subject, me, scene: (
        scene.block is not None and me.host.get_block(scene.block).name == name
    )


def _in_block(actor: Actor, name: str) -> bool:
    return any(actor.host.get_block(at).name == name for at in (actor.position, actor.eye_position))


def _on_ladder(actor: Actor) -> bool:
    return bool(actor.host.get_block(actor.position).traits & Trait.CLIMBABLE)


def _on_hot_block(actor: Actor) -> bool:
    underfoot = actor.host.get_block(actor.position + _JUST_UNDERFOOT)
    return underfoot.name == "minecraft:magma" or bool(underfoot.traits & (Trait.LAVA | Trait.FIRE))


def _is_underground(actor: Actor) -> bool:
    return not actor.in_water and actor.host.is_under_roof(actor.position)


TESTS: dict[str, Question] = {
    "in_water": Whether(
        lambda actor: actor.in_water, Signal.IN_WATER, _DRY | Signal.IN_LAVA, exact=True
    ),
    "in_lava": Whether(lambda actor: actor.in_lava, Signal.IN_LAVA, exact=True),
    "is_underwater": Whether(facts.is_underwater, Signal.IN_WATER),
    "in_water_or_rain": Whether(facts.is_wet, Signal.IN_WATER | Signal.RAINING),
    "in_contact_with_water": Whether(facts.is_wet, Signal.IN_WATER | Signal.RAINING),
    "on_ground": Whether(lambda actor: actor.on_ground),
    "on_ladder": Whether(_on_ladder),
    "is_climbing": Whether(lambda a: _on_ladder(a) or facts.shows(a, Flag.WALL_CLIMBING)),
    "on_hot_block": Whether(_on_hot_block),
    "in_block": named(_in_block, full_name),
    "is_block": matching(_is_block),
    "is_altitude": measured(lambda actor: actor.position.block.y),
    "in_clouds": Whether(lambda actor: _CLOUDS[0] <= actor.position.y < _CLOUDS[1]),
    "is_underground": Whether(_is_underground),
    "is_in_village": Whether(lambda actor: actor.host.villages.near(actor.position) is not None),
    # There is one dimension.
    "in_overworld": Whether(lambda actor: True),
    "in_nether": Whether(lambda actor: False),
    "has_biome_tag": named(lambda actor, tag: tag in _biome(actor).tags),
    "is_biome": one_of({name: _tagged(tag) for name, tag in _BIOME_TAGS.items()}),
    "is_temperature_type": one_of({n: _of_climate(n) for n in ("cold", "mild", "ocean", "warm")}),
    "is_temperature_value": measured(lambda actor: _biome(actor).temperature),
    "is_snow_covered": Whether(_is_cold),
    "is_humid": Whether(lambda actor: _biome(actor).downfall > _HUMID_ABOVE),
    "is_brightness": measured(_brightness),
    "light_level": measured(lambda actor: actor.host.light(actor.position)),
    "is_daytime": Whether(lambda a: a.host.is_daytime, Signal.DAYTIME, Signal.NIGHT, exact=True),
    "hourly_clock_time": measured(facts.time_of_day),
    "clock_time": measured(lambda actor: (facts.time_of_day(actor) / facts.DAY_TICKS - 0.25) % 1),
    "moon_phase": measured(facts.moon_phase),
    "moon_intensity": measured(facts.moon_brightness),
    "weather": _weather(lambda actor: actor.host.is_raining),
    "weather_at_position": _weather(lambda actor: actor.host.is_raining and _biome(actor).rain),
    "is_difficulty": _difficulty,
    "is_game_rule": _game_rule,
}
