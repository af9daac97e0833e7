"""What a projectile does when it hits."""

import math
from collections.abc import Callable
from dataclasses import replace

from wildrock.entity import Animation, Cause, Damage, Mob
from wildrock.entity.behaviours.arrow import poison_with
from wildrock.entity.behaviours.missiles import impact_point, kindle
from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.components.projectile import Hit, Outcome
from wildrock.entity.state import BABY
from wildrock.plugins.addons.components.reactive.shared import FARTHEST
from wildrock.plugins.addons.components.reading import read_effect, read_particle
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.runtime import BORN
from wildrock.plugins.addons.storms import MOST_AT_ONCE, spawn_near

_DIFFICULTY_BONUS, _DIFFICULTY_SCATTER = 0.11, 0.25
_MOST_EXPERIENCE = 10_000


def read_outcomes(fields: Fields) -> tuple[Outcome, ...]:
    """From the whole of "minecraft:projectile"."""
    fields.flag("semi_random_diff_damage")  # It is impact_damage's to carry out, if there is any.
    on_hit = fields.child("on_hit")
    outcomes = [read(on_hit.child(key), fields) for key, read in _OUTCOMES.items() if key in on_hit]
    if fields.flag("catch_fire"):
        outcomes.append(_burning(fields))
    return (_sounds(fields), *outcomes)


def _sounds(projectile: Fields) -> Outcome:
    on_actors = projectile.text("hit_sound", "")
    on_blocks = projectile.text("hit_ground_sound", on_actors)

    def play(hit: Hit) -> None:
        if sound := on_actors if hit.victim else on_blocks:
            hit.projectile.make_sound(sound)

    return play


def _burning(projectile: Fields) -> Outcome:
    ticks = projectile.ticks("on_fire_time", 5)

    def burn(hit: Hit) -> None:
        if hit.victim is not None:
            hit.victim.fire_ticks = max(hit.victim.fire_ticks, min(ticks, 2**15 - 1))

    return burn


def _impact_damage(fields: Fields, projectile: Fields) -> Outcome:
    span, by_speed = fields.span("damage", 1), fields.number("power_multiplier", 0, 0)
    family, knocks = fields.text("filter", ""), fields.flag("knockback", True)
    rounds_up, ends = fields.flag("ceil_pre_critical_damage"), fields.flag("destroy_on_hit")
    needs_damage = fields.flag("destroy_on_hit_requires_damage", True)
    old_way = fields.flag("semi_random_diff_damage") | projectile.flag("semi_random_diff_damage")
    varies = fields.text("difficulty_randomization", "additive" if old_way else "none")
    burn = _burning(projectile) if fields.flag("catch_fire") else None
    # Nobody here has a shield, and only a player's fully drawn bow makes a shot critical.
    for key in (
        "apply_knockback_to_blocking_targets",
        "min_critical_damage",
        "max_critical_damage",
    ):
        fields.raw(key)
    fields.only("channeling", False)

    def strike(hit: Hit) -> None:
        mob, victim = hit.projectile, hit.victim
        if victim is None:
            return
        amount, speed = mob.random.uniform(*span), mob.velocity.length
        if varies != "none":
            luck = mob.random.gauss(_DIFFICULTY_BONUS * mob.host.difficulty, _DIFFICULTY_SCATTER)
            amount += luck * (speed if varies == "multiplicative" else 1)
        amount = max(0.0, amount + by_speed * speed)
        if family and family not in victim.families and victim.identifier != family:
            amount = 0.0
        behind = victim.position - mob.velocity if knocks else None
        blow = Damage(
            math.ceil(amount) if rounds_up else amount,
            Cause.PROJECTILE,
            attacker=hit.shooter,
            projectile=mob,
            knockback_from=behind,
        )
        landed = victim.hurt(blow)
        hit.spent |= ends and (landed or not needs_damage)
        if landed and burn:
            burn(hit)

    return strike


def _mob_effect(fields: Fields, projectile: Fields) -> Outcome:
    by_difficulty = []
    for entry in fields.children("effects") if "effects" in fields else [fields]:
        usual = entry.whole("duration", 200, 0)
        ticks = [entry.whole(f"duration{n}", usual, 0) for n in ("easy", "easy", "normal", "hard")]
        if effect := read_effect(entry, "effect", usual):
            by_difficulty.append([replace(effect, ticks=each) for each in ticks])

    def afflict(hit: Hit) -> None:
        for effects in by_difficulty:
            effect = effects[hit.projectile.host.difficulty]
            if hit.victim is not None and effect.ticks:
                hit.victim.add_effect(effect, source=hit.shooter)

    return afflict


def _arrow_effect(fields: Fields, projectile: Fields) -> Outcome:
    fields.client_only("apply_effect_to_blocking_targets")

    def poison(hit: Hit) -> None:
        if hit.victim is not None and hit.aux:
            poison_with(hit.aux - 1, hit.victim, hit.shooter)

    return poison


def _thrown_potion_effect(fields: Fields, projectile: Fields) -> Outcome:
    def splash(hit: Hit) -> None:
        potion = SplashPotionBehaviour(potion=hit.aux or 0, owner=hit.shooter)
        potion.on_impact(hit.projectile, hit.projectile.host, hit.victim)

    return splash


def _catch_fire(fields: Fields, projectile: Fields) -> Outcome:
    burn, heeds_rule = _burning(projectile), fields.flag("fire_affected_by_griefing")

    def ignite(hit: Hit) -> None:
        burn(hit)
        if hit.victim is None and (hit.projectile.host.rules.mob_griefing or not heeds_rule):
            kindle(hit.projectile)

    return ignite


def _definition_event(fields: Fields, projectile: Fields) -> Outcome:
    trigger, area = fields.trigger("event_trigger"), fields.number("splash_area", 0, 0, FARTHEST)
    on_itself, on_shooter = fields.flag("affect_projectile"), fields.flag("affect_shooter")
    on_victim, splashes = fields.flag("affect_target"), fields.flag("affect_splash_area")

    def fire(hit: Hit) -> None:
        mob = hit.projectile
        whom = [hit.shooter if on_shooter else None, hit.victim if on_victim else None]
        whom += mob.senses.nearby(area) if splashes else []
        for actor in dict.fromkeys(filter(None, whom)):
            trigger.fire(actor, mob)
        if on_itself:
            trigger.fire(mob, hit.victim)

    return fire


def _spawn_chance(fields: Fields, projectile: Fields) -> Outcome:
    name = fields.entity("spawn_definition")
    as_baby, on_spawn = fields.flag("spawn_baby"), fields.trigger("on_spawn")
    rolls = []
    for which, usual in (("first", 1), ("second", 0)):
        one_in = fields.number(f"{which}_spawn_chance", usual, 0)
        percent = fields.number(f"{which}_spawn_percent_chance", one_in and 100 / one_in)
        rolls.append((percent / 100, fields.whole(f"{which}_spawn_count", usual, 0, MOST_AT_ONCE)))

    def hatch(hit: Hit) -> None:
        mob = hit.projectile
        for _ in range(sum(count for chance, count in rolls if mob.random.random() < chance)):
            young = spawn_near(mob, name, impact_point(mob), BORN if as_baby else None)
            if as_baby and isinstance(young, Mob) and BABY in young.type.states:
                young.enter(BABY)
            if young is not None:
                on_spawn.fire(young, mob)

    return hatch


def _particle_on_hit(fields: Fields, projectile: Fields) -> Outcome:
    bursts = fields.text("particle_type") == "snowballpoof"
    particle = None if bursts else read_particle(fields, "particle_type")
    on_actors, on_blocks = fields.flag("on_entity_hit"), fields.flag("on_other_hit")
    fields.client_only("num_particles")

    def show(hit: Hit) -> None:
        if on_actors if hit.victim else on_blocks:
            if bursts:
                hit.projectile.animate(Animation.BURST)
            elif particle:
                hit.projectile.host.show_particle(particle, hit.projectile.position)

    return show


def _grant_xp(fields: Fields, projectile: Fields) -> Outcome:
    least, most = sorted(fields.whole(key, 0, 0, _MOST_EXPERIENCE) for key in ("minXP", "maxXP"))
    return lambda hit: hit.projectile.host.entities.drop_experience(
        hit.projectile.random.randint(least, most), impact_point(hit.projectile)
    )


def _teleport_owner(fields: Fields, projectile: Fields) -> Outcome:
    return lambda hit: hit.shooter.teleport(impact_point(hit.projectile)) if hit.shooter else None


def _hurt_owner(fields: Fields, projectile: Fields) -> Outcome:
    for key in ("ignite", "knockback"):
        fields.only(key, False)
    blow = Damage(fields.number("owner_damage", 0, 0), Cause.PROJECTILE)
    return lambda hit: hit.shooter and hit.shooter.hurt(blow)


def _stick_in_ground(fields: Fields, projectile: Fields) -> Outcome:
    fields.client_only("shake_time")
    return lambda hit: None if hit.victim else hit.projectile.animate(Animation.QUIVER)


def _remove_on_hit(fields: Fields, projectile: Fields) -> Outcome:
    return lambda hit: setattr(hit, "spent", True)


# In the order in which they happen.
_OUTCOMES: dict[str, Callable[[Fields, Fields], Outcome]] = {
    "impact_damage": _impact_damage,
    "mob_effect": _mob_effect,
    "arrow_effect": _arrow_effect,
    "thrown_potion_effect": _thrown_potion_effect,
    "catch_fire": _catch_fire,
    "spawn_chance": _spawn_chance,
    "particle_on_hit": _particle_on_hit,
    "grant_xp": _grant_xp,
    "teleport_owner": _teleport_owner,
    "hurt_owner": _hurt_owner,
    "definition_event": _definition_event,
    "stick_in_ground": _stick_in_ground,
    "remove_on_hit": _remove_on_hit,
}
