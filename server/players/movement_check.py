"""Whether a client's step is one that the game could have made, on foot or on a horse.

This is no simulation. Each limit is well above what an honest game does, and what a lagging one
could not use in its silence is saved up for the burst that follows.
"""

from __future__ import annotations

import math
from collections import deque
from functools import cache
from itertools import product
from math import floor
from typing import TYPE_CHECKING

from wildrock.entity import Actor, EffectType, Mob
from wildrock.entity.components.pedigree import JumpStrength
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.inventory.slots import HOTBAR
from wildrock.world import BlockState, ItemStack, Trait, Vec3
from wildrock.world.enchantments import Enchantment, enchantment_level

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_Cell = tuple[int, int, int]

MAX_LAG_TICKS = 10 * TICKS_PER_SECOND
"""A client that is silent for longer has timed out."""

# In blocks a tick.
_ON_FOOT = 0.5  # Sprinting with jumps is 0.36.
_ON_ICE = 1.5
_FLYING = 2.0  # Sprinting in flight is 1.1.
_GLIDING = 5.0
_FALLING = 4.0
_PER_SPEED_LEVEL = 0.2
_PER_MOUNT_SPEED = 2.8  # A gallop is 2.2 times the mount's speed.
_LEAPING = 0.15
_BURST = 3
"""One step may be this many times the sustained speed."""

_SLIPPERY = 0.75
_SLIDE_STEPS = 60
_PUSH_STEPS = 12
"""Drag ends a push within this many ticks' worth of its first speed."""
_JUMP = 2.0  # A jump is 1.25.
_SPOUT = 16.0  # Bubbles throw a body out of the water at up to 1.8 blocks a tick.
_GRAVITY = 0.08
_AIR_STEPS = 80
"""The highest bounce has peaked long before this."""
_GRIP = 0.2
"""How far beyond its box a body may find support."""
_WAIST = 0.5
"""Inside the body even when it crawls, and above any step that it climbs."""

_HOLDS_ONE_UP = Trait.SOLID | Trait.WATER | Trait.LAVA | Trait.CLIMBABLE
_SLOWS_A_FALL = frozenset({"minecraft:web", "minecraft:powder_snow", "minecraft:sweet_berry_bush"})
_BOUNCY = frozenset({"minecraft:slime", "minecraft:bed"})
_BUBBLES = "minecraft:bubble_column"
_FLOATING = (EffectType.LEVITATION, EffectType.JUMP_BOOST)


class MovementCheck:
    def __init__(self, player: Player) -> None:
        self.footing = player.position
        """Where they last stood, which is where a flyer is put back."""
        self._player = player
        self._world = player.game.world
        self._saved_ticks = float(MAX_LAG_TICKS)
        self._counted_at = player.game.real_ticks
        self._slide_steps = 0
        self._last_cell: _Cell | None = None
        self._on_ice = False
        self._push_speed = 0.0
        self._pushed_until = 0
        self._push_distance = 0.0
        self._ceiling = math.inf
        self._winged, self._wings_checked_at = False, -1
        self._heights: deque[float] = deque(maxlen=_AIR_STEPS)

    def start_from(self, feet: Vec3) -> None:
        self._stand(feet, self._jump_height())

    def allow_push(self, velocity: Vec3) -> None:
        """We have thrown them, which their game will act on whenever it hears."""
        now = self._player.game.real_ticks
        if now >= self._pushed_until:
            self._push_speed = self._push_distance = 0.0
        self._pushed_until = now + MAX_LAG_TICKS
        self._push_speed = max(self._push_speed, velocity.length)
        self._push_distance += velocity.length * _PUSH_STEPS

    def where_to_put_back(self, start: Vec3, end: Vec3) -> Vec3 | None:
        """None if they may go there. The places are their mount's while they ride."""
        player = self._player
        if not player.game.settings.movement_checks:
            return None
        winged, vehicle = self._has_wings(), player.vehicle
        if not self._is_slow_enough(start, end, self._top_speed(start, winged, vehicle)):
            return start
        if not (self._is_clear(start, end) or player.is_spectator):
            return start
        if self._is_grounded(end):
            self._stand(end, _JUMP if vehicle is None else self._jump_height())
            return None
        return None if self._allows_height(end, winged) else self.footing

    def _stand(self, feet: Vec3, jump_height: float) -> None:
        self.footing, self._ceiling = feet, feet.y + jump_height
        self._heights.clear()

    def _allows_height(self, feet: Vec3, winged: bool) -> bool:
        """Whether they are held up, or rising and falling as a jump does."""
        support = None if self._may_float(winged) else self._support(feet)
        if support != []:
            names = {block.name for block in support or ()}
            rebound = self._ceiling if names & _BOUNCY else -math.inf
            self.start_from(feet)
            if _BUBBLES in names:
                rebound = feet.y + _SPOUT
            self._ceiling = max(self._ceiling, rebound)
            return True
        heights = self._heights
        heights.append(feet.y)
        hovering = len(heights) == _AIR_STEPS and feet.y > max(heights) - 1
        return feet.y <= self._ceiling and not hovering

    def _is_grounded(self, feet: Vec3) -> bool:
        """The usual case, told by one block: over plain ground, with no bounce to remember."""
        x, y, z = feet
        below = self._world.get_block((floor(x), floor(y - 1), floor(z)))
        return _is_plain_ground(below) and self._ceiling <= y + _JUMP

    @property
    def _is_pushed(self) -> bool:
        return self._player.game.real_ticks < self._pushed_until

    @property
    def _mover(self) -> Actor:
        return self._player.vehicle or self._player

    def _jump_height(self) -> float:
        mover = self._mover
        jumper = mover.get(JumpStrength) if isinstance(mover, Mob) else None
        return max(_JUMP, jumper.value**2 / (2 * _GRAVITY)) if jumper else _JUMP

    def _may_float(self, winged: bool) -> bool:
        player, mover = self._player, self._mover
        if mover is not player:
            return self._is_pushed or any(map(mover.effect_level, _FLOATING))
        return (
            not player.is_mortal
            or self._is_pushed
            or winged
            or any(map(player.effect_level, _FLOATING))
        )

    def _has_wings(self) -> bool:
        """Or a trident with riptide. Either way their game moves them without asking us."""
        inventory = self._player.inventory
        if self._wings_checked_at != inventory.revision:
            self._wings_checked_at = inventory.revision
            self._winged = wears_elytra(self._player) or any(
                _has_riptide(inventory[slot]) for slot in HOTBAR
            )
        return self._winged

    def _top_speed(self, feet: Vec3, winged: bool, mount: Actor | None) -> float:
        player = self._player
        if (cell := _block_of(*feet)) != self._last_cell:
            block_at = self._world.get_block
            x, y, z = self._last_cell = cell
            friction = max(block_at((x, y - 1, z)).friction, block_at((x, y - 2, z)).friction)
            self._on_ice = friction > _SLIPPERY
        if self._on_ice:
            self._slide_steps = _SLIDE_STEPS
        elif self._slide_steps:
            self._slide_steps -= 1
        if mount is not None and isinstance(mount, Mob):
            pace = mount.speed * mount._columns.speed_factor[mount._row]
            return max(_PER_MOUNT_SPEED * pace + _LEAPING, _ON_ICE if self._slide_steps else 0.0)
        if winged or player.is_spectator:
            return _GLIDING
        speed = _FLYING if player.is_creative else _ON_ICE if self._slide_steps else _ON_FOOT
        return speed * (1 + _PER_SPEED_LEVEL * player.effect_level(EffectType.SPEED))

    def _is_slow_enough(self, start: Vec3, end: Vec3, speed: float) -> bool:
        now = self._player.game.real_ticks
        elapsed, self._counted_at = now - self._counted_at, now
        self._saved_ticks = min(self._saved_ticks + elapsed, MAX_LAG_TICKS)
        distance = math.hypot(end.x - start.x, end.z - start.z)
        pushed = now < self._pushed_until
        push = self._push_speed if pushed else 0.0
        if distance > speed * _BURST + push or abs(end.y - start.y) > _FALLING + speed + push:
            return False
        carried = min(distance, self._push_distance) if pushed else 0.0
        ticks = (distance - carried) / speed
        if ticks > self._saved_ticks:
            return False
        self._saved_ticks -= ticks
        self._push_distance -= carried
        return True

    def _is_clear(self, start: Vec3, end: Vec3) -> bool:
        """The game moves along one axis at a time, height first. The buried may dig their way."""
        first = x, _, z = _block_of(start.x, start.y + _WAIST, start.z)
        last = last_x, y, last_z = _block_of(end.x, end.y + _WAIST, end.z)
        if first == last or _is_wall(self._world.get_block(first)):
            return True
        if abs(last_x - x) + abs(y - first[1]) + abs(last_z - z) == 1:
            return not _is_wall(self._world.get_block(last))
        level = x, y, z
        return self._is_open(first, level) and any(
            self._is_open(level, corner) and self._is_open(corner, last)
            for corner in ((last_x, y, z), (x, y, last_z))
        )

    def _is_open(self, one: _Cell, other: _Cell) -> bool:
        """The way on from one open cell to the other."""
        if one == other:
            return True
        xs, ys, zs = (range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True))
        return not any(map(_is_wall, map(self._world.get_block, product(xs, ys, zs))))

    def _support(self, feet: Vec3) -> list[BlockState] | None:
        """Something near that could hold them. None where their game waits for the land."""
        if feet.chunk not in self._player.view.sent:
            return None
        side = self._mover.dimensions.width / 2 + _GRIP
        west, low, north = _block_of(feet.x - side, feet.y - 1, feet.z - side)
        east, high, south = _block_of(feet.x + side, feet.y + 1, feet.z + side)
        for y in range(low, high + 1):
            layer = product(range(west, east + 1), (y,), range(north, south + 1))
            if found := list(filter(_holds_one_up, map(self._world.get_block, layer))):
                return found
        return []


def wears_elytra(player: Player) -> bool:
    return any(stack and stack.name == "minecraft:elytra" for stack in player.inventory.armour)


def _has_riptide(stack: ItemStack | None) -> bool:
    is_trident = stack is not None and stack.name == "minecraft:trident"
    return is_trident and enchantment_level(stack, Enchantment.RIPTIDE) > 0


def _block_of(x: float, y: float, z: float) -> _Cell:
    """A plain tuple, because every step of every player needs several."""
    return floor(x), floor(y), floor(z)


@cache
def _holds_one_up(block: BlockState) -> bool:
    return bool(block.traits & _HOLDS_ONE_UP) or block.name in _SLOWS_A_FALL


@cache
def _is_plain_ground(block: BlockState) -> bool:
    return Trait.SOLID in block.traits and block.name not in _BOUNCY


@cache
def _is_wall(block: BlockState) -> bool:
    # What one climbs in or sinks into has a cube for a shape, but is no wall.
    passable = Trait.CLIMBABLE in block.traits or block.name in _SLOWS_A_FALL
    return Trait.FULL_CUBE in block.traits and not passable
