"""A plugin with a mob, a component, another entity, a configuration and a file of its own."""

from dataclasses import dataclass

from wildrock.entity import Behaviour, Component, Effect, EffectType, MobType, Sleep, Slot, State
from wildrock.entity.components import Pocket
from wildrock.plugins import Plugin, PluginInfo, Sender
from wildrock.world import ItemStack

INFO = PluginInfo(version="1.0", api=1)


@dataclass
class Config:
    keeper: str = "Noah"
    bales: int = 12


@dataclass
class Diary(Component):
    meals = ()

    def save_state(self, mob):
        return {"meals": self.meals}

    def load_state(self, mob, state):
        self.meals = tuple(state["meals"])


class Totem(Behaviour):
    identifier, looks_like = "zoo:totem", "minecraft:pig"
    wishes = 0

    def tick(self, entity, host):
        return Sleep()

    def save_state(self):
        return {"wishes": self.wishes}

    def load_state(self, state):
        self.wishes = state["wishes"]


YAK = MobType(
    id="zoo:yak",
    looks_like="minecraft:cow",
    health=30,
    components=(Diary(), Pocket()),
    states={"shaggy": State(scale=1.5)},
)


def setup(plugin: Plugin) -> None:
    config = plugin.config(Config)
    plugin.add_mob(YAK)
    plugin.add_entity(Totem)

    @plugin.command(permission="zoo.feed")
    def stock(sender: Sender) -> None:
        """Bring in a yak and a totem."""
        entities = plugin.server.entities
        yak = entities.spawn(YAK, (8.5, -60, 8.5), yaw=90, states=["shaggy"])
        yak.name, yak.health, yak.speed, yak.home = "Yuri", 21, 0.125, (8, -60, 9)
        yak.home_radius = 6
        yak.get(Diary).meals = ("hay", "moss")
        yak.get(Pocket).swap(yak, ItemStack("apple", 2))
        yak.equipment.put(Slot.HEAD, ItemStack("golden_helmet"), drop_chance=0.5)
        yak.add_effect(Effect(EffectType.FIRE_RESISTANCE, 90_000, level=2))
        entities.spawn("zoo:totem", (10.5, -60, 8.5)).behaviour.wishes = 3
        entities.drop_item(ItemStack("emerald", 5), (12.5, -60, 8.5), velocity=(0, 0, 0))
        (plugin.data_folder / "ledger.txt").write_text(f"{config.keeper} took in Yuri")
        sender.reply("Stocked.")
