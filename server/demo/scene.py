"""The demo's land, and who lives on it."""

import time
from itertools import product
from pathlib import Path

from wildrock.entity import Goal, Mob
from wildrock.entity.ecology.leading import inform
from wildrock.entity.ecology.needs import Needs
from wildrock.server.config import Settings
from wildrock.server.demo.village import build_village, ground_at
from wildrock.server.game import Game
from wildrock.world import ChunkPos, Vec3

_SEED = 1119
"""A bay, a wood, and a plain that rises between them."""
_LAND = frozenset(map(ChunkPos._make, product(range(-9, 10), range(-5, 7))))
_VILLAGE = (8, 14)
_NOON = 6000
_GROUPS = (  # what, how many, x, z
    ("sheep", 16, 40, -12),
    ("sheep", 14, 52, 44),
    ("sheep", 12, 104, 12),
    ("cow", 11, 18, 52),
    ("horse", 7, 62, -40),
    ("pig", 7, -14, 34),
    ("chicken", 8, -22, -4),
    ("rabbit", 8, 20, -22),
    ("fox", 2, -4, -34),
    ("wolf", 4, 58, 16),
    ("parrot", 15, -34, -22),
    ("parrot", 11, -10, 66),
    ("cod", 18, -80, 56),
    ("cod", 14, -62, 78),
    ("villager_v2", 9, *_VILLAGE),
    ("iron_golem", 1, *_VILLAGE),
    ("cat", 2, *_VILLAGE),
)
_SCATTER, _RANGE = 6, 24
_LAST_PRIORITY = 20
_SWIMMING_DEPTH = 2
# A visitor has a minute, so wolves are hungrier than usual and herds rest less.
_PROFILES = {
    "wolf": "hunger: {per_day: 600}",
    **dict.fromkeys(("sheep", "cow", "horse"), "herding: {rest_time: 400}"),
    "parrot": "flocking: {rest_time: 200}",
}
_WANDERERS = ("sheep", "cow", "horse", "pig", "chicken", "parrot", "cod")


class Homesick(Goal):
    """Leads its herd back, before that wanders off the simulated land and freezes."""

    interval = 60

    def __init__(self, pasture: Vec3) -> None:
        self._pasture = pasture

    def can_start(self, mob: Mob) -> bool:
        return mob.distance_to(self._pasture) > _RANGE

    def start(self, mob: Mob) -> None:
        inform(mob, self._pasture)

    def can_continue(self, mob: Mob) -> bool:
        return False


def demo_settings(admin_port: int) -> Settings:
    return Settings(
        server_name="Wildrock",
        server_ip="127.0.0.1",
        server_port=0,
        online_mode=False,
        enable_lan_visibility=False,
        admin_port=admin_port,
        level_name="Demo",
        level_seed=_SEED,
        allow_cheats=True,
        mob_spawning=False,
    )


def write_profiles(data: Path) -> None:
    (data / "ecology").mkdir()
    for name, text in _PROFILES.items():
        (data / "ecology" / f"{name}.yaml").write_text(f"format: 1\n{text}\n", encoding="utf-8")


def set_scene(game: Game) -> None:
    game.residency.pinned = _LAND
    while not all(map(game.world.is_simulated, _LAND)):
        game.residency.tick()
        time.sleep(0.001)
    game.level.time = _NOON
    game.rules.do_daylight_cycle = game.rules.do_weather_cycle = False
    build_village(game, *_VILLAGE)
    middle = ground_at(game, *_VILLAGE)
    game.level.spawn = middle._replace(y=middle.y + 1)
    for kind, count, x, z in _GROUPS:
        for _ in range(count):
            _release(game, kind, x, z)


def _release(game: Game, kind: str, x: int, z: int) -> None:
    east, south = (game.random.randint(-_SCATTER, _SCATTER) for _ in "xz")
    on_the_street = (x, z) == _VILLAGE
    ground = (
        ground_at(game, x + 3 * east, z) if on_the_street else ground_at(game, x + east, z + south)
    )
    feet = ground.bottom_centre + (0, -_SWIMMING_DEPTH if kind == "cod" else 1, 0)
    mob = game.entities.spawn(kind, feet, yaw=game.random.uniform(0, 360))
    if isinstance(mob, Mob) and kind in _WANDERERS:
        mob.goals.add(_LAST_PRIORITY, Homesick(feet))
    if kind == "wolf" and isinstance(mob, Mob) and (needs := mob.get(Needs)):
        needs.set_satiety(mob, needs.hunger.hungry_below + game.random.uniform(-5, 10))
