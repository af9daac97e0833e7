"""A player's appearance, as others are told of it."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, record, wire_of
from wildrock.protocol.codec.marks import BULK, Until
from wildrock.protocol.codec.types import U32, Colour, Uuid, UVarInt
from wildrock.protocol.codec.wires import Mapped, string, u8, u32
from wildrock.protocol.errors import ProtocolError

__all__ = [
    "ArmSize",
    "PersonaPiece",
    "PersonaPieceType",
    "PersonaTint",
    "Skin",
    "SkinAnimation",
    "SkinImage",
]

_BYTES_PER_PIXEL = 4


@record()
class SkinImage:
    width: U32 = 0
    height: U32 = 0
    pixels: Annotated[bytes, BULK] = b""
    """RGBA."""

    def validate(self) -> None:
        if len(self.pixels) != self.width * self.height * _BYTES_PER_PIXEL:
            raise ProtocolError(
                f"a {self.width} by {self.height} image cannot be {len(self.pixels)} bytes"
            )


@record()
class SkinAnimation:
    image: SkinImage
    kind: UVarInt
    """1 for the head, 2 for a 32 by 32 body, 3 for a 128 by 128 body."""
    frames: float
    expression: UVarInt = 0
    """0 is linear and 1 is blinking."""


class ArmSize(OpenEnum):
    SLIM = 0
    WIDE = 1


class PersonaPieceType(OpenEnum):
    UNKNOWN = 0
    SKELETON = 1
    BODY = 2
    SKIN = 3
    BOTTOM = 4
    FEET = 5
    DRESS = 6
    TOP = 7
    HIGH_PANTS = 8
    HANDS = 9
    OUTERWEAR = 10
    FACIAL_HAIR = 11
    MOUTH = 12
    EYES = 13
    HAIR = 14
    HOOD = 15
    BACK = 16
    FACE_ACCESSORY = 17
    HEAD = 18
    LEGS = 19
    LEFT_LEG = 20
    RIGHT_LEG = 21
    ARMS = 22
    LEFT_ARM = 23
    RIGHT_ARM = 24
    CAPES = 25
    CLASSIC_SKIN = 26
    EMOTE = 27


@record()
class PersonaPiece:
    id: str
    kind: Annotated[PersonaPieceType, u32]
    pack_id: Uuid
    is_default: bool = False
    product_id: str = ""


@record()
class PersonaTint:
    piece: str
    """The login's name without "persona_", such as "hair"; but "persona_hand" is "hands"."""
    colours: tuple[Colour, Colour, Colour, Colour]


def _as_json_object(geometry: str) -> str:
    # Clients log in with "" or "null" here, yet disconnect if another player's skin has either.
    return "{}" if geometry.strip() in ("", "null") else geometry


_geometry = Mapped(wire_of(Annotated[str, BULK]), _as_json_object, _as_json_object)
_spelled_bool = Mapped(string, lambda text: text.lower() == "true", lambda flag: str(flag).lower())


@record(kw_only=True)
class Skin:
    id: str
    play_fab_id: Annotated[str, Until(2193)] = ""
    resource_patch: str = '{"geometry":{"default":"geometry.humanoid.custom"}}'
    image: SkinImage
    animations: tuple[SkinAnimation, ...] = ()
    cape: SkinImage = SkinImage()
    geometry: Annotated[str, _geometry] = "{}"
    """A JSON object, which should define the model that `resource_patch` names."""
    geometry_engine_version: str = "0.0.0"
    animation_data: Annotated[str, BULK] = ""
    cape_id: str = ""
    full_id: str = ""
    arm_size: Annotated[ArmSize, u8] = ArmSize.WIDE
    colour: Colour = 0
    persona_pieces: tuple[PersonaPiece, ...] = ()
    persona_tints: tuple[PersonaTint, ...] = ()
    premium: bool = False
    persona: bool = False
    persona_cape_on_classic_skin: bool = False
    primary_user: bool = False
    override_appearance: bool = True
    trusted: Annotated[bool, _spelled_bool] = True
    """By default the game hides skins that are not."""
    profile_hash: str = ""
