"""Where everyone is, copied from the body table a column at a time. page/crowd.js reads it."""

import secrets
from typing import NamedTuple

import numpy as np

from wildrock.entity import Actor, Mob
from wildrock.entity.kernels import body
from wildrock.entity.kernels.body import NO_ROW, Array
from wildrock.server.admin.parcel import as_text, parcel
from wildrock.server.game import Game
from wildrock.server.level import DAY_TICKS
from wildrock.world.grid import grown

_STEPS_IN_A_BLOCK = 32
_LINKS = (0, 1, 3, 6)
"""Which of its neighbours, nearest first, are enough to tell who is in an animal's herd."""
_HURT, _FROZEN = 1, 2


class _Kind(NamedTuple):
    id: str
    category: str
    width: float


class Frames:
    """On the world thread. Python looks at an actor only once, to learn its kind."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._run = secrets.token_hex(4)
        self._kinds: dict[str, int] = {}
        self._legend: list[_Kind] = []
        self._id_of_row = np.zeros(0, np.int64)
        self._kind_of_row = np.zeros(0, np.uint16)
        self._latest = (-1, b"")

    def take(self) -> bytes:
        if self._latest[0] != self._game.ticks:
            columns = [column.tobytes() for column in self._columns()]
            self._latest = self._game.ticks, parcel(self._heading(), columns)
        return self._latest[1]

    def _heading(self) -> dict[str, object]:
        game = self._game
        return {
            "run": self._run,
            "server": as_text(game.settings.server_name),
            "level": as_text(game.level.name),
            "spawn": (game.level.spawn.x, game.level.spawn.z),
            "time": game.level.time % DAY_TICKS,
            "day": game.level.time // DAY_TICKS,
            "frozen": game.frozen,
            "tps": game.clock.ticks_per_second,
            "tickMs": np.round(1000 * np.array(game.clock.recent_seconds), 2).tolist(),
            "rows": len(game.entities._bodies.used),
            "kinds": self._legend,
            "players": [(player._row, as_text(player.name)) for player in game.players],
        }

    def _columns(self) -> list[Array]:
        """Row for row with the table, so a page matches two frames without a search."""
        bodies = self._game.entities._bodies
        used = bodies.used
        ids, signals = used["runtime_id"].copy(), used["signals"].copy()
        self._learn_kinds(ids)
        companies = bodies.companies[: len(used)]
        known = companies["neighbour_count"][:, None] > np.array(_LINKS)
        has_target = signals & (body.HAS_TARGET | body.TARGET_LOST) == body.HAS_TARGET
        flags = _HURT * (signals & body.HURT != 0) + _FROZEN * ~used["simulated"]
        return [
            np.where(used["unseen"], 0, ids).astype("<u4"),
            (used["x"] * _STEPS_IN_A_BLOCK).astype("<i4"),
            (used["z"] * _STEPS_IN_A_BLOCK).astype("<i4"),
            np.where(has_target, used["target_row"], NO_ROW).astype("<i4"),
            np.where(known, companies["neighbour_rows"][:, _LINKS], NO_ROW).astype("<i4"),
            self._kind_of_row[: len(used)].astype("<u2"),
            (used["yaw"] * (256 / 360)).astype(np.int64).astype("u1"),
            np.minimum(used["half_width"] * (2 * _STEPS_IN_A_BLOCK), 255).astype("u1"),
            flags.astype("u1"),
        ]

    def _learn_kinds(self, ids: Array) -> None:
        if len(ids) > len(self._id_of_row):
            self._id_of_row = grown(self._id_of_row, len(ids))
            self._kind_of_row = grown(self._kind_of_row, len(ids))
        rows = np.flatnonzero((ids != self._id_of_row[: len(ids)]) & (ids != 0))
        self._kind_of_row[rows] = [self._kind(a) for a in self._game.entities._actors_in(rows)]
        self._id_of_row[rows] = ids[rows]

    def _kind(self, actor: Actor) -> int:
        if actor.identifier not in self._kinds:
            width = actor.dimensions.width
            if isinstance(actor, Mob):  # This one may be a baby.
                width = actor.type.size.width * actor.type.scale
            self._kinds[actor.identifier] = len(self._legend)
            self._legend.append(
                _Kind(as_text(actor.identifier), actor.category.name.lower(), float(width))
            )
        return self._kinds[actor.identifier]
