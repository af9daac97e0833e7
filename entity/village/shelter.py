"""Being indoors, and shutting the door."""

from wildrock.entity.host import Host
from wildrock.entity.mob import Mob
from wildrock.entity.village.village import Door
from wildrock.world.geometry import BlockPos, Box, Face, Vec3

_ROOM_SIZE = 12.0
_CLEAR_OF_THE_DOORWAY = 0.5
_DOORWAY_RANGE = 3.0


def wants_shelter(mob: Mob) -> bool:
    return not mob.host.is_daytime or mob.host.is_raining


def is_indoors(mob: Mob) -> bool:
    """Under a roof, and in sight of the inside of a house's door, which rules out the eaves."""
    host, here = mob.host, mob.position
    doors = host.villages.doors_near(here, _ROOM_SIZE)
    if not (doors and host.is_under_roof(here)):
        return False
    return any(
        door.depth_of(here) > _CLEAR_OF_THE_DOORWAY
        and host.entities.has_line_of_sight(mob.eye_position, door.step(1).beside(Face.UP).centre)
        for door in doors
    )


def spot_by(host: Host, door: Door, steps: int) -> Vec3:
    """So many steps into the house, or out of it if negative, or fewer if something is there."""
    way = 1 if steps > 0 else -1
    reached = way
    while reached != steps and not host.get_block(door.step(reached + way)).boxes:
        reached += way
    return door.step(reached).bottom_centre


def shut_if_clear(host: Host, door: BlockPos) -> bool:
    """False if somebody is in the doorway."""
    doorway = Box.standing_at(door.bottom_centre, 1.0, 2.0)
    around = host.entities.actors_near(door.centre, _DOORWAY_RANGE, ("mob", "player"))
    if any(actor.box.intersects(doorway) for actor in around):
        return False
    host.set_door_open(door, False)
    return True
