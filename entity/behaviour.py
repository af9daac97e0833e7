"""What drives an entity, and the capabilities that a behaviour may opt into."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from wildrock.entity.appearance.looks import Looks
from wildrock.entity.checks import refuse_async_hooks
from wildrock.entity.combat.damage import Damage
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.signals import Sleep
from wildrock.entity.spawning.rule import SpawnRule
from wildrock.entity.traits import Category, DespawnPolicy, Dimensions, Physics
from wildrock.world.geometry import Point
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from nbtlib import Compound

    from wildrock.entity.host import Host
    from wildrock.entity.player_actor import PlayerActor

_KINDS: dict[str, type] = {
    "identifier": str,
    "category": Category,
    "dimensions": Dimensions,
    "physics": Physics,
    "despawn_policy": DespawnPolicy,
    "immune_to": Collection,
    "looks": Looks,
}


class Behaviour(ABC):
    """One entity's logic. Each spawn gets its own instance.

    Set the attributes on the class or in `__init__`: they are read once, at spawn.
    """

    identifier: str
    """The full id, such as "minecraft:pig", under which it is registered and saved."""
    looks_like: str | None = None
    """The id that clients draw it as, if not its own."""
    category: Category = Category.OTHER
    families: frozenset[str] = frozenset()
    dimensions: Dimensions = Dimensions()
    physics: Physics = Physics()
    despawn_policy: DespawnPolicy = DespawnPolicy()
    spawn_rules: Sequence[SpawnRule] = ()
    """Where it appears by itself. A mob's are in its type."""
    max_health: float = 20.0
    takes_fall_damage: bool = False
    hittable: bool = True
    """Whether blows and projectiles can strike it."""
    fire_immune: bool = False
    invulnerable: bool = False
    """True lets only `kill` and the void harm it."""
    immune_to: Collection[EffectType] = ()
    """The status effects that it never takes."""
    looks: Looks = Looks()
    """How it is drawn at first. Set `entity.looks` to change that."""
    saved: bool = True
    """Whether it survives a restart."""
    _stakes: ClassVar[tuple[str, ...]] = ()
    """The attributes that a save must have as they are at its very moment. See `drafts`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        refuse_async_hooks(cls, Behaviour)

    @abstractmethod
    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        """Run before physics: every tick, unless it returns a Sleep."""

    def on_spawn(self, entity: Entity, host: Host) -> None:  # noqa: B027
        """Run once when the entity enters the world, new or loaded."""

    def adjust_damage(self, entity: Entity, host: Host, damage: Damage) -> Damage | None:
        """The blow as it should land, or None to ignore it. `kill` and the void are not asked."""
        return damage

    def save_state(self) -> Mapping[str, Any]:
        """What to keep besides the body: JSON values, and an ItemStack under the key "item"."""
        return {}

    def load_state(self, state: Mapping[str, Any]) -> None:  # noqa: B027
        """Take back what `save_state` gave, before `on_spawn`."""

    def game_fields(self) -> Mapping[str, Any]:
        """State to save as the game does: nbtlib tags, under the game's names for them."""
        return {}

    def load_game_fields(self, record: Compound) -> None:  # noqa: B027
        """Take back what `game_fields` gave, or what the game saved, before `on_spawn`."""

    def _check(self) -> None:
        """These are read later, in parts of the tick that could not survive a wrong one."""
        for name, kind in _KINDS.items():
            if not isinstance(value := getattr(self, name, None), kind):
                raise TypeError(
                    f"{name} of {type(self).__name__} must be a {kind.__name__}, not {value!r}"
                )
        if not isinstance(self.looks_like, str | None):
            raise TypeError(f'looks_like is an id such as "minecraft:pig", not {self.looks_like!r}')
        if self.category is Category.PLAYER:
            raise ValueError("only players are of Category.PLAYER")

    def _embody(self, host: Host, position: Point, unique_id: int) -> Entity:
        return Entity(host, self, position, unique_id)


BehaviourFactory = Callable[[], Behaviour]


@runtime_checkable
class HurtBehaviour(Protocol):
    def on_hurt(self, entity: Entity, host: Host, damage: Damage) -> None:
        """Run after each blow that the entity survives."""


@runtime_checkable
class DeathBehaviour(Protocol):
    def on_death(self, entity: Entity, host: Host, damage: Damage) -> list[ItemStack] | None:
        """Run once if it dies, but not if it is removed. Returns what it drops."""


@runtime_checkable
class InteractBehaviour(Protocol):
    def on_interact(self, entity: Entity, host: Host, player: PlayerActor) -> bool:
        """A player uses it, and no component has answered. Returns whether that did anything."""

    def interact_text(self, entity: Entity, host: Host, player: PlayerActor) -> str | None:
        """The label of a touch screen's button. See `Component.interact_text`."""


@runtime_checkable
class Mergeable(Protocol):
    """A stack that `Manager.merge` may pour into an equal one nearby."""

    stack: ItemStack
    merge_radius: float

    def stack_room(self) -> int:
        """How many more it can hold."""

    def mergeable_now(self, age: int) -> bool: ...

    def add_count(self, count: int) -> None:
        """Grow, or shrink by a negative count."""
