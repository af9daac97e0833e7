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
