"""The handle through which a plugin registers everything, so that all of it can be undone."""

from wildrock.plugins.entities import EntityPart
from wildrock.plugins.listening import EventPart


class Plugin(
    EntityPart,
    EventPart,
):
    """What a plugin's `setup` function is given. Each base class is one part of what it offers."""
