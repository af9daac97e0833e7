"""Forms, scoreboards, and being sent to another server."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, one_of, packet, record
from wildrock.protocol.codec.marks import Limit
from wildrock.protocol.codec.types import I32, U16, SVarInt, UniqueId, Unused, UVarInt
from wildrock.protocol.codec.wires import echoed, string, svarint64, u8, uvarint

__all__ = [
    "ClientBoundCloseForm",
    "FormCancelReason",
    "ModalFormRequest",
    "ModalFormResponse",
    "NameScore",
    "PlayerScore",
    "RemoveObjective",
    "SetDisplayObjective",
    "SetScore",
    "Transfer",
]

_MAX_ANSWER_BYTES = 256 * 1024


@packet(100)
class ModalFormRequest(Packet):
    form_id: UVarInt
    json: str


class FormCancelReason(OpenEnum):
    CLOSED = 0
    BUSY = 1


@packet(101)
class ModalFormResponse(Packet):
    form_id: UVarInt
    json: Annotated[bytes, Limit(_MAX_ANSWER_BYTES)] | None = None
    cancel_reason: Annotated[FormCancelReason, u8] | None = None


@packet(310)
class ClientBoundCloseForm(Packet):
    """It closes every form that is open."""


@packet(107)
class SetDisplayObjective(Packet):
    slot: str
    """One of "sidebar", "list" and "belowname"."""
    objective: str
    title: str
    criteria: str = "dummy"
    sort_order: SVarInt = 1
    """0 puts the lowest score first, and 1 the highest."""


@packet(106)
class RemoveObjective(Packet):
    objective: str


@record()
class PlayerScore:
    entry_id: Annotated[int, svarint64]
    objective: str
    score: I32
    player_id: UniqueId


@record()
class NameScore:
    entry_id: Annotated[int, svarint64]
    objective: str
    score: I32
    name: str


_SCORE_KINDS = {1: "changeplayer", 3: "changefakeplayer"}
_score = one_of(echoed(uvarint, string, _SCORE_KINDS.get), {1: PlayerScore, 3: NameScore})


@packet(108)
class SetScore(Packet):
    """Removals are left out on purpose: 1.26.44 lays them out differently from the other versions
    of its protocol. Remove the objective and send it anew instead."""

    entries: tuple[Annotated[PlayerScore | NameScore, _score], ...]


@packet(85)
class Transfer(Packet):
    host: str
    port: U16
    reload_world: bool = False
    gathering: Unused = None
