"""What clients need to know to draw one entity differently from another of its kind."""

from dataclasses import dataclass
from enum import Enum, auto

from wildrock.world import BlockState


class Flag(Enum):
    """A state that the game's models and animations react to."""

    ANGRY = auto()
    BABY = auto()
    CRITICAL = auto()
    """An arrow that trails sparks."""
    IGNITED = auto()
    IMMOBILE = auto()
    POWERED = auto()
    SADDLED = auto()
    SHEARED = auto()
    SITTING = auto()
    TAMED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Looks:
    """None leaves a value to the game."""

    flags: frozenset[Flag] = frozenset()
    variant: int | None = None
    mark_variant: int | None = None
    skin_id: int | None = None
    colour: int | None = None
    """A dye, from 0 for white to 15 for black."""
    fuse_ticks: int | None = None
    value: int | None = None
    """An orb's experience, which sets its size."""
    block: BlockState | None = None
    """What a falling block is made of. A client reads it once, on first sight."""
    painting: tuple[str, int] | None = None
    """A painting's motif and direction."""
    scale: float = 1.0
