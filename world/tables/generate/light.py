"""Light that depends on a block's state. The package gives one figure for all of them."""

from collections.abc import Mapping

from wildrock.world.tables.states import MAX_LIGHT, PropertyValue

_PER_CANDLE = _PER_PICKLE = 3
_BULBS = {"copper": 15, "exposed": 12, "weathered": 8, "oxidized": 4}
_ANCHOR_BY_CHARGE = (0, 3, 7, 11, 15)


def emission_of(name: str, properties: Mapping[str, PropertyValue], usual: int) -> int:
    if properties.get("extinguished") or properties.get("dead_bit"):
        return 0
    if properties.get("lit"):
        if name.endswith("_bulb"):
            return _BULBS[name.removeprefix("waxed_").split("_")[0]]
        return _PER_CANDLE * (int(properties.get("candles", 0)) + 1)
    match name:
        case "sea_pickle":
            return usual + _PER_PICKLE * int(properties["cluster_count"])
        case "respawn_anchor":
            return _ANCHOR_BY_CHARGE[int(properties["respawn_anchor_charge"])]
        case "cauldron" if properties["cauldron_liquid"] == "lava" and properties["fill_level"]:
            return MAX_LIGHT
    return usual
