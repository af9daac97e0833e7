"""A plugin's mistakes fail at their own line, or cost no more than the thing that has them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from wildrock.entity import Behaviour, Category, Damage, Effect, MobBehaviour, MobType
from wildrock.entity.goals import Panic
from wildrock.entity.mobs import PIG
from wildrock.plugins import PlayerChat, Question
from wildrock.server.viewers.appearance import LOOKS_WITH_OWN_PACKETS

HERE = (2, -60, 2)


class Totem(Behaviour):
    identifier, looks_like = "zoo:totem", "minecraft:pig"

    def tick(self, entity, host):
        pass


def test_values_that_a_later_tick_or_save_could_not_take_are_refused_at_once(playtest):
    alex, cow, server = playtest.join("Alex"), playtest.spawn("cow", HERE), playtest.server
    for mistake in (
        lambda: setattr(cow, "target", "Alex"),
        lambda: setattr(cow, "name", "\ud800"),
        lambda: setattr(cow, "attack_damage", "3"),
        lambda: setattr(cow, "max_health", 1e300),
        lambda: setattr(server.rules, "keep_inventory", "yes"),
        lambda: cow.hurt(Damage(1, attacker="Alex")),
        lambda: cow.hurt(Damage(1, "falling")),
        lambda: cow.add_effect(Effect("speed")),
        lambda: cow.goals.add(1, Panic),
        lambda: alex.player.kick(None),
        lambda: server.entities.spawn(Totem, HERE),
    ):
        with pytest.raises((TypeError, ValueError)):
            mistake()
    for name, value in [("dimensions", (1, 1)), ("looks", None), ("category", Category.PLAYER)]:
        odd = type("Odd", (Totem,), {name: value})
        with pytest.raises((TypeError, ValueError), match=f"(?i){name}"):
            server.entities.spawn(odd(), HERE)
    playtest.join("Sam")
    playtest.restart()
    assert [mob.health for mob in playtest.mobs()] == [10]


def test_no_client_is_asked_to_draw_what_it_cannot(playtest):
    alex = playtest.join("Alex")
    for look in (*LOOKS_WITH_OWN_PACKETS, "minecraft:pigg"):
        kind = replace(PIG, id="zoo:odd", looks_like=look)
        with pytest.raises(ValueError, match="cannot draw"):
            playtest.load(lambda plugin, kind=kind: plugin.add_mob(kind), name="zoo")
        playtest.spawn(kind, HERE)
    playtest.run(2)
    assert [actor.identifier for actor in alex.actors] == ["minecraft:armor_stand"] * 4


def test_a_hook_that_keeps_failing_is_switched_off_for_that_entity(playtest):
    calls = []

    class Brittle(MobBehaviour):
        def adjust_damage(self, entity, host, damage):
            calls.append(entity)
            raise SystemExit

    yak = MobType(id="zoo:yak", looks_like="minecraft:cow", health=200)
    playtest.load(lambda plugin: plugin.add_mob(yak, behaviour=Brittle), name="zoo")
    mob = playtest.spawn(yak, HERE)
    with playtest.expect_errors() as errors:
        for amount in range(1, 16):
            assert mob.hurt(Damage(amount))
    assert len(calls) == 10
    assert "switched off" in errors[-1]


def test_a_saved_entity_whose_behaviour_cannot_be_made_is_kept(playtest):
    broken = []

    def make():
        if broken:
            raise KeyError("no such totem")
        return Totem()

    playtest.load(lambda plugin: plugin.add_entity(make), name="zoo")
    entities = playtest.server.entities
    saved = entities.save_snapshot([entities.spawn("zoo:totem", HERE)])
    broken.append(True)
    with playtest.expect_errors() as errors:
        assert entities.restore_from_save(saved) == saved
    assert "keeping its record" in errors[0]


def test_a_reload_leaves_no_old_code_or_bar_on_a_mob(playtest, write):
    source = """
        class Hop(Goal):
            def can_start(self, mob):
                return True

        class Boss(MobBehaviour):
            def on_spawn(self, entity, host):
                {arrival}

        def setup(plugin):
            plugin.add_mob(replace(PIG, id="zoo:boss"), behaviour=Boss)

            @plugin.command
            def hopper(sender):
                plugin.server.entities.spawn(replace(PIG, goals=[(1, Hop())]), (2, -60, 2))
        """
    playtest.load(write(source.format(arrival="entity.boss_bar = BossBar(title='Boss')")))
    alex = playtest.join("Alex")
    playtest.spawn("zoo:boss", HERE)
    playtest.command("hopper")
    playtest.run_until(lambda: alex.boss_bars)
    (pig,) = playtest.mobs("minecraft:pig")

    write(source.format(arrival="pass"))
    playtest.reload()

    playtest.run_until(lambda: not alex.boss_bars, 40)
    assert pig.alive
    assert pig.goals.find(Panic)
    assert "Hop" not in [type(handle.goal).__name__ for handle in pig.goals]


def test_a_callback_with_the_wrong_parameters_is_refused_when_it_is_given(playtest):
    plugin, alex = playtest.load(lambda plugin: None, name="zoo"), playtest.join("Alex").player
    for mistake, expected in (
        (lambda: plugin.on(PlayerChat)(lambda: None), r"\(event\)"),
        (lambda: plugin.every(1, lambda task: None), r"\(\)"),
        (lambda: plugin.show_form(alex, Question("", ""), lambda yes: None), "player, answer"),
    ):
        with pytest.raises(TypeError, match=expected):
            mistake()


def test_what_another_thread_is_refused_is_not_half_done(playtest):
    heard = []
    playtest.load(lambda plugin: plugin.on(PlayerChat)(heard.append), name="zoo")
    alex, cow = playtest.join("Alex").player, playtest.spawn("cow", HERE)
    with ThreadPoolExecutor(1) as elsewhere:
        for call in (
            lambda: setattr(cow, "target", alex.actor),
            lambda: cow.enter("baby"),
            lambda: cow.set_looks(variant=7),
            lambda: playtest.server.events.publish(PlayerChat(player=alex, message="Hello")),
        ):
            assert "world thread" in str(elsewhere.submit(call).exception())
    assert (cow.target, cow.is_baby, cow.looks.variant, heard) == (None, False, None, [])
