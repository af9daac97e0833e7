"""The game that a plugin's test plays."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from types import ModuleType
from typing import Any

from wildrock.entity import Entity, ItemBehaviour, Mob, MobType
from wildrock.plugins import Plugin, Server
from wildrock.server.config import PermissionLevel
from wildrock.server.config.properties import parse_settings
from wildrock.server.game import Game
from wildrock.server.kit.fake_player import FakePlayer
from wildrock.server.kit.installed import Installed, Source
from wildrock.server.kit.logged_errors import LoggedErrors
from wildrock.server.testing import Simulation
from wildrock.world import BlockState, Point, Vec3
from wildrock.world.items import full_name

_ORIGIN = Vec3(0.5, -60.0, 0.5)


class _WatchedSimulation(Simulation):
    def __init__(self, after_tick: Callable[[], object], **options: Any) -> None:
        super().__init__(**options)
        self._after_tick = after_tick

    def run(self, ticks: int = 1) -> None:
        __tracebackhide__ = True
        for _ in range(ticks):
            if self.game.ticks == 0:  # Only now has the test loaded its plugins.
                self.game.start()
            super().run()
            self._after_tick()


class Playtest:
    """A flat world whose ground is stood on at y = -60. The `playtest` fixture makes it.

    Nothing happens between calls. Whatever runs the game raises AssertionError as soon as an
    error is logged.
    """

    def __init__(self, folder: Path, options: Mapping[str, object]) -> None:
        settings = {"ecology": True, **options}
        seed = settings.pop("seed", 0)
        if not isinstance(seed, int):
            raise TypeError(f"the seed is a whole number, not {seed!r}")
        self._seed, self._folder = seed, folder
        self._settings = parse_settings(settings, "The playtest marker")
        self._installed = Installed(folder / "plugin_data")
        self._players: list[FakePlayer] = []
        self._errors = LoggedErrors()
        self._start()
        logging.getLogger().addHandler(self._errors)

    @property
    def server(self) -> Server:
        """What plugins are given as `plugin.server`. A restart makes a new one."""
        return self._simulation.game

    def load(
        self,
        plugin: Callable[[Plugin], object] | ModuleType | str | os.PathLike[str],
        *,
        name: str | None = None,
        config: Mapping[str, object] | None = None,
    ) -> Plugin:
        """Load a `setup` function, a module, or the path of a file, package or project.

        `config` becomes its config.toml. If it fails to load, its own exception is raised.
        """
        __tracebackhide__ = True
        source = Source.of(plugin, name)
        if config is not None:
            self._installed.configure(source.name, config)
        handle = self._installed.add(self._simulation.game, source)
        self._errors.check()
        return handle

    def configure(self, name: str, config: Mapping[str, object]) -> None:
        """Replace a plugin's config.toml, for its next reload or the next restart."""
        self._installed.configure(name, config)

    def reload(self, name: str | None = None) -> None:
        """Reload one plugin or all, as the `reload` command does. Players stay."""
        __tracebackhide__ = True
        if name is not None:
            self._installed.require_known([name])
        self._simulation.game.plugins.reload(name)
        self.run()

    def restart(self, *, without: Collection[str] = ()) -> None:
        """Stop, save, and start again with the same plugins, bar those named.

        Players must join again, and mobs be found again with `mobs`.
        """
        __tracebackhide__ = True
        self._installed.require_known(without)
        self._stop()
        self._start(without)
        self._errors.check()

    def join(
        self, name: str = "Steve", *, at: Point | None = None, operator: bool = False
    ) -> FakePlayer:
        """A player who has finished loading. A new one stands at the origin, in survival mode."""
        __tracebackhide__ = True
        game = self._simulation.game
        bot = self._simulation.connect(name)
        self.run_until(lambda: bot.kicked_for is not None or bot.is_in_the_world)
        if bot.kicked_for is not None:
            raise ConnectionRefusedError(bot.kicked_for)
        player = FakePlayer(self, bot)
        self._players.append(player)
        body = bot.player
        if operator:
            body.permission = PermissionLevel.OPERATOR
        if at is not None:
            body.teleport(at)
        self.run()
        view = body.view
        self.run_until(lambda: body not in game.players or len(view.sent) == len(view.chunks))
        self.run()
        return player

    def spawn(
        self, mob: str | MobType, at: Point = _ORIGIN, *, states: Collection[str] = ()
    ) -> Mob:
        """A mob in these states, and in none by chance. For other entities use `server`."""
        __tracebackhide__ = True
        entity = self.server.entities.spawn(mob, at, states=states)
        if not isinstance(entity, Mob):
            entity.remove()
            raise TypeError(f"{mob} is no mob: use `playtest.server.entities.spawn`")
        self._errors.check()
        return entity

    def entities(self, identifier: str | None = None) -> list[Entity]:
        """The living entities with this id, or all of them. Players are not among them."""
        wanted = identifier and full_name(identifier)
        everything = self.server.entities.snapshot()
        return [one for one in everything if one.alive and wanted in (None, one.identifier)]

    def mobs(self, identifier: str | None = None) -> list[Mob]:
        return [entity for entity in self.entities(identifier) if isinstance(entity, Mob)]

    @property
    def drops(self) -> Counter[str]:
        """How many of each item lie in the world, by ids such as "minecraft:bone"."""
        counts: Counter[str] = Counter()
        for entity in self.entities():
            if isinstance(entity.behaviour, ItemBehaviour):
                counts[entity.behaviour.stack.name] += entity.behaviour.stack.count
        return counts

    def set_block(self, at: Point, block: BlockState | str) -> None:
        self._simulation.set_block(at, block)

    def fill(self, corner: Point, opposite: Point, block: BlockState | str) -> None:
        """Both corners are included."""
        self._simulation.fill(Vec3(*corner).block, Vec3(*opposite).block, block)

    def run(self, ticks: int = 1) -> None:
        """Twenty ticks are a second of play."""
        __tracebackhide__ = True
        self._simulation.run(ticks)

    def run_until(self, condition: Callable[[], object], max_ticks: int = 600) -> int:
        """Returns how many ticks it took. It is an AssertionError if it never happens."""
        __tracebackhide__ = True
        return self._simulation.run_until(condition, max_ticks)

    def command(self, line: str) -> list[str]:
        """Run a console command to its end. Returns its replies."""
        __tracebackhide__ = True
        return self._simulation.command(line)

    def expect_errors(self) -> AbstractContextManager[list[str]]:
        """Gather the errors logged in a `with` block instead of failing. There must be one."""
        return self._errors.expecting()

    def _start(self, without: Collection[str] = ()) -> None:
        """If a plugin fails to load, that is raised once the game is up."""
        failures: list[Exception] = []

        def load_plugins(game: Game) -> None:
            try:
                self._installed.start(game, without)
            except Exception as error:
                failures.append(error)

        self._simulation = _WatchedSimulation(
            self._after_tick,
            seed=self._seed,
            folder=self._folder,
            prepare=load_plugins,
            **self._settings,
        )
        if failures:
            raise failures[0]

    def _after_tick(self) -> None:
        __tracebackhide__ = True
        for player in self._players:
            player._read()
        self._errors.check()

    def _stop(self) -> None:
        self._simulation.close()
        while self._players:
            self._players.pop()._read()

    def _close(self) -> None:
        __tracebackhide__ = True
        try:
            self._stop()
        finally:
            logging.getLogger().removeHandler(self._errors)
        self._errors.check()
