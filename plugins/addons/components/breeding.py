"""Love, pregnancy, and what the young take from their parents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nbtlib import Byte, Compound

from wildrock.entity import Component, EntityBreed, Flag, Mob, PlayerActor
from wildrock.entity.components import BlendedColor, Breedable
from wildrock.entity.components.breeding import Offspring
from wildrock.entity.components.taming import TAMED
from wildrock.plugins.addons.components.belongings import ExperienceReward, as_experience
from wildrock.plugins.addons.components.feeding import Menu, PackTameable, read_menu, serve
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter, Scene
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.names import entity_id, without_event
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.runtime import BORN, set_properties, spawn_with_event
from wildrock.plugins.addons.translators import Translators

TABLE = Translators()


class Gene(NamedTuple):
    look: str
    mutation_chance: float
    mutants: tuple[int, int] | None
    """What a mutation draws from. With None it keeps what its first event gave it."""


@dataclass(kw_only=True)
class PackOffspring(Offspring):
    babies: Mapping[str, str]
    """The id of the young, by that of the other parent."""
    genes: Sequence[Gene]
    blends_colours: bool
    inherited_properties: Sequence[str]
    inherit_tamed: bool

    def bear(self, mother: Mob, *others: Mob) -> Mob | None:
        parents, host = (mother, *others), mother.host
        identifier = self.babies.get(parents[-1].identifier, mother.identifier)
        if without_event(identifier) not in host.entities.registry:
            return None
        young = spawn_with_event(host, identifier, mother.position, yaw=mother.yaw, parents=parents)
        if young.removed or not isinstance(young, Mob):
            return None
        self._pass_on(young, parents)
        if self.inherit_tamed and mother.owner_id is not None:
            young.owner_id = mother.owner_id
            if not young._is_in(TAMED) and (tameable := young.get(PackTameable)):
                tameable.tame_event.fire(young, mother.owner)
        return young

    def _pass_on(self, young: Mob, parents: Sequence[Mob]) -> None:
        dice = young.random
        for look, mutation_chance, mutants in self.genes:
            value = getattr(dice.choice(parents).looks, look)
            if dice.random() < mutation_chance:
                value = dice.randrange(*mutants) if mutants else None
            if value is not None:
                young.set_looks(**{look: value})
        if self.blends_colours and young.looks.colour is not None:
            BlendedColor([young.looks.colour]).on_born(young, parents)
        theirs = dice.choice(parents).looks.properties
        shared = [
            n for n in self.inherited_properties if n in theirs and n in young.looks.properties
        ]
        set_properties(young, {name: theirs[name] for name in shared})


def _offspring_of(f: Fields, babies: Mapping[str, str]) -> PackOffspring:
    """Old files say all this in "breedable"."""
    f.only("blend_attributes", True)
    chances = f.child("mutation_factor")
    redraws = f.choice("mutation_strategy", {"none": False, "random": True}, "none")

    def gene(look: str, key: str) -> Gene:
        least, beyond = map(int, f.span(f"random_{key}_mutation_interval", 0))
        mutants = (least, beyond) if redraws and least < beyond else None
        return Gene(look, chances.number(key, 0, 0, 1), mutants)

    inheritance = f.child("property_inheritance")
    properties = inheritance.keys()
    for name in properties:
        inheritance.child(name)
    colour = Gene("colour", chances.number("color", 0, 0, 1), None)
    return PackOffspring(
        babies=babies,
        genes=(gene("variant", "variant"), gene("mark_variant", "extra_variant"), colour),
        blends_colours=f.flag("combine_parent_colors"),
        inherited_properties=properties,
        inherit_tamed=f.flag("inherit_tamed|inheritTamed", True),
    )


@TABLE("offspring")
def _offspring(f: Fields) -> Part:
    pairs = f.child("offspring_pairs")
    mates = pairs.keys()
    babies = {entity_id(mate): pairs.entity(mate) for mate in mates}
    return Part(components=[_offspring_of(f, babies)], turn=Turn.FIRST)


@TABLE("spawn_egg_interaction")
def _spawn_egg_interaction(f: Fields) -> Part:
    """Its egg makes a baby of any mob that can have one."""
    return Part(components=[_offspring_of(f, {})], turn=Turn.RIDE)


@dataclass(kw_only=True)
class PackBreedable(Breedable):
    menu: Menu[None]
    may_love: Filter
    breed_event: Trigger
    causes_pregnancy: bool
    _stakes = ()

    def can_fall_in_love(self, mob: Mob) -> bool:
        expecting = Flag.PREGNANT in mob.looks.flags
        return not expecting and super().can_fall_in_love(mob) and self.may_love.test(mob)

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        serve(mob, player, self.menu)
        self.fall_in_love(mob)
        return True

    def mate(self, mob: Mob, partner: Mob) -> Mob | None:
        young = None
        if not self.causes_pregnancy:
            fruitful = (young := super().mate(mob, partner)) is not None
        else:
            fruitful = mob.host.events.publish(EntityBreed(mother=mob, father=partner))
            self._end_courtship(mob, partner, fruitful=fruitful)
            mob.set_flag(Flag.PREGNANT, fruitful)
        if fruitful:
            self.breed_event.fire(mob, partner, Scene(baby=young, parent=mob))
        return young

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        pregnant = Byte(True) if Flag.PREGNANT in mob.looks.flags else None
        return {**super().game_fields(mob), "IsPregnant": pregnant}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        super().load_game_fields(mob, record)
        if record.get("IsPregnant"):
            mob.set_flag(Flag.PREGNANT)

    def _experience(self, mob: Mob) -> int:
        reward = mob.get(ExperienceReward)
        return as_experience(reward.for_breeding.number(mob)) if reward else 0


def _pairings(f: Fields) -> tuple[dict[str, str], Trigger]:
    """The young by mate, and the event. It is {MATE: event}, or {"mate_type", "baby_type"...}."""
    own, babies, event = f.context.identifier, {}, Trigger()
    for entry in f.children("breeds_with|breedsWith"):
        is_old = "mate_type|mateType" in entry
        for key in [entry.text("mate_type|mateType")] if is_old else entry.keys():
            found = entry.trigger("breed_event" if is_old else key)
            baby = entry.entity("baby_type|babyType", own) if is_old else own
            if entity_id(key) == own:
                babies[own], event = baby, found
            else:
                f.unsupported("breeds_with")  # Courting finds only its own kind.
    # Every birth fires that one anyway.
    return babies, Trigger(tuple(case for case in event.cases if case.event != BORN))


@TABLE("breedable")
def _breedable(f: Fields) -> list[Component]:
    f.only("extra_baby_chance|extraBabyChance", 0)
    menu = read_menu(f, "breed_items|breedItems", lambda entry: None)
    babies, event = _pairings(f)
    breedable = PackBreedable(
        breed_items=tuple(menu),
        menu=menu,
        require_tame=f.flag("require_tame|requireTame", True),
        require_full_health=f.flag("require_full_health"),
        allow_sitting=f.flag("allow_sitting|allowSitting"),
        breed_cooldown=f.ticks("breed_cooldown", 60),
        may_love=f.filter("love_filters"),
        breed_event=event,
        causes_pregnancy=f.flag("causes_pregnancy"),
    )
    return [breedable, _offspring_of(f, babies)]
