import pytest

from wildrock.entity import Control, Goal, Registry
from wildrock.entity.goals import Panic, RandomStroll


class RearUp(Goal):
    def can_start(self, mob):
        return False


@pytest.fixture
def registry():
    registry = Registry()
    registry.register_goals(Panic, RandomStroll)
    return registry


def test_a_goal_is_made_from_its_name_in_either_spelling(registry):
    for name in ("random_stroll", "minecraft:behavior.random_stroll"):
        assert registry.create_goal(name, xz_dist=3) == RandomStroll(xz_dist=3)
    assert not Registry().goals


@pytest.mark.parametrize(
    ("name", "parameters", "complaint"),
    [
        ("random_strol", {}, 'did you mean "random_stroll"'),
        ("fly", {}, "known: panic, random_stroll"),
        ("panic", {"speed": 2}, "'speed'; it takes .*speed_multiplier"),
        ("panic", {"speed_multiplier": -1}, "speed_multiplier of a Panic must be"),
        ("panic", {"speed_multiplier": "fast"}, "not 'fast'"),
    ],
)
def test_a_wrong_name_or_parameter_is_explained(registry, name, parameters, complaint):
    with pytest.raises(ValueError, match=complaint):
        registry.create_goal(name, **parameters)


def test_a_name_is_taken_only_on_purpose(registry):
    with pytest.raises(ValueError, match="registered already"):
        registry.register_goal(RearUp, "panic")
    with pytest.raises(TypeError, match="class of goal"):
        registry.register_goal(RearUp())
    registry.register_goal(RearUp, "panic", replace=True)
    registry.register_goal(RearUp, "zoo:rear_up")
    assert {type(registry.create_goal(name)) for name in ("panic", "zoo:rear_up")} == {RearUp}


def test_tuning_a_goal_leaves_the_original_alone():
    original = Panic()
    tuned = original.tuned(cooldown=40, slot=2)
    assert (tuned.cooldown, tuned.controls.slots) == (40, [2])
    assert (original.cooldown, original.controls) == (0, Control.MOVE)
