from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Literal

import pytest

from tests.plugins.loading.folder import take_errors
from wildrock.plugins import Range


class Mood(Enum):
    CALM = "calm"
    CROSS = "cross"


@dataclass(frozen=True)
class Prize:
    item: str = "diamond"
    """What the winner gets."""
    count: Annotated[int, Range(1, 64)] = 1
    note: str | None = None


@dataclass
class Config:
    prize: Prize = Prize(count=3)
    extras: list[Prize] = field(default_factory=lambda: [Prize("stick")])
    odds: dict[str, float] = field(default_factory=lambda: {"minecraft:zombie": 0.5})
    waves: Annotated[int, Range(1, 9)] = 3
    """How many there are."""
    centre: tuple[int, int, int] = (0, -60, 0)
    mood: Mood = Mood.CALM
    size: Literal["small", "large"] = "small"
    greeting: str = '§a"Hi"\n'
    token: str | None = None

    def __post_init__(self):
        if self.token == "":
            raise ValueError("token must not be empty")


@pytest.fixture
def plugin(sim, folder):
    return sim.game.plugins.install("arena", lambda plugin: None)


def test_the_defaults_are_written_with_their_comments_and_read_back(plugin, folder):
    assert plugin.config(Config) == Config()
    text = (folder.data / "arena" / "config.toml").read_text("utf-8")
    assert text.startswith("# How many there are.\n# Expected: a number from 1 to 9.\nwaves = 3\n")
    assert '# What the winner gets.\nitem = "diamond"' in text
    assert "# token = (optional)" in text


def test_the_owner_may_leave_keys_out_and_the_file_is_never_rewritten(plugin):
    file = plugin.data_folder / "config.toml"
    file.write_text(text := '\ufeffmood = "cross" # mine\n', "utf-8")
    assert plugin.config(Config) == Config(mood=Mood.CROSS)
    assert file.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('waves = "3"', "waves: Expected `int`, got `str`"),
        ("waves = true", "waves: Expected `int`, got `bool`"),
        ("waves = 10", "waves: Expected a number from 1 to 9, got 10"),
        ("wavs = 3", "wavs: there is no such key; expected waves"),
        ("prize = 3", "prize: Expected `table`, got `int`"),
        ("[prize]\ncount = 0", "prize.count: Expected a number from 1 to 64"),
        ("[[extras]]\nitme = 'a'", "extras[0].itme: there is no such key; expected item"),
        ("mood = 'glad'", "mood: Expected 'calm' or 'cross', got 'glad'"),
        ("size = 'huge'", "size: Expected 'small' or 'large', got 'huge'"),
        ("token = ''", "token must not be empty"),
        ("\nwaves = = 3", "Invalid value (at line 2"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_was_expected(plugin, text, complaint):
    file = plugin.data_folder / "config.toml"
    file.write_text(text)
    with pytest.raises(ValueError, match=r"config\.toml") as caught:
        plugin.config(Config)
    assert str(caught.value).startswith(f"{file}: {complaint}")


def test_a_key_with_no_default_is_asked_for(plugin):
    @dataclass
    class Secret:
        token: str

    with pytest.raises(ValueError, match="Expected a value for `token`"):
        plugin.config(Secret)
    assert (plugin.data_folder / "config.toml").read_text() == "# token = (required)\n"


def test_a_reload_reads_the_file_and_a_bad_one_leaves_the_last_good_values(sim, folder, caplog):
    seen = []
    plugin = sim.game.plugins.install("arena", lambda p: seen.append(p.config(Config).waves))
    for waves in (5, 50):
        (plugin.data_folder / "config.toml").write_text(f"waves = {waves}")
        [reply] = sim.command("reload arena")
    assert seen == [3, 5, 5]
    assert reply.endswith("from 1 to 9, got 50. Its previous version is running.")
    take_errors(caplog)


@dataclass
class Odds:
    counts: list[Annotated[int, Range(1, 9)]] | None = None
    chances: dict[str, Annotated[float, Range(0, 1)]] = field(default_factory=dict)
    pair: tuple[Annotated[int, Range(0, 1)], int] = (0, 50)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("counts = [1, 10]", r"counts\[1\]: Expected a number from 1 to 9, got 10"),
        ("chances = {cow = 1.5}", r"chances\.cow: Expected a number from 0 to 1"),
        ("pair = [2, 0]", r"pair\[0\]: Expected a number from 0 to 1"),
    ],
)
def test_numbers_in_lists_and_tables_keep_to_their_range(plugin, line, complaint):
    assert plugin.config(Odds) == Odds()
    (plugin.data_folder / "config.toml").write_text(line, "utf-8")
    with pytest.raises(ValueError, match=complaint):
        plugin.config(Odds)
