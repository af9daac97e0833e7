"""What is true of a world as a whole, kept under the game's own level.dat names."""

import secrets
from dataclasses import fields

from nbtlib import Byte, Compound, Int, Long, String

from wildrock.entity.saving import OUR_KEY, our_fields
from wildrock.server.config import Settings
from wildrock.world.geometry import BlockPos
from wildrock.world.rules import GameRules
from wildrock.world.storage import StorageError

FORMAT = 1
DAY_TICKS = 24_000
RULE_FIELDS = {rule.name.replace("_", ""): rule.name for rule in fields(GameRules)}
"""The game's name for each rule, and its field in GameRules."""

_FLAT_GENERATOR = 2
_DUSK, _DAWN = 12_542, 23_460


class Level:
    def __init__(self, saved: Compound, settings: Settings, default_spawn: BlockPos) -> None:
        """Raises StorageError if `saved`, which is empty for a new world, makes no sense."""
        self.record = saved
        """As it was saved. Other systems keep their fields here, replacing whole values."""
        self.name = settings.level_name
        # As in the dedicated server, the settings decide these at each start.
        self.difficulty = settings.difficulty
        self.game_mode = settings.gamemode
        new_seed = secrets.randbits(63) if settings.level_seed is None else settings.level_seed
        try:
            ours = our_fields(saved, FORMAT)
            self.seed = int(saved.get("RandomSeed", new_seed))
            self.time = int(saved.get("Time", 0))
            self.age = int(saved.get("currentTick", 0))
            self.spawn = BlockPos(
                *(int(saved.get(f"Spawn{a}", n)) for a, n in zip("XYZ", default_spawn, strict=True))
            )
            self.rules = GameRules()
            for name, field in RULE_FIELDS.items():
                default = getattr(self.rules, field)
                setattr(self.rules, field, type(default)(saved.get(name, default)))
            self._last_unique_id = int(ours.get("last_unique_id", 0))
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            raise StorageError(f'the level data of "{self.name}" is unreadable: {error}') from error

    @property
    def is_daytime(self) -> bool:
        return not _DUSK <= self.time % DAY_TICKS < _DAWN

    def tick(self) -> None:
        self.age += 1
        if self.rules.do_daylight_cycle:
            self.time += 1

    def new_unique_id(self) -> int:
        # The game's own ids are negative, so these never meet those of a world from elsewhere.
        self._last_unique_id += 1
        return self._last_unique_id

    def to_nbt(self) -> Compound:
        record = Compound(self.record)
        record.setdefault("Generator", Int(_FLAT_GENERATOR))
        record.update(
            {name: _rule_tag(getattr(self.rules, field)) for name, field in RULE_FIELDS.items()},
            LevelName=String(self.name),
            RandomSeed=Long(self.seed),
            Time=Long(self.time),
            currentTick=Long(self.age),
            SpawnX=Int(self.spawn.x),
            SpawnY=Int(self.spawn.y),
            SpawnZ=Int(self.spawn.z),
            Difficulty=Int(self.difficulty),
            GameType=Int(self.game_mode),
        )
        record[OUR_KEY] = Compound(format=Int(FORMAT), last_unique_id=Long(self._last_unique_id))
        return record


def _rule_tag(value: int) -> Byte | Int:
    return Byte(value) if isinstance(value, bool) else Int(value)
