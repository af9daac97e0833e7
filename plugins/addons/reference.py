"""The page that lists what packs may use, written from the tables that read them.

python -m wildrock.plugins.addons.reference docs
"""

import argparse
import textwrap
from collections.abc import Iterable
from pathlib import Path

from wildrock.plugins.addons.commands import ALLOWED
from wildrock.plugins.addons.components import COMPONENTS
from wildrock.plugins.addons.events import EVENT_ACTIONS
from wildrock.plugins.addons.filters.compiler import TESTS
from wildrock.plugins.addons.goals import GOALS
from wildrock.plugins.addons.molang.queries import QUERIES

PAGE = "reference/addons.md"

_COMPONENT, _GOAL = "minecraft:", "minecraft:behavior."
_WIDTH = 140
_HEADING = """\
<!-- Written by `python -m wildrock.plugins.addons.reference docs`. Edit the tables. -->
# What packs may use

A name here may still have fields that are not carried out. `wildrock check-pack` [names those](../addons.md#the-report).
"""  # noqa: E501


def page() -> str:
    names = [name for name in (*COMPONENTS, *GOALS) if name.startswith(_COMPONENT)]
    sections = {
        "Components": (n.removeprefix(_COMPONENT) for n in names if not n.startswith(_GOAL)),
        "Goals": (name.removeprefix(_GOAL) for name in names if name.startswith(_GOAL)),
        "Event actions": EVENT_ACTIONS,
        "Filter tests": TESTS,
        "Molang queries": QUERIES,
        "Commands": ALLOWED,
    }
    return "\n".join((_HEADING, *(_section(*pair) for pair in sections.items())))


def _section(title: str, names: Iterable[str]) -> str:
    quoted = [f"`{name}`" for name in sorted(names)]
    return f"## {title} ({len(quoted)})\n\n{textwrap.fill(', '.join(quoted), _WIDTH)}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the list of what packs may use.")
    parser.add_argument("folder", type=Path)
    (parser.parse_args().folder / PAGE).write_text(page(), encoding="utf-8", newline="\n")
