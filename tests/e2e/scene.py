"""A busy few seconds, in which the server does as many different things as it can."""

from tests.e2e.harness.facts import block_hash
from tests.e2e.harness.sight import ITEM


def play_busy_scene(server, bot):
    """The bot is the one who acts. Anyone else near the spawn watches."""
    server.command("time set midnight", expect="Set the time")
    server.command("effect @a resistance 600 4", expect="Gave resistance")
    _handle_things(server, bot)
    _ride(server, bot)
    _meet_mobs(server, bot)
    for command, reply in (
        ("fill 16 -60 16 31 -57 31 stone", "Filled"),  # so many that the chunk is sent anew
        ("title @a title Hello", "Changed the title"),
        ("spawnpoint @a 0 -60 0", "respawn point"),
        ("weather thunder", "thunder"),
        ("summon lightning_bolt -20 -60 20", "Summoned"),
        ("summon tnt -20 -60 -20", "Summoned"),
        ("tick sprint 100", r"^Sprint finished\.$"),
        ("weather clear", "clear"),
        ("effect @a clear", "effects"),
        ("difficulty hard", "hard"),
        ("gamerule dodaylightcycle false", "false"),
        ("gamemode creative @a", "creative"),
        ("gamemode spectator @a", "spectator"),
        ("gamemode survival @a", "survival"),
        ("tp @a ~ ~ ~3", "Teleported"),
        ("save", r"^Saved\.$"),
    ):
        server.command(command, expect=reply)


def _handle_things(server, bot):
    bot.chat("Watch this")
    bot.walk_to((3.5, -60, 0.5))
    bot.send("animate", action_id="swing_arm", runtime_entity_id=0, data=0, hand="main_hand")
    bot.break_block((4, -61, 0))
    bot.collect("minecraft:dirt")
    bot.place_on((4, -61, -3), bot.wait_for_item("minecraft:dirt"))
    bot.wait_for_block((4, -60, -3), block_hash("minecraft:dirt"))

    for item in ("snowball", "shield", "iron_helmet"):
        server.command(f"give @a {item} 1", expect="Gave")
    bot.throw(bot.wait_for_item("minecraft:snowball"))
    snowball = bot.wait_for_actor("minecraft:snowball")
    bot.wait_until(lambda: snowball.removed, "the snowball bursting")

    head = {"slot_type": {"container_id": "armor"}, "slot": 0, "stack_id": 0}
    helmet = bot.slot(bot.wait_for_item("minecraft:iron_helmet"))
    assert bot.request("place", count=1, source=helmet, destination=head)["status"] == "ok"
    shield = bot.slot(bot.wait_for_item("minecraft:shield"))
    assert bot.request("drop", count=1, source=shield, randomly=False)["status"] == "ok"
    bot.wait_for_actor(ITEM, "minecraft:shield")


def _ride(server, bot):
    server.command("give @a saddle", expect="Gave")
    # Named, since a plugin's mob may look like a pig.
    server.command("summon pig Steed 3.5 -60 2.5", expect="Summoned")
    pig, slot = bot.wait_for_actor("minecraft:pig", "Steed"), bot.wait_for_item("minecraft:saddle")
    for _ in ("saddle", "mount"):
        bot.interact(pig, slot)
    bot.expect("set_entity_link")
    since = bot.mark()
    bot.send("interact", action_id="leave_vehicle", target_entity_id=pig.runtime_id)
    bot.expect("move_player", since=since)


def _meet_mobs(server, bot):
    server.command("summon skeleton 3.5 -60 9.5", expect="Summoned")
    bot.wait_for_actor("minecraft:arrow")

    server.command("fill -6 -61 4 -4 -61 6 water", expect="Filled")
    server.command("setblock -6 -61 -6 lava", expect="Placed")
    server.command("summon pig -4.5 -60 5.5", expect="Summoned")
    server.command("summon pig Toast -5.5 -60 -5.5", expect="Summoned")
    for z, mob in enumerate(("cow", "chicken", "zombie")):
        server.command(f"summon {mob} 7.5 -60 {z}", expect="Summoned")
    bot.attack(bot.wait_for_actor("minecraft:cow"))

    server.command("tick sprint 400", expect=r"^Sprint finished\.$")
    server.command("time set noon", expect="Set the time")
    server.command("tick sprint 100", expect=r"^Sprint finished\.$")
    server.command("summon wither 9.5 -60 9.5", expect="Summoned")
    bot.wait_for_actor("minecraft:wither")
    server.command("kill @e[type=!player]", expect="Killed")
