"""`wildrock check-pack`: the report that a server would give, with no server."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wildrock.entity import Registry, register_defaults
from wildrock.plugins.addons.discovery import choose, packs_at
from wildrock.plugins.addons.goals import GOALS
from wildrock.plugins.addons.loading import Loaded
from wildrock.plugins.addons.report import Report
from wildrock.server.addons.contents import built_in_types, read_contents
from wildrock.world.tables import load_tables

_GOAL_PREFIX = "minecraft:behavior."
_MOST_MISSED = 20


def check_pack(path: Path) -> tuple[Report, Loaded | None]:
    """Nothing is loaded if no pack there can be read at all."""
    report = Report()
    try:
        packs = choose(packs_at(path, report), report)
    except ValueError as error:
        report.errors.append(f"{path}: {error}")
        packs = []
    if not packs:
        return report, None
    register_defaults(registry := Registry())
    behaviour = [pack for pack in packs if pack.manifest.is_behaviour]
    resources = [pack for pack in packs if pack.manifest.is_resources]
    contents = read_contents(behaviour, resources, load_tables(), built_in_types(registry), report)
    return report, contents.loaded


def describe(report: Report) -> Iterator[str]:
    yield from map(str, report.entities)
    yield from report.warnings()
    yield from (f"Error: {error}" for error in report.errors)
    yield report.summary()


def coverage(report: Report, loaded: Loaded) -> Iterator[str]:
    """A mob is an entity that has goals."""
    mobs = known = whole = 0
    for entity in report.entities:
        if (definition := loaded.definitions.get(entity.id)) is None:
            continue
        kind = definition.type
        names = {name for form in (kind, *kind.states.values()) for name in vars(form)["parts"]}
        if goals := {name for name in names if name.startswith(_GOAL_PREFIX)}:
            mobs += 1
            known += goals <= GOALS.keys() and goals.isdisjoint(entity.unsupported)
            whole += not any(name.startswith(_GOAL_PREFIX) for name in entity.unsupported)
    yield report.summary()
    yield f"Mobs with every goal supported: {known} of {mobs}."
    yield f"Mobs with every field of every goal supported too: {whole} of {mobs}."
    missed = Counter(name for entity in report.entities for name in entity.unsupported)
    if missed:
        yield "Most often missing:"
    yield from (f"{count:5} {name}" for name, count in missed.most_common(_MOST_MISSED))
