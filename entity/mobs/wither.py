"""The wither: a boss written as a Behaviour, with nothing that a plugin could not use.

Goals suit a mob that weighs several wants. A boss follows a script, so this one keeps goals only
to choose its target, and runs a small state machine in `tick`:

    CHARGING -> blast -> FLYING -> half health -> ARMOURED <-> DASHING

A plugin would import all of these names from `wildrock.entity` and its `goals`.
"""

import itertools
import math
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, cast

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.boss_bar import BossBar
from wildrock.entity.appearance.metadata import Data
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.behaviours.wither_skull import BlueWitherSkull, WitherSkull, smash
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget
from wildrock.entity.host import Host
from wildrock.entity.loot import Drop
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.entity.traits import Category, Dimensions, Gait, Navigation
from wildrock.world import Difficulty, Vec3

_PREY, _SPARED = ("player", "mob"), ("undead", "inanimate")

WITHER = MobType(
    id="minecraft:wither",
    looks_like="minecraft:wither",
    size=Dimensions(width=1, height=3),
    health=600,
    speed=0.25,
    category=Category.MONSTER,
    families=("wither", "skeleton", "undead", "monster"),
    attack_damage=15,
    follow_range=70,
    experience=(50, 50),
    loot=(Drop("minecraft:nether_star"),),
    navigation=Navigation(gait=Gait.FLY, max_turn=180),
    immune_to=[effect for effect in EffectType if not effect.name.startswith("INSTANT")],
    fire_immune=True,
    breathes_water=True,
    takes_fall_damage=False,
    target_goals=(
        (1, HurtByTarget(excluded_families=_SPARED, must_see_forget_duration=600)),
        (2, NearestAttackableTarget(must_see_forget_duration=600)),
        (3, NearestAttackableTarget(families=("mob",), excluded_families=_SPARED, interval=20)),
    ),
)

_HEALTH = {Difficulty.EASY: 300, Difficulty.NORMAL: 450}
_CHARGING_TICKS, _FIRST_HEALTH_SHARE, _BLAST_POWER = 220, 1 / 3, 7.0
_HOVER_HEIGHT, _HOVER_DISTANCE, _CLOSE_DISTANCE = 5.0, 6.0, 4.0
_DASH_TICKS, _DASH_REST_TICKS, _DASH_SPEED, _DASH_RANGE, _DASH_REACH = 20, 100, 3.0, 16.0, 3.0
_ROAM_TICKS, _BREAK_OUT_TICKS = 100, 20

_HEAD_TARGETS = (Data.TARGET_A, Data.TARGET_B, Data.TARGET_C)
_HEAD_OFFSETS = ((0.0, 2.7), (1.3, 2.2), (-1.3, 2.2))
"""To its left, and up."""
_RELOAD_TICKS, _SIDE_HEAD_RANGE, _SHOOTING_RANGE = (30, 60), 20.0, 40.0
_SKULL_SPEED, _BLUE_SKULL_SPEED, _BLUE_SKULL_CHANCE, _SPREAD = 1.2, 0.6, 0.25, 0.03


class Phase(StrEnum):
    CHARGING = auto()
    FLYING = auto()
    ARMOURED = auto()
    DASHING = auto()


class WitherBehaviour(MobBehaviour):
    """As a MobBehaviour, its entity is a Mob, with a navigator, senses and loot."""

    def __init__(self, mob_type: MobType) -> None:
        super().__init__(mob_type)
        self.phase = Phase.CHARGING
        self._is_new = True
        # It never returns a Sleep, so it can count ticks down, and save the counts as they are.
        self._wait = _CHARGING_TICKS
        self._breaks_out_in = 0
        self._reloads = [0] * len(_HEAD_OFFSETS)
        self._pursuing: tuple[Actor | None, Phase] | None = None

    def on_spawn(self, entity: Entity, host: Host) -> None:
        if self._is_new:
            entity.max_health = _HEALTH.get(host.difficulty, entity.max_health)
            entity.health = entity.max_health * _FIRST_HEALTH_SHARE
        entity.boss_bar = BossBar(title="Wither")
        self._begin(entity, self.phase, self._wait)

    def save_state(self) -> Mapping[str, Any]:
        return {"phase": self.phase, "wait": self._wait, "breaks_out_in": self._breaks_out_in}

    def load_state(self, state: Mapping[str, Any]) -> None:
        """One that the game itself saved comes with no state of ours."""
        self._is_new = False
        self.phase = Phase(state.get("phase", Phase.FLYING))
        self._wait = int(state.get("wait", 0))
        self._breaks_out_in = int(state.get("breaks_out_in", 0))

    def adjust_damage(self, entity: Entity, host: Host, damage: Damage) -> Damage | None:
        by_the_undead = damage.attacker is not None and "undead" in damage.attacker.families
        glances_off = damage.cause is Cause.PROJECTILE and self.phase is not Phase.FLYING
        if self.phase is Phase.CHARGING or by_the_undead or glances_off:
            return None
        if damage.cause is Cause.SUFFOCATION:
            self._plan_to_break_out()
            return None
        return damage

    def on_hurt(self, entity: Entity, host: Host, damage: Damage) -> None:
        self._plan_to_break_out()

    def tick(self, entity: Entity, host: Host) -> None:
        wither = cast(Mob, entity)
        self._wait = max(0, self._wait - 1)
        if self.phase is Phase.CHARGING:
            self._charge(wither)
            return
        super().tick(wither, host)  # The goals choose a target.
        if self.phase is Phase.FLYING and wither.health <= wither.max_health / 2:
            self._begin(wither, Phase.ARMOURED, _DASH_REST_TICKS)
        if self.phase is Phase.DASHING:
            self._dash(wither)
        else:
            self._shoot(wither)
            self._fly(wither)
        if self._breaks_out_in:
            self._breaks_out_in -= 1
            if not self._breaks_out_in:
                _break_blocks_around(wither)

    def _begin(self, wither: Entity, phase: Phase, ticks: int) -> None:
        self.phase, self._wait = phase, ticks
        # Clients draw it pale while it has invulnerable ticks, and armoured once it stops flying.
        wither.set_data(Data.INVULNERABLE_TICKS, ticks if phase is Phase.CHARGING else 0)
        wither.set_data(Data.AERIAL_ATTACK, int(phase in (Phase.CHARGING, Phase.FLYING)))

    def _charge(self, wither: Mob) -> None:
        wither.heal(wither.max_health * (1 - _FIRST_HEALTH_SHARE) / _CHARGING_TICKS)
        wither.set_data(Data.INVULNERABLE_TICKS, self._wait)
        if self._wait:
            return
        wither.health = wither.max_health
        self._begin(wither, Phase.FLYING, 0)
        wither.play_sound("mob.wither.spawn")
        griefs = wither.host.rules.mob_griefing
        wither.host.explode(wither.eye_position, _BLAST_POWER, source=wither, breaks_blocks=griefs)

    def _fly(self, wither: Mob) -> None:
        """Hover over the target, or once armoured come down to it. With none, roam."""
        target, armoured = wither.target, self.phase is Phase.ARMOURED
        if self._pursuing != (target, self.phase):
            self._pursuing = (target, self.phase)
            self._pursue(wither, target)
        if self._wait:
            return
        if target and armoured and wither.distance_to(target) <= _DASH_RANGE:
            self._begin(wither, Phase.DASHING, _DASH_TICKS)
            self._pursuing = None
            heading = target.position - wither.position
            wither.move_control.steer(heading, _DASH_SPEED, careful=False)
        elif not wither.navigator.travelling:
            self._wait = _ROAM_TICKS
            self._pursue(wither, target)

    def _pursue(self, wither: Mob, target: Actor | None) -> None:
        if target is None:
            wither.look_control.look_ahead()
            wither.navigator.move_to(wither.senses.random_spot(y_dist=3) or wither.position)
            return
        wither.look_control.look_at(target)
        if self.phase is Phase.FLYING:
            wither.navigator.follow(target, within=_HOVER_DISTANCE, above=_HOVER_HEIGHT)
        else:
            wither.navigator.follow(target, within=_CLOSE_DISTANCE)

    def _dash(self, wither: Mob) -> None:
        _break_blocks_around(wither)
        for actor in wither.senses.nearby(_DASH_REACH, _PREY):
            if _is_prey(wither, actor):
                wither.strike(actor, wither.attack_damage)
        if not self._wait:
            self._begin(wither, Phase.ARMOURED, _DASH_REST_TICKS)

    def _shoot(self, wither: Mob) -> None:
        """The middle head keeps to the target. The others each pick a victim of their own."""
        for head, key in enumerate(_HEAD_TARGETS):
            self._reloads[head] -= 1
            if self._reloads[head] > 0:
                continue
            self._reloads[head] = wither.random.randint(*_RELOAD_TICKS)
            victim = (_bystander(wither) if head else None) or wither.target
            wither.set_data(key, victim)
            if victim is not None and wither.distance_to(victim) <= _SHOOTING_RANGE:
                _spit(wither, head, victim)

    def _plan_to_break_out(self) -> None:
        self._breaks_out_in = self._breaks_out_in or _BREAK_OUT_TICKS


def _is_prey(wither: Mob, actor: Actor) -> bool:
    return wither.can_target(actor) and actor.families.isdisjoint(_SPARED)


def _bystander(wither: Mob) -> Actor | None:
    near = wither.senses.nearby(_SIDE_HEAD_RANGE, _PREY)
    wither.random.shuffle(near)
    return next((a for a in near if _is_prey(wither, a) and wither.senses.can_see(a)), None)


def _spit(wither: Mob, head: int, victim: Actor) -> None:
    left, up = _HEAD_OFFSETS[head]
    yaw = math.radians(wither.yaw)
    mouth = wither.position + Vec3(left * math.cos(yaw), up, left * math.sin(yaw))
    blue = head == 0 and wither.random.random() < _BLUE_SKULL_CHANCE
    skull, speed = (BlueWitherSkull(), _BLUE_SKULL_SPEED) if blue else (WitherSkull(), _SKULL_SPEED)
    wither.shoot(skull, victim, speed=speed, spread=_SPREAD, start=mouth)


def _break_blocks_around(wither: Mob) -> None:
    if not wither.host.rules.mob_griefing:
        return
    feet, around = wither.position.block, itertools.product((-1, 0, 1), range(4), (-1, 0, 1))
    if sum(smash(wither.host, feet.offset(x, y, z)) for x, y, z in around):
        wither.play_sound("mob.wither.break_block")


def register(registry: Registry) -> None:
    registry.register_mob(WITHER, behaviour=WitherBehaviour)
    for skull in (WitherSkull, BlueWitherSkull):
        registry.register(skull.identifier, skull, summonable=False)
