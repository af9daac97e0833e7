"""Finding places where a mob could appear, and holding them to a rule."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from wildrock.entity.clearance import DANGEROUS, blocks_in, is_clear
from wildrock.entity.mob_type import MobType
from wildrock.entity.spawning.rule import SpawnRule
from wildrock.entity.traits import Category
from wildrock.world import BlockPos, BlockState, Trait
from wildrock.world.geometry import MIN_Y, Box
from wildrock.world.rules import Difficulty
from wildrock.world.tables.records import Biome

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.world.world import World

CAVE_SKY_LIGHT = 7
"""Land that gets no more of the sky's light than this is underground."""

_DEEPEST_DESCENT = 40
_DEEPEST_ROCK = 16
_DEEPEST_DIVE = 8
_LIQUID = Trait.WATER | Trait.LAVA
_GOOD_GROUND = Trait.FULL_CUBE | Trait.BLOCKS_SKY


class Site(NamedTuple):
    feet: BlockPos
    inside: BlockState
    ground: BlockState
    underground: bool
    biome: Biome
    sky_light: int
    block_light: int
    light: int
    to_player: float
    """To the nearest, and infinite if there is none."""


class Surveyor:
    """It looks only in simulated chunks, where the light is known."""

    def __init__(self, host: Host, world: World) -> None:
        self._host = host
        self._world = world

    def on_top(self, x: int, z: int) -> Site | None:
        """The ground or the water that rain would reach, but for leaves."""
        top = BlockPos(x, self._world.highest_block_y(x, z) + 1, z)
        return self.beneath(top, _DEEPEST_DESCENT, open_water=True)

    def in_the_depths(self, x: int, z: int) -> Site | None:
        """The floor of the first hollow under a random height."""
        top = self._world.highest_block_y(x, z)
        if top <= MIN_Y:
            return None
        start = self._host.random.randint(MIN_Y, top)
        for y in range(start, max(MIN_Y, start - _DEEPEST_ROCK), -1):
            if Trait.SOLID not in self._world.get_block((x, y, z)).traits:
                return self.beneath(BlockPos(x, y, z), _DEEPEST_DESCENT, open_water=False)
        return None

    def beneath(self, start: BlockPos, depth: int, *, open_water: bool) -> Site | None:
        """Where something let go at `start` would land, or some way into the water there."""
        world, (x, top, z) = self._world, start
        if not (world.is_simulated(start.chunk) and world.is_writable(start.chunk)):
            return None
        for y in range(top, max(MIN_Y, top - depth), -1):
            if Trait.WATER in world.get_block((x, y, z)).traits:
                return self._site(self._dive(BlockPos(x, y, z)), open_water=open_water)
            below = world.get_block((x, y - 1, z))
            if Trait.SOLID in below.traits and not _is_foliage(below):
                return self._site(BlockPos(x, y, z), open_water=False)
        return None

    def allows(self, site: Site, kind: MobType, rule: SpawnRule) -> bool:
        """Everything but room, which is dearer to ask about."""
        host, to_player = self._host, site.to_player
        if kind.category is Category.MONSTER and (
            site.block_light > 0 or host.difficulty is Difficulty.PEACEFUL
        ):
            return False
        light = site.light if rule.adjust_for_weather else max(site.sky_light, site.block_light)
        return (
            (rule.underground if site.underground else rule.surface)
            and rule._liquid == (site.inside.traits & _LIQUID or None)
            and rule.light[0] <= light <= rule.light[1]
            and rule.height[0] <= site.feet.y <= rule.height[1]
            and rule.min_distance <= to_player <= rule.max_distance
            and rule.difficulty[0] <= host.difficulty <= rule.difficulty[1]
            and _bears(site, rule)
            and rule._admits(site, host)
        )

    def has_room(self, site: Site, kind: MobType, rule: SpawnRule) -> bool:
        size = kind._dimensions
        box = Box.standing_at(site.feet.bottom_centre, size.width, size.height)
        if (liquid := rule._liquid) is None:
            return is_clear(self._host, box, DANGEROUS | _LIQUID)
        wet = all(liquid in block.traits for _, block in blocks_in(self._host, box))
        return wet and is_clear(self._host, box, Trait(0) if liquid is Trait.LAVA else DANGEROUS)

    def _dive(self, pos: BlockPos) -> BlockPos:
        for _ in range(self._host.random.randrange(_DEEPEST_DIVE)):
            if Trait.WATER in self._world.get_block(pos.offset(0, -1, 0)).traits:
                pos = pos.offset(0, -1, 0)
        return pos

    def _site(self, feet: BlockPos, *, open_water: bool) -> Site:
        host, world, point = self._host, self._world, feet.bottom_centre
        sky_light = world.sky_light(feet)
        players = host.entities.player_actors()
        return Site(
            feet,
            inside=world.get_block(feet),
            ground=world.get_block(feet.offset(0, -1, 0)),
            underground=sky_light <= CAVE_SKY_LIGHT and not open_water,
            biome=host.biome_at(feet),
            sky_light=sky_light,
            block_light=world.block_light(feet),
            light=host.light(feet),
            to_player=min((player.distance_to(point) for player in players), default=math.inf),
        )


def _is_foliage(block: BlockState) -> bool:
    return "leaves" in block.name


def _bears(site: Site, rule: SpawnRule) -> bool:
    ground = site.ground
    if rule.on_blocks:  # A thin layer of snow is stood in, not on.
        return ground.name in rule.on_blocks or site.inside.name in rule.on_blocks
    return rule._liquid is not None or (
        ground.traits & (_GOOD_GROUND | DANGEROUS) == _GOOD_GROUND
        and ground.name != "minecraft:bedrock"
    )
