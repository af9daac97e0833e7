"""The handles that are built in, by section. They equip a species in this order."""

from wildrock.entity.ecology.handle import EcologyHandle

BUILT_IN: dict[str, type[EcologyHandle]] = {}
