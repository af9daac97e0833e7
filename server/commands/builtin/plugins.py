"""plugins and reload."""

from wildrock.plugins.loading.entry import Entry
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.turns import Steps

PLUGINS = Command("plugins", "List the plugins and their state.", Access.OPERATOR)
RELOAD = Command("reload", "Reload one plugin, or all and the ecology profiles.", Access.OPERATOR)
COMMANDS = (PLUGINS, RELOAD)


@PLUGINS.overload
def plugins(context: Context) -> None:
    entries = context.game.plugins.entries.values()
    context.reply(f"Plugins ({len(entries)}):" if entries else "There are no plugins.")
    for entry in entries:
        title = f"{entry.name} {entry.info.version}".strip()
        context.reply(f"{title}: {_state(entry)}. {entry.info.description}".strip())


@RELOAD.overload
def reload(context: Context, plugin: str | None = None) -> None:
    def steps() -> Steps:
        yield  # A plugin may have run this command itself, from within the code that is to go.
        ecology = context.game.ecology
        had_files = ecology.file_count
        if plugin is None:
            ecology.read_files()
            _reload_packs(context)
        outcomes = context.game.plugins.reload(plugin)
        for outcome in outcomes:
            (context.reply if outcome.succeeded else context.report_failure)(outcome.message)
        if not outcomes:
            context.reply("There are no plugins.")
        for problem in ecology.problems:
            context.report_failure(problem)
        if plugin is None and (had_files or ecology.file_count):
            context.reply(f"Reloaded the {'other ' * bool(ecology.problems)}ecology profiles.")

    context.game.commands.spread(context, steps())


def _reload_packs(context: Context) -> None:
    if report := context.game.addons.reload():
        tell = context.report_failure if report.errors else context.reply
        tell(f"Reloaded the add-on packs; the log has the details. {report.summary()}")


def _state(entry: Entry) -> str:
    if entry.plugin is None:
        return f"failed: {entry.problem}"
    if entry.problem:
        return f"running its previous version, as the new one failed: {entry.problem}"
    return "running"
