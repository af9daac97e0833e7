import pytest

from tests.server.commands.support import done, refused


@pytest.fixture
def scene(sim, steve):
    """Steve, and along +x: Daisy the cow at 3, Alex at 6, Bob the zombie at 9, a pig at 12."""
    sim.join("Alex", at=(6.5, -60, 0.5))
    for line in (
        "tick freeze",
        "gamemode creative Alex",
        "summon pig 12 -60 0",
        "summon cow Daisy 3 -60 0",
        'summon zombie "Old Bob" 9 -60 0',
    ):
        sim.command(line)


@pytest.mark.parametrize(
    ("target", "names"),
    [
        ("alex", "Alex"),
        ('"Alex"', "Alex"),
        ("@s", "Steve"),
        ("@A", "Steve, Alex"),
        ("@p", "Steve"),
        ("@p[x=~20]", "Alex"),
        ("@n[rm=1]", "Daisy"),
        ("@e[]", "Steve, Alex, Pig, Daisy, Old Bob"),
        ("@e[type=minecraft:pig]", "Pig"),
        ("@e[ type = !player , type=!pig ]", "Daisy, Old Bob"),
        ("@e[family=undead]", "Old Bob"),
        ("@e[family=!undead,family=!player]", "Pig, Daisy"),
        ('@e[name="old bob"]', "Old Bob"),
        ("@a[name=!Steve]", "Alex"),
        ("@e[m=c]", "Alex"),
        ("@a[m=!1]", "Steve"),
        ("@e[c=3]", "Steve, Daisy, Alex"),
        ("@e[c=-2]", "Pig, Old Bob"),
        ("@e[rm=3,r=6]", "Alex, Daisy"),
        ("@e[x=12.5,y=-60,z=0.5,r=1]", "Pig"),
        ("@e[x=9,y=-60,z=0,dx=0]", "Old Bob"),
        ("@e[x=6,y=-59,z=0,dx=-3,dy=0,dz=0]", "Alex, Daisy"),
        ("@r[type=cow]", "Daisy"),
    ],
)
def test_a_selector_finds(sim, steve, scene, target, names):
    assert done(sim, steve, f"/testfor {target}") == [f"Found {names.count(',') + 1}: {names}."]


def test_random_selection_reaches_every_player_and_no_mob(sim, scene):
    picks = {sim.command("testfor @r")[0] for _ in range(20)}

    assert picks == {"Found 1: Steve.", "Found 1: Alex."}


def test_targets_that_cannot_work_are_refused_with_the_reason(sim, steve, scene):
    for line, reason in {
        "testfor Nobody": 'No player called "Nobody"',
        "testfor @e[type=chicken]": "No targets matched",
        "testfor @s[m=creative]": "No targets matched",
        "testfor @e[type=unicorn]": "expected an entity type",
        "testfor @e[tag=a]": ">>tag=a]<<",
        "testfor @e[r=1,r=2]": "r only once",
        "testfor @e[r=-1]": "a number from 0",
        "testfor @e[c=0]": "other than 0",
        "testfor @e[r=1": '"," or "]"',
        "testfor @x": "expected @a,",
        "give @e stone": "Only players",
        "tp @s @e": "Only one target",
    }.items():
        assert reason in refused(sim, steve, line)
    assert not steve.player.inventory.count("stone")
    assert "console is not in the world" in sim.command("kill @s")[0]


def test_only_all_players_includes_the_dead(sim, scene):
    sim.command("kill Steve")

    assert sim.command("testfor @a") == ["Found 2: Steve, Alex."]
    assert sim.command("testfor @p") == sim.command("testfor @e[type=player]") == ["Found 1: Alex."]
