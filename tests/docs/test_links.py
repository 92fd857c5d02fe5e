"""No link between pages, and no mention of a page in the code, is dead."""

import re

import pytest

from tests.docs.pages import PAGES, read
from tests.support import ROOT

MARKDOWN = [
    *PAGES,
    ROOT / "CHANGELOG.md",
    *(path for name in ("data", "exports", "training") for path in (ROOT / name).glob("*.md")),
]
CODE_FOLDERS = ("kg", "ontology", "benchmarks", "training", "examples")
CODE_SUFFIXES = {".py", ".js", ".html", ".ttl", ".rq", ".toml"}


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_dead(link, start):
    path, _, anchor = link.partition("#")
    target = start / path
    return not target.exists() or (anchor != "" and anchor not in anchors(target))


@pytest.mark.parametrize("page", MARKDOWN, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    links = [page.name + link if link.startswith("#") else link for link in links]
    assert [link for link in links if is_dead(link, page.parent)] == []


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read("README.md")] == []


def test_the_pages_that_the_code_names_exist():
    code = [path for name in CODE_FOLDERS for path in (ROOT / name).rglob("*") if path.suffix in CODE_SUFFIXES]
    named = {
        link for path in [*code, "pyproject.toml"] for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", read(path))
    }
    assert named and [link for link in named if is_dead(link, ROOT)] == []
