"""Freeing removed mobs without the garbage collector, which seldom gets to look at old objects.

A mob's parts refer back to it, so reference counts alone would never let it go. But whoever still
has a handle must find the mob whole. So the links are cut on trial, and mended if the mob survives.
"""

from __future__ import annotations

import weakref
from collections import deque

from wildrock.entity.mob import Mob

_TRIALS_PER_TICK = 16


class Remains:
    def __init__(self) -> None:
        self._mobs: deque[weakref.ref[Mob]] = deque()

    def add(self, mob: Mob) -> None:
        self._mobs.append(weakref.ref(mob))

    def tick(self) -> None:
        for _ in range(min(len(self._mobs), _TRIALS_PER_TICK)):
            watched = self._mobs.popleft()
            links = _cut_links(watched())
            if (mob := watched()) is not None:
                for part, name in links:
                    setattr(part, name, mob)
                self._mobs.append(watched)


def _cut_links(mob: Mob | None) -> list[tuple[object, str]]:
    """Returns the parts that referred to it, and by which attribute."""
    if mob is None:
        return []
    # Two that died fighting would keep each other.
    if mob._attacker is not None and mob._attacker.removed:
        mob._attacker = None
    if mob.last_victim is not None and mob.last_victim.removed:
        mob.last_victim = None
    mob._handles.clear()  # Its selectors have dropped these goals, which remember their victims.
    parts: list[object] = [mob.navigator, mob.move_control, mob.look_control, mob.jump_control]
    parts += [mob.senses, mob.goals, mob.target_goals, mob.equipment, mob._components]
    links = [(part, "_mob") for part in parts]
    if mob._effects is not None:
        links.append((mob._effects, "_actor"))
    for part, name in links:
        setattr(part, name, None)
    return links
