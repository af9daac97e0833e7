"""The commands that a pack's entities may run: those that act on the world, not on the server."""

import re
from typing import Protocol, cast

from wildrock.entity import Entity
from wildrock.plugins.addons.fields import Fields
from wildrock.world.items import full_name

ALLOWED = frozenset({
    "clear", "damage", "effect", "event", "fill", "give", "kill", "msg", "playsound",
    "replaceitem", "say", "setblock", "summon", "teleport", "tell", "time", "title", "tp", "w",
    "weather", "xp",
})  # fmt: skip

_WHAT_SELECTORS_LACK = re.compile(
    r"@initiator|(?<=[\[,])\s*(?:tag|scores|hasitem|haspermission|has_property|lm?|r[xy]m?)(?=\s*=)"
)


class _Commander(Protocol):
    def _run_as_entity(self, entity: Entity, line: str) -> None: ...


def checked_command(fields: Fields, line: str) -> str | None:
    """The line without its slash, or None for one that is reported instead."""
    line = " ".join(line.split()).removeprefix("/")
    name = line.partition(" ")[0].lower()
    lacking = [f"selector.{word.strip()}" for word in _WHAT_SELECTORS_LACK.findall(line)]
    if name not in ALLOWED:
        lacking = [f"command.{name}"]
    elif name == "summon" and not fields.context.has_entity(identifier := _summoned_by(line)):
        fields.lacks(f"entity.{identifier}")  # It is still tried, as a plugin may add it.
    elif not lacking:
        fields.context.mentions.commands.add(line)
    fields.lacks(*lacking)
    return None if lacking else line


def _summoned_by(line: str) -> str:
    return full_name(line.partition(" ")[2].partition(" ")[0].lower())


def run_command(entity: Entity, line: str) -> None:
    """Once every entity has had its turn in this tick."""
    cast(_Commander, entity.host)._run_as_entity(entity, line)
