"""A quicker reader for a record that every player sends in every tick.

It is written out as straight-line source from the record's declaration, as `dataclasses` writes
an `__init__`. Neighbouring floats are unpacked together, and a field that takes only a byte (a
small number, an empty list, an absent value) is looked up. All else is left to the usual readers.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from wildrock.protocol.binary import Reader
from wildrock.protocol.codec import types, wires
from wildrock.protocol.codec.declare import Field, Record
from wildrock.protocol.codec.wires import Read, Wire
from wildrock.protocol.errors import ProtocolError

_FLOATS_IN: dict[Wire, int] = {wires.f32: 1, types.vec2: 2, types.vec3: 3}

_READER = """
def read(reader):
    data = reader.data
    at = start = reader.offset
    value = Draft()
    try:
        {body}
    except FAULTS:
        reader.offset = start
        return read_plainly(reader)  # It fails too, and names the field.
    reader.offset = at
    value.__class__ = cls
    return value
"""


def unrolled_reader(record: Record, protocol: int) -> Read:
    """Gives the same values and errors as the record's own reader."""
    cls = record.cls
    if any(field.when or not field.exists_in(protocol) for field in record.fields):
        raise TypeError(f"{cls.__name__} has fields that come and go, so it cannot be unrolled")
    scope: dict[str, Any] = {
        "cls": cls,
        # The same slots, but not frozen: filling these is several times as fast.
        "Draft": type(cls.__name__, cls.__bases__, {"__slots__": vars(cls)["__slots__"]}),
        "FAULTS": (ProtocolError, struct.error),
        "read_plainly": record.compile(protocol).read,
    }
    lines: list[str] = []
    for are_floats, run in groupby(record.fields, lambda field: _is_floats(field, protocol)):
        if are_floats:
            lines += _floats(list(run), scope)
        else:
            lines += [line for field in run for line in _other(field, protocol, scope)]
    source = _READER.format(body="\n        ".join(lines))
    exec(compile(source, f"<reader of {cls.__name__}>", "exec"), scope)
    read: Read = scope["read"]
    return read


def _is_floats(field: Field, protocol: int) -> bool:
    return field.wire in _FLOATS_IN and not field.is_announced_in(protocol)


def _floats(fields: Sequence[Field], scope: dict[str, Any]) -> Iterator[str]:
    counts = [_FLOATS_IN[field.wire] for field in fields]
    layout = scope[f"{fields[0].name}_layout"] = struct.Struct(f"<{sum(counts)}f")
    yield f"floats = {fields[0].name}_layout.unpack_from(data, at)"
    yield f"at += {layout.size}"
    first = 0
    for field, count in zip(fields, counts, strict=True):
        place = first if count == 1 else f"{first}:{first + count}"
        yield f"value.{field.name} = floats[{place}]"
        first += count


def _other(field: Field, protocol: int, scope: dict[str, Any]) -> Iterator[str]:
    name, read = field.name, field.compile(protocol).read
    lead = b"\x01" if field.is_announced_in(protocol) else b""
    scope[f"read_{name}"], scope[f"short_{name}"] = read, _short_forms(read, lead)
    yield f"if (head := data[at : at + {len(lead) + 1}]) in short_{name}:"
    yield f"    value.{name} = short_{name}[head]"
    yield f"    at += {len(lead) + 1}"
    yield "else:"
    yield "    reader.offset = at"
    yield f"    value.{name} = read_{name}(reader)"
    yield "    at = reader.offset"


def _short_forms(read: Read, lead: bytes) -> dict[bytes, Any]:
    """The values that end one byte after `lead`, found by trying. Being frozen, they are shared."""
    forms = {}
    for byte in range(0x80):
        head = lead + bytes((byte,))
        reader = Reader(head + b"\0")
        with suppress(ProtocolError):
            value = read(reader)
            if reader.offset == len(head):
                forms[head] = value
    return forms
