"""The limits that keep entities which spawn entities from burying the server."""

from typing import Any

from wildrock.entity import Actor, Category, Entity, Mob, MobBehaviour
from wildrock.entity.components.shooter import Shot
from wildrock.plugins.addons.names import without_event
from wildrock.plugins.addons.runtime import spawn_with_event
from wildrock.world.geometry import Point

MOST_IN_A_CROWD, CROWD_RADIUS = 256, 32.0
MOST_IN_THE_WORLD = 30_000
MOST_AT_ONCE = 64


def has_room(source: Actor, at: Point | None = None) -> bool:
    """Whether an entity may add one more. Players' and plugins' spawns do not ask."""
    entities = source.host.entities
    if len(entities._by_runtime_id) >= MOST_IN_THE_WORLD:
        return False
    return len(entities.actors_near(at or source.position, CROWD_RADIUS)) < MOST_IN_A_CROWD


def spawn_near(
    source: Actor, name: str, at: Point, event: str | None = None, **options: Any
) -> Entity | None:
    """None if there is no such entity, no room for it, or a plugin forbids it."""
    host = source.host
    if without_event(name) not in host.entities.registry or not has_room(source, at):
        return None
    entity = spawn_with_event(host, name, at, event, **{"persistent": False, **options})
    return None if entity.removed else entity


class PackShot(Shot):
    """A pack may shoot mobs, which may shoot too. Only plain projectiles fly in any crowd."""

    def fire(self, mob: Mob, at: Actor | Point, start: Point | None = None) -> Entity | None:
        what = mob.host.entities.registry.create(self.projectile)
        kind = what.type if isinstance(what, MobBehaviour) else None
        may_multiply = kind and (kind.category is not Category.PROJECTILE or kind.goals)
        return None if may_multiply and not has_room(mob) else super().fire(mob, at, start)
