from dataclasses import replace

import pytest

from tests.server.support import screen
from wildrock.entity import (
    Animation,
    Behaviour,
    Damage,
    Dimensions,
    Flag,
    Gait,
    Navigation,
    SaveData,
    State,
)
from wildrock.entity.forms.renewal import renew
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.protocol import packets as p
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.viewers.stencils import ANYBODY, send_stencilled


def hurt(version, data):
    return p.ActorEvent(ANYBODY, p.ActorEventType.HURT, data)


@pytest.mark.parametrize("runtime_id", [1, 127, 128, 2**40])
def test_clients_of_every_version_read_a_stencil_as_the_packet_itself(sim, runtime_id):
    bots = [sim.join(f"Bot{protocol}", protocol=protocol) for protocol in PROTOCOLS]

    send_stencilled([bot.player.client for bot in bots], runtime_id, hurt, 300)
    sim.run()

    for bot in bots:
        assert bot.received(p.ActorEvent) == [p.ActorEvent(runtime_id, p.ActorEventType.HURT, 300)]


def test_an_animation_that_no_packet_can_hold_is_left_out(sim, caplog):
    alex, cow = sim.join(), sim.spawn("cow", (3.5, -60, 0.5))
    sim.run(2)

    cow.animate(Animation.HURT, 2**40)
    sim.run()

    assert not alex.received(p.ActorEvent)
    assert "Did not send a ActorEvent" in caplog.text
    caplog.clear()


def test_one_who_heard_each_small_change_sees_what_a_newcomer_does(sim):
    alex, zombie = sim.join("Alex"), sim.spawn(ZOMBIE, (9.5, -60, 0.5))
    zombie.name = "Bob"
    sim.run(2)
    before = dict(screen(alex).actors[zombie.runtime_id].metadata)

    zombie.target, zombie.fire_ticks = alex.player, 1000
    zombie.set_flag(Flag.ANGRY)
    zombie.hurt(Damage(3))
    sam = sim.join("Sam")
    sim.run(2)

    heard, met = (screen(bot).actors[zombie.runtime_id] for bot in (alex, sam))
    assert heard.metadata == met.metadata != before
    assert heard.metadata[p.MetadataKey.TARGET] == alex.player.runtime_id
    assert heard.attributes["minecraft:health"] < zombie.max_health


def test_viewers_hear_when_gravity_lets_go_of_an_entity_and_takes_hold_again(sim):
    alex, cow = sim.join(), sim.spawn("cow", (3.5, -60, 0.5))
    sim.run(2)

    for weightless in (True, False):
        cow.no_gravity = weightless
        sim.run()

        assert screen(alex).actors[cow.runtime_id].has(p.ActorFlag.HAS_GRAVITY) is not weightless


def test_viewers_hear_that_a_state_has_given_a_mob_wings(sim):
    winged = replace(COW, states={"aloft": State(navigation=Navigation(gait=Gait.FLY))})
    alex, cow = sim.join(), sim.spawn(winged, (3.5, -60, 0.5))
    sim.run(2)
    cow.enter("aloft")
    sim.run()

    assert not screen(alex).actors[cow.runtime_id].has(p.ActorFlag.HAS_GRAVITY)


def test_viewers_hear_that_new_code_has_resized_an_entity(sim):
    class Blob(Behaviour):
        identifier = "minecraft:armor_stand"

        def tick(self, entity, host):
            pass

    class BigBlob(Blob):
        dimensions = Dimensions(width=2.0, height=3.0)

    alex, blob = sim.join(), sim.spawn(Blob(), (3.5, -60, 0.5))
    sim.run(2)
    renew(blob, BigBlob(), SaveData.of(blob))
    sim.run()

    metadata = screen(alex).actors[blob.runtime_id].metadata
    assert (metadata[p.MetadataKey.WIDTH], metadata[p.MetadataKey.HEIGHT]) == (2.0, 3.0)
