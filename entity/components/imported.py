"""Making sense of what the game saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nbtlib import Compound

from wildrock.entity.component import Component
from wildrock.entity.mob import Mob


@dataclass(kw_only=True)
class ImportedGroups(Component):
    """Enter the states that stand for the component groups of a mob that the game saved."""

    states: Mapping[str, str] = field(default_factory=dict)
    """Each group's name, and its state."""

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        for group, state in self.states.items():
            if f"+{group}" in record.get("definitions", ()):
                mob.enter(state)
