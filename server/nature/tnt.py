"""TNT that has been lit."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nbtlib import Byte, Compound

from wildrock.entity import Behaviour, Cause, Dimensions, Entity, Host, Physics, Sleep
from wildrock.entity.appearance.looks import Flag, Looks
from wildrock.protocol.packets import LevelEventType
from wildrock.server.nature import cues
from wildrock.world import BlockPos

if TYPE_CHECKING:
    from wildrock.server.game import Game

TNT = "minecraft:tnt"
POWER = 4.0
FUSE_TICKS = 80
SHORT_FUSE_TICKS = (10, 29)
"""For TNT that another blast has lit."""

_HOP, _DRIFT = 0.2, 0.02
_CHARGE_HEIGHT = 0.06


class LitTnt(Behaviour):
    identifier = TNT
    dimensions = Dimensions(width=0.98, height=0.98, step_height=0.0)
    physics = Physics(gravity=0.04, drag=0.02, floats=False)
    hittable = False
    invulnerable = True
    fire_immune = True
    _stakes = ()

    def __init__(self, game: Game, fuse_ticks: int = FUSE_TICKS) -> None:
        self._game = game
        self._fuse_ticks = fuse_ticks
        self._entity: Entity
        self._goes_off_at_age = 0

    def on_spawn(self, entity: Entity, host: Host) -> None:
        self._entity, self._goes_off_at_age = entity, entity.age + self._fuse_ticks
        entity.looks = Looks(flags=frozenset({Flag.IGNITED}), fuse_ticks=self._fuse_ticks)

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        if self._ticks_left:
            return Sleep(self._ticks_left)
        explosions = self._game.nature.explosions
        if not explosions.busy:
            entity.remove()
            if host.rules.tnt_explodes:
                centre = entity.position + (0.0, _CHARGE_HEIGHT, 0.0)
                cause = Cause.BLOCK_EXPLOSION
                explosions.explode(centre, POWER, source=entity, cause=cause, drop_chance=1.0)
        return None

    def game_fields(self) -> Mapping[str, Any]:
        return {"Fuse": Byte.from_unsigned(self._ticks_left)}

    def load_game_fields(self, record: Compound) -> None:
        self._fuse_ticks = int(record.get("Fuse", FUSE_TICKS)) & 0xFF

    @property
    def _ticks_left(self) -> int:
        return max(0, self._goes_off_at_age - self._entity.age)


def light_tnt(game: Game, pos: BlockPos, fuse_ticks: int = FUSE_TICKS) -> bool:
    """Turn the block into an entity. It stays as it is if the rules or a plugin forbid that."""
    if not game.rules.tnt_explodes:
        return False
    angle = game.random.uniform(0, math.tau)
    hop = (math.sin(angle) * _DRIFT, _HOP, math.cos(angle) * _DRIFT)
    if game.entities.launch(LitTnt(game, fuse_ticks), pos.bottom_centre, hop).removed:
        return False
    game.set_block(pos, "minecraft:air")
    cues.show(game, LevelEventType.SOUND_FUSE, pos.centre)
    return True
