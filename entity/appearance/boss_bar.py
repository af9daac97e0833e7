"""The bar at the top of the screen."""

from dataclasses import dataclass
from enum import IntEnum

from wildrock.entity.checks import check_numbers

_LONGEST_TITLE = 256


class BossBarColour(IntEnum):
    PINK = 0
    BLUE = 1
    RED = 2
    GREEN = 3
    YELLOW = 4
    PURPLE = 5
    WHITE = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class BossBar:
    """Set one as `entity.boss_bar`, and players near the entity are shown its health."""

    title: str
    """An entity that has been given a name shows that instead."""
    colour: BossBarColour = BossBarColour.PURPLE
    hud_range: float = 55.0
    """How far away it is shown, in blocks."""

    def __post_init__(self) -> None:
        check_numbers(self)
        object.__setattr__(self, "colour", BossBarColour(self.colour))
        if not (isinstance(self.title, str) and len(self.title) <= _LONGEST_TITLE):
            raise ValueError(f"a title is text of at most {_LONGEST_TITLE} characters")
