"""Asks df-mc's Go modules what old states and items become."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import click
from nbtlib import Byte

from wildrock.protocol.binary import Reader
from wildrock.protocol.nbt import Flavour, read_nbt
from wildrock.world.tables.generate.sources import Json

UPGRADER = "github.com/df-mc/worldupgrader@v1.0.21"
DRAGONFLY = "github.com/df-mc/dragonfly@v0.10.8"

# JSON has one kind of number, so a byte travels as a boolean.
_PROGRAM = """
package main

import (
	"encoding/json"
	"os"

	"github.com/df-mc/worldupgrader/blockupgrader"
	"github.com/df-mc/worldupgrader/itemupgrader"
)

func main() {
	var all struct {
		Blocks []blockupgrader.BlockState
		Items  []itemupgrader.ItemMeta
	}
	if err := json.NewDecoder(os.Stdin).Decode(&all); err != nil {
		panic(err)
	}
	for i, state := range all.Blocks {
		for key, value := range state.Properties {
			if number, ok := value.(float64); ok {
				state.Properties[key] = int32(number)
			} else if value == true {
				state.Properties[key] = byte(1)
			} else if value == false {
				state.Properties[key] = byte(0)
			}
		}
		all.Blocks[i] = blockupgrader.Upgrade(state)
	}
	for i, item := range all.Items {
		all.Items[i] = itemupgrader.Upgrade(item)
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		panic(err)
	}
}
"""


class Upgrader:
    """States are {Name, Properties, Version}, and items are {Name, Meta}."""

    def __init__(self, scratch: Path) -> None:
        self._folder = scratch
        (scratch / "main.go").write_text(_PROGRAM)
        self._go("mod", "init", "upgrade")
        self._go("mod", "edit", f"-require={UPGRADER}")

    def blocks(self, states: list[Json]) -> Json:
        return self._run({"Blocks": states})["Blocks"]

    def items(self, items: list[Json]) -> Json:
        return self._run({"Items": items})["Items"]

    def old_items(self) -> dict[str, set[int]]:
        """Each name that has changed, with the damage values that became names of their own."""
        names: dict[str, set[int]] = {}
        for path in sorted(self._module(UPGRADER).glob("itemupgrader/schemas/*.json")):
            schema = json.loads(path.read_bytes())
            for name in schema.get("renamedIds", ()):
                names.setdefault(name, set())
            for name, damages in schema.get("remappedMetas", {}).items():
                names.setdefault(name, set()).update(map(int, damages))
        return names

    def numbered_states(self) -> Iterator[tuple[str, int, Json]]:
        """Each name and number from before 1.13, with the state that it first became."""
        path = self._module(DRAGONFLY) / "server" / "world" / "chunk" / "legacy_states.nbt"
        reader = Reader(path.read_bytes())
        while reader.remaining:
            pair = read_nbt(reader, Flavour.NETWORK)
            old, new = pair["legacy"].unpack(), pair["updated"]
            properties = {
                key: bool(tag) if isinstance(tag, Byte) else tag.unpack()
                for key, tag in new["states"].items()
            }
            state = {"Name": new["name"], "Properties": properties, "Version": int(new["version"])}
            yield old["name"], old["meta"], state

    def _module(self, pinned: str) -> Path:
        return Path(json.loads(self._go("mod", "download", "-json", pinned))["Dir"])

    def _run(self, question: Json) -> Json:
        return json.loads(self._go("run", "-mod=mod", ".", feed=json.dumps(question).encode()))

    def _go(self, *arguments: str, feed: bytes = b"") -> bytes:
        go = shutil.which("go")
        if go is None:
            raise click.ClickException("go is not installed")
        result = subprocess.run([go, *arguments], cwd=self._folder, input=feed, capture_output=True)
        if result.returncode:
            output = (result.stderr or result.stdout).decode(errors="replace")
            raise click.ClickException(f"go failed:\n{output}")
        return result.stdout
