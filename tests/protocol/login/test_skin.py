import json
from uuid import UUID

import pytest

from tests.server.network.support import b64, client_data, make_token, new_key
from wildrock.protocol.login.skin import plain_skin, read_skin
from wildrock.protocol.login.tokens import Token
from wildrock.protocol.packets import ArmSize, PersonaPieceType, PersonaTint, SkinImage

KEY = new_key()
PIXELS = b"\x10\x20\x30\xff" * 64 * 64
PACK = "2099de18-429a-465a-a49b-fc4710a17bb3"
FACE = {
    "Image": b64(bytes(32 * 64 * 4)),
    "ImageWidth": 32,
    "ImageHeight": 64,
    "Type": 1,
    "Frames": 2,
    "AnimationExpression": 1,
}


def read(**changes):
    return read_skin(Token("client data", make_token(client_data(**changes), KEY)), "fallback")


def model_of(skin):
    """The model that the resource patch names, which the geometry must define."""
    name = json.loads(skin.resource_patch)["geometry"]["default"]
    models = json.loads(skin.geometry)["minecraft:geometry"]
    (model,) = (model for model in models if model["description"]["identifier"] == name)
    return model


def test_a_sound_skin_keeps_its_picture_and_model_and_loses_its_indentation():
    skin = read()

    assert (skin.id, skin.image) == ("test-skin", SkinImage(64, 64, PIXELS))
    assert model_of(skin)["description"]["identifier"] == "geometry.test"
    assert " " not in skin.geometry


def test_a_model_in_the_old_format_is_kept():
    geometry = '{"geometry.test:geometry.humanoid":{}}'
    assert read(SkinGeometryData=b64(geometry)).geometry == geometry


def test_a_persona_keeps_what_the_game_has_numbers_for():
    skin = read(
        PersonaSkin=True,
        SkinColor="#ffb37b62",
        SkinGeometryDataEngineVersion=b64("1.14.0"),
        AnimatedImageData=[FACE],
        PersonaPieces=[
            {"PieceId": "a", "PieceType": "persona_hand", "PackId": PACK},
            {"PieceId": "b", "PieceType": "persona_tail", "PackId": PACK},
            {"PieceId": "c", "PieceType": "persona_hair", "PackId": "no uuid"},
        ],
        PieceTintColors=[
            {"PieceType": "persona_facial_hair", "Colors": ["#ff2e180e", "#0", "red", ""]},
            {"PieceType": "persona_tail", "Colors": ["#0"] * 4},
        ],
    )

    assert (skin.persona, skin.colour, skin.geometry_engine_version) == (True, 0xFFB37B62, "1.14.0")
    assert [(each.kind, each.frames, each.expression) for each in skin.animations] == [(1, 2, 1)]
    assert [(piece.kind, piece.pack_id) for piece in skin.persona_pieces] == [
        (PersonaPieceType.HANDS, UUID(PACK))
    ]
    assert skin.persona_tints == (PersonaTint("facial_hair", (0xFF2E180E, 0, 0, 0)),)


@pytest.mark.parametrize("geometry", ["", "null\n", "{}", "[]", "{", "[" * 100_000], ids=len)
@pytest.mark.parametrize(("suffix", "arm_width"), [("", 4), ("Slim", 3)])
def test_a_picture_with_no_usable_model_gets_the_standard_one(geometry, suffix, arm_width):
    patch = json.dumps({"geometry": {"default": f"geometry.humanoid.custom{suffix}"}})

    skin = read(SkinGeometryData=b64(geometry), SkinResourcePatch=b64(patch))

    bones = {bone["name"]: bone for bone in model_of(skin)["bones"]}
    assert skin.image.pixels == PIXELS
    assert bones["leftArm"]["cubes"][0]["size"] == [arm_width, 12, 4]
    assert skin.arm_size is (ArmSize.SLIM if suffix else ArmSize.WIDE)
    assert all(bone.get("parent", "root") in bones for bone in bones.values())


def test_a_bad_cape_or_a_missing_id_does_not_cost_the_skin():
    cape = {"CapeId": "cape", "CapeImageWidth": 64, "CapeImageHeight": 32}
    assert read(**cape, CapeData=b64(bytes(64 * 32 * 4))).cape.width == 64

    skin = read(**cape, CapeData=b64(b"short"), SkinId="")
    assert (skin.cape, skin.cape_id) == (SkinImage(), "")
    assert (skin.id, skin.image.pixels) == ("fallback", PIXELS)


BEYOND_REPAIR = {
    "too few pixels": {"SkinData": b64(PIXELS[:-4])},
    "odd size": {"SkinImageWidth": 1, "SkinImageHeight": 4096},
    "not base64": {"SkinData": "!"},
    "wrong type": {"SkinImageWidth": "64"},
    "unknown animation": {"AnimatedImageData": [FACE | {"Type": 9}]},
    "persona with no model": {"PersonaSkin": True, "SkinGeometryData": ""},
    "too large to pass on": {"SkinAnimationData": b64(b"x" * 900_000)},
}


@pytest.mark.parametrize("fault", BEYOND_REPAIR)
def test_a_skin_beyond_repair_is_replaced(fault):
    assert read(**BEYOND_REPAIR[fault]) == plain_skin()


def test_the_plain_skin_has_a_face_and_no_hat():
    skin = plain_skin()

    def alpha(x, y):
        return skin.image.pixels[(y * 64 + x) * 4 + 3]

    assert len(skin.image.pixels) == 64 * 64 * 4
    assert (alpha(12, 12), alpha(44, 12)) == (255, 0)
    assert model_of(skin)["description"]["texture_width"] == 64
