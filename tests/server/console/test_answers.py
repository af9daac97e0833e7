"""What the console knows of commands: when an answer is whole, and what may be typed next."""

import pytest

from wildrock.server.commands import Context
from wildrock.server.console.suggestions import suggest

END = "the end"


def test_an_answer_is_complete_once_and_only_after_its_last_line(sim):
    lines = [
        *("list", "nonsense", "give", "save", "op Sam", "allowlist reload", "reload"),
        *("tick sprint 5", "fill 0 -60 0 23 -49 15 stone", "time query day"),
    ]
    heard = {line: [] for line in lines}
    for line, answer in heard.items():
        sim.game.commands.run_to_the_end(line, answer.append, lambda to=answer: to.append(END))

    sim.run(20)

    for line, answer in heard.items():
        assert answer.index(END) == len(answer) - 1 > 0, line


@pytest.mark.parametrize(
    ("line", "typed", "words"),
    [
        ("/gamem", "gamem", ["gamemode"]),
        ("save ", "", ["hold", "query", "resume"]),
        ("GIVE @a[r=3, c=1] Diamond_sw", "Diamond_sw", ["diamond_sword"]),
        ("setblock ~ ~1 ~ gold_bl", "gold_bl", ["gold_block"]),
        ("nonsense ", "", []),
        ("stop ", "", []),
        ('give "', '"', ["@a", "@e", "@n", "@p", "@r"]),
    ],
)
def test_suggestions_follow_the_declarations(sim, line, typed, words):
    assert suggest(line, Context(sim.game, None, print)) == (typed, words)


def test_a_name_with_a_space_is_suggested_in_quotes(sim):
    sim.join("Big Al")

    for typed in ("bi", '"Big A'):
        assert suggest(f"kick {typed}", Context(sim.game, None, print)) == (typed, ['"Big Al"'])
