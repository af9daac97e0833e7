"""The manual's reference pages, written from the definitions of goals, components and mobs."""

from wildrock.entity.defaults import register_defaults
from wildrock.entity.reference.ecology import ecology_page
from wildrock.entity.reference.mobs import mob_page
from wildrock.entity.reference.parts import component_page, goal_page
from wildrock.entity.registry import Registry

_NOTICE = "<!-- Written by `python -m wildrock.entity.reference docs`. Edit the definitions. -->"


def pages() -> dict[str, str]:
    """Each page's file name and text."""
    registry = Registry()
    register_defaults(registry)
    writers = {"goals.md": goal_page, "components.md": component_page, "mob-reference.md": mob_page}
    writers["ecology-reference.md"] = ecology_page  # Last, since it equips the registry's mobs.
    return {name: "\n".join((_NOTICE, *write(registry))) + "\n" for name, write in writers.items()}
