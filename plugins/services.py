"""What the server lends to plugins' handles, beyond what authors see as `plugin.server`."""

from collections.abc import Container
from dataclasses import dataclass

from wildrock.entity import CustomRegistry
from wildrock.plugins.interfaces import Server


@dataclass(frozen=True, kw_only=True)
class Services:
    server: Server
    custom_entities: CustomRegistry
    items: Container[str]
    looks: Container[str]
    """The entity types that clients can draw with no resource pack."""
