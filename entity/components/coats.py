"""Looks that depend on where an animal lives, on its parents, or on dye."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.components.variants import Color
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor

COLOURS = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip
"""As the game numbers them."""

CLIMATE = "minecraft:climate_variant"
TEMPERATE = "temperate"
WARM_BIOME, COLD_BIOME = "spawns_warm_variant_farm_animals", "spawns_cold_variant_farm_animals"

_DYES = {f"minecraft:{name}_dye": number for number, name in enumerate(COLOURS)} | {
    "minecraft:bone_meal": COLOURS.index("white"),
    "minecraft:ink_sac": COLOURS.index("black"),
    "minecraft:cocoa_beans": COLOURS.index("brown"),
    "minecraft:lapis_lazuli": COLOURS.index("blue"),
}
_BLENDS = {
    frozenset(map(COLOURS.index, pair)): COLOURS.index(blend)
    for *pair, blend in (
        ("red", "yellow", "orange"),
        ("red", "white", "pink"),
        ("red", "blue", "purple"),
        ("blue", "white", "light_blue"),
        ("blue", "green", "cyan"),
        ("green", "white", "lime"),
        ("black", "white", "gray"),
        ("gray", "white", "light_gray"),
        ("purple", "pink", "magenta"),
    )
}


@dataclass
class ByBiome(Component):
    """Leave its coat to the first of several lotteries, such as Variant, that suits the biome."""

    choices: Sequence[tuple[Collection[str], Component]]
    """The tags that the biome must all have, and the lottery. With no tags it suits any."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.choices = tuple((frozenset(as_names(tags)), draw) for tags, draw in self.choices)

    def on_spawn(self, mob: Mob) -> None:
        self._choose(mob).on_spawn(mob)

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        self._choose(mob).on_born(mob, parents)

    def _choose(self, mob: Mob) -> Component:
        here = set(mob.host.biome_at(mob.position).tags)
        return next((draw for tags, draw in self.choices if here.issuperset(tags)), Component())


class BlendedColor(Color):
    """A Color that at birth is its parents' two mixed, if their dyes would mix."""

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        blend = _BLENDS.get(frozenset(parent.looks.colour or 0 for parent in parents))
        if blend is None:
            super().on_born(mob, parents)
        else:
            mob.set_looks(colour=blend)


@dataclass(kw_only=True)
class ClimateVariant(Component):
    """Be of the temperate, warm or cold breed, by the biome or after a parent."""

    def on_spawn(self, mob: Mob) -> None:
        tags = mob.host.biome_at(mob.position).tags
        climate = "warm" if WARM_BIOME in tags else "cold" if COLD_BIOME in tags else TEMPERATE
        mob.set_property(CLIMATE, climate)

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        parent = mob.random.choice(parents)
        mob.set_property(CLIMATE, parent.looks.properties.get(CLIMATE, TEMPERATE))


@dataclass
class SoundVariant(Component):
    """Draw one of the voices that the game has for its kind."""

    values: Sequence[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.values = as_names(self.values)
        if not self.values:
            raise ValueError("a SoundVariant needs at least one value")

    def on_spawn(self, mob: Mob) -> None:
        mob.set_property("minecraft:sound_variant", mob.random.choice(self.values))


@dataclass(kw_only=True)
class Dyeable(Component):
    """Take the colour of a dye. If it has an owner, only they may dye it."""

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return None if self._new_colour(mob, player) is None else "action.interact.dye"

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        colour = self._new_colour(mob, player)
        if colour is None:
            return False
        mob.set_looks(colour=colour)
        player.consume_held()
        return True

    def _new_colour(self, mob: Mob, player: PlayerActor) -> int | None:
        if player.held is None or mob.owner_id not in (None, player.unique_id):
            return None
        colour = _DYES.get(player.held.name)
        return None if colour == mob.looks.colour else colour
