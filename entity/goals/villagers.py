"""Goals of villagers among players and each other, and of the golem who is fond of children."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.components.breeding import give_birth
from wildrock.entity.components.dwelling import Fertile
from wildrock.entity.components.trading import Trader
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.looking import LookAtPlayer
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world.items import ItemStack

_GLANCE_TICKS = 10
"""How often a goal looks whether the other party is still there."""
_HEARTS_TICKS = 40
_ARMS_LENGTH = 1.5
_WITHIN_TOUCH = 2.5
_LOST_TOUCH = 16.0
_PLAYGROUND = 6


def _customer(mob: Mob) -> Actor | None:
    trader = mob.get(Trader)
    return trader.customer if trader else None


def _is_child(actor: Actor) -> bool:
    return isinstance(actor, Mob) and actor.is_baby


def _keep_up(mob: Mob, other: Actor, speed_multiplier: float) -> None:
    if not mob.navigator.travelling:
        mob.navigator.follow(other, speed_multiplier, within=_ARMS_LENGTH)


@dataclass(kw_only=True)
class TradeWithPlayer(Goal):
    """Stand still for a customer. Whatever interrupts it ends the trade."""

    controls = Control.MOVE | Control.JUMP
    wakes_on = Signal.TRADING

    def can_start(self, mob: Mob) -> bool:
        return _customer(mob) is not None

    def start(self, mob: Mob) -> None:
        mob.navigator.stop()

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(_GLANCE_TICKS)

    def stop(self, mob: Mob) -> None:
        if trader := mob.get(Trader):
            trader.serve(mob, None)


@dataclass(kw_only=True)
class LookAtTradingPlayer(Goal):
    """Watch its customer."""

    controls = Control.LOOK
    wakes_on = Signal.TRADING

    def can_start(self, mob: Mob) -> bool:
        self._watched = _customer(mob)
        return self._watched is not None

    def start(self, mob: Mob) -> None:
        assert self._watched is not None
        mob.look_control.look_at(self._watched)

    def can_continue(self, mob: Mob) -> bool:
        return _customer(mob) is self._watched

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(_GLANCE_TICKS)


@dataclass(kw_only=True)
class Interact(LookAtPlayer):
    """Stop walking to watch somebody who is close."""

    controls = Control.MOVE | Control.LOOK
    look_distance: float = 3.0


@dataclass(kw_only=True)
class MakeLove(Goal):
    """Court another of its kind and have a child, if the village has room. Both need Fertile."""

    controls = Control.MOVE | Control.LOOK
    interval: float = 1500
    speed_multiplier: float = 0.6
    search_range: float = 8.0
    courtship_time: int = 300

    def can_start(self, mob: Mob) -> bool:
        def is_match(other: Actor) -> bool:
            return other.identifier == mob.identifier and _is_willing(other)

        if not (_is_willing(mob) and _has_room(mob)):
            return False
        partner = mob.senses.nearest(self.search_range, "mob", is_match)
        if isinstance(partner, Mob):
            self._partner = partner
        return partner is not None

    def start(self, mob: Mob) -> None:
        self._birth_at = mob.now + self.courtship_time
        mob.look_control.look_at(self._partner)

    def can_continue(self, mob: Mob) -> bool:
        # A partner who is walking off has as long again to be caught up with.
        in_time = mob.now <= self._birth_at + self.courtship_time
        near = mob.distance_to(self._partner) <= _LOST_TOUCH
        return in_time and near and _is_willing(mob) and _is_willing(self._partner)

    def tick(self, mob: Mob) -> Sleep:
        partner = self._partner
        _keep_up(mob, partner, self.speed_multiplier)
        if mob.distance_to(partner) > _WITHIN_TOUCH or not mob.senses.can_see(partner):
            return Sleep(_GLANCE_TICKS)
        if mob.now < self._birth_at:
            for lover in (mob, partner):
                lover.animate(Animation.LOVE_HEARTS)
            return Sleep(min(_HEARTS_TICKS, self._birth_at - mob.now))
        if _has_room(mob):
            give_birth(mob, partner)
        for lover in (mob, partner):
            if fertile := lover.get(Fertile):
                fertile.rest(lover)
        return Sleep(1)


def _is_willing(actor: Actor) -> bool:
    if not isinstance(actor, Mob) or actor.is_baby:
        return False
    fertile = actor.get(Fertile)
    return fertile is not None and fertile.is_ready(actor)


def _has_room(mob: Mob) -> bool:
    village = mob.host.villages.near(mob.position)
    return village is not None and village.count_villagers() < village.capacity


@dataclass(kw_only=True)
class Play(Goal):
    """By day, run rings round another child. It belongs in the state "baby"."""

    controls = Control.MOVE
    wakes_on = Signal.DAYTIME
    interval: float = 1200
    speed_multiplier: float = 0.6
    friend_types: Collection[str] = ("villager",)
    """The families of its playmates."""
    duration: int = 1000

    def can_start(self, mob: Mob) -> bool:
        self._friend = mob.senses.nearest(_PLAYGROUND, self.friend_types, _is_child)
        return self._friend is not None

    def start(self, mob: Mob) -> None:
        self._until = mob.now + self.duration

    def can_continue(self, mob: Mob) -> bool:
        friend = self._friend
        assert friend is not None
        is_there = friend.alive and _is_child(friend) and mob.distance_to(friend) <= _LOST_TOUCH
        return is_there and mob.now < self._until and mob.host.is_daytime

    def tick(self, mob: Mob) -> Sleep:
        assert self._friend is not None
        if not mob.navigator.travelling:
            spot = mob.senses.random_spot(_PLAYGROUND // 2, 2, around=self._friend.position)
            if spot is not None:
                mob.navigator.move_to(spot, self.speed_multiplier)
        return Sleep(_GLANCE_TICKS)


@dataclass(kw_only=True)
class OfferFlower(Goal):
    """Once in a long while, by day, hold out a poppy to a villager's child."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.DAYTIME
    interval: float = 24_000
    search_range: float = 6.0
    max_offer_flower_duration: int = 400

    def _hand_over(self) -> None:
        """Somebody has taken the flower, which ends the offer."""
        self._until = 0

    def _is_offering(self, mob: Mob) -> bool:
        return any(goal is self for goal in mob.goals.running) and mob.now < self._until

    def can_start(self, mob: Mob) -> bool:
        self._child = mob.senses.nearest(self.search_range, "villager", _is_child)
        return self._child is not None

    def start(self, mob: Mob) -> None:
        assert self._child is not None
        self._until = mob.now + self.max_offer_flower_duration
        mob.look_control.look_at(self._child)
        mob.animate(Animation.START_OFFER_FLOWER)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until and self._child is not None and self._child.alive

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(min(_GLANCE_TICKS, self._until - mob.now))

    def stop(self, mob: Mob) -> None:
        mob.animate(Animation.STOP_OFFER_FLOWER)


@dataclass(kw_only=True)
class TakeFlower(Goal):
    """Fetch the flower that an iron golem holds out, and admire it."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.FRIEND_NEAR
    interval: float = 60
    speed_multiplier: float = 0.5
    search_range: float = 8.0
    hold_time: int = 100

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.FRIEND_NEAR, self.search_range, ("irongolem",)),)

    def can_start(self, mob: Mob) -> bool:
        self._golem = mob.senses.nearest(self.search_range, "irongolem", _has_a_flower)
        return self._golem is not None and mob.equipment[Slot.HAND] is None

    def start(self, mob: Mob) -> None:
        assert self._golem is not None
        self._held_until: int | None = None
        mob.look_control.look_at(self._golem)

    def can_continue(self, mob: Mob) -> bool:
        if self._held_until is not None:
            return mob.now < self._held_until
        return self._golem is not None and _has_a_flower(self._golem)

    def tick(self, mob: Mob) -> Sleep:
        assert self._golem is not None
        offer = _offer_of(self._golem)
        if self._held_until is None and offer and mob.distance_to(self._golem) <= _WITHIN_TOUCH:
            offer._hand_over()
            mob.navigator.stop()
            mob.equipment.put(Slot.HAND, ItemStack("minecraft:poppy"), drop_chance=0)
            self._held_until = mob.now + self.hold_time
        if self._held_until is not None:
            return Sleep(self._held_until - mob.now)
        _keep_up(mob, self._golem, self.speed_multiplier)
        return Sleep(_GLANCE_TICKS)

    def stop(self, mob: Mob) -> None:
        if self._held_until is not None:
            mob.equipment[Slot.HAND] = None


def _offer_of(golem: Actor) -> OfferFlower | None:
    if not isinstance(golem, Mob):
        return None
    offers = (goal for goal in golem.goals.running if isinstance(goal, OfferFlower))
    return next((offer for offer in offers if offer._is_offering(golem)), None)


def _has_a_flower(golem: Actor) -> bool:
    return _offer_of(golem) is not None
