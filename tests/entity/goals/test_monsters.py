"""What a player sees of zombies, skeletons, creepers, spiders and witches."""

import itertools
import statistics
from dataclasses import replace

import pytest

from tests.entity.support import (
    BEAST,
    WALKER,
    at,
    build,
    dropped,
    enclose,
    of_category,
    record,
    reloaded,
    still,
)
from wildrock.entity import (
    Category,
    Cause,
    Damage,
    Effect,
    EffectType,
    EntitySpawn,
    Flag,
    Potion,
    Slot,
)
from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.mobs import CREEPER, SKELETON, SPIDER, WITCH, ZOMBIE
from wildrock.plugins import Explosion
from wildrock.protocol import packets
from wildrock.world import ItemStack


def dummy(*families):
    return replace(BEAST, id="test:dummy", families=families, health=1000)


def sturdy_player(sim, place=None):
    bot = sim.join(at=place or at(0, 0))
    bot.player.max_health = 1000
    return bot


def has_crater(sim, x, z):
    return sim.game.get_block(at(x, z, -1)).is_air


class TestZombie:
    @pytest.mark.parametrize("family", ["villager", "irongolem", "snowgolem"])
    def test_it_hunts_villagers_and_golems_but_not_cattle(self, sim, family):
        cow, prey = sim.spawn(dummy("cow"), at(2, 2)), sim.spawn(dummy(family), at(7, 0))
        sim.spawn(ZOMBIE, at(0, 0))
        sim.run_until(lambda: prey.health < 1000)
        assert cow.health == 1000

    def test_it_leaves_a_villager_for_a_player(self, sim):
        villager, zombie = sim.spawn(dummy("villager"), at(7, 0)), sim.spawn(ZOMBIE, at(5, 0))
        sim.run_until(lambda: zombie.target is villager)
        bot = sim.join(at=at(0, 0))
        sim.run_until(lambda: zombie.target is bot.player)

    def test_it_burns_by_day_unless_helmeted_shaded_or_wet(self, sim):
        build(sim, (4, 3, 0), (4, 3, 0), "stone")
        sim.set_block(at(8, 0, -1), "water")
        places = (at(0, 0), at(2, 0), at(4, 0), at(8, 0, -1))
        zombies = [sim.spawn(still(ZOMBIE), place) for place in places]
        zombies[1].equipment[Slot.HEAD] = ItemStack("minecraft:leather_helmet")
        zombies[1].enter("baby")
        sim.command("time set noon")
        sim.run(70)
        assert [zombie.health < 20 for zombie in zombies] == [True, False, False, False]
        zombies[1].equipment[Slot.HEAD] = None
        sim.run_until(lambda: zombies[1].on_fire, 25)

    def test_a_burning_one_sets_its_victim_alight(self, sim):
        sim.command("difficulty hard")
        prey = sim.spawn(dummy("villager"), at(1, 0))
        sim.spawn(replace(ZOMBIE, health=100), at(0, 0)).fire_ticks = 600
        sim.run_until(lambda: prey.on_fire)

    def test_a_baby_wins_the_race_and_fits_under_a_beam(self, sim):
        build(sim, (5, 1, -20), (5, 3, 20), "stone")
        adult, baby = sim.spawn(WALKER, at(0, 0)), sim.spawn(WALKER, at(0, 2), "baby")
        for zombie in (adult, baby):
            zombie.navigator.move_to(zombie.position + (9, 0, 0))
        sim.run(12)
        assert baby.position.x > adult.position.x + 1
        sim.run(60)
        assert adult.position.x < 5 < 9 < baby.position.x

    @pytest.mark.parametrize(("level", "least", "most"), [("easy", 0, 0), ("hard", 30, 90)])
    def test_some_are_babies_and_on_hard_some_are_equipped(self, sim, level, least, most):
        sim.command(f"difficulty {level}")
        horde = [sim.entities.spawn(ZOMBIE, at(0, 0)) for _ in range(300)]
        assert 3 <= sum(zombie.is_baby for zombie in horde) <= 35
        assert least <= sum(any(zombie.equipment) for zombie in horde) <= most
        assert all(s.name in sim.game.tables.items for z in horde for _, s in z.equipment)

    @pytest.mark.parametrize(("level", "stands"), [("normal", True), ("hard", False)])
    def test_it_breaks_down_a_villagers_door_only_on_hard(self, sim, level, stands):
        sim.command(f"difficulty {level}")
        enclose(sim, (4, -2), (8, 2), "stone", height=3)
        for up in (0, 1):
            half = {"upper_block_bit": up, "minecraft:cardinal_direction": "south"}
            sim.set_block(at(4, 0, up), sim.game.block_state("wooden_door", **half))
        villager = sim.spawn(dummy("villager"), at(6, 0))
        sim.spawn(ZOMBIE, at(0, 0))
        sim.run(550)
        assert (not sim.game.get_block(at(4, 0)).is_air) == (villager.health == 1000) == stands


class TestSkeleton:
    def test_its_bow_is_raised_only_while_it_has_someone_to_shoot(self, sim):
        def raised():
            sent = [p for p in bot.received(packets.SetActorData) if p.runtime_id == archer_id]
            aiming = packets.flag_entries([packets.ActorFlag.FACING_TARGET_TO_RANGE_ATTACK])
            data = dict(entry for packet in sent for entry in packet.metadata)
            flagged = any(data[key] & bits for key, bits in aiming)
            return flagged, data[packets.MetadataKey.TARGET]

        bot = sturdy_player(sim)
        archer_id = sim.spawn(SKELETON, at(8, 0)).runtime_id
        sim.run_until(lambda: bot.player.health < 1000)
        assert raised() == (True, bot.player.runtime_id)
        sim.command("gamemode creative @a")
        sim.run(5)
        assert raised() == (False, 0)

    def test_on_hard_it_shoots_faster_and_straighter(self, sim):
        def volley(level):
            sim.command(f"difficulty {level}")
            errors = []
            archers = [sim.spawn(SKELETON, at(x, 0)) for x in range(-6, 6, 2)]

            def note(event):
                arrow = event.entity
                errors.append(abs(arrow.yaw - (golem.position - arrow.position).yaw))

            watching = sim.game.events.subscribe(EntitySpawn, note)
            for archer in archers:
                archer.target = golem
            sim.run(260)
            sim.game.events.unsubscribe(watching)
            for archer in archers:
                archer.remove()
            return len(errors), statistics.median(errors)

        fixed = replace(BEAST.physics, fixed=True)
        golem = sim.spawn(replace(dummy("irongolem"), physics=fixed), at(0, 12))
        (few, wide), (many, narrow) = volley("easy"), volley("hard")
        assert many > few
        assert narrow < wide / 2

    def test_with_no_bow_it_uses_its_fists(self, sim):
        bot, hurts = sim.join(at=at(0, 0)), record(sim)
        sim.spawn(SKELETON, at(6, 0)).equipment[Slot.HAND] = None
        sim.run_until(lambda: bot.player.health < 20)
        assert hurts[0][1].cause is Cause.ENTITY_ATTACK

    def test_it_runs_from_the_sun_and_stays_in_the_shade_until_night(self, sim):
        build(sim, (3, 3, -6), (12, 3, 6), "stone")
        skeleton = sim.spawn(replace(SKELETON, health=100), at(0, 0))
        sim.command("time set noon")
        sim.run_until(lambda: skeleton.on_fire, 25)
        sim.run_until(lambda: skeleton.position.x > 3.4, 120)
        sim.run_until(lambda: not skeleton.on_fire, 250)
        hiding = sim.spawn(replace(SKELETON, goals=SKELETON.goals[:2]), at(5, 0))
        sim.run(25)
        hiding.navigator.move_to(at(-4, 0))
        sim.run(80)
        assert hiding.position.x > 3
        sim.command("time set midnight")
        sim.run(3)
        hiding.navigator.move_to(at(-4, 0))
        sim.run_until(lambda: hiding.position.x < 0, 120)


@pytest.mark.parametrize(
    ("kind", "family"), [(SKELETON, "wolf"), (CREEPER, "cat"), (CREEPER, "ocelot")]
)
def test_a_monster_flees_what_it_fears(sim, kind, family):
    terror, monster = sim.spawn(dummy(family), at(0, 0)), sim.spawn(kind, at(2, 0))
    sim.run_until(lambda: monster.distance_to(terror) > 5.5, 150)


class TestCreeper:
    def test_it_creeps_up_stands_still_while_it_swells_and_explodes(self, sim):
        bot, creeper = sturdy_player(sim), sim.spawn(CREEPER, at(7, 0))
        sim.run_until(lambda: Flag.IGNITED in creeper.looks.flags)
        assert bot.player.health == 1000
        bot.position += (-2, 0, 0)
        sim.run(5)
        spot = creeper.position
        assert sim.run_until(lambda: creeper.removed) == 25
        assert creeper.distance_to(spot) < 0.01
        assert has_crater(sim, spot.block.x, 0)
        assert bot.player.health < 1000
        assert "fuse" in [sound.sound for sound in bot.received(packets.LevelSoundEvent)]
        assert "gunpowder" not in dict(dropped(sim))

    @pytest.mark.parametrize("escape", ["run", "hide"])
    def test_it_calms_down_if_its_target_gets_away(self, sim, escape):
        bot, creeper = sim.join(at=at(0, 0)), sim.spawn(CREEPER, at(2, 0))
        sim.run_until(lambda: Flag.IGNITED in creeper.looks.flags)
        if escape == "run":
            bot.player.teleport(at(-12, 0))
        else:
            enclose(sim, (-1, -1), (1, 1), "stone", height=3)
        sim.run(40)
        assert creeper.alive
        assert Flag.IGNITED not in creeper.looks.flags

    def test_flint_and_steel_sets_it_off_and_mobgriefing_saves_the_land(self, sim):
        sim.command("gamerule mobgriefing false")
        bot, creeper = sturdy_player(sim), sim.spawn(CREEPER, at(2, 0))
        cow = sim.spawn(dummy(), at(4, 0))
        bot.player.inventory.held = flint = ItemStack("minecraft:flint_and_steel")
        bot.interact(creeper)
        sim.run(2)
        bot.player.teleport(at(-14, 0))
        sim.run(5)
        creeper = reloaded(sim, creeper)
        sim.run_until(lambda: creeper.removed, 32)
        assert bot.player.inventory.held != flint
        assert cow.health < 1000
        assert not has_crater(sim, 2, 0)

    def test_lightning_charges_it_for_good_and_doubles_its_blast(self, sim):
        sim.command("gamerule dofiretick false")
        blasts, creeper = record(sim, Explosion), sim.spawn(CREEPER, at(0, 0))
        sim.spawn("minecraft:lightning_bolt", at(1, 0))
        sim.run(10)
        creeper = reloaded(sim, creeper)
        assert (creeper.health, Flag.POWERED in creeper.looks.flags) == (20, True)
        sturdy_player(sim, at(2, 0))
        sim.run_until(lambda: blasts)
        assert blasts[0][1].power == 6

    @pytest.mark.parametrize(("killer", "discs"), [(SKELETON, 1), (ZOMBIE, 0)])
    def test_it_drops_a_disc_when_a_skeleton_kills_it(self, sim, killer, discs):
        creeper = sim.spawn(still(CREEPER, health=1), at(4, 0))
        sim.spawn(still(killer), at(0, 0)).shoot("minecraft:arrow", creeper)
        sim.run_until(lambda: creeper.dead, 10)
        assert sum(name.startswith("music_disc") for name, _ in dropped(sim)) == discs


class TestSpider:
    def test_it_climbs_a_tower_to_bite(self, sim):
        build(sim, (-1, 0, -1), (1, 4, 1), "stone")
        bot, spider = sturdy_player(sim, at(0, 0, 5)), sim.spawn(SPIDER, at(12, 0))
        sim.run_until(lambda: bot.player.health < 1000)
        assert spider.position.y > bot.player.position.y - 1

    def test_it_leaps(self, sim):
        bot, spider = sturdy_player(sim), sim.spawn(SPIDER, at(4, 0))

        def in_the_air():
            if spider.distance_to(bot.player) < 2:
                spider.teleport(at(4, 0))
            return spider.position.y > bot.player.position.y + 0.5

        sim.run_until(in_the_air)

    def test_by_day_it_attacks_only_whoever_starts_it(self, sim):
        sim.command("time set noon")
        bot, spider = sturdy_player(sim), sim.spawn(SPIDER, at(2, 0))
        sim.run(150)
        assert spider.target is None
        spider.teleport(at(2, 0))
        bot.attack(spider)
        sim.run_until(lambda: bot.player.health < 1000)

    def test_dawn_ends_its_hunt(self, sim):
        sturdy_player(sim)
        spider = sim.spawn(SPIDER, at(2, 0))
        sim.run_until(lambda: spider.target)
        sim.command("time set noon")
        sim.run_until(lambda: not spider.target, 205)

    def test_webs_and_poison_trouble_others_but_not_it(self, sim):
        build(sim, (1, 0, -9), (3, 1, 9), "web")
        spider, beast = sim.spawn(still(SPIDER), at(0, 0)), sim.spawn(BEAST, at(0, 4))
        for mob in (spider, beast):
            mob.add_effect(Effect(EffectType.POISON))
            mob.move_control.move_towards(mob.position + (6, 0, 0))
        sim.run(60)
        assert beast.position.x < 3 < 6 < spider.position.x
        assert (spider.health, beast.health) == (16, 19)


class TestWitch:
    def test_she_slows_a_far_player_then_poisons_then_harms(self, sim):
        spawns, _ = record(sim, EntitySpawn), sturdy_player(sim)
        sim.spawn(replace(WITCH, speed=0), at(9, 0))
        sim.run_until(lambda: len(spawns) > 1 and spawns[-1][1].entity.behaviour.potion == 23, 900)
        thrown = (event.entity.behaviour.potion for _, event in spawns[1:])
        assert [potion for potion, _ in itertools.groupby(thrown)] == [
            Potion.SLOWNESS,
            Potion.POISON,
            Potion.HARMING,
        ]

    def test_she_drinks_against_fire_and_wounds_with_the_bottle_in_her_hand(self, sim):
        sim.join(at=at(0, 0))
        sim.command("gamemode creative @a")
        witch = sim.spawn(replace(WITCH, goals=WITCH.goals[:3]), at(5, 0))
        witch.fire_ticks, witch.health = 200, 20
        sim.run_until(lambda: witch.equipment[Slot.HAND])
        assert witch.equipment[Slot.HAND].meta == Potion.FIRE_RESISTANCE
        assert sim.run_until(lambda: witch.effect_level(EffectType.FIRE_RESISTANCE)) == 32
        sim.run_until(lambda: witch.health == 26, 2000)
        sim.run(3)
        assert witch.equipment[Slot.HAND] is None

    def test_she_drinks_to_breathe_under_water(self, sim):
        build(sim, (-2, 0, -2), (2, 3, 2), "stone")
        build(sim, (0, 0, 0), (0, 2, 0), "water")
        witch = sim.spawn(WITCH, at(0, 0))
        sim.run_until(lambda: witch.effect_level(EffectType.WATER_BREATHING), 280)

    def test_she_resists_magic_and_leaves_redstone(self, sim):
        witch = sim.spawn(still(WITCH), at(0, 0))
        witch.add_effect(Effect(EffectType.INSTANT_DAMAGE))
        assert witch.health == pytest.approx(26 - 0.9)
        witch.hurt(Damage(100))
        assert 4 <= dict(dropped(sim))["redstone"] <= 8


class TestPotions:
    def splash(self, sim, potion, place):
        flask = sim.entities.launch(SplashPotionBehaviour(potion=potion), place, (0, -0.5, 0))
        sim.run_until(lambda: flask.removed, 20)

    def test_a_player_throws_one_and_is_blamed_for_it(self, sim):
        bot, cow = sim.join(at=at(0, 0)), sim.spawn(BEAST, at(0, 5))
        bot.player.inventory.held = ItemStack("minecraft:splash_potion", meta=Potion.HARMING)
        bot.click_air()
        sim.run(3)
        assert len(of_category(sim, Category.PROJECTILE)) == 1
        assert dict(bot.received(packets.AddActor)[-1].metadata)[36] == Potion.HARMING
        sim.run_until(lambda: cow.health < 20, 40)
        assert (cow.attacker, bot.player.inventory.held) == (bot.player, None)
        (cloud,) = [event for event in bot.received(packets.LevelEvent) if event.event == 2002]
        assert cloud.data & 0xFFFFFFFF == 0xFFA9656A

    def test_a_splash_weakens_with_distance(self, sim):
        beasts = [sim.spawn(BEAST, at(x, 0)) for x in (1, 3, 5)]
        self.splash(sim, Potion.SWIFTNESS, at(0, 0, 1))
        ticks = [sum(effect.ticks for effect in beast.active_effects()) for beast in beasts]
        assert ticks == pytest.approx([2700, 900, 0], abs=40)

    @pytest.mark.parametrize(
        ("potion", "living", "undead"),
        [(Potion.HEALING, 14, 4), (Potion.HARMING, 4, 14), (Potion.POISON, 9, 10), (999, 10, 10)],
    )
    def test_the_undead_take_them_the_other_way_round(self, sim, potion, living, undead):
        mobs = [sim.spawn(BEAST, at(0, 0)), sim.spawn(WALKER, at(9, 0))]
        for mob in mobs:
            mob.health = 10
            self.splash(sim, potion, mob.position + (0, 3, 0))
        sim.run(55)
        assert [mob.health for mob in mobs] == [living, undead]

    def test_water_puts_fires_out(self, sim):
        sim.set_block(at(1, 0), "fire")
        beast = sim.spawn(BEAST, at(-1, 0))
        beast.fire_ticks = 200
        self.splash(sim, Potion.WATER, at(0, 0, 1))
        assert (beast.fire_ticks, sim.game.get_block(at(1, 0)).is_air) == (0, True)

    def test_a_player_drinks_one_and_keeps_the_bottle(self, sim):
        bot = sim.join(at=at(0, 0))
        bot.player.inventory.held = ItemStack("minecraft:potion", meta=Potion.STRONG_STRENGTH)
        for _ in range(2):
            bot.click_air()
            sim.run(32)
        assert bot.player.effect_level(EffectType.STRENGTH) == 2
        assert bot.player.inventory.held.name == "minecraft:glass_bottle"
