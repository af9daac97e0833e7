"""Keeping mobs that arrived together from waking together for ever after."""

from wildrock.entity.actor import Actor

_BAND = 256
"""So many may share a wait, since that many in one tick go unnoticed."""
_GOLDEN_STEP = 0.618034
"""Its multiples fill the range from 0 to 1 evenly, however many are taken."""
_SPREAD = 2 / 3


def staggered(actor: Actor, ticks: int) -> int:
    """A fixed wait, made up to a third longer or shorter by the actor's place in a crowd."""
    share = (0.5 + actor._row // _BAND * _GOLDEN_STEP) % 1
    return ticks + round(ticks * _SPREAD * (share - 0.5))
