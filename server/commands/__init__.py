"""Commands from the console and from chat.

`declaration` turns typed functions into commands, with the annotations in `parameters`. That one
declaration drives parsing, `help` and the client's completion. The server's own are in `builtin`.
"""

from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.dispatch import Commands
from wildrock.server.commands.errors import CommandError

__all__ = ["Access", "Command", "CommandError", "Commands", "Context"]
