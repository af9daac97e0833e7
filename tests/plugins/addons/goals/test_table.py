"""What holds for every goal that a pack can name."""

import importlib
import inspect
import pkgutil

import pytest

from tests.plugins.addons import goals as package
from tests.plugins.addons.goals.stage import PREFIX, REQUIRED, SUPPORTED, kinds
from tests.plugins.addons.support import entity_json, read, summon
from wildrock.plugins.addons.values import Values


def test_every_supported_goal_has_a_scenario():
    modules = (
        importlib.import_module(f"{package.__name__}.{each.name}")
        for each in pkgutil.iter_modules(package.__path__)
    )
    tests = [each for m in modules for name, each in vars(m).items() if name.startswith("test_")]
    scenarios = [test for test in tests if hasattr(test, "goals")]
    assert all("stage" in inspect.signature(test).parameters for test in scenarios)
    assert {name for test in scenarios for name in test.goals} == SUPPORTED


def test_a_parameter_or_name_that_is_not_carried_out_is_reported(sim):
    goals = {
        "behavior.melee_attack": {"min_path_time": 1, "control_flags": ["move"]},
        "behavior.hurt_by_target": {"entity_types": kinds("cow", cooldown=3)},
        "behavior.random_look_around": {"min_angle_of_view_horizontal": -5},
        "behavior.move_to_block": {"target_blocks": ["my:ore", {"tags": "q.any_tag('x')"}]},
        "behavior.celebrate": {},
    }
    assert {name.removeprefix(PREFIX) for name in read(sim, entity_json(goals)).unsupported} == {
        "melee_attack.min_path_time",
        "melee_attack.control_flags",
        "hurt_by_target.entity_types.cooldown",
        "random_look_around.min_angle_of_view_horizontal",
        "move_to_block.target_blocks",
        "block.my:ore",
        "move_to_block.block.my:ore",
        "celebrate",
    }


@pytest.mark.parametrize("extreme", [0, -1, 1e30])
def test_no_number_in_a_goal_breaks_a_live_mob(stage, monkeypatch, extreme):
    asked, number = {}, Values.number

    def noting(self, key, *rest, **named):
        asked.setdefault(self.name, set()).add(key)
        return number(self, key, *rest, **named)

    sim = stage.sim
    with monkeypatch.context() as patch:
        patch.setattr(Values, "number", noting)
        read(sim, entity_json({PREFIX + name: REQUIRED.get(name, {}) for name in SUPPORTED}))
    stage.pool(2)
    stage.player(5, 5, "wheat")
    sim.command("effect Alex resistance 100 10")
    victim, mobs = stage.dummy(3, 0, health=1e9), []
    for n, name in enumerate(sorted(SUPPORTED)):
        values = dict.fromkeys(asked[PREFIX + name], extreme) | REQUIRED.get(name, {})
        parts = {PREFIX + name: values, "shooter": {"def": "snowball"}, "attack": {"damage": 0}}
        parts["is_baby"] = {}
        definition = read(sim, entity_json(parts, id=f"test:{name}"))
        assert definition.errors == ()
        sim.entities.registry.register_mob(definition.type)
        mobs.append(summon(sim, definition.id, n % 9 - 4, n // 9 - 4))
        mobs[-1].target = victim
    sim.run(30)
    assert [mob for mob in mobs if mob.alive and not [*mob.goals, *mob.target_goals]] == []
