"""What an author is told of a pack, however it is wrapped and whatever is wrong with it."""

import json
import struct
import zipfile

import pytest
from click.testing import CliRunner

from tests.server.addons.packs import (
    MOTH,
    as_bytes,
    behaviour_files,
    entity,
    moth,
    moth_addon,
    resource_files,
    table,
    write,
    zipped,
)
from wildrock.plugins.addons import unpacking
from wildrock.server import cli
from wildrock.server.addons import checking
from wildrock.world.pack_json import parse_pack_json
from wildrock.world.tables import load_tables


@pytest.fixture(scope="module")
def tables():
    return load_tables()


@pytest.fixture
def check(tmp_path, tables, monkeypatch):
    monkeypatch.setattr(checking, "load_tables", lambda: tables)

    def check(pack, *flags, status=0):
        path = write(tmp_path, {"a.mcaddon": pack}) / "a.mcaddon" if type(pack) is bytes else None
        path = path or write(tmp_path / "pack", pack)
        result = CliRunner().invoke(cli.main, ["check-pack", str(path), *(flags or ["--json"])])
        assert result.exit_code == status, result.output
        return result.output if flags else json.loads(result.stdout)

    return check


def inside(folder, files):
    return {folder + name: content for name, content in files.items()}


@pytest.mark.parametrize(
    ("pack", "place"),
    [
        (behaviour_files(), ""),
        (inside("a/bp/", behaviour_files()) | inside("a/rp/", resource_files()), "a/bp/"),
        (zipped(inside("./", behaviour_files())), ""),
        (zipped(inside("bp\\", behaviour_files()) | {"__MACOSX/bp/manifest.json": b"?"}), "bp/"),
        (moth_addon(), "Moth BP.mcpack/"),
        (zipped({"x.MCADDON": moth_addon()}), "x.MCADDON/Moth BP.mcpack/"),
    ],
    ids=["folder", "folders", "mcpack", "windows", "mcaddon", "downloaded"],
)
def test_a_pack_is_found_however_it_is_wrapped(check, pack, place):
    whole = {"id": MOTH, "file": f"{place}entities/moth.json", "unsupported": []}
    report = check(pack)
    assert (report["entities"], report["errors"]) == ([whole], [])


def test_each_mistake_is_placed_and_the_rest_loads(check):
    files = behaviour_files() | {
        "entities/broken.json": b'{ // fine\r\n  "a": 1,\r\n  "b" 2 }',
        "entities/deep.json": b"[" * 100_000,
        "entities/empty.json": [],
        "entities/frail.json": entity("dusk:frail", {"minecraft:health": {"value": "lots"}}),
        "loot_tables/unused.json": b"{]",
    }

    report = check(files)

    assert [each["id"] for each in report["entities"]] == ["dusk:frail", MOTH]
    assert report["entities"][0]["unsupported"] == ["minecraft:health"]
    broken, deep, empty, frail, unused = report["errors"]
    assert broken == "entities/broken.json: Expecting ':' delimiter: line 3 column 7"
    assert deep == "entities/deep.json: Nested more than 64 deep: line 1 column 65"
    assert empty.startswith("entities/empty.json: ")
    assert frail.startswith("entities/frail.json: minecraft:health.value must be a number")
    assert unused.startswith("loot_tables/unused.json: ")


def test_what_is_missing_or_out_of_scope_is_named(check):
    loot = table("dusk:wing", "dusk:moth_spawn_egg", "map")
    loot["pools"][2]["entries"][0] |= {"functions": {"function": "exploration_map"}, "shine": 1}
    files = behaviour_files() | {
        "entities/moth.json": moth(**{"minecraft:behavior.juggle": {"priority": 1}}),
        "entities/player.json": entity("minecraft:player"),
        "loot_tables/moth.json": loot,
        "scripts/main.js": b"",
        "blocks/lamp.json": {},
        "items/wing.json": {},
    }

    report = check(files)

    assert [each["unsupported"] for each in report["entities"]] == [
        [
            "item.dusk:wing",
            "loot.field.entry.shine",
            "loot.function.exploration_map",
            "minecraft:behavior.juggle",
        ],
        ["replacing.minecraft:player"],
    ]
    kinds = ("custom blocks", "custom items", "scripts")
    assert report["out_of_scope"] == [f"{kind} in this pack" for kind in kinds]
    assert f"{MOTH} is partly supported. Missing: item.dusk:wing" in check(files, "--")
    assert "Mobs with every goal supported: 0 of 1." in check(files, "--coverage")


def understating_its_size():
    data = bytearray(zipped({"manifest.json": bytes(1_000_000)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 10)
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: b"not a zip", "nor a readable zip"),
        (lambda: moth_addon()[:-30], "nor a readable zip"),
        (lambda: {"readme.txt": b""}, "no manifest.json"),
        (lambda: {"manifest.json": b"{"}, "manifest.json: Expecting property name"),
        (lambda: zipped({"a.zip": zipped({"b.zip": moth_addon()})}), "nested more than 3 deep"),
        (lambda: zipped({"a.mcpack": zipped({"a": bytes(2_000_000)})}), "100 times its size"),
        (lambda: zipped(dict.fromkeys(map(str, range(21)), b"")), "more than 20 files"),
        (lambda: zipped(behaviour_files(), zipfile.ZIP_BZIP2), "not packed by deflate"),
        (understating_its_size, "Bad CRC"),
        (lambda: zipped({f"{n}/manifest.json": b"" for n in range(4)}), "4 packs, and the limit"),
    ],
)
def test_only_what_cannot_be_read_at_all_is_a_failure(check, monkeypatch, make, complaint):
    monkeypatch.setattr(unpacking, "ALWAYS_ALLOWED", 1_000_000)
    monkeypatch.setattr(unpacking, "MAX_FILES", 20)
    monkeypatch.setattr("wildrock.plugins.addons.discovery.MAX_PACKS", 3)
    report = check(make(), status=1)
    assert report["entities"] == []
    assert complaint in report["errors"][0]


def test_names_and_links_that_lead_outside_are_left_out(check, tmp_path):
    outside = dict.fromkeys(("../entities/a.json", "/entities/b.json", "C:\\c.json"), entity("a:b"))
    report = check(zipped(behaviour_files() | outside))
    assert [each["id"] for each in report["entities"]] == [MOTH]
    assert len([error for error in report["errors"] if "leads outside" in error]) == 3

    write(tmp_path, {"private.json": entity("a:b"), "pack/entities/moth.json": moth()})
    (tmp_path / "pack/entities/link.json").symlink_to(tmp_path / "private.json")
    report = check(behaviour_files())
    assert [each["id"] for each in report["entities"]] == [MOTH]
    assert "entities/link.json: left out, as it is a link" in report["errors"][0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_json_as_editors_save_it(encoding, newline):
    text = "// Für dich\n" + as_bytes(table("bone")).decode()
    assert parse_pack_json(text.replace("\n", newline).encode(encoding)) == table("bone")
