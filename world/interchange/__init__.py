"""The game's own worlds, into a Wildrock database and out again, with every record unchanged."""

from wildrock.world.interchange.exporting import export_world
from wildrock.world.interchange.importing import awaits_import, import_in_place, import_world
from wildrock.world.interchange.progress import Progress, Summary

__all__ = [
    "Progress",
    "Summary",
    "awaits_import",
    "export_world",
    "import_in_place",
    "import_world",
]
