"""What Prometheus scrapes. The world thread writes it, so it can be read during a stall."""

import time

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    GCCollector,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from wildrock.entity import Category
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.game import Game

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_TICK_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.25, 1.0)
_STALL_SECONDS = 5.0


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        GCCollector(registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"wildrock_{name}", meaning, labels, registry=registry)

        self._tick_seconds = Histogram(
            "wildrock_tick_seconds",
            "How long ticks take.",
            buckets=_TICK_BUCKETS,
            registry=registry,
        )
        self._skipped = Counter(
            "wildrock_skipped_ticks", "Ticks that were too late to make up.", registry=registry
        )
        self._rate = gauge("ticks_per_second", "Over the last 400 ticks.")
        self._entities = gauge("entities", "Loaded entities, without players.")
        self._by_category = gauge("entities_by_category", "The same, divided.", "category")
        self._players = gauge("players", "Players in the world.")
        self._max_players = gauge("max_players", "The max-players setting.")
        self._chunks = gauge("chunks", "Loaded chunks.")
        self._skipped_so_far = 0
        self._ticked_at: float | None = None

    @property
    def ticking(self) -> bool:
        return self._ticked_at is not None and time.monotonic() - self._ticked_at < _STALL_SECONDS

    def note_tick(self, game: Game, seconds: float) -> None:
        self._tick_seconds.observe(seconds)
        if self._ticked_at is None or game.ticks % TICKS_PER_SECOND == 0:
            self._take_stock(game)
        self._ticked_at = time.monotonic()

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def _take_stock(self, game: Game) -> None:
        counts = {c: game.entities.count(c) for c in Category if c is not Category.PLAYER}
        for category, count in counts.items():
            self._by_category.labels(category.name.lower()).set(count)
        self._entities.set(sum(counts.values()))
        self._players.set(len(game.players))
        self._max_players.set(game.settings.max_players)
        self._chunks.set(game.world.chunk_count)
        self._rate.set(game.clock.ticks_per_second)
        self._skipped.inc(game.clock.skipped_ticks - self._skipped_so_far)
        self._skipped_so_far = game.clock.skipped_ticks
