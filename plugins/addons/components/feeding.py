"""Food: growing up on it, being healed by it, and being won over with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from nbtlib import Compound

from wildrock.entity import Animation, Component, Effect, Mob, PlayerActor
from wildrock.entity.components import Ageable, Healable, Sittable, Tameable, TameMount, Trusting
from wildrock.entity.components.taming import feed, is_told_to_sit, win_over
from wildrock.plugins.addons.components.reading import effect_ticks, read_effect
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.translators import Translators
from wildrock.world.items import ItemStack

TABLE = Translators()

_T = TypeVar("_T")


class Food(NamedTuple, Generic[_T]):
    worth: _T
    leftover: str | None
    """What the player is left holding, such as a bucket."""


Menu = Mapping[str, Food[_T]]


def read_menu(f: Fields, key: str, worth: Callable[[Fields], _T]) -> Menu[_T]:
    """Items by name, or as {"item", "result_item", ...}."""
    menu: dict[str, Food[_T]] = {}
    usual = f.items("transform_to_item") if "transform_to_item" in f else ()
    for entry in f.children(key, "item"):
        leftover = next(iter(entry.items("result_item") or usual), None)
        menu |= dict.fromkeys(entry.items("item"), Food(worth(entry), leftover))
    return menu


def offered(menu: Menu[_T], player: PlayerActor) -> Food[_T] | None:
    return menu.get(player.held.name) if player.held else None


def serve(mob: Mob, player: PlayerActor, menu: Menu[Any]) -> None:
    food = offered(menu, player)
    if food is None or food.leftover is None:
        feed(mob, player)
    else:
        mob.make_sound("eat")
        mob.persistent = True
        player.exchange_held(ItemStack(food.leftover))


@dataclass(kw_only=True)
class PackAgeable(Ageable):
    """Growing up is an event."""

    menu: Menu[float]
    grow_up: Trigger
    may_feed: Filter
    drop_items: Sequence[str]
    pause_items: Sequence[str]
    reset_items: Sequence[str]
    grows: bool

    _paused_at = -1
    """How many ticks it had left, or -1."""

    _stakes = ("_paused_at",)

    def start(self, mob: Mob) -> None:
        if self.grows and self._paused_at < 0:
            super().start(mob)
        else:
            self.cancel_timer()

    def on_timer(self, mob: Mob) -> None:
        for item in self.drop_items:
            mob.host.entities.drop_item(ItemStack(item), mob.position)
        self.grow_up.fire(mob)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        hungry = self.ticks_left(mob) is not None and offered(self.menu, player)
        willing = hungry or player.holds(*self.pause_items, *self.reset_items)
        return "action.interact.feed" if willing and self.may_feed.test(mob, player) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        if player.holds(*self.pause_items, *self.reset_items):
            self._hold_back(mob, player)
        elif food := offered(self.menu, player):
            self.grow(mob, self.duration * food.worth)
        mob.animate(Animation.BABY_EAT)
        serve(mob, player, self.menu)
        return True

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"paused_at": self._paused_at} if self._paused_at >= 0 else {}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._paused_at = int(state["paused_at"])

    def _hold_back(self, mob: Mob, player: PlayerActor) -> None:
        paused = self._paused_at >= 0
        left = self._paused_at if paused else self.ticks_left(mob) or 0
        left = self.duration if player.holds(*self.reset_items) else left
        self._paused_at = left if paused != player.holds(*self.pause_items) else -1
        self.set_timer(mob, left)
        self.start(mob)


@TABLE("ageable")
def _ageable(f: Fields) -> Component:
    menu = read_menu(f, "feed_items|feedItems", lambda entry: entry.number("growth", 0.1, 0, 1))
    return PackAgeable(
        duration=f.ticks("duration", 1200),
        grows=f.number("duration", 1200) >= 0,
        feed_items=tuple(menu),
        menu=menu,
        grow_up=f.trigger("grow_up"),
        may_feed=f.filter("interact_filters"),
        drop_items=f.items("drop_items"),
        pause_items=f.items("pause_growth_items"),
        reset_items=f.items("reset_growth_items"),
    )


class Remedy(NamedTuple):
    health: float
    effects: Sequence[tuple[float, Effect]]
    """With the chance of each."""
    condition: Filter


@dataclass(kw_only=True)
class PackHealable(Healable):
    menu: Menu[Remedy]
    force_use: bool
    condition: Filter

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        food = offered(self.menu, player)
        if food is None or not (self.force_use or mob.health < mob.max_health):
            return None
        willing = self.condition.test(mob, player) and food.worth.condition.test(mob, player)
        return "action.interact.feed" if willing else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not (self.interact_text(mob, player) and (food := offered(self.menu, player))):
            return False
        mob.heal(food.worth.health)
        for chance, effect in food.worth.effects:
            if mob.random.random() < chance:
                mob.add_effect(effect, source=player)
        serve(mob, player, self.menu)
        return True


def _remedy(f: Fields) -> Remedy:
    effects = [
        (each.number("chance", 1), read_effect(each, "name", effect_ticks(each, "duration", 1)))
        for each in f.children("effects")
    ]
    known = [(chance, effect) for chance, effect in effects if effect]
    return Remedy(f.number("heal_amount", 1, least=0), known, f.filter())


@TABLE("healable")
def _healable(f: Fields) -> Component:
    menu = read_menu(f, "items", _remedy)
    return PackHealable(menu=menu, force_use=f.flag("force_use"), condition=f.filter())


@dataclass(kw_only=True)
class PackTameable(Tameable):
    menu: Menu[None]
    tame_event: Trigger

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return super().interact_text(mob, player) if mob.owner_id is None else None

    def _feed(self, mob: Mob, player: PlayerActor) -> None:
        serve(mob, player, self.menu)

    def _tame(self, mob: Mob, player: PlayerActor) -> bool:
        return win_over(mob, player, lambda: self.tame_event.fire(mob, player))


@TABLE("tameable")
def _tameable(f: Fields) -> Component:
    menu = read_menu(f, "tame_items|tameItems", lambda entry: None)
    return PackTameable(
        tame_items=tuple(menu),
        menu=menu,
        probability=f.number("probability", 1, 0, 1),
        tame_event=f.trigger("tame_event"),
    )


@dataclass(kw_only=True)
class PackTameMount(TameMount):
    min_temper: int
    tame_event: Trigger

    def on_spawn(self, mob: Mob) -> None:
        self._soften(self.min_temper)

    def _tame(self, mob: Mob, player: PlayerActor) -> bool:
        return win_over(mob, player, lambda: self.tame_event.fire(mob, player))


@TABLE("tamemount")
def _tame_mount(f: Fields) -> Component:
    f.client_only("feed_text", "ride_text")
    foods, rejects = f.children("feed_items|feedItems", "item"), "auto_reject_items|autoRejectItems"
    return PackTameMount(
        min_temper=f.whole("min_temper|minTemper", 0, least=0),
        max_temper=f.whole("max_temper|maxTemper", 100, least=1),
        attempt_temper_mod=f.whole("attempt_temper_mod|attemptTemperMod", 5, least=0),
        feed_items={
            item: mod
            for each in foods
            for mod in [each.whole("temper_mod|temperMod", 0)]
            for item in each.items("item")
        },
        auto_reject_items=[i for each in f.children(rejects, "item") for i in each.items("item")],
        tame_event=f.trigger("tame_event"),
    )


@dataclass(kw_only=True)
class PackTrusting(Trusting):
    trust_event: Trigger

    def _trust(self, mob: Mob, player: PlayerActor) -> None:
        self.trust_event.fire(mob, player)


@TABLE("trusting")
def _trusting(f: Fields) -> Component:
    return PackTrusting(
        trust_items=f.items("trust_items"),
        probability=f.number("probability", 1, 0, 1),
        trust_event=f.trigger("trust_event"),
    )


@dataclass(kw_only=True)
class PackSittable(Sittable):
    sit_event: Trigger
    stand_event: Trigger

    def order(self, mob: Mob, *, sit: bool) -> None:
        changes = sit != is_told_to_sit(mob)
        super().order(mob, sit=sit)
        if changes:
            (self.sit_event if sit else self.stand_event).fire(mob, mob.owner)

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        Sittable().load_game_fields(mob, record)  # Its events fired when it first sat down.


@TABLE("sittable")
def _sittable(f: Fields) -> Part:
    sittable = PackSittable(sit_event=f.trigger("sit_event"), stand_event=f.trigger("stand_event"))
    return Part(components=[sittable], turn=Turn.SIT)
