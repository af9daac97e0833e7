"""Keeping animals, played by bedrock-protocol."""

import math

from tests.e2e.survivor import Survivor

SURVIVAL = {"gamemode": "survival", "difficulty": "normal"}
WOLF, COW, ZOMBIE = "minecraft:wolf", "minecraft:cow", "minecraft:zombie"
BONE, WHEAT = "minecraft:bone", "minecraft:wheat"


class Keeper(Survivor):
    def use_on(self, actor, item):
        """Walk up to it, and use an item on it."""
        if math.dist(actor.position, self.sight.position) > 3:
            x, _, z = actor.position
            self.walk_to((x + 1, self.sight.position[1], z))
        target = {"entity_runtime_id": actor.runtime_id, "action_type": "interact"}
        self._transact("item_use_on_entity", self.hold(item), target)
        self.catch_up()

    def metadata_of(self, actor):
        """The latest value that it was sent for each key."""
        added = (p for p in self.received("add_entity") if p["runtime_id"] == actor.runtime_id)
        changes = self.received("set_entity_data")
        changed = (p for p in changes if p["runtime_entity_id"] == actor.runtime_id)
        return {e["key"]: e["value"] for packet in (*added, *changed) for e in packet["metadata"]}

    def shows(self, actor, flag):
        return self.metadata_of(actor)["flags"][flag]

    def all_of(self, kind):
        return [a for a in list(self.sight.actors.values()) if a.kind == kind and not a.removed]


def test_a_player_tames_a_wolf_that_defends_them_and_breeds_cows(launch):
    server = launch(SURVIVAL).wait_until_started()
    server.command("time set midnight", expect="time")
    with Keeper(server.port).wait_until_spawned() as alex:
        wolf = tame_a_wolf(server, alex)
        be_defended(server, alex, wolf)
        breed_cows(server, alex)


def tame_a_wolf(server, alex):
    server.command("give Alex bone 64", expect="Gave")
    (wolf,) = summon(server, alex, WOLF, 1)
    while "tame_success" not in wolf.events:
        assert alex.sight.inventory[BONE] > 1, wolf.events
        alex.use_on(wolf, BONE)

    alex.wait_until(lambda: alex.shows(wolf, "sitting"), "the wolf sitting")
    assert alex.shows(wolf, "tamed")
    assert alex.metadata_of(wolf)["owner_eid"] == alex.expect("start_game")["entity_id"]
    assert alex.sight.inventory[BONE] == 63 - wolf.events.count("tame_fail")
    alex.use_on(wolf, BONE)
    alex.wait_until(lambda: not alex.shows(wolf, "sitting"), "the wolf standing")
    return wolf


def be_defended(server, alex, wolf):
    me = alex.sight.runtime_id
    server.command("effect Alex resistance 600 3", expect="Alex")  # In case the fight is long.
    (zombie,) = summon(server, alex, ZOMBIE, 1)

    sprint_until(server, alex, lambda: zombie.dead)

    own = (e for e in alex.received("entity_event") if e["runtime_entity_id"] == me)
    assert "hurt_animation" in [event["event_id"] for event in own]
    assert "arm_swing" in wolf.events
    assert not wolf.dead


def breed_cows(server, alex):
    server.command("give Alex wheat 3", expect="Gave")
    alex.hold(WHEAT)
    cows = summon(server, alex, COW, 2)
    for cow in cows:
        alex.use_on(cow, WHEAT)
    alex.wait_until(lambda: all(alex.shows(cow, "inlove") for cow in cows), "love")

    sprint_until(server, alex, lambda: len(alex.all_of(COW)) == 3)

    (calf,) = (cow for cow in alex.all_of(COW) if cow not in cows)
    assert (alex.shows(calf, "baby"), alex.metadata_of(calf)["scale"]) == (True, 0.5)
    assert alex.sight.inventory[WHEAT] == 1


def summon(server, alex, kind, count):
    x, y, z = alex.sight.position
    for number in range(count):
        server.command(f"summon {kind} {x + 2} {y} {z + number}", expect="Summoned")
    alex.wait_until(lambda: len(alex.all_of(kind)) == count, f"{count} of {kind}")
    return alex.all_of(kind)


def sprint_until(server, alex, condition):
    for _ in range(30):
        server.command("tick sprint 40", expect="Sprint finished")
        alex.catch_up()
        if condition():
            return
    raise AssertionError("it did not happen within a minute of game time")
