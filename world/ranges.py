"""The bounds of a number that somebody types."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Range:
    """Bounds a number in a command, configuration or profile: `Annotated[int, Range(1, 20)]`."""

    low: float = -(2**31)
    high: float = 2**31 - 1

    def __post_init__(self) -> None:
        if not self.low <= self.high:
            raise ValueError(f"a Range goes from low to high, not from {self.low} to {self.high}")
