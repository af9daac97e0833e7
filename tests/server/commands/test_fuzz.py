"""Lines built from the declarations and then spoiled. The `sim` fixture fails on a logged error."""

from random import Random

from wildrock.protocol import packets
from wildrock.server.commands import Access, Context
from wildrock.server.commands.parameters.kind import Enumerated

LINES = 800
BY_LABEL = {
    "int": ["0", "1", "2", "-1", "40", "255", "2147483647"],
    "float": ["0", "0.5", "7", "2147483647"],
    "value": ["0", "~", "~45", "-90", "~29990000"],
    "x y z": ["~~~", "~1 ~-1 ~2", "^^^3", "3 -60 4", "0 -64 0", "2 319 2", "0 -29990000 0"],
    "target": ["Steve", "alex", "@s", "@a", "@r", "@e", "@n[type=!player]", "@e[dx=9,c=-2]"],
    "string": ["Bob", '"§ \\" é"'],
    "message": ["hi @p", "%s {} {0}"],
    "json": ['{"wildrock:name": "Dolly"}', "{}", "{"],
    "levels": ["5L", "-3L", "2147483647L"],
    "block states": ["[]", '["age"=1]', '["lit"=true]', '["pillar_axis"="x"]'],
}
JUNK = [
    *("nan", "inf", "-1e999", "9" * 400, "30000000", "١٢", "²", "1_0", "-", ".", "~~", "^", "İ"),
    *("@", "@e[", "@e[x=", "@e[r=nan]", "[", "]", '"', '""', "\\", ",", "=", "!", "\0", "\n", ":"),
]


def make_line(random, commands, context):
    command = random.choice(commands)
    words = [random.choice(command.names)]
    for parameter in random.choice(command.overloads).parameters:
        if parameter.optional and random.random() < 0.3:
            break
        kind = parameter.kind
        enumerated = isinstance(kind, Enumerated)
        words.append(random.choice([*kind.words(context)] if enumerated else BY_LABEL[kind.label]))
    line = " ".join(words)
    if random.random() < 0.4:
        start = random.randint(0, len(line))
        line = line[:start] + random.choice(JUNK) + line[start + random.choice((0, 1, 5)) :]
    return line


def test_no_line_is_unanswered_or_causes_an_error(sim, steve, monkeypatch):
    random, game, alex = Random(1), sim.game, sim.join("Alex")
    monkeypatch.setattr(game.roster, "kick", lambda epoch, reason: None)  # kick and ban get a turn
    commands = game.commands.allowed(Access.CHEATS)
    context, successes = Context(game, None, print), 0

    for _ in range(LINES):
        line = make_line(random, commands, context)
        game.commands.run_console(line, lambda reply: None)
        game.commands.run_console("op Steve", lambda reply: None)
        game.commands.handle_request(steve.player, packets.CommandRequest(line))
        game.end_sprint()
        game.profiler.close()
        game.frozen = False
        for bot in (steve, alex):
            bot.raw.clear()
            bot.respawn()
        sim.run()
        (output,) = steve.received(packets.CommandOutput)
        successes += output.success_count

    assert LINES / 4 < successes < LINES * 3 / 4
