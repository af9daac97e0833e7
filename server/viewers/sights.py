"""The tables in which the kernels keep what each client has been shown."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wildrock.entity import Actor, Manager
from wildrock.entity.kernels.body import Array
from wildrock.server.players.chunk_view import disc_limit
from wildrock.server.viewers import kernels, sight_kernels

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_SEATS_AT_ONCE = 8


class News(NamedTuple):
    """For one client."""

    player: Player
    vanished_ids: list[int]
    appeared_rows: Array
    moves: bytes


class Sights:
    def __init__(self) -> None:
        self._seats: dict[Player, int] = {}
        self._round = 0
        """How often moves have been sent. The console acts between the game's ticks."""
        self._poses = np.zeros(0, kernels.POSE)
        self._seen = sight_kernels.Sightings(*np.zeros((2, 0, 0), np.int64))
        self._make_room(0, 0)

    def note_teleport(self, actor: Actor) -> None:
        """Only for an actor that some client sees."""
        self._poses["teleported_at"][actor._row] = self._round + 1

    def lift(self, actor: Actor, height: float) -> None:
        """Have the moves of an actor that has appeared name a point this far above its feet."""
        self._poses["lift"][actor._row] = height

    def unsee(self, actor: Actor) -> None:
        if actor._row < len(self._poses):
            shown = self._seen.runtime_ids[:, actor._row]
            shown[shown == actor.runtime_id] = 0

    def forget(self, player: Player) -> list[int]:
        """Returns the runtime ids of all that they saw."""
        if (seat := self._seats.pop(player, None)) is None:
            return []
        shown = self._seen.runtime_ids[seat]
        runtime_ids: list[int] = shown[shown != 0].tolist()
        shown[:] = 0
        return runtime_ids

    def update(self, entities: Manager, players: list[Player], most_moves: int) -> Iterator[News]:
        """What each is to be told. From now on it counts as told."""
        if not players:
            return
        self._round += 1
        # Whoever comes last may find that this tick's introductions are used up.
        first = self._round % len(players)
        players = players[first:] + players[:first]
        self._seat(players, len(entities._bodies.records))
        eyes = np.array([(*self._eye_of(each), most_moves) for each in players], sight_kernels.EYE)
        bodies, poses, now, out = entities._bodies.used, self._poses, self._round, self._changes
        kernels.encode_moves(bodies, poses, now)
        sight_kernels.update_sights(bodies, poses, eyes, now, self._seen, self._scratch, out)

        tallies = out.tallies[: len(players) + 1].tolist()
        for player, (starts, ends) in zip(players, pairwise(tallies), strict=True):
            vanished, appeared, moves, _ = map(slice, starts, ends)
            yield News(
                player,
                out.vanished_ids[vanished].tolist(),
                out.appeared_rows[appeared],
                out.moves[moves].tobytes(),
            )

    def _eye_of(self, player: Player) -> tuple[int, ...]:
        seat, view = self._seats[player], player.view
        if (mount := player.rider.predicted) is not None:
            self._seen.told_at[seat, mount._row] = self._round  # Their own game moves it.
        within = view.complete_within, disc_limit(view.radius)
        return seat, player._row, *view.centre, *within, player.client.congested

    def _seat(self, players: list[Player], rows: int) -> None:
        for player in players:
            if player not in self._seats:
                taken = set(self._seats.values())
                self._seats[player] = next(seat for seat in count() if seat not in taken)
        seats = len(self._seen.told_at)
        if len(self._seats) > seats:
            self._make_room(len(self._seats) + _SEATS_AT_ONCE, rows)
        elif rows > len(self._poses):
            self._make_room(seats, rows)

    def _make_room(self, seats: int, rows: int) -> None:
        self._poses = _grown(self._poses, (rows,))
        self._seen = sight_kernels.Sightings(*(_grown(old, (seats, rows)) for old in self._seen))
        self._scratch = sight_kernels.Scratch(
            np.zeros(rows, sight_kernels.MARK),
            np.zeros(rows, sight_kernels.DUE_MOVE),
            np.zeros(sight_kernels.URGENCIES, np.int32),
        )
        self._changes = sight_kernels.Changes(
            np.zeros(seats + 1, sight_kernels.TALLY),
            np.zeros(seats * rows, np.int64),
            np.zeros(seats * sight_kernels.APPEARANCES_PER_TICK, np.int32),
            np.zeros(seats * sight_kernels.MOVES_PER_TICK * kernels.MAX_MOVE_BYTES, np.uint8),
        )


def _grown(old: Array, shape: tuple[int, ...]) -> Array:
    new = np.zeros(shape, old.dtype)
    new[tuple(map(slice, old.shape))] = old
    return new
