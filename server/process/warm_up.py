"""Compiling every kernel before the first player can be kept waiting by it."""

import logging
import time

from numba.core import event

from wildrock.entity import find_path
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.server.testing import Simulation

log = logging.getLogger(__name__)

_PROGRESS_SECONDS = 5.0


class _Progress(event.Listener):  # type: ignore[misc]
    """Hears of each compilation, and so says nothing when the cache has everything."""

    def __init__(self) -> None:
        self._compiled = 0
        self._report_at: float | None = None

    def on_start(self, _: object) -> None:
        if self._report_at is None:
            log.info(
                "Compiling the mob kernels. This takes up to a minute, on the first start only."
            )
            self._report_at = time.monotonic() + _PROGRESS_SECONDS

    def on_end(self, _: object) -> None:
        self._compiled += 1
        if self._report_at is not None and time.monotonic() >= self._report_at:
            log.info("Still compiling: %d functions done.", self._compiled)
            self._report_at = time.monotonic() + _PROGRESS_SECONDS


def warm_up() -> None:
    """Play a few ticks in a throwaway world, which calls each kernel as the real one will."""
    players_log = logging.getLogger("wildrock.server")
    log.setLevel(logging.INFO)
    players_log.setLevel(logging.WARNING)
    try:
        with event.install_listener("numba:compile", _Progress()):
            _rehearse()
    finally:
        players_log.setLevel(logging.NOTSET)


def _rehearse() -> None:
    sim = Simulation(pinned_radius=None, view_distance=1, tick_distance=1)
    player = sim.join().player
    beside = player.position + (2.0, 0.0, 0.0)
    zombie = sim.spawn(ZOMBIE, beside)
    zombie.target = player
    zombie.senses.random_spot()
    zombie.senses.can_see(player)
    zombie.senses.nearby(1.0)
    sim.entities.hit_test(player.position, beside)
    find_path(sim.game, player.position, beside, COW.size)
    zombie.teleport(beside)
    sim.run()
    zombie.remove()
