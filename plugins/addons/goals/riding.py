"""Goals of mounts and of riders."""

from dataclasses import dataclass

from wildrock.entity import Goal, Mob, Signal, Sleep
from wildrock.entity.goals import (
    ControlledByPlayer,
    FindMount,
    Float,
    MountPathing,
    PlayerRideTamed,
    RunAroundLikeCrazy,
)
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.components import ItemControllable
from wildrock.plugins.addons.goals.reading import distance, goal_table, speed
from wildrock.world import Trait

TABLE = goal_table()

_RIDER_CHECK = Sleep(5, Signal.OUT_OF_LIQUID)


@dataclass(kw_only=True)
class FloatUnderRiders(Float):
    """Float, and throw off its riders if its head stays under water."""

    sink_with_passengers: bool = False
    dismount_after: int = 0

    _under_since: int | None = None

    def tick(self, mob: Mob) -> Sleep:
        riders = mob.riders
        sinks = self.sink_with_passengers and riders
        mob.jump_control.keep_afloat(0.0 if sinks else self.chance_per_tick_to_float)
        if not (riders and Trait.WATER in mob.host.get_block(mob.eye_position).traits):
            self._under_since = None
        elif self._under_since is None:
            self._under_since = mob.now
        if self._under_since is not None and mob.now - self._under_since >= self.dismount_after:
            for rider in riders:
                rider.dismount()
        return _RIDER_CHECK if riders else Sleep(until=Signal.OUT_OF_LIQUID | Signal.HAS_RIDER)

    def stop(self, mob: Mob) -> None:
        self._under_since = None
        super().stop(mob)


@dataclass(kw_only=True)
class ControlledByItem(ControlledByPlayer):
    """ControlledByPlayer, with the items of its ItemControllable."""

    def can_start(self, mob: Mob) -> bool:
        reins = mob.get(ItemControllable)
        self.control_items = reins.control_items if reins else ()
        return super().can_start(mob)


@TABLE("float")
def _float(fields: Fields) -> Goal:
    return FloatUnderRiders(
        chance_per_tick_to_float=fields.number("chance_per_tick_to_float", 0.8, 0, 1),
        sink_with_passengers=fields.flag("sink_with_passengers"),
        dismount_after=fields.ticks("time_under_water_to_dismount_passengers", 0),
    )


@TABLE("controlled_by_player")
def _controlled_by_player(fields: Fields) -> Goal:
    return ControlledByItem(mount_speed_multiplier=speed(fields, "mount_speed_multiplier"))


@TABLE("player_ride_tamed")
def _player_ride_tamed(fields: Fields) -> Goal:
    return PlayerRideTamed()


@TABLE("run_around_like_crazy")
def _run_around_like_crazy(fields: Fields) -> Goal:
    return RunAroundLikeCrazy(speed_multiplier=speed(fields))


@TABLE("mount_pathing")
def _mount_pathing(fields: Fields) -> Goal:
    return MountPathing(
        speed_multiplier=speed(fields),
        target_dist=distance(fields, "target_dist", 0),
        track_target=fields.flag("track_target"),
    )


@TABLE("find_mount")
def _find_mount(fields: Fields) -> Goal:
    reach = fields.number("mount_distance", -1)
    return FindMount(
        within_radius=distance(fields, "within_radius", 0) or FindMount.within_radius,
        mount_distance=reach if reach >= 0 else None,
        start_delay=fields.whole("start_delay", 0, least=0),
        target_needed=fields.flag("target_needed"),
        avoid_water=fields.flag("avoid_water"),
        max_failed_attempts=fields.whole("max_failed_attempts", 20, least=1),
    )
