"""Animals that flock, herd, graze, flee, hunt and raise their young, as their profiles say."""

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.species import Species, Urgency

__all__ = [
    "EcologyHandle",
    "Species",
    "Urgency",
]
