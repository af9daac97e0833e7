"""The parts of a pack's spawn rule that ask about the place or the time."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from wildrock.entity import Actor, Host
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.spawn_herds import SiteTest
from wildrock.plugins.addons.values import LARGEST
from wildrock.world import ItemStack, Vec3
from wildrock.world.items import full_name
from wildrock.world.upgrade.items import modern_stack

_DEEPEST_LOOK = 64
_ABOUT_PLACES = frozenset(
    (
        "has_biome_tag", "is_biome", "is_humid", "is_snow_covered",
        "is_temperature_type", "is_temperature_value", "is_altitude",
    )
)  # fmt: skip


class _Spot(NamedTuple):
    """All that those filters ask of an actor, for a place that has none yet."""

    host: Host
    position: Vec3


def read_tests(fields: Fields) -> Iterator[SiteTest]:
    for key, read in _READERS.items():
        if key in fields:
            yield read(fields, key)


def read_blocks(fields: Fields, key: str) -> frozenset[str]:
    """By today's names. One that the game lacks is reported, and is met nowhere."""
    names = set()
    for entry in fields.children(key, shorthand="name"):
        name = full_name(entry.text("name").lower())
        if name not in fields.context.tables.blocks:
            name = modern_stack(ItemStack(name)).name
        if name not in fields.context.tables.blocks:
            fields.lacks(f"block.{name}")
        names.add(name)
    return frozenset(names)


def _biome(fields: Fields, key: str) -> SiteTest:
    wanted = fields.filter(key)
    if others := set(_tests_in(fields.peek(key))) - _ABOUT_PLACES:
        fields.lacks(*(f"filter.{name}" for name in sorted(others)))
        return lambda site, host: False
    return lambda site, host: wanted.test(cast(Actor, _Spot(host, site.feet.bottom_centre)))


def _tests_in(raw: Any) -> Iterator[str]:
    for key, value in raw.items() if isinstance(raw, dict) else ():
        if key.lower() == "test":
            yield str(value).lower().removeprefix("minecraft:")
        elif key.lower() == "subject" and str(value).lower() not in ("self", "none", "0"):
            yield f"subject.{value}"
        else:
            yield from _tests_in(value)
    for each in raw if isinstance(raw, list) else ():
        yield from _tests_in(each)


def _not_on(fields: Fields, key: str) -> SiteTest:
    blocks = read_blocks(fields, key)
    return lambda site, host: site.ground.name not in blocks


def _above(fields: Fields, key: str) -> SiteTest:
    above = fields.child(key)
    blocks = read_blocks(above, "blocks")
    depths = range(1, above.whole("distance", 1, 1, _DEEPEST_LOOK) + 1)
    return lambda site, host: any(
        host.get_block(site.feet.offset(0, -depth, 0)).name in blocks for depth in depths
    )


def _no_bubbles(fields: Fields, key: str) -> SiteTest:
    fields.raw(key)
    return lambda site, host: site.inside.name != "minecraft:bubble_column"


def _world_age(fields: Fields, key: str) -> SiteTest:
    age = fields.child(key)
    least = age.ticks("min", 0)
    most = age.ticks("max") if age.number("max", -1) >= 0 else LARGEST**2
    return lambda site, host: least <= host._world_age <= most


def _player_in_village(fields: Fields, key: str) -> SiteTest:
    near = fields.child(key)
    distance, margin = near.number("distance"), near.number("village_border_tolerance", 10)
    return lambda site, host: any(
        player.distance_to(site.feet) <= distance and host.villages.near(player.position, margin)
        for player in host.entities.player_actors()
    )


_READERS = {
    "biome_filter": _biome,
    "spawns_on_block_prevented_filter": _not_on,
    "spawns_above_block_filter": _above,
    "disallow_spawns_in_bubble": _no_bubbles,
    "world_age_filter": _world_age,
    "player_in_village_filter": _player_in_village,
}
