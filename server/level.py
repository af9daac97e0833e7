"""What is true of a world as a whole, kept under the game's own level.dat names."""

import secrets
from dataclasses import fields
from functools import cached_property

from nbtlib import Byte, Compound, Int, List, Long, String

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.entity.saves.saving import OUR_KEY, our_fields
from wildrock.server.config import Settings
from wildrock.server.ticking_areas import MOST_AREAS, TickingArea
from wildrock.world.geometry import BlockPos
from wildrock.world.rules import MAX_RANDOM_TICK_SPEED, GameRules
from wildrock.world.storage import StorageError
from wildrock.world.storage.formats import LEVEL_FORMATS
from wildrock.world.tables import GameTables
from wildrock.world.terrain import FlatGenerator, Generator, SeededGenerator
from wildrock.world.terrain.flat import CLASSIC_LAYERS, NO_LAYERS

FORMAT = LEVEL_FORMATS[OUR_KEY]
DAY_TICKS = 24_000
RULE_FIELDS = {rule.name.replace("_", ""): rule.name for rule in fields(GameRules)}
"""The game's name for each rule, and its field in GameRules."""
SURFACE = 32_767
"""The game's SpawnY for "on the ground, however high that is"."""

_INFINITE_GENERATOR, _FLAT_GENERATOR, _VOID_GENERATOR = 1, 2, 5
_SPAWN_FIELDS = ("SpawnX", "SpawnY", "SpawnZ")
_LARGEST_COUNT = 2**62 + 2**61
"""A Long with room to go on counting, and well past the latest time that can be set."""
_DUSK, _DAWN = 12_542, 23_460


class Level:
    def __init__(self, saved: Compound, settings: Settings, tables: GameTables) -> None:
        """Raises StorageError if `saved`, which is empty for a new world, makes no sense."""
        self.record = saved
        """As it was saved. Other systems keep their fields here, replacing whole values."""
        self.name = settings.level_name
        self._surface_spawn: BlockPos | None = None
        # As in the dedicated server, the settings decide these at each start.
        self.difficulty = settings.difficulty
        self.game_mode = settings.gamemode
        new_seed = secrets.randbits(63) if settings.level_seed is None else settings.level_seed
        new_kind = _FLAT_GENERATOR if settings.level_type == "flat" else _INFINITE_GENERATOR
        try:
            ours = our_fields(saved, FORMAT)
            self.seed = int(Long(saved.get("RandomSeed", new_seed)))
            self.time = _count(saved, "Time")
            self.age = _count(saved, "currentTick")
            self._kind = int(Int(saved.get("Generator", new_kind)))
            self.generator = self._generator(tables)
            if spawn := _saved_spawn(saved):
                self.spawn = spawn
            self.ticking_areas = tuple(map(TickingArea.from_nbt, ours.get("ticking_areas", ())))
            if len(self.ticking_areas) > MOST_AREAS:
                raise ValueError(f"it has more than {MOST_AREAS} ticking areas")
            self.rules = _saved_rules(saved)
            self._last_unique_id = _count(ours, "last_unique_id")
        except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
            raise StorageError(f'the level data of "{self.name}" is unreadable: {error}') from error

    @cached_property
    def spawn(self) -> BlockPos:
        """A new world's is looked for when first needed, by when the kernels are compiled."""
        return self.generator.find_spawn()

    @property
    def is_daytime(self) -> bool:
        return not _DUSK <= self.time % DAY_TICKS < _DAWN

    def ground_spawn(self, feet: BlockPos) -> None:
        """Give a spawn at `SURFACE` its place for this run. The record keeps it as it was."""
        self.spawn = self._surface_spawn = feet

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
        if self.spawn is not self._surface_spawn:
            record.update(zip(_SPAWN_FIELDS, map(Int, self.spawn), strict=True))
        record.setdefault("LevelName", String(self.name))
        record.setdefault("Generator", Int(self._kind))
        if self._kind == _FLAT_GENERATOR:
            record.setdefault("FlatWorldLayers", String(CLASSIC_LAYERS))
        record.update(
            {name: _rule_tag(getattr(self.rules, field)) for name, field in RULE_FIELDS.items()},
            RandomSeed=Long(self.seed),
            Time=Long(self.time),
            currentTick=Long(self.age),
            Difficulty=Int(self.difficulty),
            GameType=Int(self.game_mode),
        )
        record[OUR_KEY] = Compound(
            format=Int(FORMAT),
            last_unique_id=Long(self._last_unique_id),
            ticking_areas=List[Compound](area.to_nbt() for area in self.ticking_areas),
        )
        return record

    def _generator(self, tables: GameTables) -> Generator:
        if self._kind == _VOID_GENERATOR:
            return FlatGenerator(tables, NO_LAYERS)
        if self._kind != _FLAT_GENERATOR:
            return SeededGenerator(tables, self.seed)
        layers = str(self.record.get("FlatWorldLayers", "")).strip()
        return FlatGenerator(tables, CLASSIC_LAYERS if layers in ("", "null") else layers)


def _count(record: Compound, name: str) -> int:
    if abs(count := int(record.get(name, 0))) > _LARGEST_COUNT:
        raise ValueError(f"{name} is too large")
    return count


def _saved_rules(saved: Compound) -> GameRules:
    rules = GameRules()
    for name, field in RULE_FIELDS.items():
        default = getattr(rules, field)
        value = type(default)(saved.get(name, default))
        if field == "random_tick_speed":
            value = max(0, min(value, MAX_RANDOM_TICK_SPEED))
        setattr(rules, field, value)
    return rules


def _saved_spawn(saved: Compound) -> BlockPos | None:
    """One outside the world counts as none, and another is looked for."""
    if not all(name in saved for name in _SPAWN_FIELDS):
        return None
    x, y, z = (int(saved[name]) for name in _SPAWN_FIELDS)
    return BlockPos(x, y, z) if max(abs(x), abs(y), abs(z)) < WORLD_LIMIT else None


def _rule_tag(value: int) -> Byte | Int:
    return Byte(value) if isinstance(value, bool) else Int(value)
