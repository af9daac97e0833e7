"""Goals that choose whom to attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Actor, Goal, Mob, PlayerActor, Signal, Sleep, Watch
from wildrock.entity.goals import (
    DefendVillageTarget,
    HurtByTarget,
    NearestAttackableTarget,
    OwnerHurtByTarget,
    OwnerHurtTarget,
    TargetGoal,
)
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.entity_types import (
    USUAL_DISTANCE,
    EntityType,
    any_of,
    read_kinds,
    read_test,
)
from wildrock.plugins.addons.goals.reading import (
    distance,
    families_of,
    goal_table,
    set_persistent,
)
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Piece
from wildrock.plugins.addons.values import LARGEST

TABLE = goal_table()

_FORGET_SECONDS = 3.0
_SNEAKING_VISIBILITY = 0.8
_REVIEW_TICKS = 20
_PUSH_CHECK_TICKS = 10
_PUSHING_RANGE = 4.0
_TOUCH = 0.2


@dataclass(frozen=True, kw_only=True)
class Quarry(EntityType):
    forget_after: int
    reevaluate: bool
    cooldown: int
    priority: int


@dataclass(kw_only=True)
class HuntQuarry(NearestAttackableTarget):
    """Hunt the nearest actor that fits one of several descriptions, or the best that does."""

    quarries: tuple[Quarry, ...]
    must_see: bool = False
    reselect_targets: bool = False
    persist_time: int = 0
    search_height: float = 0.0
    sneak_visibility: float = _SNEAKING_VISIBILITY
    set_persistent: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = families_of(*(quarry.filter for quarry in self.quarries))
        if not self.families:
            self.wakes_on = Signal.NONE
        self._farthest = max(self.search_height, *(each.max_dist for each in self.quarries))
        self._is_ranked = len({each.priority for each in self.quarries}) > 1
        self._rested_at: dict[int, int] = {}
        """When each description that has a cooldown, by id, may be hunted again."""

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.PREY_NEAR, self._farthest, self.families),)

    def find_target(self, mob: Mob) -> Actor | None:
        radius, best = min(self._farthest, mob.follow_range), None
        for actor in mob.host.entities._iter_near(mob.position, radius, self.families):
            quarry = self._quarry_for(mob, actor) if actor.targetable and actor is not mob else None
            if quarry is None or (best and quarry.priority >= self._quarry.priority):
                continue
            if self.can_attack(mob, actor):
                best, self._quarry = actor, quarry
                if not self._is_ranked:
                    break
        return best

    def can_start(self, mob: Mob) -> bool:
        self._found = self.find_target(mob)
        return self._found is not None

    def start(self, mob: Mob) -> None:
        quarry = self._hunted = self._quarry
        self._review_at, self._fitted_at = mob.now + _REVIEW_TICKS, mob.now
        unseen = quarry.forget_after + self.persist_time if quarry.must_see else LARGEST
        mob.forget_unseen_after, mob.target = min(unseen, LARGEST), self._found
        if self.set_persistent:
            set_persistent(mob, mob.target)

    def can_continue(self, mob: Mob) -> bool:
        if not super().can_continue(mob):
            return False
        if not self._hunted.reevaluate or self._hunted.filter.test(mob, mob.target):
            self._fitted_at = mob.now
            return True
        return mob.now - self._fitted_at <= self.persist_time

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.target is None or not (self.reselect_targets or self._hunted.reevaluate):
            return super().tick(mob)
        if mob.now >= self._review_at:
            self._review_at = mob.now + _REVIEW_TICKS
            if self.reselect_targets and self.can_start(mob) and self._found is not mob.target:
                self.start(mob)
        return Sleep(self._review_at - mob.now, Signal.TARGET_LOST)

    def stop(self, mob: Mob) -> None:
        if self._hunted.cooldown:
            self._rested_at[id(self._hunted)] = mob.now + self._hunted.cooldown

    def _quarry_for(self, mob: Mob, actor: Actor) -> Quarry | None:
        offset = actor.position - mob.position
        apart = offset.length
        if abs(offset.y) <= self.search_height:
            apart = offset._replace(y=0.0).length
        if isinstance(actor, PlayerActor) and actor.is_sneaking:
            apart = apart / self.sneak_visibility if self.sneak_visibility else LARGEST
        for quarry in self.quarries:
            is_rested = not quarry.cooldown or mob.now >= self._rested_at.get(id(quarry), 0)
            if is_rested and quarry.includes(mob, actor, apart):
                return quarry
        return None


@dataclass(kw_only=True)
class TargetWhenPushed(TargetGoal):
    """Sometimes turn on whoever bumps into it."""

    interval: float = _PUSH_CHECK_TICKS
    families: Sequence[str] = ()
    chance_per_tick: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.wakes_on = Signal.PREY_NEAR if self.families else Signal.NONE

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.PREY_NEAR, _PUSHING_RANGE, self.families),)

    def find_target(self, mob: Mob) -> Actor | None:
        if mob.random.random() < (1 - self.chance_per_tick) ** self.interval:
            return None
        body = mob.box.grown(_TOUCH, 0.0, _TOUCH)
        return mob.senses.nearest(
            _PUSHING_RANGE,
            self.families,
            lambda actor: body.intersects(actor.box) and self.can_attack(mob, actor),
        )


@TABLE("nearest_attackable_target", "nearest_prioritized_attackable_target")
def _nearest(fields: Fields) -> list[Piece]:
    must_see = fields.flag("must_see")
    forget_after = fields.number("must_see_forget_duration", _FORGET_SECONDS)
    ranked = "prioritized" in fields.name
    quarries = [
        Quarry(
            filter=entry.filter(),
            max_dist=distance(entry, "max_dist", USUAL_DISTANCE),
            must_see=entry.flag("must_see", must_see),
            forget_after=entry.ticks("must_see_forget_duration", forget_after),
            reevaluate=entry.flag("reevaluate_description"),
            cooldown=entry.ticks("cooldown", 0),
            priority=entry.whole("priority", 0) if ranked else 0,
        )
        for entry in fields.children("entity_types")
    ]
    if not quarries:
        raise fields.bad("entity_types", "a list of whom to attack")
    # A search comes at any time up to the interval, so on average after half of it.
    wait = fields.tick_span("attack_interval", 0)[1] / 2
    scan = fields.number("scan_interval", 10, least=1)
    keenness = fields.number("target_acquisition_probability", 1, 1 / LARGEST, 1)
    within_radius = distance(fields, "within_radius", 0)
    goal = HuntQuarry(
        quarries=tuple(sorted(quarries, key=lambda quarry: quarry.priority)),
        interval=min(LARGEST, (wait or scan) / keenness),
        must_reach=fields.flag("must_reach"),
        attack_owner=fields.flag("attack_owner"),
        reselect_targets=fields.flag("reselect_targets"),
        persist_time=fields.ticks("persist_time", 0),
        search_height=distance(fields, "target_search_height", 0),
        sneak_visibility=fields.number(
            "target_sneak_visibility_multiplier", _SNEAKING_VISIBILITY, 0, 1
        ),
        set_persistent=fields.flag("set_persistent"),
    )
    return [goal, Part(sight=within_radius)]


@TABLE("hurt_by_target")
def _hurt_by_target(fields: Fields) -> Goal:
    return HurtByTarget(
        where=read_test(fields),
        alert_same_type=fields.flag("alert_same_type"),
        attack_owner=fields.flag("hurt_owner"),
    )


@TABLE("owner_hurt_by_target")
def _owner_hurt_by_target(fields: Fields) -> Goal:
    return OwnerHurtByTarget(where=read_test(fields))


@TABLE("owner_hurt_target")
def _owner_hurt_target(fields: Fields) -> Goal:
    return OwnerHurtTarget(where=read_test(fields))


@TABLE("defend_village_target")
def _defend_village_target(fields: Fields) -> Goal:
    return DefendVillageTarget(
        where=read_test(fields),
        interval=1 / fields.number("attack_chance", 0.05, 1 / LARGEST, 1),
        must_reach=fields.flag("must_reach"),
        must_see=fields.flag("must_see"),
        attack_owner=fields.flag("attack_owner"),
    )


@TABLE("target_when_pushed")
def _target_when_pushed(fields: Fields) -> Goal:
    chance = fields.number("percent_chance", 0, 0, 100) / 100
    kinds = read_kinds(fields)
    families = families_of(*(kind.filter for kind in kinds))
    return TargetWhenPushed(where=any_of(kinds), families=families, chance_per_tick=chance)
