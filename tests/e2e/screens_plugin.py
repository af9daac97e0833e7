"""A plugin that sends every kind of packet that only plugins do."""

from wildrock.plugins import Plugin, Question, Sender


def setup(plugin: Plugin) -> None:
    @plugin.command
    def showcase(sender: Sender) -> None:
        plugin.boss_bar("Siege", progress=0.5)
        board = plugin.scoreboard("Kills")
        board["Nobody"] = -1
        plugin.after(2, board.remove)
        for player in plugin.server.players:
            board[player] = 3
            plugin.show_form(player, Question("Ready?", ""), print)
            player.close_forms()
            player.send_particle("minecraft:heart_particle", player.position)
        sender.reply("Shown.")
