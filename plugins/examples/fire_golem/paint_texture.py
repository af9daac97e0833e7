"""Run this to paint the golem's texture again: dark plates of rock, with lava in the cracks."""

import math
import struct
import zlib
from pathlib import Path
from random import Random

SIZE, PLATES = 64, 60
CRACK_WIDTH = 0.7
ROCK, LAVA, GLARE = (58, 46, 44), (255, 138, 30), (255, 240, 150)
FACE = {(x, y) for x in range(8, 16) for y in range(8, 16)}
EYES = {(9, 11), (10, 11), (13, 11), (14, 11)}
TEXTURE = Path(__file__).with_name("resource_pack") / "textures/entity/fire_golem.png"


def paint() -> bytes:
    dice = Random(1)
    centres = [(dice.uniform(0, SIZE), dice.uniform(0, SIZE)) for _ in range(PLATES)]
    rows = bytearray()
    for y in range(SIZE):
        rows.append(0)  # PNG's "no filter".
        for x in range(SIZE):
            nearest, second, *_ = sorted(math.dist((x, y), centre) for centre in centres)
            cracked = second - nearest < CRACK_WIDTH and (x, y) not in FACE
            colour = GLARE if (x, y) in EYES else LAVA if cracked else ROCK
            shade = dice.uniform(0.8, 1.0)
            rows += bytes((*(int(channel * shade) for channel in colour), 255))
    header = struct.pack(">IIBBBBB", SIZE, SIZE, 8, 6, 0, 0, 0)  # 8-bit RGBA.
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(_framed, chunks))


def _framed(chunk: bytes) -> bytes:
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


if __name__ == "__main__":
    TEXTURE.write_bytes(paint())
