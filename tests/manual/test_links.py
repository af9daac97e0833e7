"""Whatever the manual points at is there, and so is each page that the code points at."""

import posixpath
import re

from tests.manual.pages import PAGES, ROOT, prose, snippets

FOLDERS = ("protocol", "world", "entity", "plugins", "server", "tests", "docker", "docs")
THE_READERS_OWN = re.compile(r"plugins/(hats|any-folder|requirements)|tests/test_mob")


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(PAGES[page])):
        path, _, anchor = target.partition("#")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
        yield (beside if path else page), anchor


def anchors(text):
    headings = re.findall(r"^#+ (.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    headings = {page: anchors(text) for page, text in PAGES.items()}
    broken = [
        (page, path, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not (anchor in headings.get(path, ()) if anchor else (ROOT / path).exists())
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {path for path, _ in links("README.md")} == {"README.md"}


def test_every_source_file_that_is_named_exists():
    missing = [
        (page, path)
        for page, path in snippets("sh")
        if re.fullmatch(rf"({'|'.join(FOLDERS)})/[a-z0-9_./-]*", path)
        and not THE_READERS_OWN.match(path)
        and not (ROOT / path).exists()
    ]
    assert missing == []


def test_every_page_that_the_code_names_exists():
    sources = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    named = {
        page
        for path in sources
        for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named - set(PAGES) == set()
