"""Turning plugins' functions into the server's commands."""

from collections.abc import Callable
from functools import partial

from wildrock.plugins.commands import CommandError, CommandForm
from wildrock.server.commands import Access, Command, Commands, Context
from wildrock.server.commands.declaration import Overload, Parameter, check_description
from wildrock.server.commands.parameters.scalars import Keywords
from wildrock.server.plugin_host.signatures import MOST_PARAMETERS, read_signature

_MOST_FORMS = 200


class PluginCommands:
    """All forms that begin with one word make one command, which is rebuilt when they change."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._forms: dict[str, dict[CommandForm, Overload]] = {}

    def add(self, form: CommandForm) -> Callable[[], None]:
        """Returns what takes it away again."""
        name = form.words[0]
        check_description(name, form.description)
        forms = self._forms.get(name, {})
        if others := [other.owner for other in forms if other.owner != form.owner]:
            raise ValueError(f"there is a command called {name} already, from plugin {others[0]}")
        if len(forms) == _MOST_FORMS:
            raise ValueError(f"a command has at most {_MOST_FORMS} forms")
        self._rebuild(name, {**forms, form: _overload(form)})
        return partial(self._remove, form)

    def _remove(self, form: CommandForm) -> None:
        name = form.words[0]
        self._rebuild(name, {f: o for f, o in self._forms[name].items() if f is not form})

    def _rebuild(self, name: str, forms: dict[CommandForm, Overload]) -> None:
        if not forms:
            self._commands.remove(name)
            del self._forms[name]
            return
        plain = [form for form in forms if len(form.words) == 1]
        aliases = tuple(dict.fromkeys(alias for form in plain for alias in form.aliases))
        descriptions = (form.description for form in (*plain, *forms) if form.description)
        description = next(descriptions, "From a plugin.")
        command = Command(name, description, Access.EVERYONE, aliases=aliases)
        # Sub-commands first, or `arena start` would be read as `arena <name: string>`.
        command.overloads += (forms[form] for form in sorted(forms, key=lambda f: -len(f.words)))
        self._commands.add(command, replacing=name in self._forms)
        self._forms[name] = forms


def _overload(form: CommandForm) -> Overload:
    for_players, parameters = read_signature(form.function)
    spellings = [*((word,) for word in form.words[:-1]), (form.words[-1], *form.aliases)][1:]
    keywords = [Parameter(words[0], Keywords(words), optional=False) for words in spellings]
    if len(keywords) + len(parameters) > MOST_PARAMETERS:
        raise TypeError(f"a command has at most {MOST_PARAMETERS} words and parameters")

    def run(context: Context, *arguments: object) -> None:
        if for_players and context.player is None:
            raise CommandError(f"Only players can use /{' '.join(form.words)}.")
        form.call(context.player if for_players else context, *arguments[len(keywords) :])

    return Overload(run, (*keywords, *parameters), form.permission)
