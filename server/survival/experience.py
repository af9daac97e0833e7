"""A player's level, and how far they are towards the next."""

from bisect import bisect_right

MAX_LEVEL = 24_791
_DROPPED_PER_LEVEL, _MOST_DROPPED = 7, 100
_ABSORB_TICKS = 2


def points_to_reach(level: int) -> int:
    """The game's curve: a level costs 2, from 16 on 5, and from 31 on 9 more than the last."""
    if level <= 16:
        return level * level + 6 * level
    if level <= 31:
        return (5 * level * level - 81 * level) // 2 + 360
    return (9 * level * level - 325 * level) // 2 + 2220


class Experience:
    def __init__(self) -> None:
        self.level = 0
        self._points = 0
        """Those earned since the level began."""
        self._absorb_at = 0

    @property
    def total(self) -> int:
        return points_to_reach(self.level) + self._points

    @property
    def progress(self) -> float:
        """How full the bar is, from 0 to 1."""
        return self._points / self._level_cost

    def set_level(self, level: int, progress: float = 0.0) -> None:
        self.level = max(0, min(level, MAX_LEVEL))
        self._points = max(0, min(round(progress * self._level_cost), self._level_cost - 1))

    def add(self, points: int) -> None:
        total = max(0, min(self.total + points, points_to_reach(MAX_LEVEL)))
        self.level = bisect_right(range(MAX_LEVEL + 1), total, key=points_to_reach) - 1
        self._points = total - points_to_reach(self.level)

    def absorb(self, points: int, now: int) -> bool:
        """Take in an orb, unless another has only just come."""
        if now < self._absorb_at:
            return False
        self._absorb_at = now + _ABSORB_TICKS
        self.add(points)
        return True

    def forfeit(self) -> int:
        """Lose it all, as at death. Returns the part that falls as orbs."""
        dropped = min(_DROPPED_PER_LEVEL * self.level, _MOST_DROPPED)
        self.set_level(0)
        return dropped

    @property
    def _level_cost(self) -> int:
        return points_to_reach(self.level + 1) - points_to_reach(self.level)
