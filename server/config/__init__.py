"""The owner's files in the data folder: settings, permissions and the allow list."""

from wildrock.server.config.allowlist import AllowList
from wildrock.server.config.files import ConfigError
from wildrock.server.config.permissions import PermissionChange, PermissionLevel, Permissions
from wildrock.server.config.properties import load_settings, write_default_properties
from wildrock.server.config.settings import Settings

__all__ = [
    "AllowList",
    "ConfigError",
    "PermissionChange",
    "PermissionLevel",
    "Permissions",
    "Settings",
    "load_settings",
    "write_default_properties",
]
