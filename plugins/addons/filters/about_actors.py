"""The tests of what an actor is, does and feels."""

from collections.abc import Callable
from typing import cast

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.metadata import Data, Flag
from wildrock.entity.combat.damage import FIRE_CAUSES
from wildrock.entity.components.coats import COLOURS
from wildrock.entity.components.trading import Trader
from wildrock.entity.entity import Entity
from wildrock.entity.goals import Panic
from wildrock.entity.goals.following import FollowCaravan
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal
from wildrock.plugins.addons import facts
from wildrock.plugins.addons.filters.questions import (
    Asked,
    Check,
    Question,
    Unanswerable,
    Whether,
    matching,
    measured,
    named,
    one_of,
    whether_in_scene,
)
from wildrock.plugins.addons.filters.subjects import Scene
from wildrock.plugins.addons.molang.maths import min_angle
from wildrock.plugins.addons.names import cause_named, effect_type_named
from wildrock.plugins.addons.runtime import has_component
from wildrock.plugins.addons.values import TICKS_PER_SECOND
from wildrock.plugins.interfaces import Player
from wildrock.world.items import full_name
from wildrock.world.rules import GameMode

_PLAYER_GRUDGE_TICKS, _MOB_GRUDGE_TICKS = 8000, 1200
_OLD_COLOURS = {"silver": "light_gray", "light_green": "lime"}


def _has_damage(asked: Asked) -> Check:
    if asked.text().lower() == "fatal":
        return lambda subject, me, scene: bool(
            (damage := scene.damage)
            and damage.fatal
            and damage.amount >= subject.health + subject.absorption
        )
    cause = cause_named(asked.text())
    return lambda subject, me, scene: scene.damage is not None and scene.damage.cause is cause


def _taking_fire_damage(subject: Actor, me: Actor, scene: Scene) -> bool:
    if scene.damage is not None:
        return scene.damage.cause in FIRE_CAUSES
    return subject.on_fire or subject.in_lava


def _was_last_hurt_by(subject: Actor, me: Actor, scene: Scene) -> bool:
    memory = _PLAYER_GRUDGE_TICKS if isinstance(subject, PlayerActor) else _MOB_GRUDGE_TICKS
    return me._attacker is subject and me.now - (me.hurt_at or 0) <= memory


def _has_effect(asked: Asked) -> Check:
    effect = effect_type_named(asked.text())
    if effect is None:
        raise Unanswerable(asked.text())
    return lambda subject, me, scene: subject.effect_level(effect) > 0


def _property(value_of: Callable[[Asked], object]) -> Question:
    def question(asked: Asked) -> Check:
        name, value, compare = asked.name(), value_of(asked), asked.compare
        is_text = isinstance(value, str)

        def check(subject: Actor, me: Actor, scene: Scene) -> bool:
            found = facts.looks_of(subject).properties.get(name)
            return found is not None and isinstance(found, str) == is_text and compare(found, value)

        return check

    return question


def _bool_property(asked: Asked) -> Check:
    name, wanted = asked.name(), asked.wanted()
    return lambda subject, me, scene: facts.looks_of(subject).properties.get(name) is wanted


def _random_chance(asked: Asked) -> Check:
    sides = max(1, int(asked.number()))
    return lambda subject, me, scene: me.host.random.randrange(sides) == 0


def _inactive_for(asked: Asked) -> Check:
    ticks = asked.number() * TICKS_PER_SECOND
    return lambda subject, me, scene: (
        isinstance(subject, Entity) and subject.ticks_inactive >= ticks
    )


def _distance_to(find: Callable[[Actor], Actor | None]) -> Question:
    return measured(lambda actor: actor.distance_to(found) if (found := find(actor)) else None)


def _distance_home(actor: Actor) -> float | None:
    return actor.distance_to(actor.home) if isinstance(actor, Mob) and actor.home else None


def _distance_to_players(actor: Actor) -> float | None:
    return min(map(actor.distance_to, actor.host.entities.player_actors()), default=None)


def _has_trade_supply(actor: Actor) -> bool:
    trader = actor.get(Trader) if isinstance(actor, Mob) else None
    return trader is not None and any(offer.uses_left for offer in trader.offers)


def _playing(*modes: GameMode) -> Callable[[Actor], bool]:
    return lambda actor: isinstance(actor, PlayerActor) and cast(Player, actor).game_mode in modes


def _coloured(name: str) -> Callable[[Actor], bool]:
    number = COLOURS.index(_OLD_COLOURS.get(name, name))
    return lambda actor: facts.looks_of(actor).colour == number


def _is_immobile(actor: Actor) -> bool:
    has_goals = not isinstance(actor, Mob) or any(True for _ in actor.goals)
    return not (actor.alive and has_goals) or facts.shows(actor, Flag.IMMOBILE)


def _first_rider_is(actor: Actor, family: str) -> bool:
    return any(family in rider.families for rider in actor.riders[:1])


def _vehicle_is(actor: Actor, family: str) -> bool:
    return actor.vehicle is not None and family in actor.vehicle.families


_ABILITIES: dict[str, Callable[[Actor], object]] = {
    "instabuild": _playing(GameMode.CREATIVE),
    "invulnerable": _playing(GameMode.CREATIVE, GameMode.SPECTATOR),
    "mayfly": _playing(GameMode.CREATIVE, GameMode.SPECTATOR),
    "noclip": _playing(GameMode.SPECTATOR),
    "flying": lambda actor: isinstance(actor, PlayerActor) and actor._is_flying,
}

TESTS: dict[str, Question] = {
    "is_family": named(lambda actor, family: family in actor.families),
    "has_component": named(has_component, full_name),
    "has_property": named(lambda actor, name: name in facts.looks_of(actor).properties),
    "bool_property": _bool_property,
    "enum_property": _property(Asked.text),
    "int_property": _property(Asked.number),
    "float_property": _property(Asked.number),
    "is_variant": measured(lambda actor: facts.looks_of(actor).variant or 0),
    "is_mark_variant": measured(lambda actor: facts.looks_of(actor).mark_variant or 0),
    "is_skin_id": measured(lambda actor: facts.looks_of(actor).skin_id or 0),
    "is_color": one_of({name: _coloured(name) for name in (*COLOURS, *_OLD_COLOURS)}),
    "is_baby": Whether(facts.is_baby),
    "is_tamed": Whether(facts.is_tamed),
    "is_persistent": Whether(lambda actor: isinstance(actor, Entity) and actor.persistent),
    "has_nametag": Whether(lambda actor: isinstance(actor, Entity) and actor.name),
    "has_ability": one_of(_ABILITIES),
    "has_trade_supply": Whether(_has_trade_supply),
    # Health and harm.
    "actor_health": measured(lambda actor: actor.health if actor.alive else 0),
    "is_missing_health": Whether(lambda actor: actor.health < actor.max_health),
    "has_mob_effect": matching(_has_effect),
    "has_damage": matching(_has_damage),
    "taking_fire_damage": whether_in_scene(_taking_fire_damage),
    "was_last_hurt_by": whether_in_scene(_was_last_hurt_by),
    "on_fire": Whether(lambda actor: actor.on_fire, Signal.ON_FIRE, exact=True),
    # What it is doing.
    "is_moving": Whether(facts.is_moving, Signal.MOVING, exact=True),
    "is_navigating": Whether(lambda actor: isinstance(actor, Mob) and actor.navigator.travelling),
    "is_immobile": Whether(_is_immobile),
    "is_sneaking": Whether(facts.is_sneaking),
    "is_sneak_held": Whether(facts.is_sneaking),
    "is_sprinting": Whether(facts.is_sprinting),
    "is_sleeping": Whether(facts.is_sleeping),
    "is_sitting": Whether(lambda actor: facts.shows(actor, Flag.SITTING)),
    "is_visible": Whether(facts.is_visible),
    "is_panicking": Whether(lambda actor: facts.is_doing(actor, Panic)),
    "is_avoiding_mobs": Whether(facts.is_avoiding_mobs),
    "y_rotation": measured(lambda actor: min_angle(actor.yaw)),
    "inactivity_timer": matching(_inactive_for),
    "random_chance": matching(_random_chance),
    # Whom it has to do with.
    "has_target": Whether(facts.target_of, Signal.HAS_TARGET, exact=True),
    "is_target": whether_in_scene(lambda subject, me, scene: facts.target_of(me) is subject),
    "is_owner": whether_in_scene(lambda subject, me, scene: facts.owner_of(me) is subject),
    "in_caravan": Whether(lambda actor: facts.is_doing(actor, FollowCaravan)),
    "is_leashed": Whether(lambda actor: facts.shows(actor, Flag.LEASHED)),
    "is_leashed_to": whether_in_scene(
        lambda subject, me, scene: facts.looks_of(subject).data.get(Data.LEASH_HOLDER) is me
    ),
    "target_distance": _distance_to(facts.target_of),
    "owner_distance": _distance_to(facts.owner_of),
    "home_distance": measured(_distance_home),
    "distance_to_nearest_player": measured(_distance_to_players),
    "is_riding": Whether(lambda actor: actor.vehicle, Signal.RIDING, exact=True),
    "is_riding_self": whether_in_scene(lambda subject, me, scene: subject.vehicle is me),
    "is_in_same_vehicle": whether_in_scene(
        lambda subject, me, scene: me.vehicle is not None and subject.vehicle is me.vehicle
    ),
    "rider_count": measured(lambda actor: len(actor.riders)),
    "is_controlling_passenger_family": named(_first_rider_is),
    "is_vehicle_family": named(_vehicle_is),
}
