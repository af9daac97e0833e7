"""What the blocks and items of older game versions are today."""

from wildrock.world.upgrade.blocks import BlockUpgrader
from wildrock.world.upgrade.items import upgrade_items

__all__ = ["BlockUpgrader", "upgrade_items"]
