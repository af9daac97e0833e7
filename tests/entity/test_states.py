from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbtlib import Byte, Int

from tests.entity.support import BEAST, at, dropped, reloaded
from wildrock.entity import (
    UNINTERRUPTIBLE,
    Component,
    Control,
    Damage,
    Dimensions,
    Drop,
    Flag,
    Goal,
    Looks,
    SaveData,
    State,
)
from wildrock.entity.components import Ageable, baby
from wildrock.entity.goals import Panic, RandomStroll
from wildrock.entity.saves.mob_record import OUR_KEY
from wildrock.protocol.packets import ActorFlag, AddActor, MetadataKey, SetActorData
from wildrock.server.testing import Simulation

DOG = replace(
    BEAST,
    health=8,
    loot=(Drop("minecraft:bone"),),
    experience=(3, 3),
    goals=((5, RandomStroll()),),
    states={
        "baby": baby(chance=0.25, components=(Ageable(duration=200),), without=(RandomStroll,)),
        "wild": State(initial=True, goals=((1, Panic()),)),
        "tamed": State(
            replaces=("wild",),
            saved_as="IsTamed",
            health=40,
            speed=0.375,
            attack_damage=5,
            families=("pet",),
            looks=Looks(flags={Flag.TAMED}, colour=14),
        ),
        "angry": State(replaces=("wild",), saved=False, attack_damage=9),
    },
)


def goals_of(mob):
    return [type(handle.goal) for handle in mob.goals]


def test_taming_makes_a_mob_stronger_and_calmer_and_shows_it(sim):
    alex = sim.join("Alex")
    dog, victim = sim.spawn(DOG, at(2, 0)), sim.spawn(BEAST, at(3, 0))
    sim.run(2)
    assert (dog.states, goals_of(dog)) == (("wild",), [Panic, RandomStroll])

    dog.enter("tamed")
    dog.attack(victim)
    sim.run()
    assert (dog.states, goals_of(dog)) == (("tamed",), [RandomStroll])
    assert (dog.health, dog.speed, victim.health) == (40, 0.375, 15)
    assert victim.senses.nearby(5, "pet") == [dog]
    shown = [
        dict(p.metadata) for p in alex.received(SetActorData) if p.runtime_id == dog.runtime_id
    ]
    assert shown[-1][MetadataKey.FLAGS] >> ActorFlag.TAMED & 1
    assert shown[-1][MetadataKey.COLOUR] == 14

    dog.leave("tamed")
    assert (dog.health, dog.speed, dog.looks, victim.senses.nearby(5, "pet")) == (
        8, DOG.speed, Looks(), [],
    )  # fmt: skip


def test_the_last_state_entered_wins_and_a_mob_keeps_what_no_state_touches(sim):
    dog = sim.spawn(DOG, at(0, 0), "tamed")
    dog.speed = 0.125
    dog.set_flag(Flag.SITTING)
    dog.hurt(Damage(10))
    dog.enter("angry")
    assert dog.attack_damage == 9
    dog.leave("angry")
    assert (dog.attack_damage, dog.speed, dog.health) == (5, 0.125, 30)
    assert dog.looks.flags == {Flag.TAMED, Flag.SITTING}


def test_a_baby_is_half_the_size_and_leaves_nothing(sim):
    alex = sim.join("Alex")
    pup = sim.spawn(replace(DOG, size=Dimensions(width=1, height=2)), at(2, 0), "baby")
    sim.run(2)
    shown = dict(alex.received(AddActor)[-1].metadata)
    assert (pup.dimensions.height, pup.eye_position.y - pup.position.y) == (1, pytest.approx(0.85))
    assert (shown[MetadataKey.SCALE], shown[MetadataKey.HEIGHT]) == (0.5, 2)
    pup.hurt(Damage(99, attacker=alex.player))
    assert (dropped(sim), sim.entities.snapshot()) == ([], [pup])


def test_chance_decides_only_when_the_spawner_does_not(sim):
    left_to_chance = [sim.entities.spawn(DOG, at(0, 0)) for _ in range(200)]
    assert 25 < sum(dog.is_baby for dog in left_to_chance) < 75
    assert not any(sim.entities.spawn(DOG, at(0, 0), states=()).is_baby for _ in range(30))
    pup = sim.entities.spawn(DOG, at(0, 0), parents=left_to_chance[:2], states=("tamed",))
    assert reloaded(sim, pup).parent_ids == tuple(dog.unique_id for dog in left_to_chance[:2])
    assert pup.states == ("baby", "tamed")


def test_states_and_a_mob_s_own_numbers_survive_a_restart_but_moods_do_not(tmp_path, monkeypatch):
    monkeypatch.setattr("wildrock.server.game.register_defaults", lambda r: r.register_mob(DOG))

    def start():
        sim = Simulation(folder=tmp_path, pinned_radius=None)
        return sim, sim.join("Alex").player

    sim, alex = start()
    pet, stray = sim.spawn(DOG, at(1, 0), "baby", "tamed"), sim.spawn(DOG, at(2, 0), "angry")
    pet.owner_id, pet.speed, pet.max_health = alex.unique_id, 0.3125, 50
    pet.home, pet.home_radius = pet.position, 9
    pet.set_looks(colour=3)
    pet.hurt(Damage(5))
    sim.run(50)
    sim.close()

    sim, alex = start()
    again = sim.entities.by_unique_id(pet.unique_id)
    assert (again.states, again.owner, again.looks) == (pet.states, alex, pet.looks)
    assert (again.health, again.max_health, again.speed) == (45, 50, 0.3125)
    assert (again.home, again.home_radius) == (at(1, 0), 9)
    assert 140 < again.get(Ageable).ticks_left(again) <= 150
    assert sim.entities.by_unique_id(stray.unique_id).states == ("wild",)
    sim.close()


def test_the_game_s_own_record_brings_a_mob_back_as_it_was(sim):
    def as_the_game_saved_it(record):
        del record[OUR_KEY], record["wildrock"]
        record.update(IsBaby=Byte(1), IsTamed=Byte(1), Age=Int(-30), Variant=Int(4))

    dog = reloaded(sim, sim.spawn(DOG, at(0, 0)), as_the_game_saved_it)
    assert (dog.states, dog.looks.variant) == (("baby", "tamed"), 4)
    assert sim.run_until(lambda: not dog.is_baby) == 30
    record = SaveData.of(dog).to_nbt()
    assert (record["IsBaby"], record["IsTamed"], "Age" in record) == (0, 1, False)


def test_a_state_that_the_type_has_lost_is_kept_in_the_record(sim):
    dog = sim.spawn(DOG, at(0, 0), "tamed")
    plain = reloaded(sim, dog, as_type=replace(DOG, states={}))
    assert plain.states == ()
    assert reloaded(sim, plain, as_type=DOG).states == ("tamed",)


def test_a_bad_value_on_one_mob_does_not_stop_a_save(sim, caplog):
    dog = sim.spawn(DOG, at(0, 0), "tamed")
    sim.entities.save_snapshot()
    dog._attack_damage = "fierce"  # The setter would refuse it.
    assert reloaded(sim, dog).states == ("tamed",)
    assert "keeping its last good" in caplog.text
    caplog.clear()


def test_a_record_of_a_later_format_is_left_alone(sim, caplog):
    record = SaveData.of(sim.spawn(DOG, at(0, 0))).to_nbt()
    record[OUR_KEY]["format"] = Int(99)
    sim.entities.registry.register_mob(DOG)
    saved = SaveData.from_nbt(record)
    assert sim.entities.restore_from_save([saved]) == [saved]
    assert "a later version" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda sim: sim.spawn(DOG, at(0, 0), "tame"), "no state 'tame'; it has baby, wild"),
        (lambda sim: sim.spawn("minecraft:arrow", at(0, 0), "baby"), "is no mob"),
        (lambda sim: replace(DOG, states={"a": State(replaces=("b",))}), "no state 'b'"),
        (lambda sim: replace(DOG, states={"a": State(health=0)}), "must be above 0"),
        (lambda sim: replace(DOG, states={"a": State(scale=50)}), "width must be"),
        (lambda sim: replace(DOG, states={"a": State(goals=(Panic(),))}), r"\(priority, Some"),
        (lambda sim: replace(DOG, components=(Ageable,)), "expected a component"),
        (lambda sim: replace(DOG, goals=((1, Panic(), 2),)), "hold priority 2 is above 1"),
        (lambda sim: State(without=(Panic(),)), "takes classes"),
        (lambda sim: State(replaces="wild"), "tuple of names"),
    ],
)
def test_a_mistake_is_named_where_it_is_made(sim, mistake, complaint):
    with pytest.raises((ValueError, TypeError), match=complaint):
        mistake(sim)
    assert sim.entities.snapshot() == []


class Restless:
    """Changes its mob's states from inside its own methods, and notes its starts and stops."""

    def __init__(self, dice, diary):
        self.dice, self.diary = dice, diary

    def stir(self, mob):
        if self.dice.random() < 0.2:
            self.dice.choice([mob.enter, mob.leave])(self.dice.choice("abc"))

    def start(self, mob):
        self.diary(self, "start")
        self.stir(mob)

    def stop(self, mob):
        self.diary(self, "stop")
        self.stir(mob)


class RestlessGoal(Restless, Goal):
    def can_start(self, mob):
        return self.dice.random() < 0.8

    def tick(self, mob):
        self.stir(mob)


class RestlessComponent(Restless, Component):
    def on_spawn(self, mob):
        self.set_timer(mob, self.dice.randrange(6))

    def on_timer(self, mob):
        self.stir(mob)


@pytest.fixture(scope="module")
def world():
    return Simulation(pinned_radius=1)


@given(st.randoms(use_true_random=True), st.sampled_from(["kill", "remove", "unload"]))
def test_controls_are_never_shared_and_every_start_gets_one_stop(world, dice, end):
    lives, faults = {}, []

    def diary(part, what):
        lives.setdefault(part, []).append(what)
        running = [p for p, life in lives.items() if life[-1] == "start" and isinstance(p, Goal)]
        claims = [bit for goal in running for bit in range(12) if goal.controls >> bit & 1]
        faults.extend(claims if len(claims) != len(set(claims)) else ())

    def entry():
        goal, priority = RestlessGoal(dice, diary), dice.randrange(4)
        goal.controls = Control(dice.randrange(8))
        goal = goal.tuned(cooldown=dice.choice([0, 5]), slot=dice.choice([None, 0, 1]))
        return priority, goal, dice.choice([priority, priority - 1, UNINTERRUPTIBLE])

    def state():
        return State(
            goals=[entry() for _ in range(dice.randrange(3))],
            components=[RestlessComponent(dice, diary)],
            replaces=dice.sample("abc", dice.randrange(2)),
            without=dice.choice([(), (), (RestlessGoal,)]),
        )

    kind = replace(BEAST, goals=[entry(), entry()], states={name: state() for name in "abc"})
    mob = world.spawn(kind, at(0, 0), "a")
    for _ in range(12):
        dice.choice([mob.enter, mob.leave])(dice.choice("abc"))
        world.run(dice.randrange(4))
        assert len(list(mob.goals)) == len(kind.in_states(*mob.states).goals)
    if end == "unload":
        world.entities._unload([mob.position.chunk])
    getattr(mob, "remove" if end == "unload" else end)()
    world.run_until(lambda: mob.removed)

    assert lives
    assert not faults
    assert all(life == ["start", "stop"] * (len(life) // 2) for life in lives.values())
