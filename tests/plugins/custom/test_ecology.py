"""Plugins add handles and profiles, and take them with them when they go."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import pytest

from wildrock.entity import Component, MobType
from wildrock.entity.ecology import EcologyHandle, Urgency
from wildrock.entity.goals import Float, Panic, RandomStroll, Roost
from wildrock.entity.mobs import COW

GUIDE = Path(__file__).parents[3] / "docs/extending/ecology-profiles.md"
HERE = (0.5, -60, 0.5)
YAK = replace(COW, id="zoo:yak", families=("yak",), spawn_rules=())


def goals_of(mob):
    return [type(handle.goal).__name__ for handle in mob.goals]


def owner_writes(playtest, data, name, text):
    folder = playtest.server.ecology.folder = data / "ecology"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return playtest.command("reload")


@dataclass
class Moods(Component):
    rules: "Moody"


@dataclass(frozen=True, kw_only=True)
class Moody(EcologyHandle):
    mood: Literal["calm", "cross"] = "calm"
    likes: Mapping[str, float] | None = None

    def equip(self, species):
        species.add_component(Moods(self))


def test_the_guides_plugin_sends_a_living_cow_into_the_shade_until_it_is_deleted(
    playtest, tmp_path
):
    cow, folder = playtest.spawn("cow", HERE), tmp_path / "plugins"
    (code,) = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    folder.mkdir()
    (folder / "siesta.py").write_text(code)
    playtest.fill((3, -56, -8), (10, -56, 8), "stone")
    playtest.command("time set noon")
    playtest.server.plugins.load_folder(folder)

    playtest.run_until(lambda: "SeekShade" in [type(goal).__name__ for goal in cow.goals.running])
    playtest.run_until(lambda: cow.position.x > 3)
    assert "SeekShade" not in goals_of(playtest.spawn("cow", HERE, states=["baby"]))

    (folder / "siesta.py").unlink()
    playtest.reload()
    assert "SeekShade" not in goals_of(cow) + goals_of(playtest.spawn("cow", HERE))


def test_the_guides_file_has_no_mistake(playtest, tmp_path):
    (text,) = re.findall(r"```yaml\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    replies = owner_writes(playtest, tmp_path, "sheep.yaml", text)
    assert replies == ["There are no plugins.", "Reloaded the ecology profiles."]


def test_a_custom_mob_takes_a_cows_ways_on_spawn_and_on_load_and_the_owner_has_the_last_word(
    playtest, tmp_path
):
    def zoo(plugin):
        plugin.add_profile("zoo:yak", {"extends": "cow", "zoo:moody": {"likes": {"hay": 2}}})
        plugin.add_mob(YAK)
        plugin.add_handle(Moody)

    playtest.load(zoo, name="zoo")
    playtest.spawn(YAK, HERE)
    playtest.restart()
    (yak,) = playtest.mobs("zoo:yak")
    assert goals_of(yak) == goals_of(playtest.spawn("cow", HERE))
    assert "Flee" in goals_of(yak)

    owner_writes(playtest, tmp_path, "zoo/yak.yaml", "fleeing: false\nzoo:moody: {mood: cross}")
    assert "Flee" not in goals_of(yak)
    assert yak.get(Moods).rules == Moody(mood="cross", likes={"hay": 2})


def test_a_changed_mob_is_equipped_once_and_a_profile_may_be_a_file(playtest, tmp_path):
    usual = goals_of(playtest.spawn("cow", HERE))
    (tmp_path / "cow.json").write_text('{"zoo:moody": {"mood": "cross"}}')

    def zoo(plugin):
        plugin.change_mob("cow", lambda cow: replace(cow, health=30))
        plugin.add_handle(Moody)
        plugin.add_profile("cow", tmp_path / "cow.json")

    playtest.load(zoo, name="zoo")
    playtest.reload()
    (cow,) = playtest.mobs()
    assert (goals_of(cow), cow.max_health, cow.get(Moods).rules.mood) == (usual, 30, "cross")


def test_urgencies_fall_between_a_custom_mobs_panic_and_its_idling_in_any_state(playtest):
    @dataclass(frozen=True)
    class Roosting(EcologyHandle):
        def equip(self, species):
            species.remove(RandomStroll, unless="baby")
            for urgency in Urgency:
                species.add_goal(urgency, Roost())

    def zoo(plugin):
        plugin.add_mob(replace(YAK, goals=((0, Float()), (1, Panic()), (1.1, RandomStroll()))))
        plugin.add_handle(Roosting)
        plugin.add_profile("zoo:yak", {"zoo:roosting": True})

    playtest.load(zoo, name="zoo")
    yak = playtest.spawn("zoo:yak", HERE)
    assert goals_of(yak) == ["Float", "Panic", *["Roost"] * 5]
    yak.enter("baby")
    assert goals_of(yak)[:8] == ["Float", "Panic", *["Roost"] * 5, "RandomStroll"]


def test_a_plugins_mistakes_stop_its_load_and_leave_nothing_behind(playtest):
    class Thawed(EcologyHandle):
        def equip(self, species):
            pass

    @dataclass(frozen=True)
    class Odd(Moody):
        kind: MobType | None = None

    usual = goals_of(playtest.spawn("cow", HERE))
    for mistake, complaint in (
        (lambda p: p.add_handle(Thawed), r"@dataclass\(frozen=True"),
        (lambda p: p.add_handle(Odd), "a profile cannot hold"),
        (lambda p: p.add_handle(Moody()), "a subclass of EcologyHandle"),
        (lambda p: p.add_handle(Moody, "fleeing"), "myplugin:basking"),
        (lambda p: p.add_profile("cow", {"fleeing": {"stamina": -1}}), "fleeing.stamina: expected"),
        (lambda p: p.add_profile("cow", {"zoo:moodie": {}}), 'did you mean "zoo:moody"'),
        (lambda p: p.add_profile("zoo:yak", {}), "there is no mob zoo:yak"),
        (lambda p: p.add_profile("cow", "missing.yaml"), "missing.yaml: cannot read it"),
    ):

        def zoo(plugin, mistake=mistake):
            plugin.add_handle(Moody)
            plugin.add_profile("cow", {"fleeing": False})
            mistake(plugin)

        with pytest.raises((TypeError, ValueError), match=complaint):
            playtest.load(zoo, name="zoo")
    assert goals_of(playtest.spawn("cow", HERE)) == usual


def test_a_handle_that_fails_half_way_is_left_out_whole(playtest):
    @dataclass(frozen=True)
    class Broken(EcologyHandle):
        def equip(self, species):
            species.remove(Panic)
            raise KeyError("oops")

    def zoo(plugin):
        plugin.add_handle(Broken)
        plugin.add_profile("cow", {"zoo:broken": {}})

    cow = playtest.spawn("cow", HERE)
    usual = goals_of(cow)
    with playtest.expect_errors() as errors:
        playtest.load(zoo, name="zoo")
    assert "Handle zoo:broken could not equip minecraft:cow" in errors[0]
    assert goals_of(cow) == usual
