"""The settings that decide how a world plays."""

from dataclasses import dataclass
from enum import IntEnum


class GameMode(IntEnum):
    """Numbered as the game stores and sends them."""

    SURVIVAL = 0
    CREATIVE = 1
    ADVENTURE = 2
    SPECTATOR = 6


class Difficulty(IntEnum):
    PEACEFUL = 0
    EASY = 1
    NORMAL = 2
    HARD = 3


MAX_RANDOM_TICK_SPEED = 4096


@dataclass(slots=True, kw_only=True)
class GameRules:
    """The rules that `gamerule` changes. The game's name for each is its own without the `_`."""

    do_daylight_cycle: bool = True
    do_fire_tick: bool = True
    do_immediate_respawn: bool = False
    do_mob_loot: bool = True
    do_mob_spawning: bool = True
    do_tile_drops: bool = True
    do_weather_cycle: bool = True
    drowning_damage: bool = True
    fall_damage: bool = True
    fire_damage: bool = True
    keep_inventory: bool = False
    mob_griefing: bool = True
    natural_regeneration: bool = True
    pvp: bool = True
    random_tick_speed: int = 1
    show_coordinates: bool = False
    show_death_messages: bool = True
    tnt_explodes: bool = True

    def __setattr__(self, name: str, value: object) -> None:
        # Or a plugin's mistake would show only in a later packet or save.
        if type(value) is not (kind := type(getattr(self, name, value))):
            raise TypeError(f"the rule {name} takes {kind.__name__} values, not {value!r}")
        if name == "random_tick_speed" and value not in range(MAX_RANDOM_TICK_SPEED + 1):
            raise ValueError(f"the rule {name} is from 0 to {MAX_RANDOM_TICK_SPEED}, not {value!r}")
        object.__setattr__(self, name, value)
