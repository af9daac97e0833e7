"""An entity's "events", compiled once into functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import accumulate

from wildrock.entity import Entity
from wildrock.plugins.addons.commands import checked_command, run_command
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import NO_SCENE
from wildrock.plugins.addons.filters.subjects import subject_named
from wildrock.plugins.addons.properties import Property
from wildrock.plugins.addons.runtime import Action, Firing, fire_event
from wildrock.plugins.addons.slots import SLOTS, take_off
from wildrock.plugins.addons.values import BadValue

MOST_NESTING = 16
"""Of sequence, randomize and first_valid inside each other."""

Test = Callable[[Firing], bool]


@dataclass
class EventReader:
    groups: Collection[str]
    properties: Mapping[str, Property]
    _depth: int = 0

    def read(self, node: Fields) -> Action:
        passes, act = self._node(node)
        return act if passes is None else lambda firing: passes(firing) and act(firing)

    def _node(self, node: Fields) -> tuple[Test | None, Action]:
        if self._depth >= MOST_NESTING:
            raise BadValue(f"{node.name} is nested more than {MOST_NESTING} deep")
        self._depth += 1
        try:
            actions = [read(self, node, key) for key, read in _ACTIONS.items() if key in node]
        finally:
            self._depth -= 1
        condition = node.filter()

        def passes(firing: Firing) -> bool:
            return condition.test(firing.mob, firing.other, firing.scene or NO_SCENE)

        return None if condition.always else passes, _in_turn(actions)

    def _groups(self, node: Fields, key: str) -> Action:
        """The game passes over a group that does not exist, and Mojang's own files name some."""
        names = node.child(key, "component_groups").texts("component_groups")
        node.context.mentions.groups.update(names)
        changes = {name: key == "add" for name in names if name in self.groups}

        def change(firing: Firing) -> None:
            for name, wanted in changes.items():
                firing.groups.pop(name, None)
                firing.groups[name] = wanted

        return change

    def _sequence(self, node: Fields, key: str) -> Action:
        return _in_turn([self.read(step) for step in node.children(key)])

    def _first_valid(self, node: Fields, key: str) -> Action:
        options = [self._node(option) for option in node.children(key)]

        def run_first(firing: Firing) -> None:
            for passes, act in options:
                if passes is None or passes(firing):
                    act(firing)
                    return

        return run_first

    def _randomize(self, node: Fields, key: str) -> Action:
        options = [(each.number("weight", 1, 0), *self._node(each)) for each in node.children(key)]

        def run_one(firing: Firing) -> None:
            valid = [(w, act) for w, passes, act in options if w and (not passes or passes(firing))]
            if valid:
                totals = list(accumulate(weight for weight, _ in valid))
                firing.mob.random.choices(valid, cum_weights=totals)[0][1](firing)

        return run_one

    def _trigger(self, node: Fields, key: str) -> Action:
        return _in_turn([self._one_trigger(each) for each in node.children(key, "event")])

    def _one_trigger(self, fields: Fields) -> Action:
        name, condition = fields.text("event"), fields.filter()
        target = fields.text("target", "self")
        if target == "block":
            fields.unsupported("target")
            return _in_turn([])
        if (find := subject_named(target)) is subject_named("self"):
            fields.context.mentions.events.add(name)

        def trigger(firing: Firing) -> None:
            mob, other, scene = firing.mob, firing.other, firing.scene or NO_SCENE
            if condition.test(mob, other, scene):
                if (whom := find(mob, other, scene)) is mob:
                    firing.run(name)
                else:
                    fire_event(whom, name, mob)

        return trigger

    def _set_property(self, node: Fields, key: str) -> Action:
        fields = node.child(key)
        declared = [each for name, each in self.properties.items() if name in fields]
        values = [(each, each.read_value(fields, each.name)) for each in declared]

        def set_properties(firing: Firing) -> None:
            for each, value in values:
                new = each.fit(value(firing.mob, firing.other)) if callable(value) else value
                if new is not None:
                    firing.properties[each.name] = new

        return set_properties

    def _queue_command(self, node: Fields, key: str) -> Action:
        fields = node.child(key, "command")
        lines = list(filter(None, (checked_command(fields, t) for t in fields.texts("command"))))
        if (target := fields.text("target", "self")) != "self":
            fields.unsupported("target")  # It is carried out for a mob, but not for a player.
        find = subject_named(target)

        def queue(firing: Firing) -> None:
            runner = find(firing.mob, firing.other, firing.scene or NO_SCENE)
            if isinstance(runner, Entity):
                for line in lines:
                    run_command(runner, line)

        return queue

    def _play_sound(self, node: Fields, key: str) -> Action:
        sound = node.child(key, "sound").text("sound")
        return lambda firing: firing.mob.make_sound(sound)

    def _emit_particle(self, node: Fields, key: str) -> Action:
        fields = node.child(key, "particle")
        if ":" not in (particle := fields.text("particle")):
            fields.unsupported()  # One of the old numbered kinds, which have no name on the wire.
            return _in_turn([])
        return lambda firing: firing.mob.host.show_particle(particle, firing.mob.position)

    def _reset_target(self, node: Fields, key: str) -> Action:
        node.child(key)
        return lambda firing: setattr(firing.mob, "target", None)

    def _set_home_position(self, node: Fields, key: str) -> Action:
        node.child(key)
        return lambda firing: setattr(firing.mob, "home", firing.mob.position)

    def _stop_movement(self, node: Fields, key: str) -> Action:
        fields = node.child(key)
        keeps_across = not fields.flag("stop_horizontal_movement", True)
        keeps_upward = not fields.flag("stop_vertical_movement", True)

        def stop(firing: Firing) -> None:
            x, y, z = firing.mob.velocity
            firing.mob.navigator.stop()
            firing.mob.impulse((x * keeps_across, y * keeps_upward, z * keeps_across))

        return stop

    def _drop_item(self, node: Fields, key: str) -> Action:
        fields = node.child(key, "slot")
        if (slot := SLOTS.get(fields.text("slot"))) is None:
            fields.unsupported("slot")
            return _in_turn([])
        return lambda firing: take_off(firing.mob, slot)


def _in_turn(actions: list[Action]) -> Action:
    def run_all(firing: Firing) -> None:
        for action in actions:
            action(firing)

    return actions[0] if len(actions) == 1 else run_all


_ACTIONS: dict[str, Callable[[EventReader, Fields, str], Action]] = {
    "remove": EventReader._groups,
    "add": EventReader._groups,
    "set_property": EventReader._set_property,
    "sequence": EventReader._sequence,
    "randomize": EventReader._randomize,
    "first_valid": EventReader._first_valid,
    "trigger": EventReader._trigger,
    "queue_command": EventReader._queue_command,
    "run_command": EventReader._queue_command,
    "play_sound": EventReader._play_sound,
    "emit_particle": EventReader._emit_particle,
    "reset_target": EventReader._reset_target,
    "set_home_position": EventReader._set_home_position,
    "stop_movement": EventReader._stop_movement,
    "drop_item": EventReader._drop_item,
}
EVENT_ACTIONS = tuple(_ACTIONS)
