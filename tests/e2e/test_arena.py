"""The arena example, played by bedrock-protocol."""

import json
import shutil

from wildrock.plugins.examples import arena


def test_a_player_answers_the_form_sees_the_fight_and_is_sent_elsewhere(data, launch, join):
    (data / "plugins").mkdir(parents=True)
    shutil.copy(arena.__file__, data / "plugins")
    (data / "plugin_data/arena").mkdir(parents=True)
    (data / "plugin_data/arena/config.toml").write_text("rest_ticks = 2")
    server = launch({"difficulty": "easy"}).wait_until_started()
    alex = join(server)
    server.command("op Alex", expect="Alex")

    alex.command("/arena start")
    request = alex.expect("modal_form_request")
    kinds = [part["type"] for part in json.loads(request["data"])["content"]]
    assert kinds == ["label", "slider", "dropdown", "toggle"]
    alex.send(
        "modal_form_response",
        form_id=request["form_id"],
        has_response_data=True,
        data="[null,7.0,2,false]\n",
        has_cancel_reason=False,
    )

    alex.wait_for_actor("minecraft:spider")
    alex.expect("set_title", lambda p: (p["type"], p["text"]) == ("set_title", "Wave 1"))
    alex.expect("boss_event", lambda p: p["title"] == "Wave 1 of 7")
    assert alex.expect("set_display_objective")["display_name"] == "Kills"
    (entry,) = alex.expect("set_score")["entries"]
    assert (entry["custom_name"], entry["score"]) == ("Alex", 0)

    server.command("reload arena", expect="Reloaded")
    alex.expect("remove_objective")
    alex.expect("boss_event", lambda p: p["type"] == "hide_bar")

    server.command(f"transfer Alex 127.0.0.1 {server.port}", expect="Sent Alex")
    transfer = alex.expect("transfer")
    assert (transfer["server_address"], transfer["port"]) == ("127.0.0.1", server.port)
