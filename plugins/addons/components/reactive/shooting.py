"""Shooters, and how projectiles fly."""

from wildrock.entity import Category, Physics
from wildrock.entity.components.projectile import Projectile
from wildrock.entity.components.shooter import Shooter, Shot
from wildrock.plugins.addons.components.reactive.hits import read_outcomes
from wildrock.plugins.addons.components.reactive.shared import FARTHEST
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.storms import PackShot
from wildrock.plugins.addons.translators import Translators
from wildrock.world import Difficulty, Vec3

SHOOTING = Translators()

_RADIANS_OF_UNCERTAINTY = 0.0075
_ANCHORS = {"0": 0.0, "origin": 0.0, "1": None, "eye_height": None, "2": 0.5, "middle": 0.5}


@SHOOTING("shooter")
def _shooter(fields: Fields) -> Shooter:
    power = fields.number("power", 0, 0)
    fields.only("magic", False)
    entries = [*fields.children("projectiles", "def"), *([fields] if "def" in fields else [])]
    shots = tuple(_shot(entry, power) for entry in entries)
    return Shooter(shots=shots, sound=fields.text("sound", ""))


def _shot(fields: Fields, power: float) -> Shot:
    aux, condition = fields.whole("aux_val|auxVal", -1, -1, 2**15 - 1), fields.filter()
    return PackShot(
        projectile=fields.bare_entity("def"),
        power=power,
        aux=None if aux < 0 else aux,
        where=None if condition.always else condition.test,
        chance=fields.number("chance", 1, 0, 1),
        lose_target=fields.flag("lose_target"),
    )


@SHOOTING("projectile")
def _projectile(fields: Fields) -> Part:
    for key in (
        "reflect_on_hurt",
        "destroy_on_hurt",
        "stop_on_hurt",
        "multiple_targets",
        "lightning",
    ):
        fields.only(key, False)
    for key, usual in (("angle_offset", 0), ("isolated_physics", True), ("shoot_target", True)):
        fields.only(key, usual)
    fields.only("should_bounce", True, "if_no_damage_dealt", "if_invulnerable")
    fields.only("liquid_inertia", 0.6)
    fields.client_only("particle", "crit_particle_on_hurt")
    base, easing = fields.number("uncertainty_base", 0), fields.number("uncertainty_multiplier", 0)
    anchor = str(fields.raw("anchor", 1)).lower()
    if anchor not in _ANCHORS:
        raise fields.bad("anchor", "0, 1 or 2")
    gravity, inertia = fields.number("gravity", 0.05, most=4), fields.number("inertia", 0.99, 0)
    for key, honoured in (("gravity", gravity >= 0), ("inertia", inertia <= 1)):
        if not honoured:
            fields.unsupported(key)
    flight = Projectile(
        physics=Physics(gravity=max(0, gravity), drag=max(0, 1 - inertia)),
        power=fields.number("power", 1.3, 0),
        spreads=[max(0, base - level * easing) * _RADIANS_OF_UNCERTAINTY for level in Difficulty],
        anchor=_ANCHORS[anchor],
        offset=Vec3(*(min(FARTHEST, max(-FARTHEST, axis)) for axis in fields.point("offset"))),
        homing=fields.flag("homing"),
        shoot_sound=fields.text("shoot_sound", ""),
        on_hit=read_outcomes(fields),
    )
    return Part(components=[flight], settings={"category": Category.PROJECTILE})
