"""What a set of packs amounts to. The server and `check-pack` both go by this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wildrock.entity import MobType, Registry
from wildrock.plugins.addons.files import Pack
from wildrock.plugins.addons.loading import Loaded, load_packs
from wildrock.plugins.addons.report import Report
from wildrock.server.addons.command_lines import check_commands
from wildrock.server.packs.reading import ResourcePack, pack_of
from wildrock.world.tables import GameTables

BuiltIn = Mapping[str, MobType | None]


@dataclass(frozen=True)
class Contents:
    loaded: Loaded
    resource_packs: list[ResourcePack]
    """The top one first."""


def built_in_types(registry: Registry) -> BuiltIn:
    mobs = registry._mobs
    return {name: mobs[name].given if name in mobs else None for name in registry.names()}


def read_contents(
    behaviour: Sequence[Pack],
    resources: Sequence[Pack],
    tables: GameTables,
    built_in: BuiltIn,
    report: Report,
) -> Contents:
    loaded = load_packs(behaviour, tables, built_in, report)
    check_commands(loaded, tables, built_in, report)
    offered = []
    for pack in resources:
        faults: list[str] = []
        try:
            # As in the game, players may decline only if the world has no behaviour pack.
            required = bool(behaviour)
            offered.append(pack_of(Path(pack.title), pack.files, faults.append, required=required))
        except ValueError as error:
            faults.append(str(error))
        report.errors += (pack.place + fault for fault in faults)
    return Contents(loaded, offered)
