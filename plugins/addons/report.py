"""The account of what packs ask for and do not get."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class EntityReport:
    id: str
    file: str
    unsupported: tuple[str, ...]

    def __str__(self) -> str:
        if not self.unsupported:
            return f"{self.id} is fully supported."
        return f"{self.id} is partly supported. Missing: {', '.join(self.unsupported)}"


@dataclass
class Report:
    entities: list[EntityReport] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Mistakes in the packs. Each begins with its file."""
    out_of_scope: list[str] = field(default_factory=list)
    """What packs hold besides entities, and we do not run."""
    notes: list[str] = field(default_factory=list)
    """What is sound but is not used, lacks something, or behaves otherwise than in the game."""

    def warnings(self) -> Iterator[str]:
        yield from (f"Out of scope: {what}" for what in self.out_of_scope)
        yield from (f"Note: {note}" for note in self.notes)

    def summary(self) -> str:
        whole = sum(not entity.unsupported for entity in self.entities)
        return (
            f"Entities: {whole} fully and {len(self.entities) - whole} partly supported. "
            f"Errors: {len(self.errors)}."
        )

    def to_json(self) -> dict[str, Any]:
        """The last two keys are there only if they have something to say."""
        always = ("entities", "errors")
        return {key: value for key, value in asdict(self).items() if value or key in always}
