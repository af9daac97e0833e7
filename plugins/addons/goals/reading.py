"""Reading the kinds of value that many goals have."""

from collections.abc import Callable
from functools import partial
from typing import Any

from wildrock.entity import Actor, Cause, Mob
from wildrock.entity.ai.selector import DEFAULT_RATE
from wildrock.entity.goals.hooks import Hook, MobTest
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter, Scene
from wildrock.plugins.addons.names import cause_named, item_names
from wildrock.plugins.addons.translators import Translators
from wildrock.plugins.addons.values import LARGEST, as_list
from wildrock.world import BlockPos
from wildrock.world.items import full_name

goal_table = partial(Translators, prefix="minecraft:behavior.")

FARTHEST = 256
FARTHEST_BLOCK = 64
FASTEST = 32
"""A speed multiplier."""
HEAD_TURN = 30.0

_ANY_CAUSE = "all"
_NEAREST_CAUSES = {"magma": Cause.CONTACT, "campfire": Cause.FIRE, "soul_campfire": Cause.FIRE}
_OLD_BLOCKS = {"minecraft:grass": "minecraft:grass_block"}


def speed(fields: Fields, key: str = "speed_multiplier", default: float = 1.0) -> float:
    return fields.number(key, default, 0, FASTEST)


def distance(fields: Fields, key: str, default: float) -> float:
    return fields.number(key, default, 0, FARTHEST)


def distances(
    fields: Fields, key: str, default: float | tuple[float, float], least: float = 0
) -> tuple[float, float]:
    nearest, farthest = (min(FARTHEST, max(least, end)) for end in fields.span(key, default))
    return nearest, farthest


def head_speeds(fields: Fields, default: float = HEAD_TURN) -> dict[str, Any]:
    return {
        "yaw_speed": fields.number("y_max_head_rotation", default, least=0),
        "pitch_speed": fields.number("x_max_rotation", default, least=0),
    }


def one_in(fields: Fields, key: str = "interval", default: int = 120) -> float:
    """The interval of a goal that starts on one in so many of the selector's passes."""
    return min(LARGEST, DEFAULT_RATE * fields.number(key, default, least=1))


def by_chance(chance: float) -> float:
    """The interval of a goal that has this chance in each of the selector's passes."""
    return min(LARGEST, DEFAULT_RATE / min(chance, 1.0)) if chance > 0 else LARGEST


def hook(fields: Fields, key: str) -> Hook | None:
    trigger = fields.trigger(key)
    return (lambda mob: trigger.fire(mob, mob.target)) if trigger else None


def block_hook(fields: Fields, key: str) -> Callable[[Mob, BlockPos], object] | None:
    trigger = fields.trigger(key)
    return (lambda mob, pos: trigger.fire(mob, None, Scene(block=pos))) if trigger else None


def condition(fields: Fields, key: str = "filters") -> MobTest | None:
    wanted = fields.filter(key)
    return None if wanted.always else lambda mob: wanted.test(mob, mob.target)


def families_of(*filters: Filter) -> tuple[str, ...]:
    """Whom to search among, so as to miss nobody who passes any of them.

    None at all stands for everybody, since a pack's entity need not even be a "mob". No signal
    says that just anybody is near, so the goal must then be polled.
    """
    if not all(each.families for each in filters):
        return ()
    return tuple(sorted({name for each in filters for name in each.families or ()}))


def set_persistent(mob: Mob, target: Actor | None) -> None:
    if target is not None and "player" in target.families:
        mob.persistent = True


def block_names(fields: Fields, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Today's names. Those that the game lacks, and states and tags, are reported."""
    names: list[str] = []
    for entry in as_list(fields.raw(key, list(default))):
        if isinstance(entry, dict) and entry.keys() == {"name"}:
            entry = entry["name"]
        if not isinstance(entry, str):
            fields.unsupported(key)
            continue
        name, blocks = full_name(entry.lower().replace("item.", "")), fields.context.tables.blocks
        spellings = [name] if name in blocks else [_OLD_BLOCKS.get(name), *item_names(entry)]
        known = sorted({each for each in spellings if each and each in blocks})
        if not known:
            fields.lacks(f"block.{entry}")
        names += known
    return tuple(names)


def item_set(fields: Fields, key: str) -> frozenset[str]:
    """Items by name, or by {"tags": "q.all_tags('...')"}."""
    names: set[str] = set()
    for entry in fields.children(key, shorthand="item"):
        if "tags" not in entry:
            names.update(named_or_tagged(entry, "item|name"))
        elif (tagged := _tagged(entry)) is not None:
            names |= tagged
        else:
            entry.unsupported("tags")
    return frozenset(names)


def named_or_tagged(fields: Fields, key: str) -> tuple[str, ...]:
    name = fields.peek(key)
    items = fields.context.tables.items
    if isinstance(name, str) and name not in items and (tagged := items.tagged(name)):
        fields.raw(key)
        return tuple(sorted(tagged))
    return fields.items(key)


def _tagged(fields: Fields) -> frozenset[str] | None:
    query, _, arguments = fields.text("tags").lower().strip().removesuffix(")").partition("(")
    tags = [word.strip() for word in arguments.split(",")]
    if not all(tag.count("'") == 2 and tag[0] == tag[-1] == "'" for tag in tags):
        return None
    first, *others = (fields.context.tables.items.tagged(tag.strip("'")) for tag in tags)
    match query.strip().partition("."):
        case "q" | "query", _, "all_tags":
            return first.intersection(*others)
        case "q" | "query", _, "any_tag":
            return first.union(*others)
    return None


def causes(fields: Fields, key: str, default: frozenset[Cause]) -> frozenset[Cause]:
    if key not in fields:
        return default
    found: set[Cause] = set()
    for word in map(str.lower, fields.texts(key)):
        if word == _ANY_CAUSE:
            found.update(Cause)
            continue
        try:
            if cause := _NEAREST_CAUSES.get(word) or cause_named(word):
                found.add(cause)
        except ValueError:
            fields.unsupported(key)
    return frozenset(found)


class Voice:
    """A sound that a goal makes now and then while it runs. It holds no state of a mob's."""

    def __init__(self, fields: Fields, key: str, seconds: tuple[float, float] = (3, 8)) -> None:
        self._sound = fields.text(key, "")
        self._interval = fields.tick_span("sound_interval", seconds)

    def __bool__(self) -> bool:
        return bool(self._sound)

    def speak(self, mob: Mob, due: int) -> int:
        """Make the sound if it is due. Returns when it next is."""
        if not self._sound or mob.now < due:
            return due
        mob.make_sound(self._sound)
        return mob.now + max(1, mob.random.randint(*self._interval))


def even_angle(fields: Fields, default: float) -> float:
    """The whole angle of view. One that is not the same to both sides is reported."""
    left = fields.number("min_angle_of_view_horizontal", -default, -180, 180)
    right = fields.number("max_angle_of_view_horizontal", default, -180, 180)
    if left != -right:
        fields.unsupported("min_angle_of_view_horizontal")
    return abs(right - left)


def angle_between(yaw: float, other: float) -> float:
    return abs((yaw - other + 180) % 360 - 180)


def faces(mob: Mob, victim: Actor, field_of_view: float) -> bool:
    return angle_between(mob.head_yaw, (victim.position - mob.position).yaw) <= field_of_view / 2
