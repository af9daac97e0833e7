"""summon, event, kill and testfor."""

from typing import Literal

from wildrock.entity import Actor, Behaviour, Category, Entity, MobBehaviour
from wildrock.entity.state import BABY
from wildrock.plugins.addons.pack_type import PackMobType
from wildrock.plugins.addons.runtime import BORN, SPAWNED, fire_event, spawn_with_event
from wildrock.plugins.addons.storms import has_room
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import EntityType, Pitch, Position, Targets, Yaw
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.players.life import display_name
from wildrock.world import Vec3
from wildrock.world.rules import Difficulty

SUMMON = Command("summon", "Add an entity to the world.", Access.CHEATS)
EVENT = Command("event", "Fire an event of an add-on's entities.", Access.CHEATS)
KILL = Command("kill", "Kill players and entities.", Access.CHEATS)
TESTFOR = Command("testfor", "Count the players and entities that match.", Access.OPERATOR)
COMMANDS = (SUMMON, EVENT, KILL, TESTFOR)

_NO_EVENT = ("", "none", "*", SPAWNED)
"""What people write to get on to the name."""
_WORK_TO_SUMMON = 400
_BABY_EVENTS = (BORN, "minecraft:as_baby")


@SUMMON.overload
def summon(
    context: Context,
    entity_type: EntityType,
    position: Position | None = None,
    yaw: Yaw = 0.0,
    pitch: Pitch = 0.0,
    spawn_event: str = "",
    name: str = "",
) -> None:
    entity = _spawn(context, entity_type, position, yaw, spawn_event)
    entity.pitch, entity.name = pitch, name or entity.name
    _report(context, entity)


@SUMMON.overload
def summon_named(
    context: Context, entity_type: EntityType, name: str, position: Position | None = None
) -> None:
    entity = _spawn(context, entity_type, position)
    entity.name = name
    _report(context, entity)


@SUMMON.overload
def summon_with_event(
    context: Context, entity_type: EntityType, position: Position, spawn_event: str, name: str = ""
) -> None:
    """The form that the game had before it took angles, and that most guides still give."""
    summon(context, entity_type, position, spawn_event=spawn_event, name=name)


@EVENT.overload
def event(context: Context, _: Literal["entity"], target: Targets, event_name: str) -> None:
    shown = event_name.replace("{", "{{").replace("}", "}}")
    context.report_each(
        target,
        lambda actor: fire_event(actor, event_name),
        done=f"Fired {shown} on {{}}.",
        failed=f"There is no event {shown} for {{}}.",
    )


@KILL.overload
def kill(context: Context, target: Targets | None = None) -> None:
    def dies(actor: Actor) -> bool:
        was_alive = actor.alive
        actor.kill()
        return was_alive and not actor.alive

    victims = target or [context.own_body()]
    context.report_each(victims, dies, done="Killed {}.", failed="Could not kill {}.")


@TESTFOR.overload
def find(context: Context, target: Targets) -> None:
    context.reply(f"Found {len(target)}: {names_of(target)}.")


def _spawn(
    context: Context, identifier: str, position: Vec3 | None, yaw: float = 0.0, event: str = ""
) -> Entity:
    game, position = context.game, position or context.position
    if not game.world.is_loaded(position.chunk):
        raise CommandError(f"Cannot summon at {format_position(position)}: it is not loaded.")
    context._spend(_WORK_TO_SUMMON)
    if context._entity is not None and not has_room(context._entity, position):
        raise CommandError("There are too many entities there.")
    behaviour = game.entities.registry.require(identifier)
    if behaviour.category is Category.MONSTER and game.difficulty is Difficulty.PEACEFUL:
        raise CommandError("Cannot summon a monster while the difficulty is peaceful.")
    states = _states_for(behaviour, event)
    first = None if event in _NO_EVENT else event
    entity = spawn_with_event(game, identifier, position, first, yaw=yaw, states=states)
    if entity.removed:
        raise CommandError("A plugin stopped that entity from spawning.")
    return entity


def _states_for(behaviour: Behaviour, event: str) -> tuple[str, ...]:
    """A built-in mob has no events, but can be a baby. An unknown event is refused."""
    kind = behaviour.type if isinstance(behaviour, MobBehaviour) else None
    events = kind.events if isinstance(kind, PackMobType) else {}
    if event in _NO_EVENT or event in events:
        return ()
    if kind and event in _BABY_EVENTS and BABY in kind.states:
        return (BABY,)
    known = f" It has: {', '.join(sorted(events))}." if events else ""
    raise CommandError(f"{behaviour.identifier} has no event {event}.{known}")


def _report(context: Context, entity: Entity) -> None:
    context.reply(f"Summoned {display_name(entity)} at {format_position(entity.position)}.")
