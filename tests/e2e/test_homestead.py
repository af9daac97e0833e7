"""Doors, buckets, armour, a bow, a sheep and a bed, as bedrock-protocol uses and sees them."""

from tests.e2e.survivor import Survivor

KIT = (
    *("wooden_door", "water_bucket", "iron_helmet", "bow", "arrow", "sheep_spawn_egg 9", "shears"),
    *('name_tag 1 0 {"wildrock:name": "Dolly"}', "bed"),
)
DAY = 24_000


def test_a_day_on_a_homestead(launch):
    server = launch({"gamemode": "survival"}).wait_until_started()
    with Survivor(server.port).wait_until_spawned() as alex:
        for item in KIT:
            server.command(f"give Alex {item}", expect="Gave")
        hang_a_door(alex)
        carry_water(alex)
        take_up_arms(alex)
        keep_a_sheep(alex)
        hear_from_the_owner(server, alex)
        sleep_through_the_rain(server, alex)


def hang_a_door(alex):
    x, y, z = lower = alex.build("minecraft:wooden_door", (0, -61, -2))
    alex.place_on(lower, 0)
    for half in (lower, (x, y + 1, z)):
        alex.wait_until(lambda at=half: alex.block(*at).properties.get("open_bit"), "an open door")


def carry_water(alex):
    floor, hole = (-2, -62, 0), (-2, -61, 0)
    alex.mine(hole, ticks=18)
    alex.place_on(floor, alex.hold("minecraft:water_bucket"))
    alex.wait_until(lambda: "water" in alex.block(*hole).name, "a well")
    alex.place_on(hole, alex.hold("minecraft:bucket"))
    alex.wait_for_named_block(hole, "minecraft:air")
    alex.wait_for_item("minecraft:water_bucket")


def take_up_arms(alex):
    alex.throw(alex.hold("minecraft:iron_helmet"))
    helmet = {name: id_ for id_, name in alex.sight.item_names.items()}["minecraft:iron_helmet"]
    worn = ("armor", helmet)
    alex.expect("inventory_slot", lambda p: (p["window_id"], p["item"]["network_id"]) == worn)

    bow = alex.hold("minecraft:bow")
    alex.throw(bow)
    for _ in range(10):
        alex.walk_to(alex.sight.position)
    alex.release(bow)
    arrow = alex.wait_for_actor("minecraft:arrow")
    alex.wait_until(lambda: arrow.position[2] > 5, "the arrow's flight")
    assert not alex.sight.inventory["minecraft:arrow"]


def keep_a_sheep(alex):
    is_grown = False
    while not is_grown:  # One in twenty is a lamb.
        since = alex.mark()
        alex.place_on((0, -61, 1), alex.hold("minecraft:sheep_spawn_egg"))
        born = alex.expect("add_entity", since=since)
        is_grown = says(born, "scale") == 1
        alex.walk_to(alex.sight.position)  # Or the next click would count as an echo.
        alex.walk_to(alex.sight.position)
    sheep = alex.sight.actors[born["runtime_id"]]
    alex.interact(sheep, alex.hold("minecraft:name_tag"))
    alex.expect("set_entity_data", lambda p: says(p, "nametag") == "Dolly")
    alex.interact(sheep, alex.hold("minecraft:shears"))
    actors = alex.sight.actors
    alex.wait_until(lambda: any(a.name.endswith("_wool") for a in list(actors.values())), "wool")


def hear_from_the_owner(server, alex):
    for line in ("xp 3L Alex", "title Alex title Dusk", "tell Alex supper", "weather rain"):
        server.write(line)
    alex.expect("update_attributes", lambda p: level_in(p) == 3)
    alex.expect("set_title", lambda p: p["text"] == "Dusk")
    alex.expect("text", lambda p: "supper" in str(p))
    alex.expect("level_event", lambda p: p["event"] == "start_rain")


def sleep_through_the_rain(server, alex):
    bed = alex.build("minecraft:bed", (2, -61, -1))
    server.command("time set midnight", expect="18000")
    since = alex.mark()
    alex.place_on(bed, 0)
    alex.expect("set_spawn_position", lambda p: p["spawn_type"] == "player", since=since)
    server.command("tick sprint 100", expect="Sprint finished")
    alex.expect("animate", lambda p: p["action_id"] == "wake_up", since=since)
    alex.expect("set_time", lambda p: DAY <= p["time"] < DAY + 200, since=since)
    alex.expect("level_event", lambda p: p["event"] == "stop_rain", since=since)


def says(packet, key):
    return next((entry["value"] for entry in packet["metadata"] if entry["key"] == key), None)


def level_in(packet):
    levels = (each for each in packet["attributes"] if each["name"] == "minecraft:player.level")
    return next((each["current"] for each in levels), None)
