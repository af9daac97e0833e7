"""Goals that need a village, or its doors."""

from dataclasses import dataclass

from wildrock.entity import Goal, Mob, Signal
from wildrock.entity.goals import (
    GoSomewhere,
    MoveIndoors,
    MoveThroughVillage,
    OfferFlower,
    OpenDoor,
)
from wildrock.entity.goals.hooks import MobTest
from wildrock.entity.village.village import OUTSKIRTS
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import by_chance, condition, goal_table, speed
from wildrock.world import Vec3

TABLE = goal_table()


@dataclass(kw_only=True)
class ReturnToVillage(GoSomewhere):
    """Head back when it has strayed into the outskirts of a village."""

    interval: float = 60
    xz_dist: int = 16

    def find_spot(self, mob: Mob) -> Vec3 | None:
        village = mob.host.villages.near(mob.position, OUTSKIRTS)
        if village is None or mob.distance_to(village.centre) <= village.radius:
            return None
        return mob.senses.random_spot(self.xz_dist, self.y_dist, towards=village.centre)


@dataclass(kw_only=True)
class OfferFlowerWhen(OfferFlower):
    """OfferFlower, when a filter says so."""

    wakes_on = Signal.NONE
    when: MobTest | None = None

    def can_start(self, mob: Mob) -> bool:
        return (self.when is None or self.when(mob)) and super().can_start(mob)


@TABLE("move_towards_dwelling_restriction")
def _move_towards_dwelling_restriction(fields: Fields) -> Goal:
    return ReturnToVillage(speed_multiplier=speed(fields))


@TABLE("move_through_village")
def _move_through_village(fields: Fields) -> Goal:
    at_night = fields.flag("only_at_night")
    return MoveThroughVillage(speed_multiplier=speed(fields), only_at_night=at_night)


@TABLE("move_indoors")
def _move_indoors(fields: Fields) -> Goal:
    goal = MoveIndoors(speed_multiplier=speed(fields, default=0.8))
    return goal.tuned(cooldown=fields.ticks("timeout_cooldown", 8))


@TABLE("open_door")
def _open_door(fields: Fields) -> Goal:
    return OpenDoor(close_door_after=fields.flag("close_door_after", True))


@TABLE("offer_flower")
def _offer_flower(fields: Fields) -> Goal:
    return OfferFlowerWhen(
        interval=by_chance(fields.number("chance_to_start", 0.000125)),
        max_offer_flower_duration=fields.ticks("max_offer_flower_duration", 20),
        when=condition(fields),
    )
