"""Parameters that name actors, by a selector or by a player's name."""

import re
from collections.abc import Iterable

from wildrock.entity import Actor
from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.parameters.scalars import read_name
from wildrock.server.commands.parameters.selector import SELECTOR, Selector
from wildrock.server.commands.reader import Reader
from wildrock.server.players.player import Player

_MENTION = re.compile(rf"(?<!\S){SELECTOR.pattern}", SELECTOR.flags)

MOST_MENTIONS = 8


class _TargetKind(Kind[Selector | str]):
    label = "target"
    wire_type = ParameterType.TARGET

    def parse(self, reader: Reader, context: Context) -> Selector | str:
        if reader.peek() == "@":
            return Selector.read(reader, context)
        return read_name(reader, "a target")


class TargetsKind(_TargetKind):
    def resolve(self, parsed: Selector | str, context: Context) -> list[Actor]:
        return _actors(parsed, context)


class OneTargetKind(_TargetKind):
    def resolve(self, parsed: Selector | str, context: Context) -> Actor:
        actors = _actors(parsed, context)
        if len(actors) > 1:
            raise CommandError(f"Only one target is allowed, but {len(actors)} matched.")
        return actors[0]


class PlayersKind(_TargetKind):
    def resolve(self, parsed: Selector | str, context: Context) -> list[Actor]:
        return _only_players(_actors(parsed, context))


class PlayersOrNameKind(_TargetKind):
    def resolve(self, parsed: Selector | str, context: Context) -> list[Actor] | str:
        if isinstance(parsed, str):
            # Unlike other targets, this may be someone who is still loading.
            return _named(parsed, context.game.roster.players) or parsed
        return _only_players(_actors(parsed, context))


class MessageKind(Kind[list[Selector | str]]):
    label = "message"
    wire_type = ParameterType.MESSAGE

    def parse(self, reader: Reader, context: Context) -> list[Selector | str]:
        if not reader.peek():
            raise reader.mismatch("a message")
        line, parts = reader.line, list[Selector | str]()
        # As in the game, what others write stays as it is.
        is_operator = context.access is not Access.EVERYONE
        while is_operator and (mention := _MENTION.search(line, reader.offset)):
            if sum(isinstance(part, Selector) for part in parts) == MOST_MENTIONS:
                raise CommandError(f"A message may hold at most {MOST_MENTIONS} selectors.")
            parts.append(line[reader.offset : mention.start()])
            reader.offset = mention.start()
            parts.append(Selector.read(reader, context))
        parts.append(line[reader.offset :].rstrip())
        reader.offset = len(line)
        return parts

    def resolve(self, parsed: list[Selector | str], context: Context) -> str:
        return "".join(p if isinstance(p, str) else names_of(_actors(p, context)) for p in parsed)


def _actors(target: Selector | str, context: Context) -> list[Actor]:
    if isinstance(target, Selector):
        if context.access is Access.EVERYONE and target.searches:
            raise CommandError("Only operators may use @e, @n, or a selector with arguments.")
        if found := target.select(context):
            return found
        raise CommandError("No targets matched the selector.")
    if found := _named(target, context.game.players):
        return found
    raise CommandError(f'No player called "{target}" is online.')


def _named(name: str, players: Iterable[Player]) -> list[Actor]:
    return [player for player in players if player.name.lower() == name.lower()]


def _only_players(actors: list[Actor]) -> list[Actor]:
    if others := [actor for actor in actors if not isinstance(actor, Player)]:
        raise CommandError(f"Only players can be targets of this, not {names_of(others)}.")
    return actors
