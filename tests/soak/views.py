"""Whether each bot shows the actors that it should."""

import math

from wildrock.world.items import full_name

PLAYER = "minecraft:player"
# Stated again and not imported, since they are what is being checked.
RANGE, PLAYER_RANGE = 64, 128
MARGIN = 8
"""An actor that is up to this much farther may be shown, or not."""
TOLERANCE = 0.01
VIEW_DISTANCE = 6
"""In chunks. An actor need not be shown on land that the bot was not sent."""


def disagreements(truth, views):
    """`truth` is as the keeper writes it, and `views` as the bots give them."""
    actors = {key: (full_name(kind), feet) for key, kind, *feet in truth["entities"]}
    actors |= {key: (PLAYER, feet) for key, *feet in truth["players"].values()}
    for name in sorted(truth["players"].keys() ^ views.keys()):
        yield f"{name} is playing according to only one side"
    for name, (own_id, *place) in truth["players"].items():
        if name in views:
            others = {key: actor for key, actor in actors.items() if key != own_id}
            yield from (f"{name} {fault}" for fault in _faults(views[name], others, place))


def _chunks_between(one, other):
    return math.hypot(one[0] // 16 - other[0] // 16, one[2] // 16 - other[2] // 16)


def _faults(view, actors, place):
    for key in view.keys() - actors.keys():
        yield f"shows a ghost: {view[key][0]} {key}"
    for key, (kind, feet) in actors.items():
        reach = PLAYER_RANGE if kind == PLAYER else RANGE
        distance = math.hypot(feet[0] - place[0], feet[2] - place[2])
        if key not in view:
            if distance < reach - TOLERANCE and _chunks_between(feet, place) <= VIEW_DISTANCE:
                yield f"misses {kind} {key}, {distance:.1f} blocks away"
            continue
        shown_kind, shown_feet = view[key]
        if distance > reach + MARGIN + TOLERANCE:
            yield f"still shows {kind} {key}, {distance:.1f} blocks away"
        elif shown_kind != kind:
            yield f"shows {kind} {key} as {shown_kind}"
        elif (error := math.dist(shown_feet, feet)) > TOLERANCE:
            yield f"shows {kind} {key} {error:.2f} blocks from where it is"
