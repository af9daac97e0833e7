"""Turns the skin in a login into one that is safe to show.

The game disconnects a player who is sent somebody else's bad skin. So a fault here never fails
the login: the faulty part is repaired or left out, or else the whole skin is replaced.
"""

import re
from dataclasses import replace
from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import humanoid
from wildrock.protocol.login.tokens import Token, parse_json
from wildrock.protocol.packets import (
    ArmSize,
    PersonaPiece,
    PersonaPieceType,
    PersonaTint,
    Skin,
    SkinAnimation,
    SkinImage,
)

# Others must be able to receive it in one message, which at the smallest MTU holds about 1 MB.
MAX_SKIN_BYTES = 850_000

_SKIN_SIZES = {(width, height) for width in (64, 128, 256) for height in (width, width // 2)}
_ENGINE_VERSION = re.compile(rb"\d{1,4}(\.\d{1,4}){2}")
_COLOUR = re.compile(r"#[0-9a-fA-F]{1,8}")

_Label = Annotated[str, Meta(max_length=256)]
_Side = Annotated[int, Meta(ge=0, le=4096)]


class _Animation(Struct, rename="pascal"):
    image: bytes
    image_width: _Side
    image_height: _Side
    type: Annotated[int, Meta(ge=1, le=3)]
    frames: Annotated[float, Meta(ge=0, le=4096)]
    animation_expression: Annotated[int, Meta(ge=0, le=1)] = 0


class _Piece(Struct, rename="pascal"):
    piece_id: _Label
    piece_type: _Label
    pack_id: _Label
    is_default: bool = False
    product_id: _Label = ""


class _Tint(Struct, rename="pascal"):
    piece_type: _Label
    colors: tuple[str, str, str, str]


class _Claims(Struct, rename="pascal"):
    """The skin's share of the client data. Bytes arrive as base64."""

    skin_data: bytes
    skin_image_width: _Side
    skin_image_height: _Side
    skin_id: _Label = ""
    skin_resource_patch: Annotated[bytes, Meta(max_length=4096)] = b""
    skin_geometry_data: bytes = b""
    skin_geometry_data_engine_version: bytes = b""
    skin_animation_data: bytes = b""
    skin_color: str = ""
    arm_size: str = ""
    animated_image_data: Annotated[list[_Animation], Meta(max_length=8)] | None = None
    cape_data: bytes = b""
    cape_image_width: _Side = 0
    cape_image_height: _Side = 0
    cape_id: _Label = ""
    cape_on_classic_skin: bool = False
    persona_skin: bool = False
    premium_skin: bool = False
    persona_pieces: Annotated[list[_Piece], Meta(max_length=64)] | None = None
    piece_tint_colors: Annotated[list[_Tint], Meta(max_length=64)] | None = None


class _Patch(Struct):
    geometry: dict[str, str]


class _Description(Struct):
    identifier: str


class _Model(Struct):
    description: _Description


def plain_skin() -> Skin:
    name = "wildrock.plain"
    return _on_standard_model(Skin(id=name, full_id=name, image=humanoid.plain_image()))


def read_skin(client_data: Token, fallback_id: str) -> Skin:
    try:
        skin = _convert(client_data.claims(_Claims), fallback_id)
    except ProtocolError:
        return plain_skin()
    return skin if _size(skin) <= MAX_SKIN_BYTES else plain_skin()


def _convert(claims: _Claims, fallback_id: str) -> Skin:
    if (claims.skin_image_width, claims.skin_image_height) not in _SKIN_SIZES:
        raise ProtocolError("the game has no skins of this size")
    cape = _cape(claims)
    cape_id = claims.cape_id if cape.pixels else ""
    skin_id = claims.skin_id or fallback_id
    skin = Skin(
        id=skin_id,
        full_id=skin_id + cape_id,
        image=_image(claims.skin_image_width, claims.skin_image_height, claims.skin_data),
        cape=cape,
        cape_id=cape_id,
        arm_size=ArmSize.SLIM if claims.arm_size.lower() == "slim" else ArmSize.WIDE,
        colour=_colour(claims.skin_color),
        premium=claims.premium_skin,
        persona_cape_on_classic_skin=claims.cape_on_classic_skin and bool(cape.pixels),
    )
    try:
        return _on_own_model(skin, claims)
    except ProtocolError:
        if claims.persona_skin:  # its picture fits no model but its own
            raise
        if b"customSlim" in claims.skin_resource_patch:
            skin = replace(skin, arm_size=ArmSize.SLIM)
        return _on_standard_model(skin)


def _on_own_model(skin: Skin, claims: _Claims) -> Skin:
    wanted = parse_json("resource patch", claims.skin_resource_patch, _Patch).geometry
    if wanted.get("default") not in _model_names(claims.skin_geometry_data):
        raise ProtocolError("the geometry lacks the model that the resource patch names")
    if _ENGINE_VERSION.fullmatch(version := claims.skin_geometry_data_engine_version):
        skin = replace(skin, geometry_engine_version=version.decode())
    return replace(
        skin,
        resource_patch=_compact(claims.skin_resource_patch),
        geometry=_compact(claims.skin_geometry_data),
        animation_data=claims.skin_animation_data.decode(errors="ignore"),
        animations=tuple(map(_animation, claims.animated_image_data or ())),
        persona=claims.persona_skin,
        persona_pieces=tuple(filter(None, map(_piece, claims.persona_pieces or ()))),
        persona_tints=tuple(filter(None, map(_tint, claims.piece_tint_colors or ()))),
    )


def _on_standard_model(skin: Skin) -> Skin:
    slim = skin.arm_size is ArmSize.SLIM
    return replace(
        skin, resource_patch=humanoid.resource_patch(slim), geometry=humanoid.geometry(slim)
    )


def _model_names(geometry: bytes) -> set[str]:
    compact = _compact(bytes(parse_json("geometry", geometry, msgspec.Raw)))
    if len(compact) > MAX_SKIN_BYTES:  # before it becomes an object for every few bytes
        raise ProtocolError("the geometry is too large")
    fields = parse_json("geometry", geometry, dict[str, msgspec.Raw])
    if (models := fields.get("minecraft:geometry")) is not None:
        listed = parse_json("geometry", bytes(models), list[_Model])
        return {model.description.identifier for model in listed}
    # Before format 1.12 each model was a field, named "geometry.child:geometry.parent".
    return {name.partition(":")[0] for name in fields}


def _compact(valid_json: bytes) -> str:
    """The game indents its JSON, which makes a model several times its size."""
    return msgspec.json.format(valid_json, indent=-1).decode(errors="ignore")


def _image(width: int, height: int, pixels: bytes) -> SkinImage:
    image = SkinImage(width, height, pixels)
    image.validate()
    return image


def _cape(claims: _Claims) -> SkinImage:
    try:
        cape = _image(claims.cape_image_width, claims.cape_image_height, claims.cape_data)
    except ProtocolError:
        return SkinImage()
    return cape if cape.pixels else SkinImage()


def _animation(given: _Animation) -> SkinAnimation:
    image = _image(given.image_width, given.image_height, given.image)
    return SkinAnimation(image, given.type, given.frames, given.animation_expression)


def _piece_type(login_name: str) -> PersonaPieceType | None:
    name = "HANDS" if login_name == "persona_hand" else login_name.removeprefix("persona_").upper()
    return PersonaPieceType.__members__.get(name) or None


def _piece(given: _Piece) -> PersonaPiece | None:
    try:
        pack_id = UUID(given.pack_id)
    except ValueError:
        return None
    kind = _piece_type(given.piece_type)
    if kind is None:
        return None
    return PersonaPiece(given.piece_id, kind, pack_id, given.is_default, given.product_id)


def _tint(given: _Tint) -> PersonaTint | None:
    kind = _piece_type(given.piece_type)
    if kind is None:
        return None
    first, second, third, fourth = map(_colour, given.colors)
    return PersonaTint(kind.name.lower(), (first, second, third, fourth))


def _colour(text: str) -> int:
    return int(text[1:], 16) if _COLOUR.fullmatch(text) else 0


def _size(skin: Skin) -> int:
    """Of the parts that can be large."""
    images = [skin.image, skin.cape, *(animation.image for animation in skin.animations)]
    texts = skin.geometry + skin.animation_data
    return sum(len(image.pixels) for image in images) + len(texts.encode())
