"""What must hold for every mob, goal and component that we ship."""

import ast
import inspect
import re
import sys
import textwrap
from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import Path

import pytest

from tests.entity.support import at, reloaded
from tests.plugins.addons.goals.stage import one_of_each_goal
from wildrock.entity import (
    Component,
    Control,
    Goal,
    Registry,
    SaveData,
    components,
    goals,
    mobs,
    register_defaults,
)
from wildrock.entity.reference import pages
from wildrock.entity.reference.parts import parts_of
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.protocol.packets import AddActor

DOCS = Path(__file__).parents[2] / "docs"

REGISTRY = Registry()
register_defaults(REGISTRY)
MOBS = REGISTRY.mob_types()
PARTS = [part for kind in MOBS for part in parts_of(kind)]

CLASSIC_GOALS = {
    "Float": "float",
    "Panic": "panic",
    "RandomStroll": "random_stroll",
    "FleeSun": "flee_sun",
    "MoveIndoors": "move_indoors",
    "MoveThroughVillage": "move_through_village",
    "MoveTowardsRestriction": "move_towards_restriction",
    "MoveTowardsTarget": "move_towards_target",
    "ControlledByPlayer": "controlled_by_player",
    "MeleeAttack": "melee_attack",
    "ArrowAttack": "ranged_attack",
    "RangedAttack": "ranged_attack",
    "LeapAtTarget": "leap_at_target",
    "OzelotAttack": "ocelotattack",
    "Swell": "swell",
    "NearestAttackableTarget": "nearest_attackable_target",
    "HurtByTarget": "hurt_by_target",
    "DefendVillageTarget": "defend_village_target",
    "OwnerHurtByTarget": "owner_hurt_by_target",
    "OwnerHurtTarget": "owner_hurt_target",
    "NonTameRandomTarget": "non_tame_random_target",
    "LookAtPlayer": "look_at_player",
    "LookAtTradingPlayer": "look_at_trading_player",
    "RandomLookAround": "random_look_around",
    "Interact": "interact",
    "TradeWithPlayer": "trade_with_player",
    "Beg": "beg",
    "FollowOwner": "follow_owner",
    "Sit": "stay_while_sitting",
    "OcelotSitOnTile": "ocelot_sit_on_block",
    "Breed": "breed",
    "FollowParent": "follow_parent",
    "Tempt": "tempt",
    "MakeLove": "make_love",
    "Play": "play",
    "DoorInteract": "door_interact",
    "OpenDoor": "open_door",
    "BreakDoor": "break_door",
    "RestrictOpenDoor": "restrict_open_door",
    "RestrictSun": "restrict_sun",
    "EatTile": "eat_block",
    "OfferFlower": "offer_flower",
    "TakeFlower": "take_flower",
    "AvoidPlayer": "avoid_mob_type",
    "RunAroundLikeCrazy": "run_around_like_crazy",
}
"""The goals of the game's console edition, and what each is called here."""

DRIVES = {
    Control.MOVE: r"\.navigator\.(move_to|follow|stop)\(|\.move_control\.\w+\(",
    Control.LOOK: r"\.look_control\.\w+\(",
    Control.JUMP: r"\.jump_control\.\w+\(",
    Control.TARGET: r"\bmob\.target = ",
}


@cache
def parsed(definition):
    tree = ast.parse(textwrap.dedent(inspect.getsource(definition)))
    return ast.unparse(tree), {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def source_behind(kind):
    """A goal's code, with its bases' and that of the functions which they call by name."""
    pending = [base for base in kind.__mro__ if issubclass(base, Goal) and base is not Goal]
    seen = {}
    while pending:
        if (each := pending.pop()) not in seen:
            seen[each], names = parsed(each)
            named = map(vars(sys.modules[each.__module__]).get, names)
            pending += (f for f in named if inspect.isfunction(f) and "entity" in f.__module__)
    return "\n".join(seen.values())


def unclaimed(goal):
    source = source_behind(type(goal))
    return [
        c.name for c, call in DRIVES.items() if re.search(call, source) and c not in goal.controls
    ]


def test_every_classic_goal_is_registered():
    assert set(CLASSIC_GOALS.values()) - set(REGISTRY.goals) == set()


def test_the_goals_that_are_registered_are_those_that_mobs_use_or_packs_can(sim):
    used = {type(part) for part in PARTS if isinstance(part, Goal)}
    reachable = {base for goal in one_of_each_goal(sim) for base in type(goal).__mro__}
    assert used <= set(REGISTRY.goals.values()) <= used | reachable


def test_every_goal_claims_what_it_drives():
    parts = [*PARTS, *(kind() for kind in set(REGISTRY.goals.values()) - set(map(type, PARTS)))]
    one_of_each = {(type(p), p.controls): p for p in parts if isinstance(p, Goal)}.values()
    assert {type(g).__name__: unclaimed(g) for g in one_of_each if unclaimed(g)} == {}
    stowaway = goals.MeleeAttack()
    stowaway.controls = Control.LOOK
    assert unclaimed(stowaway) == ["MOVE"]


def test_everything_is_public_documented_and_checked():
    for kind in set(map(type, PARTS)):
        package = components if issubclass(kind, Component) else goals
        assert getattr(package, kind.__name__, None) is kind
        assert kind.__name__ in package.__all__
        assert not (vars(kind).get("__doc__") or f"{kind.__name__}(").startswith(
            f"{kind.__name__}("
        )
    assert {getattr(mobs, name).id for name in mobs.__all__} == {kind.id for kind in MOBS}
    for part in filter(is_dataclass, PARTS):
        assert isinstance(part, Component) or all(f.kw_only for f in fields(part) if f.init)
        for field in fields(part):
            if field.init and field.type in (int, float, "int", "float"):
                with pytest.raises(ValueError, match=field.name):
                    replace(part, **{field.name: float("nan")})


def test_every_item_that_a_mob_drops_or_holds_exists(sim):
    named = {item for kind in MOBS for item in kind._items()}
    assert {item for item in named if item not in sim.game.tables.items} == set()


@pytest.mark.parametrize("kind", MOBS, ids=lambda kind: kind.id.partition(":")[2])
def test_every_mob_is_shown_and_comes_back_from_a_save_as_it_was(sim, kind):
    def portrait(mob):
        saved = encode_nbt(SaveData.of(mob).to_nbt(), Flavour.LITTLE_ENDIAN)
        record = decode_nbt(saved, Flavour.LITTLE_ENDIAN).unpack()
        return record | {"live": (mob.states, mob.dimensions, mob.speed, list(mob.equipment))}

    alex = sim.join("Alex")
    sim.command("gamemode creative Alex")
    for states in [(), *((name,) for name, state in kind.states.items() if state.saved)]:
        mob = sim.spawn(kind.id, at(6, 6), *states)
        sim.run(3)
        assert alex.received(AddActor)[-1].identifier == kind.looks_like
        sim.entities._stop_goals([mob])
        before, looks = portrait(mob), mob.looks
        again = reloaded(sim, mob)
        assert portrait(again) == before
        assert replace(again.looks, data={}) == replace(looks, data={})
        sim.run(3)
        again.remove()


@pytest.mark.parametrize(("name", "text"), pages().items(), ids=list(pages()))
def test_the_reference_is_current(name, text):
    stale = (DOCS / name).read_text(encoding="utf-8") != text
    assert not stale, "run: python -m wildrock.entity.reference docs"
