"""What an author should know of an entity, though nothing that its file asks for is left out."""

from collections.abc import Collection, Iterator

from wildrock.entity import Control, Gait
from wildrock.plugins.addons.fields import Mentions
from wildrock.plugins.addons.pack_type import Group, PackMobType
from wildrock.plugins.addons.parts import Part


def remarks_on(kind: PackMobType, mentions: Mentions, base_id: str | None) -> Iterator[str]:
    for what, named, defined in (
        ("groups", mentions.groups, kind.states),
        ("events", mentions.events, kind.events),
    ):
        if missing := sorted(named - defined.keys()):
            yield f"{what} that it names but does not define do nothing: {', '.join(missing)}"
    if base_id not in (None, kind.id):
        yield f"runtime_identifier brings none of the behaviour of {base_id} on the server"
    layers = [kind.parts, *(s.parts for s in kind.states.values() if isinstance(s, Group))]
    names = {name.removeprefix("minecraft:") for layer in layers for name in layer}
    yield from _differences(names, [part for layer in layers for part in layer.values()])


def _differences(names: Collection[str], parts: Collection[Part]) -> Iterator[str]:
    def has(*starts: str) -> bool:
        return any(name.startswith(starts) for name in names)

    has_speed = any(part.settings.get("speed") for part in parts)
    travels = has_speed and any(
        entry[1].controls & Control.MOVE for p in parts for entry in p.goals
    )
    if travels and not has("navigation."):
        yield "it finds paths here, though it has no minecraft:navigation"
    if travels and has("navigation.walk") and not has("jump.", "movement.jump"):
        yield "it jumps here, though it has no minecraft:jump"
    if "leashable" in names:
        yield "a lead ties it to a player, but not to a fence or a mob"
    only_swims = any(part.settings.get("navigation.gait") is Gait.SWIM for part in parts)
    if "underwater_movement" in names and not only_swims:
        yield "underwater_movement sets its pace only for random_swim and swim_wander"
