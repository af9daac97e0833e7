"""`wildrock check-pack --run`: a pack's entities, let loose in a world that is thrown away."""

import logging
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from wildrock.entity import Entity, SaveData
from wildrock.plugins.addons.definition import Definition
from wildrock.plugins.addons.pack_type import PackMobType
from wildrock.plugins.addons.runtime import fire_event
from wildrock.server.testing import Simulation
from wildrock.world.rules import Difficulty

_GROUND = -60
_ROW, _SPACING = 16, 5
_PEN = _ROW * _SPACING // 2
_EVENT_EVERY = 5
_SAVE_EVERY = 250


@dataclass
class Trial:
    ticks: int
    entities: int = 0
    events: int = 0
    faults: list[str] = field(default_factory=list)

    def describe(self) -> Iterator[str]:
        yield from (f"Fault: {fault}" for fault in self.faults)
        yield (
            f"Ran {self.entities} kinds of entity for {self.ticks} ticks, and fired {self.events} "
            f"events at them. Faults: {len(self.faults)}."
        )


def run_trial(path: Path, ticks: int, withheld: Iterable[Definition] = ()) -> Trial:
    """Two of each are summoned around a player, and replaced if they die. One is left to itself.
    The other is sent each of its events in turn. Now and then all are saved and loaded again.

    Those that a server would not use, since they replace its own entities, run under other ids.
    """
    trial, sim = Trial(ticks), Simulation(difficulty=Difficulty.NORMAL, pinned_radius=4)
    with tempfile.TemporaryDirectory() as folder:
        _install(path, sim, Path(folder))
        for each in withheld:
            alias = replace(each.type, id=f"trial:{each.id.partition(':')[2]}")
            sim.entities.registry.register_mob(alias)
        kinds = [k for k in sim.entities.registry.mob_types() if isinstance(k, PackMobType)]
        trial.entities = len(kinds)
        with _noting_faults(trial):
            sim.join("Visitor")
            sim.command("effect Visitor resistance infinite 4 true")
            cast: dict[tuple[int, bool], int] = {}
            for tick in range(ticks):
                if tick % _EVENT_EVERY == 0:
                    trial.events += _direct(sim, kinds, cast, tick // _EVENT_EVERY)
                sim.run()
                if (tick + 1) % _SAVE_EVERY == 0:
                    _save_and_load(sim)
            sim.close()
    return trial


def _install(path: Path, sim: Simulation, data: Path) -> None:
    copy = data / "behavior_packs" / (path.resolve().name or "pack")
    copy.parent.mkdir()
    if path.is_dir():
        shutil.copytree(path, copy, symlinks=True)
    else:
        shutil.copy(path, copy)
    logging.disable(logging.ERROR)  # The report has been printed already.
    try:
        sim.game.addons.load(data, data / "world")
    finally:
        logging.disable(logging.NOTSET)


def _direct(
    sim: Simulation, kinds: list[PackMobType], cast: dict[tuple[int, bool], int], turn: int
) -> int:
    """Returns how many events were fired."""
    fired, visitor = 0, sim.game.roster.players[0].actor
    for number, kind in enumerate(kinds):
        row, column = divmod(number % _ROW**2, _ROW)
        for prodded in (False, True):
            actor = sim.entities.by_unique_id(cast.get((number, prodded), 0))
            if not (isinstance(actor, Entity) and actor.alive):
                x, z = column * _SPACING - _PEN, (row * _SPACING + 2) * (1 if prodded else -1)
                actor = sim.entities.spawn(kind.id, (x, _GROUND, z % (2 * _PEN) - _PEN))
                cast[number, prodded] = actor.unique_id
            if prodded and kind.events:
                fired += fire_event(actor, list(kind.events)[turn % len(kind.events)], visitor)
    return fired


def _save_and_load(sim: Simulation) -> None:
    entities = [each for each in sim.entities.snapshot() if each.alive and each.behaviour.saved]
    records = [data.to_nbt() for data in sim.entities.save_snapshot(entities)]
    for entity in entities:
        entity.remove()
    sim.entities.restore_from_save(map(SaveData.from_nbt, records))


@contextmanager
def _noting_faults(trial: Trial) -> Iterator[None]:
    """The server survives a fault by logging it."""

    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
            trial.faults.append(record.getMessage() + cause)

    logging.getLogger().addHandler(handler := Notes(logging.ERROR))
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
