"""Whom a filter is about, or an event is for."""

from collections.abc import Callable
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.combat.damage import Damage
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.plugins.addons.facts import owner_of, target_of
from wildrock.world.geometry import Point


class FilterError(ValueError):
    """A filter that cannot be read."""


@dataclass(frozen=True, slots=True)
class Scene:
    """What else is going on, for the rarer subjects and tests."""

    damage: Damage | None = None
    baby: Actor | None = None
    parent: Actor | None = None
    block: Point | None = None
    target: Actor | None = None
    """The one that has just been lost."""


NO_SCENE = Scene()
Subject = Callable[[Actor, Actor | None, Scene], Actor | None]


def _parent(me: Actor, other: Actor | None, scene: Scene) -> Actor | None:
    if scene.parent is None and isinstance(me, Mob) and me.parent_ids:
        return me.host.entities.by_unique_id(me.parent_ids[0])
    return scene.parent or owner_of(me)


def _damager(me: Actor, other: Actor | None, scene: Scene) -> Actor | None:
    """The arrow, where `other` is the archer."""
    damage = scene.damage
    return me.attacker if damage is None else damage.projectile or damage.attacker


# In the order in which old files number them.
_SUBJECTS: dict[str, Subject] = {
    "self": lambda me, other, scene: me,
    "other": lambda me, other, scene: other,
    "player": lambda me, other, scene: other if isinstance(other, PlayerActor) else None,
    "target": lambda me, other, scene: scene.target or target_of(me),
    "parent": _parent,
    "baby": lambda me, other, scene: scene.baby,
    "block": lambda me, other, scene: me if scene.block else None,
    "damager": _damager,
}


def subject_name(raw: object) -> str:
    if isinstance(raw, int) and 0 <= raw < len(_SUBJECTS):
        return list(_SUBJECTS)[raw]
    if (name := str(raw).lower()) not in _SUBJECTS:
        raise FilterError(f"a subject or target is one of {', '.join(_SUBJECTS)}, not {raw!r}")
    return name


def subject_named(raw: object) -> Subject:
    return _SUBJECTS[subject_name(raw)]
