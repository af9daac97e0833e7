"""All that the inspector says of one actor. It is read on the world thread, and changes nothing."""

from collections.abc import Iterator

from wildrock.entity import Actor, Mob, Signal
from wildrock.entity.ai.explaining import verdicts
from wildrock.entity.ecology.herding import herd_of
from wildrock.entity.ecology.needs import Needs
from wildrock.entity.kernels.body import BY_PATH, BY_STEERING
from wildrock.server.admin.parcel import as_text
from wildrock.server.game import Game
from wildrock.server.players.life import display_name

Facts = dict[str, object]


def dossier(game: Game, runtime_id: int) -> Facts | None:
    actor = game.entities.actor_by_runtime_id(runtime_id)
    if actor is None:
        return None
    facts = _mention(actor) | {
        "position": tuple(actor.position),
        "health": (actor.health, actor.max_health),
        "dead": actor.dead,
    }
    return facts | _mind(actor) if isinstance(actor, Mob) else facts


def _mention(actor: Actor) -> Facts:
    name = display_name(actor)
    return {"id": actor.runtime_id, "kind": as_text(actor.identifier), "name": as_text(name)}


def _mind(mob: Mob) -> Facts:
    needs, herd = mob.get(Needs), herd_of(mob)
    facts: Facts = {
        "states": [as_text(state) for state in mob.states],
        "simulated": mob._columns.simulated[mob._row],
        "goals": list(_goals(mob)),
        "path": _path(mob),
    }
    if (target := mob.target) is not None:
        facts["target"] = _mention(target) | {"distance": mob.distance_to(target.position)}
    if needs is not None:
        facts["needs"] = {"satiety": needs.satiety(mob), "hungry": mob.senses.holds(Signal.HUNGRY)}
    if herd is not None:
        facts["herd"] = herd._asdict() | {"neighbours": [n.runtime_id for n in herd.neighbours]}
    return facts


def _goals(mob: Mob) -> Iterator[Facts]:
    for handle, verdict in verdicts(mob):
        blocked = verdict.startswith("blocked")
        yield {
            "name": type(handle.goal).__name__,
            "priority": f"{handle.priority:.4g}",
            "status": "running" if handle.running else "blocked" if blocked else "waiting",
            "why": as_text(verdict),
        }


def _path(mob: Mob) -> Facts | None:
    """The x and z of what is left of its way. One that steers has only a course."""
    if not (mob.alive and mob.navigator.travelling):
        return None
    columns, row = mob._columns, mob._row
    if columns.guide[row] == BY_STEERING:
        return {"steering": True, "points": []}
    points = [(columns.destination_x[row], columns.destination_z[row])]
    if columns.guide[row] == BY_PATH:
        ahead = mob.host.entities._bodies.paths[
            row, columns.path_index[row] : columns.path_length[row]
        ]
        points = [(x + 0.5, z + 0.5) for x, _, z in ahead.tolist()] or points
    return {"steering": False, "points": points}
