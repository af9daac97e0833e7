"""Installing the fire golem, and checking what a bot downloads of it."""

import base64
import hashlib
import io
import shutil
import zipfile
from pathlib import Path
from random import Random

from wildrock.plugins.examples import fire_golem

GOLEM = "example:fire_golem"
PADDING = Random(1).randbytes(300_000)


def install_golem(data):
    """Returns its pack, to which enough is added to take three chunks."""
    plugin = shutil.copytree(Path(fire_golem.__file__).parent, data / "plugins" / "fire_golem")
    (plugin / "resource_pack" / "padding.bin").write_bytes(PADDING)
    return plugin / "resource_pack"


def check_download(bot, pack):
    """Returns the archive's hash."""
    download = bot.expect("pack_downloaded")
    archive = base64.b64decode(download["archive"])
    assert hashlib.sha256(archive).digest() == base64.b64decode(download["hash"])
    files = zipfile.ZipFile(io.BytesIO(archive))
    assert {name: files.read(name) for name in files.namelist()} == {
        path.relative_to(pack).as_posix(): path.read_bytes()
        for path in pack.rglob("*")
        if path.is_file()
    }
    (stacked,) = bot.expect("resource_pack_stack")["resource_packs"]
    assert stacked["uuid"] in (pack / "manifest.json").read_text()
    return hashlib.sha256(archive).hexdigest()
