"""A small add-on of our own, and ways to write it out."""

import io
import json
import zipfile
from uuid import UUID

from tests.server.packs.support import manifest

MOTH = "dusk:moth"


def behaviour_manifest(number=10, **header):
    return manifest(number, **header) | {"modules": [{"type": "data", "uuid": str(UUID(int=998))}]}


def entity(identifier=MOTH, components=None, events=None, **description):
    about = {"identifier": identifier, "is_summonable": True} | description
    body = {"minecraft:physics": {}, "minecraft:health": {"value": 4}} | (components or {})
    whole = {"description": about, "components": body, "events": events}
    return {"format_version": "1.21.0", "minecraft:entity": whole}


def table(*items):
    return {"pools": [{"entries": [{"type": "item", "name": item}]} for item in items]}


def moth(colours=("grey", "gold"), **more):
    return entity(
        components={"minecraft:loot": {"table": "loot_tables/moth.json"}} | more,
        events={"dusk:gild": {"set_property": {"dusk:colour": "gold", "dusk:glow": 0.5}}},
        is_spawnable=True,
        runtime_identifier="minecraft:bat",
        properties={
            "dusk:secret": {"type": "int", "range": [0, 9], "default": 3},
            "dusk:colour": {"type": "enum", "values": colours, "client_sync": True},
            "dusk:glow": {"type": "float", "range": [0.0, 1.0], "client_sync": True},
        },
    )


def behaviour_files(number=10, **header):
    return {
        "manifest.json": behaviour_manifest(number, **header),
        "entities/moth.json": moth(),
        "loot_tables/moth.json": table("minecraft:glowstone_dust"),
    }


def resource_files(number=11):
    drawn = {"minecraft:client_entity": {"description": {"identifier": MOTH}}}
    return {"manifest.json": manifest(number), "entity/moth.json": drawn}


def moth_addon():
    packs = {"Moth BP.mcpack": behaviour_files(), "Moth RP.mcpack": resource_files()}
    return zipped({name: zipped(files) for name, files in packs.items()})


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder
