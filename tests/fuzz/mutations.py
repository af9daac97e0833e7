"""Seeded ways to spoil an input. JSON and NBT have their own, value by value."""

import copy
import json
import math

from nbtlib import Compound, Double, Float, List, String, parse_nbt

from tests.fuzz.target import SEPARATOR
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt

AWKWARD_BYTES = (
    *(b"", b"\0", b"\1", b"\x7f", b"\x80", b"\xff", b"\xff" * 4, b"\xff\xff\xff\xff\x0f"),
    *(b"nan", b"-1e999", b"9" * 400, "²".encode(), "İ".encode(), b"\\ud800", b"[" * 300),
)
AWKWARD_VALUES = (
    *(None, True, False, 0, 1, -1, 0.5, 2**31, 2**64, 10**400, 1e308, math.inf, math.nan),
    *("", " ", ":", "nan", "²", "\0", "\ud800", "9" * 5000, "q.health > 1", "minecraft:pig"),
    *([], {}, [[]], [{}], [None], [2, 1], [0, 0, 0], {"min": 2, "max": 1}, {"": {}}),
)
AWKWARD_TAGS = (
    *parse_nbt(
        """{a: 0b, b: -1b, c: 127b, d: -32768s, e: 32767s, f: 0, g: -1, h: 2147483647,
        i: -2147483648, j: 9223372036854775807l, k: -1l, l: "", m: "x", n: [], o: {}, p: [{}],
        q: [1, 2, 3], r: [[1]], s: ["a"], t: [B; 1b, 2b], u: [I; 0, 1, 2], v: {a: {}}}"""
    ).values(),
    *map(Float, (math.nan, math.inf, -math.inf, 3e38, -3e38, 3e7, -1, 0)),
    *(Double(1e300), String("\udcff"), String("x" * 3000)),
)


def spoil(data, target, random):
    change = target.reshape if target.reshape and random.random() < 0.8 else spoil_bytes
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


def spoil_nbt(data, words, random):
    """Replace, remove or add a few tags in one of the parts."""
    parts = data.split(SEPARATOR)
    chosen = random.randrange(len(parts))
    try:
        root = decode_nbt(parts[chosen], Flavour.LITTLE_ENDIAN)
        for _ in range(random.randint(1, 3)):
            _spoil_tag(root, words, random)
        parts[chosen] = encode_nbt(root, Flavour.LITTLE_ENDIAN)
    except (ValueError, TypeError, IndexError, OverflowError):
        return spoil_bytes(data, words, random)
    return SEPARATOR.join(parts)


def _spoil_tag(root, words, random):
    places = list(_places(root))
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    old, word = holder[key], random.choice(words or [""])
    alike = [tag for tag in AWKWARD_TAGS if type(tag) is type(old)] or AWKWARD_TAGS
    if isinstance(old, String) and old.startswith("{") and random.random() < 0.8:
        holder[key] = String(spoil_json(old.encode(), words, random).decode(errors="replace"))
    elif isinstance(holder, List):
        holder[key : key + 1] = random.choice(([], [old, old], [random.choice(alike)]))
    elif random.random() < 0.1:
        del holder[key]
    else:
        choices = (random.choice(alike), random.choice(AWKWARD_TAGS), other[other_key])
        new = copy.deepcopy(random.choice((*choices, *choices, String(word))))
        if isinstance(old, Compound) and random.random() < 0.5:
            old[word] = new
        else:
            holder[key] = new


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
