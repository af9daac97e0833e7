"""give and clear."""

from typing import Annotated

from wildrock.server.commands.context import Access, Context, names_of
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Item, Players, Range
from wildrock.server.commands.parameters.names import short_name
from wildrock.world import ItemStack

GIVE = Command("give", "Give items to players.", Access.CHEATS)
CLEAR = Command("clear", "Take items from players.", Access.CHEATS)
COMMANDS = (GIVE, CLEAR)

MAX_STACKS = 512
"""What does not fit becomes entities, and 32,767 swords would be as many of them."""
_INT16_MAX = 2**15 - 1
_ANY = -1


@GIVE.overload
def give(
    context: Context,
    player: Players,
    item: Item,
    amount: Annotated[int, Range(1, _INT16_MAX)] = 1,
    data: Annotated[int, Range(0, _INT16_MAX)] = 0,
) -> None:
    most = MAX_STACKS * context.game.max_stack_size(item)
    if amount > most:
        raise CommandError(f"At most {most} {short_name(item)} can be given at once.")
    stack = ItemStack(item, amount, data)
    for receiver in player:
        if left_over := stack.minus(receiver.inventory.add(stack)):
            context.game.entities.drop_item(left_over, receiver.position)
    context.reply(f"Gave {amount} {short_name(item)} to {names_of(player)}.")


@CLEAR.overload
def clear(
    context: Context,
    player: Players | None = None,
    item: Item | None = None,
    data: Annotated[int, Range(_ANY, _INT16_MAX)] = _ANY,
    max_count: Annotated[int, Range(_ANY)] = _ANY,
) -> None:
    meta, limit = (None if number == _ANY else number for number in (data, max_count))
    for owner in player or [context.own_player()]:
        count = owner.inventory.remove(item, meta, limit)
        if limit == 0:
            context.reply(f"{owner.name} has {count} matching items.")
        elif count:
            context.reply(f"Removed {count} items from {owner.name}.")
        else:
            context.report_failure(f"{owner.name} has no matching items.")
