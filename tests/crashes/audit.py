"""Whether the items found after a kill are those of one moment, no older than the last save."""

from collections import Counter


def parse(name):
    """An item's number, and the last move that it made."""
    number, move = name.split("@")
    return int(number), int(move)


def audit(before, moves, promised, found):
    """Lists what is wrong with `found`.

    `before` maps each item to its last move when the server started, `moves` and `found` are
    (item, move) pairs, and `promised` is the last move that a `Saved.` covered.
    """
    counts = Counter(item for item, _ in found)
    faults = [f"item {item} is lost" for item in before if not counts[item]]
    faults += [f"item {item} exists {n} times" for item, n in counts.items() if n > 1]
    moment = max((move for _, move in found), default=0)
    if moment < promised:
        faults.append(f"move {promised} was saved, but the world is as of move {moment}")
    expected = before | {item: move for item, move in moves if move <= moment}
    faults += [
        f"item {item} is as of move {move}, in a world that is as of move {moment}"
        for item, move in found
        if expected.get(item) != move
    ]
    return faults
