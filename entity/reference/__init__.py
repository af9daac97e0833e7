"""The manual's reference pages, written from the definitions of goals, components and mobs."""

from wildrock.entity.defaults import register_defaults
from wildrock.entity.reference.ecology import ecology_page
from wildrock.entity.reference.mobs import mob_page
from wildrock.entity.reference.parts import component_page, goal_page
from wildrock.entity.registry import Registry

_NOTICE = "<!-- Written by `python -m wildrock.entity.reference docs`. Edit the definitions. -->"


def pages() -> dict[str, str]:
    """Each page's path in the manual, and its text."""
    registry = Registry()
    register_defaults(registry)
    writers = {
        "reference/goals.md": goal_page,
        "reference/components.md": component_page,
        "reference/mobs.md": mob_page,
        "reference/ecology.md": ecology_page,  # Last, since it equips the registry's mobs.
    }
    return {name: "\n".join((_NOTICE, *write(registry))) + "\n" for name, write in writers.items()}
