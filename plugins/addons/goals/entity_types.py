"""The "entity_types" of a goal: whom it concerns."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Actor, Mob
from wildrock.entity.goals.hooks import ActorTest
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.goals.reading import distance

USUAL_DISTANCE = 16.0


@dataclass(frozen=True, kw_only=True)
class EntityType:
    """What every entry has. A goal that reads more of it extends this."""

    filter: Filter
    max_dist: float
    must_see: bool

    def includes(self, mob: Mob, actor: Actor, apart: float) -> bool:
        return (
            apart <= self.max_dist
            and self.filter.test(mob, actor)
            and (not self.must_see or mob.senses.can_see(actor))
        )


def read_kinds(fields: Fields) -> list[EntityType]:
    return [
        EntityType(
            filter=entry.filter(),
            max_dist=distance(entry, "max_dist", USUAL_DISTANCE),
            must_see=entry.flag("must_see"),
        )
        for entry in fields.children("entity_types")
    ]


def any_of(kinds: Sequence[EntityType]) -> ActorTest | None:
    """Whether an actor is of any of them. None if there are none, which leaves anybody."""

    def test(mob: Mob, actor: Actor) -> bool:
        apart = mob.distance_to(actor)
        return any(kind.includes(mob, actor, apart) for kind in kinds)

    return test if kinds else None


def read_test(fields: Fields) -> ActorTest | None:
    return any_of(read_kinds(fields))
