"""bedrock-protocol in the saddle, on a real server."""

import math

from tests.e2e.harness.sight import vector

EAST, NORTH = -90, 180
DRIVER, REMOVED = 1, 0


def test_a_player_steers_a_pig_and_then_breaks_in_a_horse(server, join):
    alex = join(server)
    for item in ("saddle 1", "carrot_on_a_stick 1", "golden_apple 10"):
        server.command(f"give Alex {item}", expect="Gave")

    pig = summon(server, alex, "pig")
    saddle = alex.wait_for_item("minecraft:saddle")
    alex.interact(pig, saddle)
    alex.wait_until(lambda: not alex.sight.inventory["minecraft:saddle"], "giving up the saddle")
    mount(alex, pig, alex.wait_for_item("minecraft:carrot_on_a_stick"))
    for yaw, axis, sign in ((EAST, 0, 1), (NORTH, 2, -1)):
        steer(alex, pig, yaw, axis, sign)

    sam = join(server, "Sam")
    sam.wait_for_actor("minecraft:pig")
    sam.wait_for_actor("minecraft:player", "Alex")
    added = (data for kind, data in sam.events if kind in ("add_entity", "add_player"))
    assert [link["type"] for data in added for link in data["links"]] == [DRIVER]

    since = alex.mark()
    alex.send("interact", action_id="leave_vehicle", target_entity_id=pig.runtime_id)
    sam.expect("set_entity_link", lambda packet: packet["link"]["type"] == REMOVED)
    alex.expect("move_player", since=since)
    assert round(alex.sight.position[1], 2) == -60
    assert min(math.dist(alex.sight.position, place) for place in pig.trail) < 1.2

    gallop(server, alex, sam)


def summon(server, bot, kind):
    x, y, z = bot.sight.position
    server.command(f"summon {kind} {x + 2} {y} {z}", expect="Summoned")
    return bot.wait_for_actor(f"minecraft:{kind}")


def mount(bot, mob, slot):
    since = bot.mark()
    bot.interact(mob, slot)
    bot.expect("set_entity_link", lambda packet: packet["link"]["type"] == DRIVER, since=since)


def steer(bot, pig, yaw, axis, sign):
    start = pig.position
    bot.hold_input(yaw=yaw, head_yaw=yaw)
    bot.wait_until(lambda: (pig.position[axis] - start[axis]) * sign > 3, f"riding towards {yaw}")
    before, last = pig.trail[-2:]
    assert (last[axis] - before[axis]) * sign > 0.9 * math.dist(before, last)


def gallop(server, rider, watcher):
    horse, apples = summon(server, rider, "horse"), rider.wait_for_item("minecraft:golden_apple")
    for _ in range(10):
        rider.interact(horse, apples)
    mount(rider, horse, apples)
    while "tame_success" not in horse.events:
        server.command("tick sprint 50", expect=r"^Sprint finished\.$")
    server.command("give Alex saddle", expect="Gave")
    since = rider.mark()
    rider.interact(horse, rider.wait_for_item("minecraft:saddle"))
    rider.expect(
        "update_attributes", lambda p: p["runtime_entity_id"] == horse.runtime_id, since=since
    )
    rider.catch_up()

    # From here the rider's game moves the horse, and names its place instead of their own.
    x, y, z = horse.position
    seen = watcher.sight.actors[horse.runtime_id]
    for step in range(1, 6):
        place = (x + 0.5 * step, y, z)
        rider.hold_input(
            input_data=["client_predicted_vehicle"],
            position=vector(place),
            vehicle_rotation={"x": 0, "z": EAST},
            predicted_vehicle=horse.runtime_id,
        )
        watcher.wait_until(lambda at=place: math.dist(seen.position, at) < 0.01, "the horse's move")
