"""The manual names all that the product offers, and nothing that it lacks."""

import re

import pytest
import typer

import kg
from kg.cli.app import make_app
from kg.graph.rdf import saved
from kg.sources.formats import FORMATS
from tests.docs.pages import PAGES, read
from tests.support import ROOT

MANUAL = "\n".join(map(read, PAGES))


def commands(command, path="kg"):
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}")


COMMANDS = dict(commands(typer.main.get_command(make_app())))


def flags(command):
    return {"--help"} | {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}


def test_every_command_is_in_the_manual():
    assert {"kg add", "kg fix undo"} <= COMMANDS.keys()
    assert [path for path in COMMANDS if not re.search(rf"{path}(?![\w-])", MANUAL)] == []


def test_every_option_is_in_the_manual():
    missing = {flag for command in COMMANDS.values() for flag in flags(command) if flag.startswith("--")}
    missing -= set(re.findall(r"--[a-z-]+", MANUAL))
    assert missing == {"--open"}  # It is the default, and the manual has `--no-open`.


def test_every_option_is_explained_in_the_help():
    assert [(path, each.name) for path, command in COMMANDS.items() for each in command.params if not each.help] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_commands_and_options_that_are_shown_exist(page):
    for line in re.findall(r"(?:^|`|\$ |&& |\| )(kg [a-z][^`#|&\n]*)", read(page), re.M):
        words = line.split()
        command = COMMANDS.get(" ".join(words[:3])) or COMMANDS[" ".join(words[:2])]
        assert {word for word in words if word.startswith("--")} <= flags(command), line


def test_every_setting_is_in_the_manual():
    settings = {name for path in (ROOT / "kg").rglob("*.py") for name in re.findall(r"\bKG_[A-Z_]*[A-Z]\b", read(path))}
    assert "KG_LIBRARY" in settings and [name for name in settings if name not in MANUAL] == []


def test_every_input_format_is_in_the_manual():
    assert [name for name in FORMATS if f"`{name}`" not in read("docs/papers.md")] == []


def test_every_saved_query_is_in_the_manual():
    assert [name for name in saved.names() if f"`{name}`" not in read("docs/queries.md")] == []


def test_every_public_name_is_in_the_manual():
    page = read("docs/python.md")
    assert [name for name in kg.__all__ if f"kg.{name}" not in page] == []
    assert [name for name in dir(kg.Library) if not name.startswith("_") and f"`{name}`" not in page] == []


def test_the_graph_terms_that_are_shown_exist():
    defined = set(re.findall(r"^kg:\w+", read("ontology/kg.ttl"), re.M))
    assert set(re.findall(r"\bkg:\w+", MANUAL)) - defined == set()
