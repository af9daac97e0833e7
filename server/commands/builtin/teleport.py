"""tp, in all its forms."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Literal

from wildrock.entity import Actor
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.parameters import Pitch, Position, Target, Targets, Yaw
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.world import BlockPos, Vec3
from wildrock.world.geometry import Box
from wildrock.world.world import World

TP = Command("tp", "Teleport players and entities.", Access.CHEATS, aliases=("teleport",))
COMMANDS = (TP,)

_Facing = Literal["facing"]
_Turn = Callable[[Actor], tuple[float, float]]
"""Gives the yaw and pitch that an actor is to arrive with."""


@TP.overload
def go(context: Context, destination: Position, check_for_blocks: bool = False) -> None:
    send(context, [context.own_body()], destination, check_for_blocks)


@TP.overload
def go_and_turn(
    context: Context,
    destination: Position,
    yaw: Yaw,
    pitch: Pitch | None = None,
    check_for_blocks: bool = False,
) -> None:
    send_and_turn(context, [context.own_body()], destination, yaw, pitch, check_for_blocks)


@TP.overload
def go_facing_point(
    context: Context,
    destination: Position,
    _: _Facing,
    look_at: Position,
    check_for_blocks: bool = False,
) -> None:
    send_facing_point(context, [context.own_body()], destination, _, look_at, check_for_blocks)


@TP.overload
def go_facing_actor(
    context: Context,
    destination: Position,
    _: _Facing,
    look_at: Target,
    check_for_blocks: bool = False,
) -> None:
    go_facing_point(context, destination, _, look_at.eye_position, check_for_blocks)


@TP.overload
def go_to_actor(context: Context, destination: Target, check_for_blocks: bool = False) -> None:
    send_to_actor(context, [context.own_body()], destination, check_for_blocks)


@TP.overload
def send(
    context: Context, victim: Targets, destination: Position, check_for_blocks: bool = False
) -> None:
    _teleport(context, victim, destination, lambda a: (a.yaw, a.pitch), check_for_blocks)


@TP.overload
def send_and_turn(
    context: Context,
    victim: Targets,
    destination: Position,
    yaw: Yaw,
    pitch: Pitch | None = None,
    check_for_blocks: bool = False,
) -> None:
    def turn(actor: Actor) -> tuple[float, float]:
        return yaw, actor.pitch if pitch is None else pitch

    _teleport(context, victim, destination, turn, check_for_blocks)


@TP.overload
def send_facing_point(
    context: Context,
    victim: Targets,
    destination: Position,
    _: _Facing,
    look_at: Position,
    check_for_blocks: bool = False,
) -> None:
    def turn(actor: Actor) -> tuple[float, float]:
        gaze = look_at - (destination + (actor.eye_position - actor.position))
        return gaze.yaw, gaze.pitch

    _teleport(context, victim, destination, turn, check_for_blocks)


@TP.overload
def send_facing_actor(
    context: Context,
    victim: Targets,
    destination: Position,
    _: _Facing,
    look_at: Target,
    check_for_blocks: bool = False,
) -> None:
    send_facing_point(context, victim, destination, _, look_at.eye_position, check_for_blocks)


@TP.overload
def send_to_actor(
    context: Context, victim: Targets, destination: Target, check_for_blocks: bool = False
) -> None:
    yaw, pitch = destination.yaw, destination.pitch
    send_and_turn(context, victim, destination.position, yaw, pitch, check_for_blocks)


def _teleport(
    context: Context, actors: Sequence[Actor], to: Vec3, turn: _Turn, check_for_blocks: bool
) -> None:
    arrived: list[Actor] = []
    blocked: list[Actor] = []
    overruled: list[Actor] = []
    for actor in actors:
        size = actor.dimensions
        box = Box.standing_at(to, size.width, size.height)
        if check_for_blocks and not _is_clear(context.game.world, box):
            blocked.append(actor)
            continue
        # The angles go first: a player's client is sent them as part of the teleport.
        actor.yaw, actor.pitch = turn(actor)
        actor.head_yaw = actor.yaw
        actor.teleport(to)
        (arrived if actor.position == to else overruled).append(actor)

    place = format_position(to)
    if arrived:
        context.reply(f"Teleported {names_of(arrived)} to {place}.")
    if blocked:
        why = f"{place} is blocked or not loaded"
        context.report_failure(f"Could not teleport {names_of(blocked)}: {why}.")
    if overruled:
        context.report_failure(f"A plugin decided where {names_of(overruled)} is.")


def _is_clear(world: World, box: Box) -> bool:
    # From one block lower, since a fence reaches into the block above it.
    low, high = Vec3(*box[:3]).block.offset(0, -1, 0), Vec3(*box[3:]).block
    spans = (range(start, end + 1) for start, end in zip(low, high, strict=True))
    return all(
        world.is_loaded(pos.chunk)
        and not any(shape.moved(pos).intersects(box) for shape in world.get_block(pos).boxes)
        for pos in map(BlockPos._make, product(*spans))
    )
