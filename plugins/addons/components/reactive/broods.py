"""Mobs that bring forth other entities, or items, as time passes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wildrock.entity import Component, Mob
from wildrock.plugins.addons.components.reactive.shared import POLL_TICKS
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.names import without_event
from wildrock.plugins.addons.storms import MOST_AT_ONCE, has_room, spawn_near
from wildrock.plugins.addons.translators import Translators
from wildrock.plugins.addons.values import LARGEST
from wildrock.world.items import ItemStack

BROODS = Translators()

_CROWDED_TICKS = 100


class _Brood(NamedTuple):
    entity: str
    item: str
    number: int
    wait: tuple[int, int]
    once: bool
    born: bool
    event: str | None
    item_event: Trigger
    sound: str
    filter: Filter

    def bring_forth(self, mob: Mob) -> None:
        if self.entity:
            kind = mob.host.entities.registry.create(without_event(self.entity))
            parents = (mob,) if self.born and hasattr(kind, "type") else ()
            for _ in range(self.number):
                if not spawn_near(mob, self.entity, mob.position, self.event, parents=parents):
                    break
        elif self.item and self.number:
            mob.host.entities.drop_item(ItemStack(self.item, self.number), mob.position)
            self.item_event.fire(mob)
        if self.sound:
            mob.make_sound(self.sound)


@dataclass(kw_only=True)
class SpawnEntity(Component):
    broods: Sequence[_Brood]
    _due_at: list[int] = field(default_factory=list)
    _stakes = ("_timer_due",)

    def start(self, mob: Mob) -> None:
        if len(self._due_at) != len(self.broods):
            self.restart(mob)
        self._wait(mob)

    def restart(self, mob: Mob) -> None:
        self._due_at = [mob.now + mob.random.randint(*brood.wait) for brood in self.broods]
        self._wait(mob)

    def on_timer(self, mob: Mob) -> None:
        for index, brood in enumerate(self.broods):
            if self._due_at[index] > mob.now:
                continue
            passes, wait = brood.filter.test(mob), mob.random.randint(*brood.wait)
            if not passes:
                self._due_at[index] = mob.now + max(wait, POLL_TICKS)
            elif not has_room(mob):  # Counting a crowd is dear, and every mob in it may be asking.
                self._due_at[index] = mob.now + max(wait, _CROWDED_TICKS)
            else:
                self._due_at[index] = mob.now + (LARGEST if brood.once else wait)
                brood.bring_forth(mob)
        self._wait(mob)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"ticks_left": [tick - mob.now for tick in self._due_at]}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._due_at = [mob.now + ticks for ticks in state.get("ticks_left", ())]

    def _wait(self, mob: Mob) -> None:
        self.set_timer(mob, max(1, min(self._due_at) - mob.now))


@BROODS("spawn_entity")
def _spawn_entity(fields: Fields) -> SpawnEntity | None:
    entries = fields.children("entities|value") if "entities|value" in fields else [fields]
    return SpawnEntity(broods=tuple(map(_brood, entries))) if entries else None


def _brood(fields: Fields) -> _Brood:
    entity = fields.text("spawn_entity", "")
    items = fields.items("spawn_item") if "spawn_item" in fields else ("minecraft:egg",)
    least, most = sorted((fields.ticks("min_wait_time", 300), fields.ticks("max_wait_time", 600)))
    fields.only("should_leash", False)
    return _Brood(
        entity=entity and fields.entity("spawn_entity"),
        item=items[0] if items else "",
        number=fields.whole("num_to_spawn", 1, 0, MOST_AT_ONCE),
        wait=(least, most),
        once=fields.flag("single_use"),
        born=fields.text("spawn_method", "born") == "born",
        event=fields.text("spawn_event", "") or None,
        item_event=fields.trigger("spawn_item_event"),
        sound=fields.text("spawn_sound", "plop"),
        filter=fields.filter(),
    )
