"""The handle through which a plugin registers everything, so that all of it can be undone."""

from wildrock.plugins.belongings import BelongingsPart
from wildrock.plugins.commands import CommandPart
from wildrock.plugins.ecology import EcologyPart
from wildrock.plugins.entities import EntityPart
from wildrock.plugins.listening import EventPart
from wildrock.plugins.screens import ScreenPart
from wildrock.plugins.tasks.part import TaskPart


class Plugin(
    EcologyPart,
    EntityPart,
    EventPart,
    ScreenPart,
    CommandPart,
    TaskPart,
    BelongingsPart,
):
    """What a plugin's `setup` function is given. Each base class is one part of what it offers."""
