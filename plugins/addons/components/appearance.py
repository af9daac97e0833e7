"""What is drawn: flags, coats, names and the boss bar."""

from collections.abc import Mapping
from dataclasses import dataclass

from wildrock.entity import BossBar, Component, Data, Flag, Looks, Mob
from wildrock.entity.components import Dyeable
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Translators

TABLE = Translators()

_LAST_DYE = 15
_FLAGS = {
    "is_baby": Flag.BABY,
    "is_tamed": Flag.TAMED,
    "is_saddled": Flag.SADDLED,
    "is_sheared": Flag.SHEARED,
    "is_charged": Flag.POWERED,
    "is_chested": Flag.CHESTED,
    "is_ignited": Flag.IGNITED,
    "is_illager_captain": Flag.CAPTAIN,
    "is_pregnant": Flag.PREGNANT,
    "is_shaking": Flag.SHAKING,
    "is_stunned": Flag.STUNNED,
    "is_hidden_when_invisible": Flag.HIDDEN_WHEN_INVISIBLE,
    "can_fly": Flag.CAN_FLY,
    "can_power_jump": Flag.CAN_POWER_JUMP,
}


@TABLE(*_FLAGS)
def _flag(f: Fields) -> Part:
    name = f.name.removeprefix("minecraft:")
    f.only("value", True)
    state = name.removeprefix("is_") if name.startswith("is_") else None
    return Part(looks=Looks(flags={_FLAGS[name]}), state=state)


@TABLE(
    "ambient_sound_interval", "body_rotation_always_follows_head", "body_rotation_axis_aligned",
    "body_rotation_blocked", "conditional_bandwidth_optimization", "default_look_angle",
    "ground_offset", "heartbeat", "movement_sound_distance_offset", "not_pickable_from_inside",
    "renders_when_invisible", "sound_volume", "walk_animation_speed",
)  # fmt: skip
def _for_the_client(f: Fields) -> None:
    """How it is drawn, heard and kept up to date, which changes nothing in the world."""
    f.client_only(*f.keys())


@TABLE("variant")
def _variant(f: Fields) -> Part:
    return Part(looks=Looks(variant=f.whole("value", 0)), lasting=True)


@TABLE("mark_variant")
def _mark_variant(f: Fields) -> Part:
    return Part(looks=Looks(mark_variant=f.whole("value", 0)), lasting=True)


@TABLE("skin_id")
def _skin_id(f: Fields) -> Part:
    return Part(looks=Looks(skin_id=f.whole("value", 0)), lasting=True)


@TABLE("color")
def _colour(f: Fields) -> Part:
    return Part(looks=Looks(colour=f.whole("value", 0, 0, _LAST_DYE)), lasting=True)


@TABLE("color2")
def _second_colour(f: Fields) -> Part:
    data = {Data.SECOND_COLOUR: f.whole("value", 0, 0, _LAST_DYE)}
    return Part(looks=Looks(data=data), lasting=True)


@TABLE("is_dyeable")
def _dyeable(f: Fields) -> Component:
    f.client_only("interact_text")
    return Dyeable()


@dataclass(kw_only=True)
class Nameable(Component):
    """Refuse name tags, or answer to what is written on them."""

    allowed: bool
    actions: Mapping[str, Trigger]
    otherwise: Trigger

    def _on_name_tag(self, mob: Mob, name: str) -> bool:
        if self.allowed:
            self.actions.get(name, self.otherwise).fire(mob)
        return not self.allowed


@TABLE("nameable")
def _nameable(f: Fields) -> Part:
    actions: dict[str, Trigger] = {}
    for action in f.children("name_actions"):
        actions |= dict.fromkeys(action.texts("name_filter"), action.trigger("on_named"))
    allowed = f.flag("allow_name_tag_renaming|allowNameTagRenaming", True)
    otherwise = f.trigger("default_trigger")
    nameable = Nameable(allowed=allowed, actions=actions, otherwise=otherwise)
    return Part(
        looks=Looks(flags={Flag.ALWAYS_SHOW_NAME}) if f.flag("always_show|alwaysShow") else None,
        components=[nameable] if actions or otherwise or not allowed else [],
    )


@dataclass(kw_only=True)
class Boss(Component):
    bar: BossBar

    def start(self, mob: Mob) -> None:
        mob.boss_bar = self.bar

    def stop(self, mob: Mob) -> None:
        if mob.alive and mob.get(Boss) is None:
            mob.boss_bar = None


@TABLE("boss")
def _boss(f: Fields) -> Component:
    f.client_only("should_darken_sky")
    usual = f.context.identifier.partition(":")[2].replace("_", " ").title()
    title = f.text("name", "") or usual
    return Boss(bar=BossBar(title=title, hud_range=f.number("hud_range", 55, least=0)))
