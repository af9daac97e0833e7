"""Small worlds, and Bedrock records built by hand."""

import struct
from collections import deque
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np
from nbtlib import Compound, Int, Long, String

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world.geometry import ChunkPos
from wildrock.world.terrain import FlatGenerator, SeededGenerator
from wildrock.world.workers import InlineExecutor
from wildrock.world.world import World

PROTOCOLS = (2168, 2169, 2193, 2225)
ORIGIN = ChunkPos(0, 0)


@dataclass(frozen=True)
class Actor:
    unique_id: int
    name: str = "cow"

    def to_nbt(self):
        return Compound({"UniqueID": Long(self.unique_id), "name": String(self.name)})


class SlowWorkers(Executor):
    """Workers that get nothing done until a test lets them."""

    def __init__(self):
        self._jobs = deque()

    def submit(self, job):
        self._jobs.append(job)
        return Future()

    def overtake(self):
        """Run only the job that came last."""
        self._jobs.pop()()

    def catch_up(self):
        while self._jobs:
            self._jobs.popleft()()


def flat_world(tables, store, workers=None):
    return World(tables, FlatGenerator(tables), store, workers or InlineExecutor())


def seeded_world(tables, store, workers=None, *, seed=1):
    """And its spawn."""
    generator = SeededGenerator(tables, seed)
    return World(tables, generator, store, workers or InlineExecutor()), generator.find_spawn()


def blocks_of(chunk_at, positions):
    """The state ids of a rectangle of chunks, by [x, z, y] from its lowest corner."""
    (west, north), (east, south) = min(positions), max(positions)
    ids = np.zeros((16 * (east - west + 1), 16 * (south - north + 1), 384), np.uint16)
    for pos in positions:
        x, z = 16 * (pos.x - west), 16 * (pos.z - north)
        cubes = [
            section.layers[0].cells().reshape(16, 16, 16) for section in chunk_at(pos).sections
        ]
        ids[x : x + 16, z : z + 16] = np.concatenate(cubes, axis=2)
    return ids


def square(radius, x=0, z=0):
    steps = range(-radius, radius + 1)
    return [ChunkPos(x + dx, z + dz) for dx in steps for dz in steps]


def load(world, *viewed, simulated=()):
    """Want just these chunks. Returns the ids of the actors that arrive, by chunk."""
    world.want(viewed, set(simulated))
    actors = {}
    while arrivals := world.poll():
        actors |= {pos: sorted(int(a["UniqueID"]) for a in found) for pos, found in arrivals}
    return actors


def save(world, actors=None, players=None):
    world.save(level=Compound(), actors=actors or {}, players=players or {}).result()


def nbt(**tags):
    return encode_nbt(Compound(tags), Flavour.LITTLE_ENDIAN)


def palette_entry(name, **states):
    return nbt(name=String(name), states=Compound(states), version=Int(18168865))


def chunk_key(pos, *suffix):
    return struct.pack("<ii", *pos) + bytes(byte % 256 for byte in suffix)


def uniform_sub_chunk(y, *layers):
    return struct.pack("<BBb", 9, len(layers), y) + b"".join(b"\0" + entry for entry in layers)


def uniform_data_3d(biome):
    return bytes(512) + b"\x01" + struct.pack("<i", biome) + b"\xff" * 23
