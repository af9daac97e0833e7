"""Seats, riders that come with a mob, and goading it."""

from collections.abc import Set
from dataclasses import dataclass

from wildrock.entity import Actor, Component, Flag, Looks, Mob, PlayerActor, Signal
from wildrock.entity.components import Boostable, Rideable
from wildrock.entity.goals import PlayerRideTamed
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.storms import spawn_near
from wildrock.plugins.addons.translators import Translators

TABLE = Translators()

MOST_SEATS = 64
_COUNT_RIDERS_EVERY = 2


@dataclass(kw_only=True)
class PackRideable(Rideable):
    families: Set[str]
    """Who may ride. With none, anybody may."""
    widest_rider: float
    seats_sneakers: bool
    on_enter: Trigger
    on_exit: Trigger

    def __post_init__(self) -> None:
        super().__post_init__()
        self._aboard: list[Actor] = []

    def accepts(self, mob: Mob, rider: Actor) -> bool:
        welcome = not self.families or not self.families.isdisjoint(rider.families)
        fits = not self.widest_rider or rider.dimensions.width <= self.widest_rider
        return welcome and fits and super().accepts(mob, rider)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        willing = (self.seats_sneakers or not player.is_sneaking) and self.accepts(mob, player)
        return self.ride_text if willing else None

    def start(self, mob: Mob) -> None:
        self._aboard = mob.riders
        self._taken = {seat: rider.runtime_id for seat, rider in enumerate(self._aboard)}
        if self.on_enter or self.on_exit:
            self._watch(mob)

    def on_timer(self, mob: Mob) -> None:
        before, self._aboard = self._aboard, mob.riders
        self._watch(mob)
        for rider in before:
            if rider not in self._aboard:
                self.on_exit.fire(mob, rider)
        for rider in self._aboard:
            if rider not in before:
                self.on_enter.fire(mob, rider)

    def stop(self, mob: Mob) -> None:
        """Riders stay on if another group brings seats, as when a horse is tamed under one."""
        if mob.get(Rideable) is None:
            super().stop(mob)

    def _watch(self, mob: Mob) -> None:
        if self._aboard:
            self.set_timer(mob, _COUNT_RIDERS_EVERY)
        else:
            self.set_timer(mob, float("inf"), until=Signal.HAS_RIDER)


@TABLE("rideable")
def _rideable(f: Fields) -> Part:
    count = f.whole("seat_count", 1, 1, MOST_SEATS)
    seats = []
    for number, seat in enumerate(f.children("seats")):
        seat.only("min_rider_count", *range(number + 2))
        seat.only("max_rider_count", *range(count, MOST_SEATS + 1))
        seat.client_only(
            "lock_rider_rotation", "third_person_camera_radius", "camera_relax_distance_smoothing"
        )
        seats.append(seat.point("position"))
    if len(seats) > count:
        f.unsupported("seats")  # Seats that move as others get on.
    f.only("controlling_seat", 0)
    f.only("pull_in_entities", False)
    f.only("rider_can_interact", False)
    f.only("dismount_mode", "default")
    rideable = PackRideable(
        seats=(seats + (seats[-1:] or [f.point("position")]) * count)[:count],
        ride_text=f.text("interact_text", "") or "action.interact.mount",
        families=frozenset(f.texts("family_types")),
        widest_rider=f.number("passenger_max_width", 0, least=0),
        seats_sneakers=not f.flag("crouching_skip_interact", True),
        on_enter=f.trigger("on_rider_enter_event"),
        on_exit=f.trigger("on_rider_exit_event"),
    )
    return Part(components=[rideable], turn=Turn.RIDE)


@TABLE("input_ground_controlled")
def _input_ground_controlled(f: Fields) -> Part:
    return Part(looks=Looks(flags={Flag.KEYBOARD_CONTROLLED}), goals=[(0, PlayerRideTamed())])


@TABLE("addrider")
def _add_rider(f: Fields) -> Part:
    riders = [
        (each.entity("entity_type"), each.text("spawn_event", "") or None)
        for each in (f.children("riders") or [f])[:MOST_SEATS]
    ]

    def bring_riders(mob: Mob) -> None:
        rideable, stays = mob.get(Rideable), mob.persistent
        for identifier, event in riders:
            if rideable is None or len(mob.riders) >= len(rideable.seats):
                break
            if rider := spawn_near(mob, identifier, mob.position, event, persistent=stays):
                rideable.seat(mob, rider)
        mob.persistent = stays

    return Part(on_gain=bring_riders)


@TABLE("boostable")
def _boostable(f: Fields) -> Component | None:
    first, *others = f.children("boost_items", "item") or [f.child("boost_items")]
    ticks = f.ticks("duration", 3)
    damage, leftover = first.whole("damage", 1, least=0), first.items("replace_item|replaceItem")
    for other in others:
        other.only("damage", damage)
        other.only("replace_item|replaceItem", first.peek("replace_item|replaceItem"))
    return Boostable(
        boost_items=[item for each in (first, *others) for item in each.items("item")],
        speed_multiplier=f.number("speed_multiplier", 1, least=0),
        min_duration=ticks,
        max_duration=ticks,
        damage=damage,
        replace_item=next(iter(leftover), None),
    )
