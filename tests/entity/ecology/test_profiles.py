"""An owner edits profiles, and makes mistakes in them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.entity.ecology.chases import STATUE, is_fleeing, set_on, standing
from tests.entity.support import at
from wildrock.entity.ecology.fleeing import Escape, Fleeing
from wildrock.entity.ecology.handles import BUILT_IN
from wildrock.entity.ecology.needs import Needs
from wildrock.entity.ecology.profile_files import default_layers
from wildrock.entity.ecology.profile_values import ProfileError, Section
from wildrock.entity.mobs import SHEEP
from wildrock.server.testing import Simulation


class Farm:
    def __init__(self, data, **settings):
        self.sim = Simulation(pinned_radius=2, **{"ecology": True} | settings)
        self.folder = self.sim.game.ecology.folder = data / "ecology"
        self.folder.mkdir()

    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return "\n".join(self.sim.command("reload"))

    def fleeing(self, mob_id="minecraft:sheep"):
        return self.sim.game.ecology.get(mob_id, Fleeing)


@pytest.fixture
def farm(tmp_path):
    return Farm(tmp_path)


def test_every_default_profile_is_sound_and_every_handle_is_used(farm, caplog):
    assert (farm.sim.game.ecology.problems, caplog.get_records("setup")) == ([], [])
    assert set(default_layers()) <= set(farm.sim.entities.registry.names())
    assert {name for layer in default_layers().values() for name in layer.sections} == {*BUILT_IN}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sheep.yaml", "fleeing:\n  flight_distance: 24\n"),
        ("sheep.json", "\ufeff" + json.dumps({"format": 1, "fleeing": {"flight_distance": 24}})),
    ],
)
def test_reload_makes_a_living_sheep_warier_and_leaves_it_as_hungry(farm, name, text):
    sim = farm.sim
    sheep = standing(sim, "sheep", at(0, 0))
    sheep.get(Needs).set_satiety(sheep, 93)
    set_on(sim, sheep, at(20, 0), STATUE)
    sim.run(40)
    assert not is_fleeing(sheep)

    assert "Reloaded the ecology profiles." in farm.write(name, text)

    sim.run_until(lambda: is_fleeing(sheep), 20)
    assert sheep.get(Needs).satiety(sheep) == pytest.approx(93, abs=1)


def test_a_file_changes_only_its_keys_and_deleting_it_brings_the_defaults_back(farm):
    usual = farm.fleeing("minecraft:rabbit")
    farm.write("rabbit.yml", "fleeing: {stamina: 5}")
    changed = farm.fleeing("minecraft:rabbit")
    assert (changed.stamina, changed.strategy) == (5, Escape.ZIGZAG)

    (farm.folder / "rabbit.yml").unlink()
    farm.sim.command("reload")
    assert farm.fleeing("minecraft:rabbit") == usual


def test_a_sheep_stops_in_mid_flight_when_fleeing_is_switched_off(farm):
    sheep = standing(farm.sim, "sheep", at(0, 0))
    set_on(farm.sim, sheep, at(3, 0), STATUE)
    farm.sim.run_until(lambda: is_fleeing(sheep), 20)
    farm.write("sheep.yaml", "fleeing: false")
    farm.sim.run(10)
    assert not is_fleeing(sheep)


MISTAKES = {
    "fleeing: {flight_distance: far}": (
        'fleeing.flight_distance: expected a number from 0 to 64, not "far"'
    ),
    "fleeing: {flight_distance: 65}": "expected a number from 0 to 64, not 65",
    "fleeing: {flight_distance: .nan}": "expected a number from 0 to 64, not NaN",
    "fleeing: {stamina: 1.5}": "fleeing.stamina: expected a whole number",
    "fleeing: {stamina: yes}": "fleeing.stamina: expected a whole number",
    "fleeing: {stamena: 1}": 'fleeing.stamena: no such key; did you mean "stamina"?',
    "fleeing: {strategy: hide}": "expected one of straight, zigzag, freeze",
    "fleeing: {predators: wolf}": 'fleeing.predators: expected a list, each a name, not "wolf"',
    "fleeing: {predators: &a [*a]}": "expected at most 10,000 values, aliases included",
    "fleeing: {enabled: false, stamina: -1}": "fleeing.stamina: expected",
    "fleeing: 3": "fleeing: expected keys and values, or false, not 3",
    "fleing: {}": 'fleing: no such section; did you mean "fleeing"?',
    "hunting: {}": "hunting.prey: missing; expected a list",
    "parenting: {call_distance: 2}": "parenting: expected follow_distance < call_distance",
    "fleeing: {}\nfleeing: {}": "fleeing: expected once, but it is there twice",
    "fleeing:\n\tstamina: 1": "line 2, column 1",
    "fleeing: !!python/name:os.getcwd": "line 1, column 10",
    "- fleeing": "expected a table of sections",
    "format: 2": "format: it is for a newer Wildrock, in format 2",
    "format: 0": "format: expected 1, not 0",
    "extends: sheep": "extends: it goes in a circle",
    "extends: cw": 'extends: minecraft:cw has no profile; did you mean "minecraft:cow"?',
    "- " * 600: "nested too deeply",
    b"\xff\xfe": "expected text in UTF-8",
}


def test_a_mistake_names_file_key_and_expectation_and_the_last_good_profile_stays(farm):
    farm.write("sheep.yaml", "fleeing: {flight_distance: 24}")
    for text, complaint in MISTAKES.items():
        reply = farm.write("sheep.yaml", text)
        assert "ecology/sheep.yaml: " in reply
        assert complaint in reply
        assert farm.fleeing().flight_distance == 24


def test_a_bad_file_leaves_the_defaults_and_does_not_hold_up_a_good_one(farm):
    usual = farm.fleeing()
    (farm.folder / "cow.yaml").write_text("fleeing: {stamina: 7}")
    assert "ecology/sheep.json: line 1, column 13" in farm.write("sheep.json", '{"fleeing": }')
    assert (farm.fleeing(), farm.fleeing("minecraft:cow").stamina) == (usual, 7)


def test_files_that_would_do_nothing_are_pointed_out(farm):
    assert 'no mob minecraft:shep; did you mean "minecraft:sheep"?' in farm.write("shep.yaml", "")
    reply = farm.write("cow.yaml", "zoo:basking: {}\nfleeing: {stamina: 7}")
    assert "ecology/cow.yaml: zoo:basking: no running plugin has this section" in reply
    assert farm.fleeing("minecraft:cow").stamina == 7
    assert "ecology/cow.yaml is for minecraft:cow too" in farm.write("cow.json", "{}")


def test_with_ecology_off_a_sheep_has_its_plain_goals_whatever_the_files_say(tmp_path):
    farm = Farm(tmp_path, ecology=False)
    farm.write("sheep.yaml", "fleeing: {}")
    sheep = farm.sim.spawn("sheep", at(0, 0))
    assert [type(each.goal) for each in sheep.goals] == [type(goal) for _, goal in SHEEP.goals]


_SECTIONS = [Section(name, handle) for name, handle in BUILT_IN.items()]
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(_JSON)
def test_any_value_for_any_key_is_taken_or_explained(value):
    for section in _SECTIONS:
        for key in section.kinds:
            try:
                section.build({key: value})
            except ProfileError as error:
                assert str(error).startswith(section.name)  # noqa: PT017
