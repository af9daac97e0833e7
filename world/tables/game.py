"""All the tables together."""

from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.files import RELEASES, BlockFile, ItemFile, VersionFile, read_file
from wildrock.world.tables.items import ItemTable
from wildrock.world.tables.versions import VersionTables


class GameTables:
    def __init__(self, blocks: BlockTable, items: ItemTable) -> None:
        self.blocks = blocks
        self.items = items
        self._versions: dict[str, VersionTables] = {}

    def for_protocol(self, protocol: int) -> VersionTables:
        """The tables for clients of this protocol, which are read when first asked for."""
        release = RELEASES.get(protocol)
        if release is None:
            raise ValueError(f"there are no tables for protocol {protocol}, only {list(RELEASES)}")
        if release not in self._versions:
            tables = VersionTables(release, read_file(release, VersionFile))
            self._versions.setdefault(release, tables)
        return self._versions[release]


def load_tables() -> GameTables:
    """Read a new set of tables. Each world needs its own, which learns the states in its save."""
    blocks = BlockTable(read_file("blocks", BlockFile))
    return GameTables(blocks, ItemTable(read_file("items", ItemFile), blocks))
