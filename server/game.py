"""One world and everyone in it, a tick at a time. It has no thread, socket or clock of its own."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from random import Random
from typing import Any

from wildrock.entity import Actor, CustomRegistry, Entity, Manager, Registry, register_defaults
from wildrock.entity.appearance.reports import Report
from wildrock.entity.ecology.profile_book import ProfileBook
from wildrock.entity.spawning.spawner import Spawner
from wildrock.entity.village.villages import Villages
from wildrock.plugins import ServerStart, ServerStop
from wildrock.plugins.loader import PluginLoader
from wildrock.protocol.packets import Text
from wildrock.server.addons.installed import Addons
from wildrock.server.backups.hold import SaveHold
from wildrock.server.backups.keeper import BackupKeeper
from wildrock.server.blocks import wiring as building
from wildrock.server.clock import Clock
from wildrock.server.commands import Commands
from wildrock.server.config import AccessLists, Settings
from wildrock.server.containers.containers import Containers
from wildrock.server.facilities import Facilities
from wildrock.server.hooks import Hooks
from wildrock.server.imported.mending import Mender
from wildrock.server.imported.visitors import Visitors
from wildrock.server.level import Level
from wildrock.server.mobs import ownership, stocking, wither_altar
from wildrock.server.nature.updates import BlockUpdates
from wildrock.server.nature.weather import Weather
from wildrock.server.nature.wiring import Nature
from wildrock.server.network.messages import FromWorld, ToWorld
from wildrock.server.packs.shelf import PackShelf
from wildrock.server.players.player import Player
from wildrock.server.players.roster import Roster
from wildrock.server.plugin_host.entity_types import EntityTypes
from wildrock.server.plugin_host.wiring import make_loader
from wildrock.server.profiling.profiler import Profiler
from wildrock.server.residency import Residency
from wildrock.server.saver import Saver
from wildrock.server.screens.screens import Screens
from wildrock.server.survival import wiring as survival
from wildrock.server.viewers.level_sync import LevelSync
from wildrock.server.viewers.tracker import Viewers
from wildrock.server.village.wiring import VillageLife
from wildrock.world import EventBus, ItemStack
from wildrock.world.confinement import confine_to_this_thread
from wildrock.world.faults import Faults
from wildrock.world.grid import BlockGrid
from wildrock.world.rules import Difficulty, GameRules
from wildrock.world.storage import WorldStore
from wildrock.world.tables import BlockTable, ItemTable, load_tables
from wildrock.world.workers import SerialExecutor
from wildrock.world.world import World

log = logging.getLogger(__name__)


class Game(Facilities):
    """Wires the parts together, and is the Host of entities and the Server of plugins."""

    def __init__(
        self,
        settings: Settings,
        store: WorldStore,
        workers: Executor,
        *,
        access: AccessLists,
        random: Random,
    ) -> None:
        self._check_thread = confine_to_this_thread()
        self._faults = Faults()
        self.settings = settings
        self.access = access
        self.random = random
        self.ticks = 0
        """Ticks of real time. They go on while the world is frozen, and do not sprint."""
        self.clock = Clock()
        self.profiler = Profiler(self)
        self.frozen = False
        self.stopping = False
        self.file_jobs = SerialExecutor(workers)
        self._awaited: list[tuple[Future[Any], Callable[[Any], object]]] = []
        self._sprint_ticks = 0
        self._after_sprint: list[Callable[[], object]] = []

        self.tables = load_tables()
        self.level = Level(store.level, settings, self.tables)
        mend = Mender(self.tables, store).mend
        self.world = World(self.tables, self.level.generator, store, workers, mend=mend)
        self.events = EventBus(self._faults, self._check_thread)
        self.hooks = Hooks()
        self.block_updates = BlockUpdates(self)
        self.weather = Weather(self)
        self.entities: Manager = Manager(self, Registry())
        register_defaults(self.entities.registry)
        self.ecology = ProfileBook(self.entities.registry, self._faults, enabled=settings.ecology)
        self.spawner = Spawner(self, self.world, 16 * settings.tick_distance)
        self.custom_entities = CustomRegistry()
        self.packs = PackShelf()
        self.entity_types = EntityTypes(self)
        self.viewers = Viewers(self)
        self.level_sync = LevelSync(self)
        self.roster = Roster(self)
        self.visitors = Visitors(self)
        self.residency = Residency(self)
        self.saver = Saver(self)
        self.save_hold = SaveHold(self, store)
        self.backups = BackupKeeper(self, store, workers)
        self.containers = Containers(self)
        building.install(self)
        self.nature = Nature(self)
        survival.install(self)
        wither_altar.install(self)
        ownership.install(self)
        stocking.install(self)
        self.villages: Villages = Villages(self)
        self._village_life = VillageLife(self)
        self.commands = Commands(self)
        self.screens = Screens(self)
        self.addons = Addons(self)
        self.plugins: PluginLoader = make_loader(self)

    def start(self) -> None:
        """Plugins have loaded, and the first tick is next."""
        self.events.publish(ServerStart())

    def tick(self, inbox: Iterable[ToWorld]) -> list[FromWorld]:
        """Take what arrived, simulate, and return what is to be sent."""
        self.ticks += 1
        for message in inbox:
            self.roster.receive(message)
        self.saver.begin_if_asked()
        self.finish_awaited()
        self.roster.embody_arrivals()
        self.commands.tick()
        self.profiler.tick()
        self.plugins.background.tick()
        self.residency.tick()
        if not (self.frozen or self.sprinting):
            self.simulate()
        self.roster.tick()
        self.level_sync.tick()
        self.screens.tick()
        self.viewers.tick()
        self.saver.tick()
        self.save_hold.tick()
        self.backups.tick()
        return [*self.packs.take_news(), *self.roster.take_outbox()]

    def close(self) -> list[FromWorld]:
        """See everyone off and stop goals and plugins, before the last save. Returns farewells."""
        self.events.publish(ServerStop())
        self.commands.turns.finish()
        self.profiler.close()
        self.roster.close("Server closed")
        self.entities._stop_goals(self.entities.snapshot())
        self.plugins.close()
        return self.roster.take_outbox()

    def simulate(self) -> None:
        """Advance the world itself by one tick."""
        self.level.tick()
        if not self.commands.turns.busy:  # Or water would run back into a half-drained pool.
            self.block_updates.tick()
        self.nature.tick()
        self.containers.tick()
        if self.settings.mob_spawning:
            self.spawner.tick()
        self._village_life.tick()
        self.plugins.scheduler.tick()
        self.entities._tick()
        self.commands.from_entities.tick()
        for player in self.players:
            player.tick()

    @property
    def real_ticks(self) -> int:
        """The time that clients have lived through, which includes our own stalls."""
        return self.ticks + self.clock.skipped_ticks

    @property
    def sprinting(self) -> bool:
        """Whether whoever drives the game should call `sprint_step` instead of waiting."""
        return bool(self._after_sprint)

    def sprint(self, ticks: int, then: Callable[[], object]) -> None:
        """Run this many more ticks at full speed."""
        self._sprint_ticks += ticks
        self._after_sprint.append(then)

    def sprint_step(self) -> None:
        if self._sprint_ticks > 0:
            self._sprint_ticks -= 1
            self.simulate()
        if self._sprint_ticks == 0:
            self.end_sprint()

    def end_sprint(self) -> None:
        waiting, self._after_sprint, self._sprint_ticks = self._after_sprint, [], 0
        for then in waiting:
            then()

    def when_done(self, future: Future[Any], then: Callable[[Future[Any]], object]) -> None:
        """Call back on the world thread, in the first tick after a worker has finished."""
        self._awaited.append((future, then))

    def finish_awaited(self) -> None:
        awaited, self._awaited = self._awaited, []
        for future, then in awaited:
            if future.done():
                then(future)
            else:
                self._awaited.append((future, then))

    # What entities and plugins see.

    @property
    def players(self) -> list[Player]:
        """Those who have finished loading."""
        self._check_thread()
        return [player for player in self.roster.players if player.spawned]

    @property
    def difficulty(self) -> Difficulty:
        return self.level.difficulty

    @property
    def rules(self) -> GameRules:
        return self.level.rules

    def max_stack_size(self, item: str) -> int:
        return self.tables.items.max_stack(item)

    def collect_item(self, player: Actor, stack: ItemStack) -> int:
        collector = self.player_of(player)
        return collector.inventory.add(stack) if collector and collector.can_use_items else 0

    def player_of(self, actor: Actor | None) -> Player | None:
        # Player has an abstract base, which makes the second test slow to fail.
        return actor if not isinstance(actor, Entity) and isinstance(actor, Player) else None

    def broadcast(self, text: str) -> None:
        self._check_thread()
        if not isinstance(text, str):
            raise TypeError(f"a message is text, not {text!r}")
        log.info("%s", text)
        self.roster.tell_all(Text(message=text))

    @property
    def _grid(self) -> BlockGrid:
        return self.world.grid

    @property
    def _block_table(self) -> BlockTable:
        return self.tables.blocks

    @property
    def _item_table(self) -> ItemTable:
        return self.tables.items

    def _smelted(self, stack: ItemStack) -> ItemStack | None:
        return self.containers.smelting.product_of(stack, "furnace")

    def _collect_experience(self, player: Actor, points: int) -> bool:
        collector = self.player_of(player)
        return collector is not None and collector.experience.absorb(points, self.entities.now)

    def _new_unique_id(self) -> int:
        return self.level.new_unique_id()

    def _report(self, report: Report) -> None:
        self._check_thread()
        self.viewers.show(report)
