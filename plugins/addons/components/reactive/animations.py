"""A behaviour pack's animations and controllers, which run commands and fire events over time."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from wildrock.entity import Component, Mob
from wildrock.plugins.addons.commands import checked_command, run_command
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.molang import Expression, compile_molang
from wildrock.plugins.addons.molang.frame import Frame
from wildrock.plugins.addons.molang.queries import QUERIES
from wildrock.plugins.addons.runtime import fire_event
from wildrock.plugins.addons.translators import Translators
from wildrock.plugins.addons.values import TICKS_PER_SECOND, BadValue, as_list, to_ticks

ANIMATIONS = Translators(prefix="description.")

MOST_REFERENCES = 512
"""To animations and controllers, in all of one entity's."""
MOST_NESTING = 8
CONDITION_TICKS = 4
"""How often conditions and transitions are looked at."""

_Step = Callable[[Mob], object]


class _Timeline(NamedTuple):
    steps: Sequence[tuple[int, Sequence[_Step]]]
    """By tick, in order."""
    length: int
    loops: bool


class _State(NamedTuple):
    plays: Sequence[tuple[_Timeline | _Controller, Expression]]
    transitions: Sequence[tuple[str, Expression]] = ()
    on_entry: Sequence[_Step] = ()
    on_exit: Sequence[_Step] = ()


class _Controller(NamedTuple):
    states: Mapping[str, _State]
    initial: str


def _do(steps: Sequence[_Step], mob: Mob) -> None:
    for step in steps:
        step(mob)


class _TimelineRun:
    def __init__(self, timeline: _Timeline, now: int) -> None:
        self._timeline, self._began, self._next = timeline, now, 0
        self.finished = False

    def advance(self, mob: Mob, animator: Animator) -> float:
        """Returns the tick at which it next has something to do."""
        steps, length, loops = self._timeline
        while self._next < len(steps) and self._began + steps[self._next][0] <= mob.now:
            self._next += 1
            _do(steps[self._next - 1][1], mob)
        if self._next < len(steps):
            return self._began + steps[self._next][0]
        if mob.now < self._began + length:
            return self._began + length
        self.finished = True
        if not loops:
            return math.inf
        again = length > 0
        self._began, self._next = mob.now + (not again), 0
        return self.advance(mob, animator) if again else self._began


class _ControllerRun:
    finished = False

    def __init__(self, controller: _Controller, now: int) -> None:
        self._controller, self.entered_at = controller, now
        self._state: _State | None = None
        self.runs: dict[int, _TimelineRun | _ControllerRun] = {}

    def advance(self, mob: Mob, animator: Animator) -> float:
        states, state = self._controller.states, self._state
        if state is None:
            state = self._enter(mob, states[self._controller.initial])
        else:
            animator.asking = self
            if name := next((name for name, test in state.transitions if test.holds(mob)), None):
                _do(state.on_exit, mob)
                state = self._enter(mob, states[name])
        watches = state.transitions or any(test.constant is None for _, test in state.plays)
        due = mob.now + CONDITION_TICKS - (mob.now + mob.runtime_id) % CONDITION_TICKS
        soonest = due if watches else math.inf
        for index, (what, test) in enumerate(state.plays):
            animator.asking = self
            if not test.holds(mob):
                self.runs.pop(index, None)
                continue
            if index not in self.runs:
                self.runs[index] = _run_of(what, mob.now)
            soonest = min(soonest, self.runs[index].advance(mob, animator))
        return soonest

    def _enter(self, mob: Mob, state: _State) -> _State:
        self._state, self.entered_at, self.runs = state, mob.now, {}
        _do(state.on_entry, mob)
        return state


def _run_of(what: _Timeline | _Controller, now: int) -> _TimelineRun | _ControllerRun:
    return _TimelineRun(what, now) if isinstance(what, _Timeline) else _ControllerRun(what, now)


@dataclass(kw_only=True)
class Animator(Component):
    """As in the game, nothing of it is saved: it begins again when the mob is loaded."""

    root: _Controller
    asking: _ControllerRun | None = None
    """The controller whose Molang is being evaluated."""

    def start(self, mob: Mob) -> None:
        self._run = _ControllerRun(self.root, mob.now)
        self.set_timer(mob, 1)

    def on_timer(self, mob: Mob) -> None:
        self.set_timer(mob, max(1, self._run.advance(mob, self) - mob.now))


def _about_the_state(answer: Callable[[_ControllerRun, int], float]) -> Callable[[Frame], float]:
    def query(frame: Frame) -> float:
        animator = frame.me.get(Animator) if isinstance(frame.me, Mob) else None
        return answer(animator.asking, frame.me.now) if animator and animator.asking else 0.0

    return query


_QUERIES = QUERIES | {
    "all_animations_finished": _about_the_state(
        lambda run, now: all(each.finished for each in run.runs.values())
    ),
    "any_animation_finished": _about_the_state(
        lambda run, now: any(each.finished for each in run.runs.values())
    ),
    "state_time": _about_the_state(lambda run, now: (now - run.entered_at) / TICKS_PER_SECOND),
}


class _Reader:
    def __init__(self, description: Fields) -> None:
        self._description = description
        self._names = description.child("animations")
        self._references = 0
        for name in self._names.keys():  # noqa: SIM118
            self._names.text(name)

    def root(self) -> _Controller:
        scripts = self._description.child("scripts")
        state = _State(
            self._plays(scripts, "animate", 0), on_entry=self._steps(scripts, "initialize")
        )
        return _Controller({"": state}, "")

    def _molang(self, source: object) -> Expression:
        expression = compile_molang(source, _QUERIES)
        self._description.lacks(*sorted(expression.unsupported))
        # A guess of 0 could be what sets a command going.
        return compile_molang(False) if expression.unsupported else expression

    def _pairs(self, fields: Fields, key: str) -> list[tuple[str, Expression]]:
        """A list of names, and of {name: condition}."""
        pairs = []
        for entry in as_list(fields.raw(key)):
            given = entry.items() if isinstance(entry, dict) else [(str(entry), True)]
            pairs += [(name, self._molang(test)) for name, test in given]
        return pairs

    def _plays(
        self, fields: Fields, key: str, depth: int
    ) -> list[tuple[_Timeline | _Controller, Expression]]:
        found = ((self._named(name, depth), test) for name, test in self._pairs(fields, key))
        return [(what, test) for what, test in found if what is not None]

    def _named(self, name: str, depth: int) -> _Timeline | _Controller | None:
        self._references += 1
        if depth > MOST_NESTING or self._references > MOST_REFERENCES:
            raise BadValue(
                f"description.animations may nest {MOST_NESTING} deep, and name each other "
                f"{MOST_REFERENCES} times"
            )
        identifier, context = self._names.text(name, name), self._description.context
        if identifier not in context.animations:
            self._description.lacks(f"{identifier} (not found)")
            return None
        fields = Fields(context.animations[identifier], identifier, context)
        read = self._controller(fields, depth) if "states" in fields else self._timeline(fields)
        self._description.lacks(*fields.unread())
        return read

    def _controller(self, fields: Fields, depth: int) -> _Controller | None:
        listed, states = fields.child("states"), {}
        for name in (names := listed.keys()):
            state = listed.child(name)
            state.client_only("blend_transition", "blend_via_shortest_path")
            transitions = self._pairs(state, "transitions")
            fields.lacks(
                *(f"{listed.name}.{to} (not found)" for to, _ in transitions if to not in names)
            )
            states[name] = _State(
                self._plays(state, "animations", depth + 1),
                [pair for pair in transitions if pair[0] in names],
                self._steps(state, "on_entry"),
                self._steps(state, "on_exit"),
            )
        initial = fields.text("initial_state", "default")
        return _Controller(states, initial if initial in states else names[0]) if names else None

    def _timeline(self, fields: Fields) -> _Timeline:
        timeline = fields.child("timeline")
        times = sorted(timeline.keys(), key=float)
        steps = [(max(0, to_ticks(float(time))), self._steps(timeline, time)) for time in times]
        length = max(fields.ticks("animation_length", 0), steps[-1][0] if steps else 0)
        return _Timeline(steps, length, str(fields.raw("loop")).lower() == "true")

    def _steps(self, fields: Fields, key: str) -> list[_Step]:
        steps: list[_Step] = []
        for line in map(str.strip, fields.texts(key)):
            if line.startswith("@s "):
                fields.context.mentions.events.add(event := line.removeprefix("@s ").strip())
                steps.append(partial(fire_event, name=event))
            elif not line.startswith("/"):
                steps.append(self._molang(line).evaluate)
            elif command := checked_command(self._description, line):
                steps.append(partial(run_command, line=command))
        return steps


@ANIMATIONS("scripts")
def _scripts(description: Fields) -> Animator | None:
    root = _Reader(description).root()
    return Animator(root=root) if any(root.states[""]) else None
