"""Which chunks have had their one chance of a herd."""

from nbtlib import ByteArray, Compound, Int

from wildrock.world import ChunkPos
from wildrock.world.storage.formats import LEVEL_FORMATS

FORMAT = LEVEL_FORMATS["wildrock:stocked_land"]

_REGION_SIDE = 32
_REGION_BYTES = _REGION_SIDE**2 // 8


class StockedLand:
    """One bit for each chunk, in square regions."""

    def __init__(self) -> None:
        self._regions: dict[tuple[int, int], int] = {}

    def __bool__(self) -> bool:
        return bool(self._regions)

    def claim(self, chunk: ChunkPos) -> bool:
        """True the first time only."""
        (region_x, x), (region_z, z) = divmod(chunk.x, _REGION_SIDE), divmod(chunk.z, _REGION_SIDE)
        bit, before = 1 << (x * _REGION_SIDE + z), self._regions.get((region_x, region_z), 0)
        self._regions[region_x, region_z] = before | bit
        return not before & bit

    def to_nbt(self) -> Compound:
        regions = {
            f"{x} {z}": ByteArray(memoryview(bits.to_bytes(_REGION_BYTES, "little")).cast("b"))
            for (x, z), bits in self._regions.items()
        }
        return Compound(format=Int(FORMAT), regions=Compound(regions))

    def load(self, record: Compound) -> None:
        """Raises ValueError if the record makes no sense."""
        try:
            if record["format"] > FORMAT:
                raise ValueError("a later version of Wildrock wrote it")
            for name, bits in record["regions"].items():
                x, z = map(int, name.split())
                self._regions[x, z] = int.from_bytes(bits.tobytes()[:_REGION_BYTES], "little")
        except (TypeError, AttributeError, LookupError) as error:
            raise ValueError(f"it is malformed ({error!r})") from error
