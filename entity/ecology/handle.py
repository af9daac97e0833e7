"""The base class of every ecology handle, ours and plugins' alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wildrock.entity.ecology.species import Species


class EcologyHandle(ABC):
    """One behaviour, as a frozen dataclass whose fields are its section of a profile.

    One is made for each species whose profile has that section, and all animals of the species
    share it. What differs between them belongs on the goals and components that it gives them.
    A ValueError from `__post_init__` is reported as a mistake in the profile.
    """

    @abstractmethod
    def equip(self, species: Species) -> None:
        """Give the species its goals and components. It is run again after a reload."""
