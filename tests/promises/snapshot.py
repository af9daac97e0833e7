"""promised.txt: what programs may rely on."""

from pathlib import Path

from tests.promises import facts
from tests.promises.interfaces import interfaces
from tests.promises.python_api import PythonApi

PATH = Path(__file__).with_name("promised.txt")
HOW_TO_RECORD = "python -m tests.promises"

_HEADER = f"""\
# What programs may rely on in every later release. facts.py explains the lines.
# `{HOW_TO_RECORD}` records additions, and refuses anything else.
"""


class Survey:
    """The code as it is today."""

    def __init__(self):
        api = PythonApi()
        self.private_types = api.private_types
        self.facts = api.facts + interfaces()
        self._all = api.facts + api.inherited + self.facts[len(api.facts) :]

    def broken(self, path=PATH):
        return facts.broken(facts.parse(path.read_text(encoding="utf-8")), self._all)

    def unrecorded(self, path=PATH):
        recorded = set(facts.parse(path.read_text(encoding="utf-8")))
        return [str(fact) for fact in self.facts if fact not in recorded]

    def record(self, path=PATH):
        """Returns the promises that are broken. If there are any, nothing is written."""
        if not (broken := self.broken(path)):
            lines = "".join(f"{fact}\n" for fact in self.facts)
            path.write_text(_HEADER + lines, encoding="utf-8", newline="\n")
        return broken
