"""The limits that keep entities which spawn entities from burying the server."""

from wildrock.entity import Actor

MOST_IN_A_CROWD, CROWD_RADIUS = 256, 32.0
MOST_IN_THE_WORLD = 30_000


def has_room(source: Actor) -> bool:
    """Whether an entity may add one more. Players' and plugins' spawns are never refused."""
    entities = source.host.entities
    if len(entities._by_runtime_id) >= MOST_IN_THE_WORLD:
        return False
    return len(entities.actors_near(source.position, CROWD_RADIUS)) < MOST_IN_A_CROWD
