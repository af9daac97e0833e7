"""Inputs that once cost far more than their size. Memory shows it, where time would be flaky."""

import io
import tracemalloc
import zipfile

import pytest

from tests.fuzz.test_targets import FINDINGS
from wildrock.entity.ecology.profile_files import read_file
from wildrock.entity.ecology.profile_values import ProfileError
from wildrock.protocol import nbt
from wildrock.protocol.binary import Reader
from wildrock.protocol.codec.types import MAX_NBT_LISTED, read_nbt_bytes
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour
from wildrock.server.config import AccessLists, commented_json, files
from wildrock.world import zips
from wildrock.world.storage.verbatim import read_all


def test_a_packet_cannot_list_endless_empty_compounds_even_in_several_lists():
    def listing(*counts):
        lists = (b"\x09\0\0\x0a" + count.to_bytes(4, "little") + bytes(count) for count in counts)
        return Reader(b"\x0a\0\0" + b"".join(lists) + b"\0")

    assert read_nbt_bytes(listing(2000, 2000), Flavour.LITTLE_ENDIAN)
    with pytest.raises(ProtocolError, match="lists hold more than"):
        read_nbt_bytes(listing(1, MAX_NBT_LISTED), Flavour.LITTLE_ENDIAN)


@pytest.mark.parametrize("name", ["profiles-aliases-as-key", "profiles-merges-that-double"])
def test_a_profile_with_a_tower_of_aliases_is_refused_without_spelling_it_out(name):
    tracemalloc.start()
    try:
        with pytest.raises(ProfileError, match="at most 10,000 values"):
            read_file(FINDINGS / name, "sheep.yaml")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_the_compounds_of_a_saved_record_share_one_cap_on_what_they_list(monkeypatch):
    monkeypatch.setattr(nbt, "MAX_LISTED", 100)
    listing = b"\x0a\0\0\x09\0\0\x0a" + (40).to_bytes(4, "little") + bytes(41)

    assert len(read_all(listing * 2)) == 2
    for record in (listing * 3, b"\x0a\0\0\0" * 101):
        with pytest.raises(ValueError, match="more than 100 values"):
            read_all(record)


def test_a_zip_with_an_endless_list_of_files_is_refused_before_that_is_read(monkeypatch):
    monkeypatch.setattr(zips, "MAX_DIRECTORY_BYTES", 1000)

    def zip_of(count):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for number in range(count):
                archive.writestr(str(number), bytes(5000))
        return buffer

    assert zips.open_zip(zip_of(3)).read("2") == bytes(5000)
    with pytest.raises(zipfile.BadZipFile, match="list of files"):
        zips.open_zip(zip_of(30))


@pytest.mark.parametrize("text", ["/* " * 100, '"' + '\\"' * 100])
def test_a_list_is_scanned_once_even_if_a_comment_or_string_never_ends(text, tmp_path):
    assert len(commented_json._TOKEN.findall(text)) == 1

    (tmp_path / "allowlist.json").write_text(f"[] {text}")
    with pytest.raises(files.ConfigError, match="not valid JSON"):
        AccessLists(tmp_path)


def test_an_owners_file_is_neither_read_nor_written_beyond_its_limit(tmp_path):
    path, text = tmp_path / "bans.json", " " * (files.MAX_FILE_BYTES + 1)
    with pytest.raises(files.ConfigError, match="the limit is"):
        files.replace_file(path, text)
    assert not path.exists()

    path.write_text(text)
    with pytest.raises(files.ConfigError, match="too long"):
        AccessLists(tmp_path)
