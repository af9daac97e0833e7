"""A thrown egg, which may hatch where it breaks."""

from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.components.coats import CLIMATE, TEMPERATE
from wildrock.entity.entity import Entity
from wildrock.entity.host import Host
from wildrock.entity.state import BABY

_HATCHES_ONE_IN, _BROOD_ONE_IN, _BROOD = 8, 32, 4
_STEP_BACK = 0.5
"""Or a chick would hatch halfway into the wall."""


@dataclass(kw_only=True, eq=False)
class EggBehaviour(ProjectileBehaviour):
    identifier: str = "minecraft:egg"

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        super().on_impact(entity, host, victim)
        if host.random.randrange(_HATCHES_ONE_IN):
            return
        nest = entity.position - entity.velocity.normalized() * _STEP_BACK
        for _ in range(1 if host.random.randrange(_BROOD_ONE_IN) else _BROOD):
            chick = host.entities.spawn("minecraft:chicken", nest, yaw=entity.yaw, states=(BABY,))
            chick.set_property(CLIMATE, entity.looks.properties.get(CLIMATE, TEMPERATE))
