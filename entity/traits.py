"""The fixed facts about a kind of entity: its size, physics, gait and when it may despawn."""

from dataclasses import dataclass
from enum import Enum, auto

from wildrock.entity.checks import check_numbers
from wildrock.entity.kernels.spatial import WIDEST_HALF

_MAX_SIZE = 2 * WIDEST_HALF


class Category(Enum):
    """What an entity is counted as."""

    ANIMAL = auto()
    MONSTER = auto()
    """Removed in peaceful difficulty."""
    ITEM = auto()
    PROJECTILE = auto()
    PLAYER = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Dimensions:
    """A collision box, in blocks."""

    width: float = 0.6
    height: float = 1.8
    eye_height: float | None = None
    """85% of the height unless given."""
    step_height: float = 0.6
    """The highest ledge that is walked up without a jump."""
    has_collision: bool = True
    """False passes through blocks."""

    def __post_init__(self) -> None:
        check_numbers(self)
        tallest = max(self.height, self.eye_height or 0, self.step_height)
        if not (0 < self.width <= _MAX_SIZE and self.height > 0 and tallest <= 2 * _MAX_SIZE):
            raise ValueError(
                f"an entity's width must be above 0 and at most {_MAX_SIZE:g}, and its heights at "
                f"most {2 * _MAX_SIZE:g}, not {self.width} by {self.height}"
            )


@dataclass(frozen=True, slots=True, kw_only=True)
class Physics:
    """How a body falls. Each tick gravity acts, then drag, then the body moves."""

    gravity: float = 0.08
    """Blocks per tick, per tick."""
    drag: float = 0.02
    """The share of its speed that is lost each tick."""
    max_fall_speed: float = 4.0
    """Blocks per tick."""
    floats: bool = True
    """False falls through liquids as through air. It is not for mobs, which swim or sink."""
    fixed: bool = False
    """True stays where it is put, whatever pushes it."""
    pushable: bool = True
    """False is not nudged aside by those that it overlaps."""

    def __post_init__(self) -> None:
        check_numbers(self)


class Gait(Enum):
    """How a mob gets about."""

    WALK = 0
    CLIMB = 1
    """It walks, and goes up and down walls."""
    HOP = 2
    FLY = 3
    """It has no weight while it lives, and hovers when it has nowhere to go."""
    SWIM = 4
    """It keeps to the water, and flops about on land."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Navigation:
    """Which ways a mob takes. Goals may change the switches on a live mob's navigator."""

    gait: Gait = Gait.WALK
    avoid_water: bool = False
    """It swims only where the way round is much longer."""
    avoid_sun: bool = False
    """While the sun shines, no path leads it out of the shade."""
    can_pass_doors: bool = True
    """False makes every doorway a wall, open or shut."""
    can_open_doors: bool = False
    """Its paths lead through shut wooden doors, which a goal must then open."""
    can_break_doors: bool = False
    """The same, for a goal that breaks them."""
    max_turn: float = 30.0
    """Degrees per tick that its body turns."""
    perches: bool = False
    """A flyer with nowhere to go flutters down and stands, where it would otherwise hover."""

    def __post_init__(self) -> None:
        check_numbers(self)
        if not isinstance(self.gait, Gait):
            raise TypeError(f"gait is a Gait, such as Gait.FLY, not {self.gait!r}")


@dataclass(frozen=True, slots=True, kw_only=True)
class DespawnPolicy:
    """When an entity is removed for being far from every player. The default is never.

    Nothing despawns while no player is online, and a `persistent` entity never does.
    """

    distance: bool = False
    """Remove it at once beyond `max_distance`."""
    random_chance: bool = False
    """With `distance`: beyond `min_distance`, remove it by a roll each tick."""
    inactivity: bool = False
    """With `random_chance`: roll only after `inactivity_ticks` unhurt and far from players."""
    simulation_edge: bool = False
    """Remove it, instead of freezing it, outside the simulated chunks."""
    min_distance: float = 32.0
    max_distance: float = 128.0
    random_chance_one_in: int = 800
    inactivity_ticks: int = 600

    def __post_init__(self) -> None:
        check_numbers(self)
        if self.random_chance_one_in < 1:
            raise ValueError("random_chance_one_in must be 1 or more")


NATURAL_DESPAWN = DespawnPolicy(
    distance=True, random_chance=True, inactivity=True, simulation_edge=True
)
"""The policy of wild monsters."""
