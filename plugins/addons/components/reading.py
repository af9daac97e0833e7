"""Reading the kinds of value that many components have."""

from wildrock.entity import Effect, EffectType
from wildrock.entity.combat.damage import Cause
from wildrock.entity.combat.effects import MAX_LEVEL, MAX_TICKS
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.names import cause_named, effect_type_named
from wildrock.world.items import full_name

_OLD_PARTICLES = {
    "smoke": "basic_smoke_particle", "flame": "basic_flame_particle", "heart": "heart_particle",
    "crit": "basic_crit_particle", "explode": "explosion_particle",
    "largeexplode": "large_explosion", "hugeexplosion": "huge_explosion_emitter",
    "villagerhappy": "villager_happy", "villagerangry": "villager_angry",
}  # fmt: skip


def read_cause(fields: Fields, default: Cause) -> Cause:
    """For damage that the entity deals."""
    cause = cause_named(fields.text("cause", default))
    if cause is None:
        fields.unsupported("cause")
    return cause or default


def effect_named(fields: Fields, name: str) -> EffectType | None:
    kind = effect_type_named(name)
    if kind is None:
        fields.lacks(f"effect.{name}")
    return kind


def read_effect(fields: Fields, name_key: str, ticks: int) -> Effect | None:
    kind = effect_named(fields, fields.text(name_key))
    level = fields.whole("amplifier", 0, 0, MAX_LEVEL - 1) + 1
    fields.client_only("ambient", "display_on_screen_animation")
    particles = fields.flag("visible", True)
    return Effect(kind, ticks, level=level, particles=particles) if kind else None


def effect_ticks(fields: Fields, key: str, seconds: float) -> int:
    if fields.peek(key) in ("infinite", -1):
        fields.raw(key)
        return MAX_TICKS
    return fields.ticks(key, seconds)


def read_particle(fields: Fields, key: str) -> str | None:
    name = fields.text(key).lower()
    if ":" not in name and name not in _OLD_PARTICLES:
        fields.lacks(f"particle.{name}")
        return None
    return full_name(_OLD_PARTICLES.get(name, name))
