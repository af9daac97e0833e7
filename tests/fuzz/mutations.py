"""Seeded ways to spoil an input. Random bytes seldom leave JSON whole, so it has its own."""

import json
import math

from tests.fuzz.target import SEPARATOR

AWKWARD_BYTES = (
    *(b"", b"\0", b"\1", b"\x7f", b"\x80", b"\xff", b"\xff" * 4, b"\xff\xff\xff\xff\x0f"),
    *(b"nan", b"-1e999", b"9" * 400, "²".encode(), "İ".encode(), b"\\ud800", b"[" * 300),
)
AWKWARD_VALUES = (
    *(None, True, False, 0, 1, -1, 0.5, 2**31, 2**64, 10**400, 1e308, math.inf, math.nan),
    *("", " ", ":", "nan", "²", "\0", "\ud800", "9" * 5000, "q.health > 1", "minecraft:pig"),
    *([], {}, [[]], [{}], [None], [2, 1], [0, 0, 0], {"min": 2, "max": 1}, {"": {}}),
)


def spoil(data, target, random):
    change = spoil_json if target.is_json and random.random() < 0.8 else spoil_bytes
    return change(data, target.words, random)


def spoil_bytes(data, words, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        word = random.choice(words or [""]).encode()
        patch = random.choice((random.choice(AWKWARD_BYTES), random.randbytes(1), word))
        data[start : start + random.choice((0, 1, len(patch)))] = patch
    return bytes(data)


def spoil_json(data, words, random):
    """Replace, remove, wrap or add one value in one of the parts."""
    parts = data.split(SEPARATOR)
    chosen = random.randrange(len(parts))
    try:
        root = [json.loads(parts[chosen])]
        places = list(_places(root))
        holder, key = random.choice(places)
        other, other_key = random.choice(places)
        word, awkward = random.choice(words or [""]), random.choice(AWKWARD_VALUES)
        choices = (awkward, awkward, word, other[other_key], [holder[key]], {word: holder[key]})
        value = json.loads(json.dumps(random.choice(choices)))  # a copy, or it might hold itself
        if isinstance(holder[key], dict) and random.random() < 0.5:
            holder[key][word] = value
        elif holder is not root and random.random() < 0.1:
            del holder[key]
        else:
            holder[key] = value
        parts[chosen] = json.dumps(root[0]).encode()
    except (ValueError, RecursionError):
        return spoil_bytes(data, words, random)
    return SEPARATOR.join(parts)


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
