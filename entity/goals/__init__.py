"""The built-in goals. Names and parameters follow the game's own; times are in ticks."""

from wildrock.entity.goals.combat import MeleeAttack, RangedAttack
from wildrock.entity.goals.looking import LookAtPlayer, RandomLookAround
from wildrock.entity.goals.movement import Float, Panic, RandomStroll
from wildrock.entity.goals.targeting import HurtByTarget, NearestAttackableTarget, TargetGoal

__all__ = [
    "Float",
    "HurtByTarget",
    "LookAtPlayer",
    "MeleeAttack",
    "NearestAttackableTarget",
    "Panic",
    "RandomLookAround",
    "RandomStroll",
    "RangedAttack",
    "TargetGoal",
]
