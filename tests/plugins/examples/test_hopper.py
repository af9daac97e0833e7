from pathlib import Path

from wildrock.plugins.examples import hopper


def test_twenty_lines_make_a_mob_with_its_own_goal_and_loot(playtest):
    playtest.load(hopper)
    alex = playtest.join()
    mob = playtest.spawn("example:hopper", (3, -60, 0))

    playtest.run_until(lambda: mob.position.y > -59.2, max_ticks=20)
    alex.player.strike(mob, 100)

    assert playtest.drops.keys() == {"minecraft:slime_ball"}
    source = Path(hopper.__file__).read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 20
    assert source in (Path(__file__).parents[3] / "docs/plugins.md").read_text(encoding="utf-8")
