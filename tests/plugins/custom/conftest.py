import textwrap

import pytest

_PRELUDE = """
from dataclasses import dataclass, replace
from wildrock.entity import *
from wildrock.entity.mobs import PIG
"""


@pytest.fixture
def write(tmp_path):
    """Saves a plugin's source, anew for each reload."""

    def write(source, name="zoo"):
        path = tmp_path / f"{name}.py"
        path.write_text(_PRELUDE + textwrap.dedent(source))
        return path

    return write
