"""What only a real process shows of plugins: its threads, its clock and a client that stays."""

PLUGIN = """
import time, trio

def setup(plugin):
    async def linger():
        try:
            await plugin.run_on_world(plugin.server.broadcast, "Version {n} is here.")
            await trio.sleep_forever()
        finally:
            (plugin.data_folder / "{n}.txt").touch()

    @plugin.command
    def dawdle(sender):
        while not (plugin.data_folder / "enough").exists():
            time.sleep(0.05)
        sender.reply("Done dawdling.")

    plugin.start(linger)
"""


def test_a_client_stays_through_reloads_and_a_stall_which_is_named(data, launch, join):
    file, own = data / "plugins" / "slow.py", data / "plugin_data" / "slow"
    file.parent.mkdir(parents=True)
    file.write_text(PLUGIN.format(n=0))
    server = launch().wait_until_started()
    alex = join(server)

    for n in (1, 2, 3):
        file.write_text(PLUGIN.format(n=n))
        server.command("reload slow", expect=f"Version {n} is here")
    server.command("dawdle", expect=r"stalled for .* in dawdle of plugin slow \(slow.py, line 1")
    (own / "enough").touch()
    server.wait_for_log("Done dawdling")
    server.write("stop")

    assert alex.expect("disconnect")["message"] == "Server closed"
    assert server.wait_for_exit() == 0
    assert sorted(path.stem for path in own.glob("*.txt")) == ["0", "1", "2", "3"]
    assert not server.errors
