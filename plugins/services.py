"""What the server lends to plugins' handles, beyond what authors see as `plugin.server`."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wildrock.entity.ecology.profile_book import ProfileBook
from wildrock.plugins.entity_services import EntityTypes, LiveEntities, Packs
from wildrock.plugins.interfaces import Server
from wildrock.plugins.screen_host import ScreenHost
from wildrock.plugins.tasks.background import Background
from wildrock.plugins.tasks.scheduler import Scheduler
from wildrock.world import Biome

if TYPE_CHECKING:
    from wildrock.plugins.commands import CommandForm


@dataclass(frozen=True, kw_only=True)
class Services:
    server: Server
    screens: ScreenHost
    scheduler: Scheduler = field(default_factory=Scheduler)
    background: Background = field(default_factory=Background)
    add_command: Callable[[CommandForm], Callable[[], None]]
    """Returns what removes it."""
    entity_types: EntityTypes
    live_entities: LiveEntities
    ecology: ProfileBook
    packs: Packs
    items: Container[str]
    blocks: Container[str]
    biomes: Sequence[Biome]
