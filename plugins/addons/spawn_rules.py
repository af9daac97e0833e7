"""From a file under spawn_rules/ to the rules of a mob type."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wildrock.entity import MobType, Population, SpawnRule
from wildrock.entity.spawning.rule import MAX_HERD
from wildrock.plugins.addons.fields import Context, Fields
from wildrock.plugins.addons.names import entity_id
from wildrock.plugins.addons.pack_type import PackMobType
from wildrock.plugins.addons.spawn_herds import Delay, Herd, PackSpawnRule, Pause, Permutation
from wildrock.plugins.addons.spawn_places import read_blocks, read_tests
from wildrock.world.rules import Difficulty

_NAME = "spawn_rules"
_POPULATIONS = {each.name.lower(): each for each in Population} | {
    "pillager": Population.MONSTER,
    "cat": Population.ANIMAL,
    "villager": Population.ANIMAL,
}
_DIFFICULTIES = {each.name.lower(): each for each in Difficulty}
_NO_LIMIT, _HIGHEST = -1, 2**15


@dataclass
class SpawnRules:
    id: str
    rules: list[SpawnRule] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class SpawnRuleReader:
    def __init__(self, context: Context, types: Mapping[str, MobType]) -> None:
        self._context, self._types = context, types
        self._pauses: defaultdict[str, Pause] = defaultdict(Pause)

    def read(self, document: Any) -> SpawnRules:
        """A mistake costs one condition. It is a ValueError if it leaves nothing to read."""
        root = Fields(document, "the file", self._context)
        if "minecraft:spawn_rules" not in root:
            raise ValueError('there is no "minecraft:spawn_rules"')
        whole = Fields(root.raw("minecraft:spawn_rules"), _NAME, self._context)
        description = whole.child("description")
        result = SpawnRules(entity_id(description.text("identifier")))
        population = None
        if description.text("population_control", ""):
            population = description.choice("population_control", _POPULATIONS, "animal")
        conditions = whole.raw("conditions", [])
        for place, source in enumerate(
            conditions if isinstance(conditions, list) else [conditions]
        ):
            try:
                self._add(result, source, population)
            except (ValueError, TypeError) as error:
                result.errors.append(f"condition {place + 1}: {error}")
                result.unsupported.append(f"{_NAME}.conditions")
        result.unsupported += whole.unread()
        return result

    def _add(self, result: SpawnRules, source: Any, population: Population | None) -> None:
        if isinstance(source, dict):
            source = {key.removeprefix("minecraft:"): value for key, value in source.items()}
        fields = Fields(source, _NAME, self._context)
        rules = list(self._rules(fields, result.id, population))
        result.unsupported += fields.unread()
        # A component that we lack could only have made it rarer, so it must not spawn without.
        if not {f"{_NAME}.{key}" for key in fields.keys()} & {*fields.unread()}:  # noqa: SIM118
            result.rules += rules

    def _rules(
        self, fields: Fields, identifier: str, population: Population | None
    ) -> Iterator[SpawnRule]:
        """One for the surface and one for underground, since each has its own limit."""
        weight, density = fields.child("weight", "default"), fields.child("density_limit")
        share = weight.number("default", 1)
        underwater, in_lava = _has(fields, "spawns_underwater"), _has(fields, "spawns_lava")
        herds = [self._herd(each, identifier) for each in fields.children("herd")] or [Herd()]
        rule = PackSpawnRule(
            weight=share if share > 0 else 1,
            rarity=weight.whole("rarity", 0, least=0),
            herd=(min(herd.size[0] for herd in herds), max(herd.size[1] for herd in herds)),
            herds=tuple(herds),
            permutations=tuple(self._permutations(fields)),
            event=self._event(fields.child("spawn_event", "event"), "event", identifier),
            delay=self._delay(fields.child("delay_filter")) if "delay_filter" in fields else None,
            tests=tuple(read_tests(fields)),
            on_blocks=read_blocks(fields, "spawns_on_block_filter"),
            underwater=underwater,
            in_lava=in_lava,
            persistent=_has(fields, "is_persistent"),
            population=population,
            **_bounds(fields),
        )
        places = {
            "surface": _has(fields, "spawns_on_surface"),
            "underground": _has(fields, "spawns_underground"),
        }
        anywhere = (underwater or in_lava) and not any(places.values())
        for place, allowed in places.items():
            limit = density.whole(place, _NO_LIMIT, least=_NO_LIMIT)
            if (allowed or anywhere) and limit and share > 0:
                yield replace(
                    rule,
                    surface=place == "surface",
                    underground=place != "surface",
                    density_limit=None if limit == _NO_LIMIT else limit,
                )

    def _herd(self, fields: Fields, identifier: str) -> Herd:
        least = fields.whole("min_size", 1, 1, MAX_HERD)
        return Herd(
            (least, fields.whole("max_size", 1, least, MAX_HERD)),
            self._event(fields, "initial_event", identifier),
            fields.whole("initial_event_count", 0),
            self._event(fields, "event", identifier),
            fields.whole("event_skip_count", 0),
        )

    def _event(self, fields: Fields, key: str, identifier: str) -> str:
        event = fields.text(key, "")
        if event and not isinstance(self._types.get(identifier), PackMobType):
            fields.unsupported(key)  # A built-in mob has no events.
        return event

    def _permutations(self, fields: Fields) -> Iterator[Permutation]:
        for each in fields.children("permute_type"):
            name, bracket, event = each.text("entity_type", "").partition("<")
            name, weight = name and entity_id(name), each.number("weight", 1, least=0)
            guaranteed = each.whole("min_guaranteed|guaranteed_count", 0, 0, MAX_HERD)
            if name and name not in self._types:
                fields.lacks(f"entity.{name}")
            else:
                yield Permutation(name and name + bracket + event, weight, guaranteed)

    def _delay(self, fields: Fields) -> Delay:
        name, least = fields.text("identifier", ""), fields.ticks("min", 0)
        return Delay(
            self._pauses[name] if name else Pause(),
            (least, max(least, fields.ticks("max", 0))),
            fields.number("spawn_chance", 100) / 100,
        )


def _has(fields: Fields, key: str) -> bool:
    return fields.raw(key, False) is not False


def _bounds(fields: Fields) -> dict[str, Any]:
    light, height, distance, difficulty = (
        fields.child(f"{name}_filter")
        for name in ("brightness", "height", "distance", "difficulty")
    )
    return {
        "light": (light.whole("min", 0, 0, 15), light.whole("max", 15, 0, 15)),
        "adjust_for_weather": light.flag("adjust_for_weather"),
        "height": (
            height.whole("min", -_HIGHEST, -_HIGHEST, _HIGHEST),
            height.whole("max", _HIGHEST, -_HIGHEST, _HIGHEST),
        ),
        "min_distance": distance.number("min", 24, least=0),
        "max_distance": distance.number("max", 128, least=0),
        "difficulty": (
            difficulty.choice("min", _DIFFICULTIES, "peaceful"),
            difficulty.choice("max", _DIFFICULTIES, "hard"),
        ),
    }
