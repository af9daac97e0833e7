"""The generator's command line."""

import tempfile
from pathlib import Path

import click

from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.files import RELEASES, write_file
from wildrock.world.tables.generate.blocks import build_blocks
from wildrock.world.tables.generate.items import build_items
from wildrock.world.tables.generate.sources import Sources, install_packages
from wildrock.world.tables.generate.versions import build_version

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.option("--node-modules", type=_FOLDER, help="Use these packages, and install none.")
@click.option("--output", type=_FOLDER, help="Write here, and not over the shipped files.")
def main(node_modules: Path | None, output: Path | None) -> None:
    """Rebuild Wildrock's game tables. Needs Node.js."""
    output = output or Path(__file__).resolve().parent.parent / "data"
    with tempfile.TemporaryDirectory() as scratch:
        sources = Sources(node_modules or install_packages(Path(scratch)))
        block_file = build_blocks(sources)
        blocks = BlockTable(block_file)
        items = build_items(sources, blocks)
        releases = dict.fromkeys(RELEASES.values())
        versions = {release: build_version(sources, release, blocks) for release in releases}
    write_file(output, "blocks", block_file)
    write_file(output, "items", items)
    for release, version in versions.items():
        write_file(output, release, version)
    click.echo(f"Wrote {blocks.state_count} block states and {len(items.items)} items to {output}")


if __name__ == "__main__":
    main()
