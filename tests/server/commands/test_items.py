from tests.server.commands.support import done, dropped, refused
from wildrock.world import ItemStack


def test_give_fills_stacks_for_each_player(sim, steve):
    alex = sim.join("Alex")

    assert done(sim, steve, "/give @a minecraft:snowball 20") == [
        "Gave 20 snowball to Steve, Alex."
    ]
    done(sim, steve, "/give @s Bed 1 14")

    snowballs = [ItemStack("snowball", 16), ItemStack("snowball", 4)]
    assert list(steve.player.inventory)[:3] == [*snowballs, ItemStack("bed", 1, 14)]
    assert list(alex.player.inventory)[:3] == [*snowballs, None]


def test_what_does_not_fit_is_dropped(sim, steve):
    done(sim, steve, f"/give @s stone {36 * 64 + 100}")

    assert (steve.player.inventory.count("stone"), dropped(sim)) == (36 * 64, {"stone": 100})


def test_give_refuses_with_a_reason(sim, steve):
    for line, reason in {
        "give @s unobtainium": "expected an item",
        "give @s wool": "expected an item",
        "give @s air": "expected an item",
        "give @s stone 0": "from 1 to 32767",
        "give @s iron_sword 32767": "At most 512",
    }.items():
        assert reason in refused(sim, steve, line)
    assert not any(steve.player.inventory)


def test_clear_counts_and_takes_by_item_data_and_number(sim, steve):
    inventory = steve.player.inventory
    for what in ("stone 100", "bed 1 14", "bed 1 3"):
        sim.command(f"give Steve {what}")

    assert done(sim, steve, "/clear @s stone -1 0") == ["Steve has 100 matching items."]
    done(sim, steve, "/clear @s stone -1 70")
    done(sim, steve, "/clear @s bed 14")
    assert list(filter(None, inventory)) == [ItemStack("stone", 30), ItemStack("bed", 1, 3)]

    assert done(sim, steve, "/clear") == ["Removed 31 items from Steve."]
    assert refused(sim, steve, "/clear") == "Steve has no matching items."
