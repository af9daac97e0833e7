from pathlib import Path

from wildrock.server.commands import Access

REFERENCE = Path(__file__).parents[3] / "docs" / "commands.md"


def test_the_reference_shows_each_usage_exactly_as_it_is_declared(sim):
    lines = REFERENCE.read_text(encoding="utf-8").splitlines()

    declared = [usage for c in sim.game.commands.allowed(Access.CHEATS) for usage in c.usages]
    assert sorted(line for line in lines if line.startswith("/")) == sorted(declared)
