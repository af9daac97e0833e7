"""Selectors such as `@e[type=cow, r=10]`: reading one, and finding whom it means."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from wildrock.entity import Actor
from wildrock.server.commands.context import Context
from wildrock.server.commands.parameters.coordinates import Coordinate, read_coordinate
from wildrock.server.commands.parameters.names import (
    GAME_MODE_NUMBERS,
    GAME_MODES,
    read_entity_type,
)
from wildrock.server.commands.parameters.scalars import Choice, FloatKind, IntKind
from wildrock.server.commands.reader import Reader
from wildrock.server.players.player import Player
from wildrock.world import Vec3
from wildrock.world.geometry import Box
from wildrock.world.ranges import Range

SELECTOR = re.compile(r"@([aprsen])\b", re.IGNORECASE | re.ASCII)

MOST_TESTS = 16

_KEYS = ("type", "family", "name", "m", "c", "r", "rm", "x", "y", "z", "dx", "dy", "dz")
_WORK_TO_TEST, _WORK_TO_ACT_ON = 2, 16
_GAME_MODE = Choice("GameMode", GAME_MODES | {str(n): m for n, m in GAME_MODE_NUMBERS.items()})


@dataclass
class Selector:
    letter: str
    tests: list[Callable[[Actor], bool]] = field(default_factory=list)
    origin: dict[str, Coordinate] = field(default_factory=dict)
    """x, y and z."""
    numbers: dict[str, float] = field(default_factory=dict)
    """c, r, rm, dx, dy and dz."""
    names_a_type: bool = False

    @classmethod
    def read(cls, reader: Reader, context: Context) -> Selector:
        selector = cls(reader.match(SELECTOR, "@a, @e, @n, @p, @r or @s")[1].lower())
        if reader.line.startswith("[", reader.offset):
            for _ in reader.entries():
                selector._read_argument(reader, context)
        return selector

    @property
    def searches(self) -> bool:
        """Whether it goes through every entity, or could reveal who is where."""
        return self.letter in "en" or bool(self.tests or self.origin or self.numbers)

    def select(self, context: Context) -> list[Actor]:
        origin = Vec3(
            *(
                self.origin[axis].counted_from(own) if axis in self.origin else own
                for axis, own in zip("xyz", context.position, strict=True)
            )
        )
        tests = [*self.tests, *self._tests_of_place(origin)]
        candidates = self._candidates(context)
        found = [actor for actor in candidates if all(t(actor) for t in tests)]
        count = int(self.numbers.get("c", 1 if self.letter in "prn" else 0))
        chosen = min(len(found), abs(count) or len(found))
        context._spend(len(candidates) * _WORK_TO_TEST + chosen * _WORK_TO_ACT_ON)
        if not count:
            return found
        if self.letter == "r":
            return context.game.random.sample(found, min(abs(count), len(found)))
        found.sort(key=lambda actor: actor.distance_to(origin), reverse=count < 0)
        return found[: abs(count)]

    def _candidates(self, context: Context) -> list[Actor]:
        game = context.game
        if self.letter == "s":
            return [context.own_body()]
        if self.letter == "a":
            return [*game.players]
        everything = self.letter in "en" or (self.letter == "r" and self.names_a_type)
        actors = [*game.players, *(game.entities.snapshot() if everything else ())]
        return [actor for actor in actors if actor.alive]

    def _tests_of_place(self, origin: Vec3) -> list[Callable[[Actor], bool]]:
        numbers, tests = self.numbers, list[Callable[[Actor], bool]]()
        if numbers.keys() & {"r", "rm"}:
            least, most = numbers.get("rm", 0), numbers.get("r", math.inf)
            tests.append(lambda actor: least <= actor.distance_to(origin) <= most)
        if numbers.keys() & {"dx", "dy", "dz"}:
            corner = origin + Vec3(*(numbers.get(f"d{axis}", 0) for axis in "xyz"))
            # Both corners count as whole blocks, so dx=0 is one block wide.
            volume = Box(*map(min, origin, corner), *(n + 1 for n in map(max, origin, corner)))
            tests.append(lambda actor: actor.box.intersects(volume))
        return tests

    def _read_argument(self, reader: Reader, context: Context) -> None:
        expected = f"one of {', '.join(_KEYS)}"
        key = reader.word(expected).lower()
        if key not in _KEYS:
            raise reader.mismatch(expected)
        if key in self.origin or key in self.numbers:
            raise reader.mismatch(f"{key} only once")
        reader.expect("=")
        match key:
            case "x" | "y" | "z":
                self.origin[key] = read_coordinate(reader, "a number or ~", ("", "~"))
            case "dx" | "dy" | "dz":
                self.numbers[key] = FloatKind().parse(reader, context)
            case "r" | "rm":
                self.numbers[key] = FloatKind(Range(0)).parse(reader, context)
            case "c":
                self.numbers[key] = IntKind().parse(reader, context)
                if not self.numbers[key]:
                    raise reader.mismatch("a count other than 0")
            case _ if len(self.tests) == MOST_TESTS:
                raise reader.mismatch(f"at most {MOST_TESTS} of type, family, name and m")
            case _:
                negated = reader.accept("!")
                test = _read_test(key, reader, context)
                self.tests.append(lambda actor: test(actor) != negated)
                self.names_a_type |= key == "type"


def _read_test(key: str, reader: Reader, context: Context) -> Callable[[Actor], bool]:
    game = context.game
    if key == "type":
        identifier = read_entity_type(reader, [*game.entities.registry.names(), "minecraft:player"])
        return lambda actor: actor.identifier == identifier
    if key == "m":
        named = _GAME_MODE.parse(reader, context)
        mode = game.level.game_mode if named is None else named
        return lambda actor: isinstance(actor, Player) and actor.game_mode is mode
    word = reader.string(f"a {key}").lower()
    if key == "family":
        return lambda actor: word in actor.families
    return lambda actor: actor.name.lower() == word
