"""summon, kill and testfor."""

from wildrock.entity import Actor, Category, Entity
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import EntityType, Pitch, Position, Targets, Yaw
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.players.life import display_name
from wildrock.world import Vec3
from wildrock.world.rules import Difficulty

SUMMON = Command("summon", "Add an entity to the world.", Access.CHEATS)
KILL = Command("kill", "Kill players and entities.", Access.CHEATS)
TESTFOR = Command("testfor", "Count the players and entities that match.", Access.OPERATOR)
COMMANDS = (SUMMON, KILL, TESTFOR)


@SUMMON.overload
def summon(
    context: Context,
    entity_type: EntityType,
    position: Position | None = None,
    yaw: Yaw = 0.0,
    pitch: Pitch = 0.0,
) -> None:
    entity = _spawn(context, entity_type, position, yaw)
    entity.pitch = pitch
    _report(context, entity)


@SUMMON.overload
def summon_named(
    context: Context, entity_type: EntityType, name: str, position: Position | None = None
) -> None:
    entity = _spawn(context, entity_type, position)
    entity.name = name
    _report(context, entity)


@KILL.overload
def kill(context: Context, target: Targets | None = None) -> None:
    def dies(actor: Actor) -> bool:
        was_alive = actor.alive
        actor.kill()
        return was_alive and not actor.alive

    victims = target or [context.own_player()]
    context.report_each(victims, dies, done="Killed {}.", failed="Could not kill {}.")


@TESTFOR.overload
def find(context: Context, target: Targets) -> None:
    context.reply(f"Found {len(target)}: {names_of(target)}.")


def _spawn(context: Context, identifier: str, position: Vec3 | None, yaw: float = 0.0) -> Entity:
    game, position = context.game, position or context.position
    if not game.world.is_loaded(position.chunk):
        raise CommandError(f"Cannot summon at {format_position(position)}: it is not loaded.")
    behaviour = game.entities.registry.require(identifier)
    if behaviour.category is Category.MONSTER and game.difficulty is Difficulty.PEACEFUL:
        raise CommandError("Cannot summon a monster while the difficulty is peaceful.")
    entity = game.entities.spawn(behaviour, position, yaw=yaw, states=())
    if entity.removed:
        raise CommandError("A plugin stopped that entity from spawning.")
    return entity


def _report(context: Context, entity: Entity) -> None:
    context.reply(f"Summoned {display_name(entity)} at {format_position(entity.position)}.")
