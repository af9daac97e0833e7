"""Goals that need a village: sheltering in it, going round it and defending it."""

from collections import deque
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.goals.targeting import TargetGoal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.village.shelter import is_indoors, shut_if_clear, spot_by, wants_shelter
from wildrock.entity.village.village import OUTSKIRTS, Door
from wildrock.world.geometry import BlockPos

_UNTIL_PATH_ENDS = Sleep(until=Signal.PATH_ENDED)
_DOORS_REMEMBERED = 15
_HOUSES_COMPARED = 4
_ELBOW_ROOM = 3.0
"""Each villager this close to a house's inside makes the house seem this much farther."""
_SETTLING_TICKS = 100
_AT_THE_DOOR = 2.0
_EARSHOT = 16.0


@dataclass(kw_only=True)
class MoveIndoors(Goal):
    """Go into a house at night and in the rain, and shut its door."""

    controls = Control.MOVE
    wakes_on = Signal.NIGHT | Signal.RAINING
    interval: float = 150
    speed_multiplier: float = 0.8
    search_range: float = 48.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._out_of_reach: deque[BlockPos] = deque(maxlen=_DOORS_REMEMBERED)

    def can_start(self, mob: Mob) -> bool:
        if not wants_shelter(mob) or is_indoors(mob):
            return False
        doors = mob.host.villages.doors_near(mob.position, self.search_range)
        if not doors:
            return False
        untried = [door for door in doors if door.position not in self._out_of_reach] or doors
        self._door = min(untried[:_HOUSES_COMPARED], key=lambda door: self._trouble(mob, door))
        return True

    def start(self, mob: Mob) -> None:
        self._settled_at: int | None = None
        self._is_done = False
        mob.navigator.move_to(spot_by(mob.host, self._door, 2), self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        return not self._is_done

    def tick(self, mob: Mob) -> Sleep | None:
        if self._settled_at is None:
            if mob.navigator.travelling:
                return _UNTIL_PATH_ENDS
            if not is_indoors(mob):
                self._out_of_reach.append(self._door.position)
                self._is_done = True
                return None
            # Standing a while gives RestrictOpenDoor time to start before it strolls out again.
            self._settled_at = mob.now + _SETTLING_TICKS
            self._out_of_reach.clear()
        if mob.now < self._settled_at:
            return Sleep(self._settled_at - mob.now)
        stands = mob.host.get_block(self._door.position).name in mob.host.entities._wooden_doors
        if stands and mob.navigator.can_open_doors:
            shut_if_clear(mob.host, self._door.position)
        self._is_done = True
        return None

    def _trouble(self, mob: Mob, door: Door) -> float:
        inside = door.step(2).bottom_centre
        lodgers = mob.host.entities.actors_near(inside, _ELBOW_ROOM, "villager")
        return mob.distance_to(door.position.bottom_centre) + _ELBOW_ROOM * len(lodgers)


@dataclass(kw_only=True)
class MoveThroughVillage(Goal):
    """Go from door to door of a village that has villagers."""

    controls = Control.MOVE
    interval: float = 90
    speed_multiplier: float = 1.0
    only_at_night: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.wakes_on = Signal.NIGHT if self.only_at_night else Signal.NONE
        self._visited: deque[BlockPos] = deque(maxlen=_DOORS_REMEMBERED)

    def can_start(self, mob: Mob) -> bool:
        village = mob.host.villages.near(mob.position, OUTSKIRTS)
        if village is None or not village.population:
            return False
        # Those that it has not seen come first, and then those that it saw longest ago.
        recency = {pos: rank for rank, pos in enumerate(self._visited)}
        here = mob.position
        ranked = (
            (recency.get(d.position, -1), here.distance_to(d.position), d) for d in village.doors
        )
        elsewhere = [entry for entry in ranked if entry[1] > 2 * _AT_THE_DOOR]
        if elsewhere:
            self._door = min(elsewhere)[2]
        return bool(elsewhere)

    def start(self, mob: Mob) -> None:
        doorstep = spot_by(mob.host, self._door, -2)
        mob.navigator.move_to(doorstep, self.speed_multiplier, within=_AT_THE_DOOR)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return _UNTIL_PATH_ENDS

    def stop(self, mob: Mob) -> None:
        self._visited.append(self._door.position)


@dataclass(kw_only=True)
class DefendVillageTarget(TargetGoal):
    """Turn on whoever has hurt a villager of its village, or one within earshot."""

    interval: float = 20
    must_see_forget_duration: int = 300

    def find_target(self, mob: Mob) -> Actor | None:
        village = mob.host.villages.near(mob.position, OUTSKIRTS)
        suspects = village.aggressors if village else []
        suspects += filter(None, (v.attacker for v in mob.senses.nearby(_EARSHOT, "villager")))
        culprits = [
            actor
            for actor in suspects
            if actor.identifier != mob.identifier
            and mob.distance_to(actor) <= mob.follow_range
            and self.can_attack(mob, actor)
        ]
        return min(culprits, key=mob.distance_to, default=None)
