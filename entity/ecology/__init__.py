"""Animals that flock, herd, graze, flee, hunt and raise their young, as their profiles say."""

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.leading import inform
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.ecology.steering import Steering, neighbours, steer

__all__ = [
    "EcologyHandle",
    "Species",
    "Steering",
    "Urgency",
    "inform",
    "neighbours",
    "steer",
]
