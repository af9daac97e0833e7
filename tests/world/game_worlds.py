"""Worlds in the game's format, and a LevelDB that we did not write to read them with."""

import shutil
import struct
import zipfile
from urllib.parse import unquote_to_bytes

import pytest
from nbtlib import Compound, Float, Int, List, Long, String

from tests.samples import sample
from tests.world.support import chunk_key, nbt, palette_entry, uniform_data_3d
from wildrock.world.leveldb import Database, database_files
from wildrock.world.storage import keys


def copy_of_sample(name, folder):
    return shutil.copytree(sample("worlds", name), folder / name, copy_function=shutil.copyfile)


def level_dat(version=(1, 18, 30), **fields):
    level = nbt(
        lastOpenedWithVersion=List[Int](map(Int, version)),
        StorageVersion=Int(9),
        LevelName=String("Home"),
        Generator=Int(2),
        **fields,
    )
    return struct.pack("<ii", 9, len(level)) + level


def write_database(folder, sorted_records):
    folder.mkdir(parents=True)
    for name, data in database_files(sorted_records):
        (folder / name).write_bytes(data)
    return folder


def write_world(folder, records, **level):
    write_database(folder / "db", sorted(records.items()))
    (folder / "level.dat").write_bytes(level_dat(**level))
    return folder


def records_of(world):
    return dict(Database(world / "db").records())


def files_of(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def zipped(folder, path, prefix=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files_of(folder).items():
            archive.writestr(prefix + name, data)
    return path


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(path.with_suffix(""))
    return path.with_suffix("")


class Pybedrock:
    """Mojang's LevelDB. It rewrites what it opens, and opens it afresh for each value."""

    def __init__(self, world):
        self._library = pytest.importorskip("pybedrock")
        self._path = str(world)
        listed = self._library.listkeys(self._path)
        self._names = {_key(name): name for name, *_ in listed}
        self.sizes = {_key(name): size for name, size, *_ in listed}

    def __getitem__(self, key):
        return self._library.loadbinary(self._path, self._names[key])


def _key(name):
    """It spells a chunk's keys as @x:z:dimension:tag#y."""
    if not name.startswith("@"):
        return unquote_to_bytes(name)
    place, _, y = name[1:].partition("#")
    x, z, dimension, tag = map(int, place.split(":"))
    key = struct.pack("<ii", x, z) + (struct.pack("<i", dimension) if dimension else b"")
    return key + bytes([tag]) + (struct.pack("b", int(y)) if y else b"")


def old_block(name, version=17959425, **states):
    return nbt(name=String(f"minecraft:{name}"), states=Compound(states), version=Int(version))


def chunk_of(pos, blocks):
    """A finished chunk with these palette entries, by x, y and z, in its lowest sub-chunk."""
    palette = list(dict.fromkeys([palette_entry("minecraft:air"), *blocks.values()]))
    cells = bytearray(4096)
    for (x, y, z), entry in blocks.items():
        cells[x % 16 << 8 | z % 16 << 4 | y % 16] = palette.index(entry)
    header = struct.pack("<BBbB", 9, 1, -4, 8 << 1)
    return {
        chunk_key(pos, 0x2B): uniform_data_3d(1),
        chunk_key(pos, 0x2C): b"\x28",
        chunk_key(pos, 0x2F, -4): header
        + cells
        + struct.pack("<i", len(palette))
        + b"".join(palette),
        chunk_key(pos, 0x36): b"\2\0\0\0",
    }


def game_actor(identifier, number, at, **fields):
    """Its storage id and record. The root has a name, which only its very bytes would keep."""
    unique_id = -(1 << 32) + number
    record = nbt(
        identifier=String(identifier if ":" in identifier else f"minecraft:{identifier}"),
        UniqueID=Long(unique_id),
        Pos=List[Float](map(Float, at)),
        **fields,
    )
    return keys.actor_id(unique_id), b"\x0a\x01\x00x" + record[3:]


def listed_actors(pos, *actors):
    records = {keys.actor_key(actor_id): record for actor_id, record in actors}
    return records | {keys.actor_list_key(pos): b"".join(actor_id for actor_id, _ in actors)}
