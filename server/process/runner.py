"""Starting the server, ticking it in real time, and stopping it."""

import logging
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from wildrock.plugins.addons.discovery import PACK_FOLDERS
from wildrock.protocol.versions import PROTOCOLS, game_version
from wildrock.server.admin.port import AdminPort, claim_admin_port
from wildrock.server.clock import TICK_SECONDS
from wildrock.server.config import (
    AccessLists,
    ConfigError,
    Settings,
    apply_variables,
    write_default_properties,
)
from wildrock.server.console.console import Console
from wildrock.server.game import Game
from wildrock.server.network import Network, NetworkError
from wildrock.server.plugin_host.watchdog import Watchdog
from wildrock.server.process.collector import Collector, collect_only_the_young
from wildrock.server.process.countdown import Countdown
from wildrock.server.process.logs import LogFiles
from wildrock.server.process.signals import on_stop_signal
from wildrock.server.process.transfers import import_if_found, world_folder
from wildrock.server.process.warm_up import warm_up
from wildrock.world.storage import WorldStore
from wildrock.world.workers import SerialExecutor

log = logging.getLogger(__name__)

_SWITCH_INTERVAL = 0.0005
"""How long the world thread may keep the GIL from the network thread."""
_CONSOLE_SECONDS = TICK_SECONDS / 2
_LOADING_SECONDS = 10.0


def serve(
    data: Path,
    settings: Settings,
    log_files: LogFiles,
    set_scene: Callable[[Game], object] = lambda game: None,
) -> None:
    """Run until told to stop. Whatever can refuse to start does so before anything is written."""
    access = AccessLists(data)
    console = Console(data)
    with console.answering(), ExitStack() as resources:
        network = Network(settings, data)
        resources.callback(network.stop)
        network.bind()
        admin_socket = resources.enter_context(claim_admin_port(settings))
        folder = world_folder(data, settings)
        import_if_found(folder, settings)
        store = resources.enter_context(closing(WorldStore.open(folder)))
        workers = resources.enter_context(ThreadPoolExecutor(3, thread_name_prefix="worker"))
        game = Game(settings, store, workers, access=access, random=Random())
        _lay_out(data)
        resources.enter_context(log_files.writing(data / "logs"))
        game.backups.open(data)
        apply_variables(access, os.environ)
        watchdog = Watchdog(game._faults)
        watchdog.start()
        resources.callback(watchdog.stop)
        _prepare(game, data, watchdog, workers)
        set_scene(game)
        loop = _Loop(game, network, watchdog, console)
        if admin_socket:
            loop.attach(AdminPort(game, *admin_socket))
        with console.listening(prompt=settings.console_prompt):
            loop.run()


def _lay_out(data: Path) -> None:
    write_default_properties(data)
    try:
        (data / "plugins").mkdir(exist_ok=True)
        for name in PACK_FOLDERS:
            (data / name).mkdir(exist_ok=True)
        (data / "ecology").mkdir(exist_ok=True)
    except OSError as error:
        raise ConfigError(f"Cannot create {error.filename}: {error.strerror}") from error


def _prepare(game: Game, data: Path, watchdog: Watchdog, workers: Executor) -> None:
    warm_up()
    game.plugins.data_root = data / "plugin_data"
    game.ecology.folder = data / "ecology"
    game.ecology.read_files()
    game.addons.load(data, world_folder(data, game.settings))
    with watchdog.watching("Loading plugins", _LOADING_SECONDS):
        game.plugins.load_folder(data / "plugins", with_installed=True)
    for problem in game.ecology.problems:
        log.error("%s", problem)
    while not game.residency.spawn_is_loaded:
        game.residency.tick()
        time.sleep(0.001)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    collect_only_the_young()
    game.roster.join_tables.prepare(SerialExecutor(workers))


class _Loop:
    """The world thread, which is the process's main thread so that it hears signals."""

    def __init__(self, game: Game, network: Network, watchdog: Watchdog, console: Console) -> None:
        self._game, self._network, self._watchdog, self._console = game, network, watchdog, console
        self._countdown = Countdown(game)
        self._notices: list[str] = []
        self._chores: list[Callable[[], object]] = [Collector(game).tick]
        """Done at the end of each tick."""
        self._timekeepers: list[Callable[[float], object]] = []
        """Told how many seconds each tick took."""

    def attach(self, admin: AdminPort) -> None:
        self._network.side_tasks.append(admin.serve)
        self._notices.append(f"Open {admin.url} in a browser to see the inspector.")
        self._chores.append(admin.answer_pages)
        self._timekeepers.append(admin.note_tick)

    def run(self) -> None:
        on_stop_signal(self._countdown.on_signal)
        self._network.post(self._game.packs.take_news())  # Before anybody can connect.
        self._network.start()
        self._announce()
        try:
            with self._watchdog.watching("Starting"):
                self._game.start()
            while not self._game.stopping and self._network.failure is None:
                with self._watchdog.watching("The tick"):
                    self._tick()
        except BaseException as error:
            log.critical("The world thread failed: %r", error, exc_info=True)
            self._shut_down(failed=True)
            raise
        self._shut_down(failed=False)
        if failure := self._network.failure:
            raise NetworkError(f"The network thread failed: {failure!r}") from failure

    def _announce(self) -> None:
        addresses = self._network.describe()
        oldest, newest = game_version(PROTOCOLS[0]), game_version(PROTOCOLS[-1])
        log.info("Listening on %s, for game versions %s to %s.", addresses, oldest, newest)
        for notice in self._notices:
            log.info("%s", notice)
        log.info("Server started.")

    def _tick(self) -> None:
        game, started = self._game, time.monotonic()
        self._countdown.tick(started)
        with game.world.right_of_way.taken(), game.world.leeway.timing_a_tick():
            self._console.run_commands(game, until=started + _CONSOLE_SECONDS)
            outbox = game.tick(self._network.take_inbox())
            for chore in self._chores:
                chore()
            self._network.post(outbox)  # Last, or sending and the chores would fight for the GIL.
            finished = time.monotonic()
        game.clock.record(started, finished)
        for note in self._timekeepers:
            note(finished - started)
        self._network.let_catch_up(until=game.clock.due)
        game.viewers.move_share.note_tick(time.monotonic() - started)
        while game.sprinting and not game.stopping:
            game.sprint_step()
            if time.monotonic() >= game.clock.due:
                break
        time.sleep(max(0.0, game.clock.due - time.monotonic()))

    def _shut_down(self, *, failed: bool) -> None:
        game = self._game
        log.info("Stopping the server.")
        try:
            with self._watchdog.watching("Stopping"):
                self._network.post(game.close())
        finally:  # Whatever broke the tick may break the farewells too.
            if failed:
                self._network.stop()  # A long save must not pass for a live server.
            game.saver.save().result()
        game.finish_awaited()
        game.backups.finish()
        log.info("Server stopped.")
