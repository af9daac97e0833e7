import io
import json
import os
import shutil
import zipfile

import pytest

from tests.server.packs.support import manifest, write_pack
from wildrock.plugins.addons import unpacking
from wildrock.server.packs.reading import read_pack
from wildrock.server.packs.shelf import PackShelf


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", "my:imp")


def test_a_folder_and_its_zips_give_the_same_bytes_whatever_their_dates_and_litter(pack, tmp_path):
    first = read_pack(pack, required=True)
    os.utime(pack / "manifest.json", (10**9, 10**9))
    (pack / ".DS_Store").write_text("litter")
    flat = shutil.make_archive(tmp_path / "flat", "zip", pack)
    shutil.move(flat, tmp_path / "flat.mcpack")
    shutil.make_archive(tmp_path / "nested", "zip", tmp_path, "pack")

    for name in ("pack", "flat.mcpack", "nested.zip"):
        assert read_pack(tmp_path / name, required=True).offer == first.offer
    assert first.entities == {"my:imp"}
    assert first.offer.id == "00000000-0000-0000-0000-000000000001_1.2.3"
    names = zipfile.ZipFile(io.BytesIO(first.offer.archive)).namelist()
    assert names == ["entity/0.json", "manifest.json"]


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        ([], "it needs"),
        (manifest() | {"format_version": "2"}, "format_version must be"),
        (manifest(uuid="mine"), "header.uuid must be a UUID"),
        (manifest(version=[1, 0]), "header.version must be three numbers"),
        (manifest(min_engine_version=None), "min_engine_version"),
        (manifest(name=None), 'header needs a "name"'),
        (manifest(999), "a uuid of its own"),
        (manifest() | {"modules": [{"type": "data"}]}, "not a resource pack"),
    ],
)
def test_a_bad_manifest_is_explained(pack, document, complaint):
    (pack / "manifest.json").write_text(json.dumps(document))
    with pytest.raises(ValueError, match=f"pack: manifest.json: .*{complaint}"):
        read_pack(pack, required=True)


def test_so_is_anything_else_that_is_wrong(pack, monkeypatch):
    def complaint(path):
        with pytest.raises(ValueError, match="resource pack") as raised:
            read_pack(path, required=True)
        return str(raised.value)

    assert "no such folder" in complaint(pack / "gone")
    assert "no manifest.json" in complaint(pack / "entity")
    assert "nor a readable zip" in complaint(pack / "manifest.json")
    (pack / "entity/0.json").write_text('{\n"a" 1}')
    assert "entity/0.json: Expecting ':' delimiter: line 2" in complaint(pack)
    monkeypatch.setattr(unpacking, "MAX_BYTES", 100)
    assert "the limit is 100" in complaint(pack)


def test_the_shelf_refuses_twins_and_warns_of_a_change_that_clients_would_miss(pack, caplog):
    shelf = PackShelf()
    remove = shelf.add(pack, required=True)
    with pytest.raises(ValueError, match=r"the same header\.uuid"):
        shelf.add(pack, required=True)
    remove()
    assert [news.packs for news in shelf.take_news()] == [()]

    shelf.add(write_pack(pack, "my:imp", "my:ogre"), required=True)

    assert "has changed, but its header.version has not" in caplog.text
    assert [len(news.packs) for news in shelf.take_news()] == [1]
    assert shelf.take_news() == []
