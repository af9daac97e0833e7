"""Each command line and setting that the manual shows is one that would be accepted."""

import re
from dataclasses import replace

from tests.manual.pages import PAGES, ROOT, blocks, snippets
from wildrock.entity.mobs import COW
from wildrock.server.cli import main
from wildrock.server.commands import Access, CommandError, Context
from wildrock.server.config.properties import KEYS, parse_settings

EXAMPLE_MOBS = ("my:gem_cow", "example:hopper", "meadow:gardener", "dusk:moth")
NOT_AS_TYPED = re.compile(r"\b[A-Z]{3,}\b|[<|(?]| \[[a-z]")
"""A placeholder, or a formula that happens to begin like a command."""


def shown(pattern, language="sh"):
    found = [
        (page, match) for page, line in snippets(language) for match in re.findall(pattern, line)
    ]
    assert found, f"the manual has nothing like {pattern}"
    return found


def test_sub_commands_and_their_flags_exist():
    usages = shown(r"(?:^|&& |exec \S+ (?:-- )?|docker run .* )wildrock ([a-z][\w-]*)([^&]*)")
    for page, (name, arguments) in usages:
        assert name in main.commands, page
        flags = {flag for parameter in main.commands[name].params for flag in parameter.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= flags, (page, name)
    assert {name for page, (name, _) in usages if page == "docs/running.md"} == set(main.commands)


def test_make_targets_benchmarks_and_modules_exist():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert [(page, name) for page, name in shown(r"^make ([\w-]+)") if name not in targets] == []

    benchmarks = [(page, f"tests.benchmarks.{name}") for page, name in shown(r"BENCH=([a-z]\w+)")]
    for page, module in benchmarks + shown(r"python -m ((?:tests|wildrock)[\w.]+)"):
        path = ROOT.joinpath(*module.removeprefix("wildrock.").split("."))
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), (page, module)


def test_settings_exist_and_take_the_values_shown():
    for page, (key, value) in shown(r"--set ([a-z][\w-]*)=([^\s\"]+)"):
        parse_settings({key: value}, page)
    for page, (key, value) in shown(r"^([a-z][a-z0-9-]*)=(\S+)$", "properties"):
        if "-" in key or key in KEYS:  # Anything else is a keyword argument in Python.
            parse_settings({key: value}, page)


def test_console_commands_parse(playtest):
    def examples(plugin):
        for mob in EXAMPLE_MOBS:
            plugin.add_mob(replace(COW, id=mob))

    playtest.load(examples)
    game = playtest.server
    known = {name: each for each in game.commands.allowed(Access.CHEATS) for name in each.names}
    console = Context(game, None, print)
    usages = "\n".join(usage for command in known.values() for usage in command.usages)

    def mistake(line):
        name = line.split()[0]
        try:
            known[name].read(line, len(name), console)
        except (KeyError, CommandError) as error:
            return repr(error)

    def is_a_whole_command(span):
        name, _, arguments = span.partition(" ")
        return name in known and arguments and f"/{span} " not in usages

    in_blocks = (block for text in PAGES.values() for block in blocks(text, "console"))
    lines = {line.removeprefix("/") for line in "".join(in_blocks).splitlines()}
    spans = {span.removeprefix("/") for _, span in snippets("console")}
    lines |= {span for span in spans if is_a_whole_command(span) and not NOT_AS_TYPED.search(span)}
    assert "time set night" in lines
    assert {line: why for line in lines if (why := mistake(line))} == {}
