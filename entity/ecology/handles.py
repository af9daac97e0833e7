"""The handles that are built in, by section. They equip a species in this order."""

from wildrock.entity.ecology.fleeing import Fleeing
from wildrock.entity.ecology.flocking import Flocking
from wildrock.entity.ecology.foraging import Foraging
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.herding import Herding
from wildrock.entity.ecology.hunting import Hunting
from wildrock.entity.ecology.needs import Hunger
from wildrock.entity.ecology.parenting import Parenting
from wildrock.entity.ecology.population import WildBreeding
from wildrock.entity.ecology.spawning import Spawning

BUILT_IN: dict[str, type[EcologyHandle]] = {
    "fleeing": Fleeing,
    "parenting": Parenting,
    "hunger": Hunger,
    "foraging": Foraging,
    "hunting": Hunting,
    "breeding": WildBreeding,
    "herding": Herding,
    "flocking": Flocking,
    "spawning": Spawning,
}
