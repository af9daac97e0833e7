"""How far one of a pack's events has gone in setting off others."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class EventChain:
    depth: int = 0
    length: int = 0
    warned_of: set[str] = field(default_factory=set)
    """The entity types whose loops have been logged."""
