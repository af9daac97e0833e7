"""Zips of packs and worlds. An input is a zip, or else names and contents that are zipped."""

import shutil
import warnings
import zipfile
from io import BytesIO

from tests.fuzz.target import SEPARATOR, Target, joined, put, text_of
from tests.server.addons.packs import moth_addon, zipped
from wildrock.plugins.addons.unpacking import files_under, pack_roots, unpack
from wildrock.world.interchange.progress import unwatched
from wildrock.world.interchange.unzipping import unzip_world
from wildrock.world.storage import StorageError

ZIP_MAGIC = b"PK"


def as_zip(data):
    if data.startswith(ZIP_MAGIC):
        return data
    parts, buffer = data.split(SEPARATOR), BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in zip(parts[::2], parts[1::2], strict=False):
            archive.writestr(zipfile.ZipInfo(text_of(name)), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def archives(folder):
    outer = folder / "outer"
    path, inner = outer / "archive.zip", outer / "inner"

    def as_world():
        try:
            unzip_world(path, inner, unwatched)
        except (StorageError, OSError):  # An import explains both.
            return False
        finally:
            assert {*outer.iterdir()} == {path, inner}, "a file was written outside the folder"
        return True

    def feed(data):
        shutil.rmtree(outer, ignore_errors=True)
        inner.mkdir(parents=True)
        put(path, as_zip(data))
        is_world = as_world()
        files = unpack(path).files
        assert not any(".." in name.split("/") or name.startswith("/") for name in files)
        if not ([files_under(root, files) for root in pack_roots(files)] or is_world):
            raise ValueError("it is neither")

    world = {"w/level.dat": b"level", "w/db/CURRENT": b"current" * 9}
    seeds = [
        moth_addon(),
        zipped(world),
        zipped(world, zipfile.ZIP_STORED),
        joined(b"a/level.dat", b"1", b"a\\db\\b", b"2", b"a/c/", b""),
        joined(b"a/manifest.json", b"{}", b"b.mcpack", zipped({"manifest.json": b"{}"})),
    ]
    words = ["../", "..\\", "/", "c:", ". ", "level.dat", ".zip", "__MACOSX/", "PK\6\6", "PK\6\7"]
    return Target(feed, seeds, (ValueError,), words)
