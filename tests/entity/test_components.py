from dataclasses import dataclass, field, replace

import pytest
from nbtlib import Int

from tests.entity.support import BEAST, at, dropped, record, reloaded
from wildrock.entity import (
    Behaviour,
    Cause,
    Component,
    Damage,
    EntityInteract,
    MobBehaviour,
    Sleep,
    State,
)
from wildrock.entity.components import Ageable, Color, Variant, baby
from wildrock.protocol.packets import Interact, InteractAction, MetadataKey, SetActorData
from wildrock.world import GameMode, ItemStack

CALF = replace(
    BEAST, states={"baby": baby(components=(Ageable(duration=1000, feed_items=("wheat",)),))}
)


@dataclass(kw_only=True)
class Udder(Component):
    litres: int = 2
    milkers: list = field(default_factory=list)

    def interact_text(self, mob, player):
        return "action.interact.milk" if self.litres and player.holds("bucket") else None

    def on_interact(self, mob, player):
        if not self.interact_text(mob, player):
            return False
        self.litres -= 1
        self.milkers.append(player.name)
        player.exchange_held(ItemStack("milk_bucket"))
        return True

    def game_fields(self, mob):
        return {"Litres": Int(self.litres)}

    def load_game_fields(self, mob, record):
        self.litres = int(record.get("Litres", self.litres))

    def save_state(self, mob):
        return {"milkers": self.milkers}

    def load_state(self, mob, state):
        self.milkers = state["milkers"]


GOAT = replace(BEAST, components=(Udder(),))


def use(sim, bot, target, item=None, count=1):
    bot.player.inventory.held = item and ItemStack(item, count)
    bot.interact(target)
    sim.run()


def test_a_calf_grows_up_in_its_time_and_costs_nothing_meanwhile(sim):
    ticks = []

    class Watched(MobBehaviour):
        def tick(self, entity, host):
            ticks.append(entity.now)
            return super().tick(entity, host)

    calf = sim.spawn(Watched(CALF), at(0, 0), "baby")
    assert sim.run_until(lambda: not calf.is_baby, 1100) == 1000
    assert (calf.dimensions, calf.looks.scale, calf.get(Ageable)) == (CALF.size, 1, None)
    assert len(ticks) <= 3


def test_feeding_a_calf_takes_the_wheat_and_hastens_it(sim):
    alex, calf = sim.join("Alex"), sim.spawn(CALF, at(2, 0), "baby")
    alex.player.inventory.held = ItemStack("wheat", 12)
    for _ in range(12):
        alex.interact(calf)
        sim.run()
    assert (calf.is_baby, alex.player.held) == (False, ItemStack("wheat", 2))


def test_each_mob_has_its_own_component_and_it_is_saved(sim):
    alex, goat, other = sim.join("Alex"), sim.spawn(GOAT, at(2, 0)), sim.spawn(GOAT, at(0, 2))
    use(sim, alex, goat, "bucket", 3)
    assert [s for s in alex.player.inventory if s] == [
        ItemStack("bucket", 2),
        ItemStack("milk_bucket"),
    ]
    assert reloaded(sim, goat).get(Udder) == Udder(litres=1, milkers=["Alex"])
    assert other.get(Udder) == Udder()


def test_what_a_missing_component_saved_is_kept_for_its_return(sim):
    goat = sim.spawn(GOAT, at(0, 0))
    goat.get(Udder).milkers.append("Sam")
    dry = reloaded(sim, goat, as_type=BEAST)
    assert reloaded(sim, dry, as_type=GOAT).get(Udder).milkers == ["Sam"]


def test_a_use_is_refused_if_cancelled_too_far_or_by_a_spectator(sim):
    alex, goat, far = sim.join("Alex"), sim.spawn(GOAT, at(2, 0)), sim.spawn(GOAT, at(20, 0))
    use(sim, alex, far, "bucket")
    veto = sim.game.events.subscribe(EntityInteract, lambda event: event.cancel())
    use(sim, alex, goat, "bucket")
    sim.game.events.unsubscribe(veto)
    alex.player.game_mode = GameMode.SPECTATOR
    use(sim, alex, goat, "bucket")
    assert goat.get(Udder) == far.get(Udder) == Udder()


def test_a_bare_hand_reaches_a_behaviour(sim):
    class Bell(Behaviour):
        identifier = "test:bell"
        looks_like = "minecraft:pig"

        def tick(self, entity, host):
            return Sleep()

        def on_interact(self, entity, host, player):
            player.send_message("Dong")
            return True

    alex = sim.join("Alex")
    use(sim, alex, sim.spawn(Bell(), at(2, 0)))
    assert alex.messages[-1] == "Dong"


def test_a_touch_screen_s_button_follows_the_crosshair_and_the_hand(sim):
    alex, goat = sim.join("Alex"), sim.spawn(GOAT, at(2, 0))
    alex.send(Interact(InteractAction.MOUSE_OVER, goat.runtime_id))
    sim.run(5)
    alex.player.inventory.held = ItemStack("bucket")
    sim.run(10)
    alex.send(Interact(InteractAction.MOUSE_OVER, 0))
    sim.run()
    texts = [dict(p.metadata).get(MetadataKey.INTERACT_TEXT) for p in alex.received(SetActorData)]
    assert [text for text in texts if text is not None] == ["action.interact.milk", ""]


def test_a_state_s_component_stands_in_for_the_type_s(sim):
    rich = replace(GOAT, states={"rich": State(components=(Udder(litres=9),))})
    goat = sim.spawn(rich, at(0, 0), "rich")
    assert goat.get(Udder).litres == 9
    goat.leave("rich")
    assert goat.get(Udder).litres == 2


def test_coats_are_drawn_at_spawn_inherited_at_birth_and_kept_on_loading(sim):
    kind = replace(BEAST, components=(Variant(range(5)), Color((3, 7), weights=(0, 1))))
    herd = [sim.spawn(kind, at(0, 0)) for _ in range(60)]
    assert {(m.looks.variant, m.looks.colour) for m in herd} == {(n, 7) for n in range(5)}
    herd[0].set_looks(variant=20)
    herd[1].set_looks(variant=21)
    young = [sim.entities.spawn(kind, at(0, 0), parents=herd[:2]) for _ in range(30)]
    assert {mob.looks.variant for mob in young} == {20, 21}
    assert reloaded(sim, herd[0]).looks.variant == 20


def test_components_hear_of_blows_targets_and_death(sim):
    heard = []

    class Shell(Component):
        def adjust_damage(self, mob, damage):
            softened = replace(damage, amount=1, knockback_from=None)
            return None if damage.cause is Cause.PROJECTILE else softened

        def on_hurt(self, mob, damage):
            mob.target = damage.attacker

        def on_target(self, mob, target):
            heard.append(target)

        def on_attack(self, mob, victim):
            victim.fire_ticks = 50

        def on_death(self, mob, damage):
            return [ItemStack("bowl")]

    crab, foe = (
        sim.spawn(replace(BEAST, components=(Shell(),)), at(0, 0)),
        sim.spawn(BEAST, at(1, 0)),
    )
    assert not crab.hurt(Damage(9, Cause.PROJECTILE))
    foe.strike(crab, 9)
    assert not any(crab.velocity)
    crab.attack(foe)
    assert (crab.health, foe.fire_ticks, crab.last_victim) == (19, 50, foe)
    crab.kill()
    assert (heard, dropped(sim)) == ([foe, None], [("bowl", 1)])


@pytest.mark.parametrize(
    "hook",
    [
        *("on_spawn", "start", "on_timer", "on_interact", "adjust_damage", "on_hurt"),
        *("game_fields", "save_state", "on_death", "stop"),
    ],
)
def test_a_component_that_raises_is_removed_and_the_others_go_on(sim, caplog, hook):
    class Faulty(Component):
        def start(self, mob):
            self.set_timer(mob, 1)

    setattr(Faulty, hook, lambda *_: 1 / 0)
    kind = replace(GOAT, components=(Faulty(), Udder()), states={"glad": State()})
    alex, goat = sim.join("Alex"), sim.spawn(kind, at(2, 0))
    for change in (goat.enter, goat.leave):
        change("glad")
        use(sim, alex, goat, "bucket")
        assert goat.hurt(Damage(1, Cause.OVERRIDE if change == goat.leave else Cause.FALL))
        (saved,) = sim.entities.save_snapshot()
    goat.kill()
    sim.run(25)
    assert saved.to_nbt()["Litres"] == 0
    assert [line.exc_info[0] for line in caplog.records if line.exc_info] == [ZeroDivisionError]
    assert "Faulty" in caplog.text
    caplog.clear()


def test_a_component_may_change_the_cause_and_the_knockback_of_a_blow(sim):
    class Anchored(Component):
        def adjust_damage(self, mob, damage):
            return replace(damage, cause=Cause.MAGIC, knockback_from=None)

    mob, blows = sim.spawn(replace(BEAST, components=(Anchored(),)), at(0, 0)), record(sim)
    mob.hurt(Damage(1, Cause.ENTITY_ATTACK, knockback_from=mob.position + (1, 0, 0)))

    assert ([blow.cause for _, blow in blows], any(mob.velocity)) == ([Cause.MAGIC], False)
