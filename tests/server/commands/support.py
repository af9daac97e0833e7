from collections import Counter

from wildrock.entity import Category
from wildrock.protocol import packets


def answer(sim, bot, line):
    """Run a command from chat. Returns the one CommandOutput that it gets."""
    bot.raw.clear()
    bot.command(line)
    sim.run(2)
    (output,) = bot.received(packets.CommandOutput)
    return output


def done(sim, bot, line):
    output = answer(sim, bot, line)
    assert output.success_count == 1, output
    return [message.text for message in output.messages]


def refused(sim, bot, line):
    output = answer(sim, bot, line)
    (message,) = output.messages
    assert (output.success_count, message.success) == (0, False), output
    return message.text


def dropped(sim):
    """How many of each item lie in the world."""
    totals = Counter()
    for entity in sim.entities.snapshot():
        if entity.category is Category.ITEM:
            stack = entity.behaviour.stack
            totals[stack.name.removeprefix("minecraft:")] += stack.count
    return totals


def block_at(sim, *pos):
    return sim.game.get_block(pos).name.removeprefix("minecraft:")
