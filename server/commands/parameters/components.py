"""The JSON that may follow an item in `give` and `replaceitem`."""

import re
from typing import Annotated

import msgspec
from nbtlib import Compound, String

from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.reader import Reader

_REST_OF_THE_LINE = re.compile(r"\{.*")
_EXPECTED = 'components such as {"wildrock:name": "Dolly"}, with a name of up to 30 characters'


class _Known(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(max_length=30)] = msgspec.field(
        name="wildrock:name", default=""
    )
    """What an anvil would give it."""


class ComponentsKind(Kind[Compound]):
    """Reads them as the item's tags."""

    label = "json"
    wire_type = ParameterType.JSON

    def parse(self, reader: Reader, context: Context) -> Compound:
        text = reader.match(_REST_OF_THE_LINE, _EXPECTED)[0]
        try:
            known = msgspec.json.decode(text, type=_Known)
        except (msgspec.DecodeError, UnicodeError):
            raise reader.mismatch(_EXPECTED) from None
        return Compound(display=Compound(Name=String(known.name))) if known.name else Compound()


Components = Annotated[Compound, ComponentsKind()]
