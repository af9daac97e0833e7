"""Reading profiles from JSON and YAML: `sheep.yaml` is minecraft:sheep, `zoo/yak.json` zoo:yak."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from wildrock.entity.ecology.profile_values import ENABLED, ProfileError, quote
from wildrock.world.items import full_name

FORMAT = 1
_SUFFIXES = (".json", ".yaml", ".yml")
_LARGEST_FILE = 2**18
_MOST_VALUES = 10_000
_YAML_MERGE = "tag:yaml.org,2002:merge"


@dataclass(frozen=True, eq=False)
class Layer:
    """What one file or plugin says about one species. Later layers win, key by key."""

    source: str
    extends: str | None
    sections: Mapping[str, Mapping[str, object]]

    @classmethod
    def of(cls, source: str, document: object) -> Layer:
        if not isinstance(document, Mapping):
            raise ProfileError(f"{source}: expected a table of sections, not {quote(document)}")
        sections = {str(name): section for name, section in document.items()}
        version = sections.pop("format", 1)
        if isinstance(version, int) and version > FORMAT:
            raise ProfileError(
                f"{source}: format: it is for a newer Wildrock, in format {quote(version)}; "
                f"this one reads up to format {FORMAT}"
            )
        if version != FORMAT:
            raise ProfileError(f"{source}: format: expected {FORMAT}, not {quote(version)}")
        extends = sections.pop("extends", None)
        if not isinstance(extends, str | None):
            raise ProfileError(f"{source}: extends: expected a mob's id, not {quote(extends)}")
        values = {name: _values(f"{source}: {name}", sections[name]) for name in sections}
        return cls(source, extends and full_name(extends), values)


def read_folder(folder: Path) -> Iterator[tuple[str, Layer | ProfileError]]:
    """Each species that has a file, and what that holds or what is wrong with it."""
    files: dict[str, list[Path]] = {}
    for path in sorted((*folder.glob("*"), *folder.glob("*/*"))):
        parts = path.relative_to(folder).with_suffix("").parts
        if path.suffix.lower() in _SUFFIXES and not any(part.startswith(".") for part in parts):
            files.setdefault(full_name(":".join(parts).lower()), []).append(path)
    for identifier, paths in files.items():
        source, *others = (path.relative_to(folder.parent).as_posix() for path in paths)
        try:
            if others:
                raise ProfileError(f"{source}: {others[0]} is for {identifier} too; keep one")
            yield identifier, read_file(paths[0], source)
        except ProfileError as error:
            yield identifier, error


def read_file(path: Path, source: str) -> Layer:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(f"expected at most {_LARGEST_FILE} bytes")
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix.lower() == ".json":
            document = json.loads(text, object_pairs_hook=_without_repeats)
        else:
            document = yaml.load(text, _Loader)
    except (OSError, ValueError, OverflowError, RecursionError, yaml.YAMLError) as error:
        raise ProfileError(f"{source}: {_explain(error)}") from None
    return Layer.of(source, {} if document is None else document)


@cache
def default_layers() -> Mapping[str, Layer]:
    layers = {}
    for identifier, layer in read_folder(Path(__file__).with_name("profiles")):
        if isinstance(layer, ProfileError):
            raise layer
        layers[identifier] = layer
    return layers


def _values(where: str, section: object) -> Mapping[str, object]:
    """`fleeing: false` is short for `fleeing: {enabled: false}`."""
    if isinstance(section, bool):
        return {ENABLED: section}
    if not isinstance(section, Mapping | None):
        raise ProfileError(f"{where}: expected keys and values, or false, not {quote(section)}")
    return {ENABLED: True} | {str(key): value for key, value in (section or {}).items()}


def _without_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Both parsers would let the later of two win in silence."""
    table = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{key}: expected once, but it is there twice")
        table[key] = value
    return table


def _count_values(root: yaml.Node) -> None:
    """As if every alias were spelled out, which a few lines can make take gigabytes."""
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.CollectionNode):
            nodes += node.value if isinstance(node, yaml.SequenceNode) else chain(*node.value)
        if len(nodes) > _MOST_VALUES:
            raise ValueError(f"expected at most {_MOST_VALUES:,} values, aliases included")


class _Loader(yaml.SafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        _count_values(node)
        return super().construct_document(node)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """PyYAML trusts a value to be what its tag says, and raises anything if it is not."""
        try:
            value = super().construct_object(node, deep)
            if isinstance(value, int):
                str(value)  # fails if it is too long to be quoted in a message
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            problem = f"this is not a usable {node.tag.rpartition(':')[2]}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None
        return value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        # Other keys are refused anyway.
        keys = (key for key, _ in pairs if isinstance(key, yaml.ScalarNode))
        _without_repeats((key.value, None) for key in keys if key.tag != _YAML_MERGE)
        return super().construct_mapping(node, deep)


def _explain(error: Exception) -> str:
    match error:
        case json.JSONDecodeError():
            return f"line {error.lineno}, column {error.colno}: {error.msg}"
        case yaml.MarkedYAMLError(problem_mark=mark) if mark is not None:
            return f"line {mark.line + 1}, column {mark.column + 1}: {error.problem}"
        case UnicodeDecodeError():
            return "expected text in UTF-8"
        case RecursionError():
            return "it is nested too deeply"
        case OverflowError():
            return "an escape names no character"
        case OSError():
            return f"cannot read it: {error.strerror}"
    return " ".join(str(error).split())
