"""The owner's files in the data folder: the settings, and the lists of players."""

from wildrock.server.config.access import AccessLists
from wildrock.server.config.files import ConfigError
from wildrock.server.config.permissions import PermissionLevel
from wildrock.server.config.player_list import Identity
from wildrock.server.config.properties import load_settings, write_default_properties
from wildrock.server.config.settings import Settings
from wildrock.server.config.variables import apply_variables

__all__ = [
    "AccessLists",
    "ConfigError",
    "Identity",
    "PermissionLevel",
    "Settings",
    "apply_variables",
    "load_settings",
    "write_default_properties",
]
