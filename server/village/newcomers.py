"""The stray cats and iron golems that a village attracts."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.entity.village.village import Village
from wildrock.world import BlockPos, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.game import Game

INTERVAL = 1200
_DOORS_PER_CAT, _MOST_CATS = 4, 5
_VILLAGERS_PER_GOLEM, _DOORS_FOR_A_GOLEM = 10, 21
_STEPS_OUTSIDE = 3
_ATTEMPTS = 4
_ROOM = tuple(product((-1, 0, 1), range(3), (-1, 0, 1)))
"""The blocks that a golem fills."""


def attract(game: Game, village: Village) -> None:
    """Add at most one of each kind that it is short of."""
    if not (game.world.is_simulated(village.centre.chunk) and village.population):
        return
    doors = len(village.doors)
    golems = village.population // _VILLAGERS_PER_GOLEM if doors >= _DOORS_FOR_A_GOLEM else 0
    for kind, family, wanted in (
        ("minecraft:cat", "cat", min(_MOST_CATS, doors // _DOORS_PER_CAT)),
        ("minecraft:iron_golem", "irongolem", golems),
    ):
        # Twice the radius, so that one that has strayed is not replaced.
        present = game.entities.actors_near(village.centre, 2 * village.radius, family)
        if len(present) < wanted and (place := _open_ground(game, village)):
            game.entities.spawn(kind, place.bottom_centre, persistent=False)


def _open_ground(game: Game, village: Village) -> BlockPos | None:
    doors = game.random.choices(sorted(village.doors), k=_ATTEMPTS)
    for door, drop in product(doors, (0, 1)):
        place = door.step(-_STEPS_OUTSIDE).offset(0, -drop, 0)
        room = (game.get_block(place.offset(*step)) for step in _ROOM)
        is_free = not any(block.boxes or block.traits for block in room)
        if is_free and Trait.SOLID in game.get_block(place.beside(Face.DOWN)).traits:
            return place
    return None
