"""Each scene prints its figures and returns its targets, met or not."""

import itertools
import threading

import click

from tests.benchmarks.scenes.figures import MIN_MOVED, MIN_TPS, keeps_up
from tests.benchmarks.scenes.land import dry_sites
from tests.benchmarks.swarm import SPRINT

FARM = ("cow", "sheep", "pig", "chicken")
MIXTURE = (*FARM, *FARM, *FARM, *2 * ("zombie", "skeleton", "spider"), *2 * ("villager_v2",))
"""Six tenths farm animals, three tenths monsters and one tenth villagers."""
SCATTER_RADIUS = 48
SPARES = 1.04
"""Nearly 3% march or flee to the rim of the simulated land, which moves as the player walks. They
miss some ticks there and so do not count, and more are summoned than must."""

_MOST_GROWTH = 1.5
_MOST_FOR_TWICE_AS_MANY = 2.8
"""Halfway, as a ratio, from linear to quadratic."""
_LEAST_ARRIVED = 0.9


def spread_out(stage, players=20):
    sites = dry_sites(players)
    stage.send_players_to(sites)
    stage.set_walking(sites)
    return sites


def add_mobs(stage, sites, count, radius=SCATTER_RADIUS):
    kinds, each = itertools.cycle(MIXTURE), round(count * SPARES / len(sites))
    for site in sites:  # Each goes on where the last left off, so a few are the same mixture too.
        kinds_here = list(itertools.islice(kinds, each))[: len(MIXTURE)]
        stage.do("scatter", kinds_here, each, site, radius)
    stage.settle()


def mixed(open_stage):
    """10,000 mobs around 20 spread-out players. Then 50 more join, while it saves."""
    with open_stage() as stage:
        add_mobs(stage, spread_out(stage), 10_000)
        figures = stage.measure()
        figures.show("Mixed")
        targets = keeps_up(figures, 10_000) | {
            "p99 tick under 50 ms": figures.p99 < 0.050,
            "under 1 GB": figures.megabytes < 1000,
        }
        return targets | _rush(stage)


def _rush(stage):
    def arrive():
        stage.do("time_every_tick")
        threading.Timer(2.5, stage.server.write, ["save"]).start()
        stage.swarm.wait_for_all(stage.admit(50))
        stage.server.wait_for_log(r"^Saved\.$", timeout=300)

    figures = stage.measure(arrive)
    figures.show("Rush")
    return {"in the rush, no tick over 100 ms": figures.worst <= 0.100 and figures.players == 70}


def horde(open_stage):
    """2,000 zombies chase 5 running players among walls. Then the players stand still."""
    with open_stage() as stage:
        sites = dry_sites(5)
        stage.send_players_to(sites)
        for site in sites:
            stage.do("walls", site, 32)
        stage.set_walking(sites, speed=SPRINT)
        stage.settle()
        for site in sites:
            stage.do("scatter", ["zombie"], 400, site, 24)
        stage.do("set_on_players")
        stage.wait_ticks(60)
        figures = stage.measure()
        figures.show("Horde")
        for name in stage.names:
            stage.swarm.run(name, [])
        stage.do("count_arrivals")
        stage.wait_ticks(400)
        arrived = stage.do("census")["arrived"] / 2000
        click.echo(f"  {'Arrived':13}{arrived:.0%}, within 20 s of the players stopping")
        return keeps_up(figures, 2000) | {"nine in ten arrive": arrived >= _LEAST_ARRIVED}


def pen(open_stage):
    """1,000 animals, 5,000 items and 1,000 arrows, each in a pen of its own and first by half."""
    crowds = {
        "animals": (1000, lambda stage, count, pen: stage.do("scatter", FARM, count, pen, 8)),
        "items": (5000, lambda stage, count, pen: stage.do("drop", count, pen, 8)),
        "arrows": (1000, lambda stage, count, pen: stage.do("volley", count, pen)),
    }
    targets = {}
    for name, (count, add) in crowds.items():
        with open_stage() as stage:
            middle = _build_pen(stage)
            stage.do("time_entities")
            empty = stage.measure(ticks=100)
            costs = []
            for _ in range(2):
                add(stage, count // 2, middle)
                stage.wait_ticks(100)
                figures = stage.measure(ticks=400 if costs else 200)
                costs.append(figures.entities_cpu_per_tick - empty.entities_cpu_per_tick)
        figures.show(f"Pen: {name}")
        half, whole = costs
        click.echo(f"  {'Half, all':13}{half * 1e3:.2f} and {whole * 1e3:.2f} ms of entities' CPU")
        census = figures.census
        present = {"animals": figures.simulated, "arrows": census["flying"]}
        targets[f"{count} {name} at 20 TPS"] = (
            figures.tps >= MIN_TPS and present.get(name, census["kinds"].get("item")) >= count
        )
        targets[f"{name} are not quadratic"] = 0 < whole <= _MOST_FOR_TWICE_AS_MANY * half
        if name == "animals":
            targets |= keeps_up(figures, count)
    return targets


def _build_pen(stage):
    """16 blocks square, with a player walking past."""
    (site,) = sites = dry_sites(1)
    stage.send_players_to(sites)
    x, y, z = site
    for block, reach, bottom, top in (
        ("air", 9, y, y + 20),
        ("grass_block", 9, y - 1, y - 1),
        ("oak_fence", 9, y, y),
        ("air", 8, y, y),
    ):
        corners = f"{x - reach} {bottom} {z - reach} {x + reach - 1} {top} {z + reach - 1}"
        stage.server.command(f"fill {corners} {block}", expect="(?i)block")
    stage.set_walking([(x + 18, y, z)], radius=7)
    stage.settle()
    return site


def crowd(open_stage):
    """100 players and 1,000 mobs in one place, on each transport."""
    targets = {}
    for transport in ("raknet", "nethernet"):
        with open_stage(transport) as stage:
            sites = dry_sites(1) * 100
            stage.send_players_to(sites)
            stage.set_walking(sites, radius=16)
            add_mobs(stage, sites[:1], 1000, radius=32)
            figures = stage.measure()
        figures.show(f"Crowd: {transport}")
        met = keeps_up(figures, 1000) | {
            "under 100 kB/s a client": figures.bytes_per_client_second < 100e3,
            "ping p99 under 50 ms": figures.ping_p99 < 0.050,
        }
        targets |= {f"{transport}: {target}": met[target] for target in met}
    return targets


def growth(open_stage):
    """The mixed scene with 1,000, 10,000 and then 50,000 mobs."""
    with open_stage() as stage:
        sites = spread_out(stage)
        stage.settle()
        stage.do("time_entities")
        empty = stage.measure()
        empty.show("Growth: no mobs")
        cpu, memory, moved, present = [], [], [], 0
        for count in (1000, 10_000, 50_000):
            add_mobs(stage, sites, count - present)
            present, figures = count, stage.measure()
            figures.show(f"Growth: {count} mobs")
            cpu.append((figures.cpu_per_tick - empty.cpu_per_tick) / figures.simulated)
            memory.append((figures.megabytes - empty.megabytes) / figures.census["mobs"])
            moved.append(figures.moved)
            own = (figures.entities_cpu_per_tick - empty.entities_cpu_per_tick) / figures.simulated
            click.echo(
                f"  {'Above none':13}{cpu[-1] * 1e6:.2f} us a mob, of which {own * 1e6:.2f} to "
                f"simulate and show it; {memory[-1] * 1e3:.1f} kB a mob"
            )
    return {
        "CPU per mob within 1.5x": max(cpu) <= _MOST_GROWTH * min(cpu),
        "memory per mob within 1.5x": max(memory) <= _MOST_GROWTH * min(memory),
        "half of the mobs move": min(moved) >= MIN_MOVED,
        "nobody is dropped": figures.players == len(sites),
    }


SCENES = {scene.__name__: scene for scene in (mixed, horde, pen, crowd, growth)}
