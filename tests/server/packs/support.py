import json
from uuid import UUID


def manifest(number=1, **header):
    usual = {"name": "Test", "uuid": str(UUID(int=number)), "version": [1, 2, 3]}
    return {
        "format_version": 2,
        "header": usual | {"min_engine_version": [1, 21, 0]} | header,
        "modules": [{"type": "resources", "uuid": str(UUID(int=999)), "version": [1, 0, 0]}],
    }


def write_pack(folder, *entities, **header):
    (folder / "entity").mkdir(parents=True, exist_ok=True)
    (folder / "manifest.json").write_text(json.dumps(manifest(**header)))
    for index, identifier in enumerate(entities):
        entity = {"minecraft:client_entity": {"description": {"identifier": identifier}}}
        (folder / "entity" / f"{index}.json").write_text(f"// Mine\n{json.dumps(entity)}")
    return folder
