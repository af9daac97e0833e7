"""A game that a test steps by hand."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Hashable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, overload

from wildrock.entity import Behaviour, Entity, Mob, MobBehaviour, MobType
from wildrock.entity.ecology.profile_files import Layer
from wildrock.protocol.login import Profile
from wildrock.protocol.login.request import offline_uuid, xbox_uuid
from wildrock.protocol.login.skin import plain_skin
from wildrock.protocol.versions import NEWEST_PROTOCOL, game_version
from wildrock.server.config import AccessLists, Settings
from wildrock.server.game import Game
from wildrock.server.network.messages import Deliver, FromWorld, Joined, Kick, ToWorld
from wildrock.server.players.chunk_view import chunks_around
from wildrock.server.players.join import JoinTables
from wildrock.server.testing.bot import Bot
from wildrock.world import BlockState, ChunkPos
from wildrock.world.geometry import Point
from wildrock.world.items import full_name
from wildrock.world.storage import WorldStore
from wildrock.world.workers import InlineExecutor

MIDNIGHT = 18_000
_SETTINGS = Settings(
    level_type="flat",
    movement_checks=False,
    mob_spawning=False,
    ecology=False,
    online_mode=False,
    allow_cheats=True,
    view_distance=5,
    spawn_delay=0,
)
_JOIN_TABLES: dict[Hashable, Future[list[bytes]]] = {}
"""Shared by all simulations, since encoding them takes longer than most tests do."""


class Simulation:
    """A flat world, with feet at y = -60. A new one starts at midnight, so that nothing burns.

    Chunks within `pinned_radius` of the origin are simulated even with no player. With a `folder`
    the world and the player lists are real files there. Other keywords are Settings.
    Bots have no physics, so `movement_checks` is off unless asked for. So are `mob_spawning`
    and `ecology`.
    `prepare` is called before any chunk is read, which is when the server loads its plugins.
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        pinned_radius: int | None = 3,
        folder: Path | None = None,
        prepare: Callable[[Game], object] = lambda game: None,
        **settings: Any,
    ) -> None:
        self._store = WorldStore.open(folder / "world") if folder else WorldStore.in_memory()
        is_new = not self._store.level
        self.game = Game(
            replace(replace(_SETTINGS, level_seed=seed), **settings),
            self._store,
            InlineExecutor(),
            access=AccessLists(folder),
            random=Random(seed),
        )
        self.game.roster.join_tables = JoinTables(self.game, _JOIN_TABLES)
        self.game.plugins.background.use_stepped_clock()
        self.entities = self.game.entities
        self.inbox: list[ToWorld] = []
        self._bots: dict[int, Bot] = {}
        self._epochs = itertools.count(1)
        if is_new:
            self.game.level.time = MIDNIGHT
        if pinned_radius is not None:
            self.game.residency.pinned = frozenset(chunks_around(ChunkPos(0, 0), pinned_radius))
        prepare(self.game)
        self._load_chunks()

    def close(self) -> None:
        """Stop as the server does: see everyone off, save, and let go of the files."""
        self._deliver(self.game.close())
        self.game.saver.save().result()
        self._store.close()

    def crash(self) -> None:
        """Let go of the files with no save, as a server that is killed does."""
        self._store.close()

    def run(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            for bot in self._bots.values():
                bot.before_tick()
            inbox, self.inbox = self.inbox, []
            self._deliver(self.game.tick(inbox))
            while self.game.sprinting:
                self.game.sprint_step()

    def run_until(self, condition: Callable[[], object], max_ticks: int = 600) -> int:
        """Returns how many ticks it took. It is an AssertionError if it never happens."""
        __tracebackhide__ = True
        for ticks in range(max_ticks + 1):
            if condition():
                return ticks
            self.run()
        raise AssertionError(f"it did not happen within {max_ticks} ticks")

    @overload
    def spawn(self, what: MobType | MobBehaviour, at: Point, *states: str) -> Mob: ...
    @overload
    def spawn(self, what: str | Behaviour, at: Point, *states: str) -> Entity: ...
    def spawn(self, what: str | MobType | Behaviour, at: Point, *states: str) -> Entity:
        """A mob begins in these states, and in none by chance."""
        return self.entities.spawn(what, at, states=states)

    def set_profile(
        self, mob_id: str, *, only: Collection[str] | None = None, **sections: object
    ) -> None:
        """Change a profile as a file would, for live mobs too. `only` switches off the rest."""
        book = self.game.ecology
        if not book.enabled:
            raise ValueError("profiles need Simulation(ecology=True)")
        if only is not None:
            sections = {name: False for name in book.sections if name not in only} | sections
        identifier, layer = full_name(mob_id), Layer.of("set_profile", sections)
        book.add_layer(identifier, layer)
        book.check_layer(identifier, layer)
        self.game.plugins._settle()

    def set_block(self, at: Point, block: BlockState | str) -> None:
        if not self.game.set_block(at, block):
            raise ValueError(f"{at} is not in a loaded chunk")

    def fill(
        self, corner: tuple[int, int, int], opposite: tuple[int, int, int], block: BlockState | str
    ) -> None:
        spans = (range(min(pair), max(pair) + 1) for pair in zip(corner, opposite, strict=True))
        for x, y, z in itertools.product(*spans):
            self.set_block((x, y, z), block)

    def command(self, line: str) -> list[str]:
        """Run a console command to its end, and at least two ticks. Returns its replies."""
        __tracebackhide__ = True
        replies: list[str] = []
        self.game.commands.run_console(line, replies.append)
        self.finish_commands()
        return replies

    def finish_commands(self) -> None:
        __tracebackhide__ = True
        self.run(2)  # A reload is done in the tick after it is asked for.
        while self.game.commands.turns.busy:
            self.run()

    def connect(
        self, name: str = "Steve", *, protocol: int = NEWEST_PROTOCOL, xuid: str = ""
    ) -> Bot:
        """A client that has just logged in. It answers the loading screen by itself.

        With an `xuid` it counts as signed in and verified, which online mode demands.
        """
        epoch, uuid = next(self._epochs), xbox_uuid(xuid) if xuid else offline_uuid(name)
        profile = Profile(name, uuid, uuid, xuid, plain_skin(), game_version(protocol))
        self.inbox.append(
            Joined(epoch, profile, protocol, ("127.0.0.1", epoch), self.game.packs.ids)
        )
        bot = self._bots[epoch] = Bot(self, epoch, protocol)
        return bot

    def join(
        self,
        name: str = "Steve",
        *,
        at: Point | None = None,
        protocol: int = NEWEST_PROTOCOL,
        xuid: str = "",
    ) -> Bot:
        """A client that is in the world, with all of its chunks."""
        bot = self.connect(name, protocol=protocol, xuid=xuid)
        self.run_until(lambda: bot.is_in_the_world)
        if at is not None:
            bot.player.teleport(at)
        self.run()
        self.run_until(lambda: len(bot.player.view.sent) == len(bot.player.view.chunks))
        self.run()
        return bot

    def _deliver(self, outbox: Iterable[FromWorld]) -> None:
        for message in outbox:
            if isinstance(message, Deliver):
                self._bots[message.epoch].receive(message.payload)
            elif isinstance(message, Kick):
                self._bots.pop(message.epoch).kicked_for = message.message

    def _load_chunks(self) -> None:
        residency, world = self.game.residency, self.game.world
        while not (residency.spawn_is_loaded and all(map(world.is_loaded, residency.pinned))):
            residency.tick()
