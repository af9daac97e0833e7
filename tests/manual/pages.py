"""Reading the README and the pages of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def prose(text):
    return _BLOCK.sub("", text)


def blocks(text, language):
    return [code for kind, code in _BLOCK.findall(text) if kind == language]


def snippets(language):
    """Each page's name with each of its `code spans`, and each line of its blocks in a language."""
    for page, text in PAGES.items():
        spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]
        for snippet in spans + "".join(blocks(text, language)).splitlines():
            yield page, snippet
