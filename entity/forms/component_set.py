"""One mob's components: their coming and going, their timers, and their faults."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.kernels.body import NEVER
from wildrock.world.faults import PLUGIN_FAULTS
from wildrock.world.items import ItemStack, checked_drops

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob


class ComponentSet:
    __slots__ = (
        "_copies", "_introduced", "_mob", "_parents", "_present", "_started", "due", "listens",
    )  # fmt: skip

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._copies: dict[int, Component] = {}
        """By the `id` of the type's original. A faulty one stays here, so that it stays away."""
        self._present: tuple[Component, ...] = ()
        # By `id`, since dataclasses compare by value.
        self._introduced: set[int] = set()
        self._started: set[int] | None = None
        """None until the mob has entered the world, and after it has left."""
        self._parents: Sequence[Mob] = ()
        self.due = NEVER
        """No timer ends before this tick."""
        self.listens = 0
        """Unless one of these signals holds."""

    def __iter__(self) -> Iterator[Component]:
        """Hooks may change states, so those that leave meanwhile are skipped."""
        present = self._present
        for component in present:
            if self._present is present or any(component is other for other in self._present):
                yield component

    def match(self, originals: Sequence[Component]) -> list[Component]:
        """Hold a copy of each of these. Returns those that have to go, for `dismiss`."""
        self._mob._revision += 1
        before, working = self._copies, {id(component) for component in self._present}
        self._copies = {id(each): before.get(id(each)) or each.copy() for each in originals}
        self._present = tuple(
            component
            for key, component in self._copies.items()
            if key not in before or id(component) in working
        )
        return [component for key, component in before.items() if key not in self._copies]

    def dismiss(self, component: Component) -> None:
        self._introduced.discard(id(component))
        if self._started and id(component) in self._started:
            self._started.remove(id(component))
            self.call(component, "stop")

    def load(self, load_one: Callable[[Component], None]) -> None:
        """A fault is not contained here, so that the saved record is kept as it is."""
        while (component := self._first_not_in(self._introduced)) is not None:
            self._introduced.add(id(component))
            load_one(component)

    def arrive(self, parents: Sequence[Mob]) -> None:
        self._started, self._parents = set(), parents
        self.start_newcomers()
        self._parents = ()

    def leave(self) -> None:
        for component in self._present:
            self.dismiss(component)
        self._started = None

    def start_newcomers(self) -> None:
        while self._started is not None:
            if (component := self._first_not_in(self._introduced)) is not None:
                self._introduced.add(id(component))
                if self._parents:
                    self.call(component, "on_born", self._parents)
                else:
                    self.call(component, "on_spawn")
            elif (component := self._first_not_in(self._started)) is not None:
                self._started.add(id(component))
                self.call(component, "start")
            else:
                return

    def expect(self, tick: int, signals: int) -> None:
        if tick < self.due or signals & ~self.listens:
            self.due, self.listens = min(tick, self.due), self.listens | signals
            self._mob.wake()

    def run_timers(self, now: int) -> None:
        mob = self._mob
        for component in self:
            until = component._timer_signals
            if (component._timer_due <= now or (until and mob._senses(until))) and mob.alive:
                component._timer_due, component._timer_signals = NEVER, 0
                self.call(component, "on_timer")
        due, listens = NEVER, 0
        for component in self._present:
            due, listens = min(due, component._timer_due), listens | component._timer_signals
        self.due, self.listens = due, listens

    def tell(self, hook: str, *arguments: object) -> None:
        for component in self:
            self.call(component, hook, *arguments)

    def first_answer(self, hook: str, *arguments: object) -> Any:
        return next(filter(None, (self.call(each, hook, *arguments) for each in self)), None)

    def adjusted(self, damage: Damage) -> Damage | None:
        for component in self:
            answer = self.call(component, "adjust_damage", damage, otherwise=damage)
            if not isinstance(answer, Damage):
                return None
            damage = answer
        return damage

    def drops(self, damage: Damage) -> list[ItemStack]:
        drops = []
        for component in self:
            try:
                drops += checked_drops(component.on_death(self._mob, damage) or [])
            except PLUGIN_FAULTS:
                self.discard_faulty(component)
        return drops

    def call(
        self, component: Component, hook: str, *arguments: object, otherwise: Any = None
    ) -> Any:
        try:
            return getattr(component, hook)(self._mob, *arguments)
        except PLUGIN_FAULTS:
            self.discard_faulty(component)
            return otherwise

    def discard_faulty(self, component: Component) -> None:
        kind = type(component)
        what = f"Component {kind.__module__}.{kind.__name__} of {self._mob!r} failed; removed it"
        self._mob.host._faults.report(what, component)
        self._present = tuple(other for other in self._present if other is not component)
        self.dismiss(component)

    def _first_not_in(self, ids: set[int]) -> Component | None:
        for component in self._present:
            if id(component) not in ids:
                return component
        return None
