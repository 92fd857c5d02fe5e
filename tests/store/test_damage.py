"""A damaged row is named, never a traceback, and `kg check --repair` mends it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from kg import Library
from tests.libraries import LOOM, WEFT, build, exported, run, write_jsonl

ID = WEFT.arxiv_id
DAMAGE = {
    "record cut short": (f"UPDATE records SET content = '{{' WHERE paper = '{ID}'", "cannot be read"),
    "record of other bytes": (f"UPDATE records SET content = CAST(x'ff00' AS TEXT) WHERE paper = '{ID}'", "cannot be"),
    "record gone": (f"DELETE FROM records WHERE paper = '{ID}'", "it is not what its records say"),
    "paper gone": (f"DELETE FROM papers WHERE id = '{ID}'", "is in no paper"),
    "findings": (f"UPDATE papers SET findings = '{{' WHERE id = '{ID}'", "cannot be read"),
    "extracted": (f"UPDATE papers SET extracted = '[1]' WHERE id = '{ID}'", "cannot be read"),
    "authors": (f"UPDATE papers SET authors = '7' WHERE id = '{ID}'", "cannot be read"),
    "author": (f"UPDATE papers SET authors = '[7]' WHERE id = '{ID}'", "cannot be read"),
    "details": (f"UPDATE papers SET details = x'ff' WHERE id = '{ID}'", "cannot be read"),
    "title": (f"UPDATE papers SET title = CAST(x'ff' AS TEXT) WHERE id = '{ID}'", "cannot be read"),
    "label": (f"UPDATE papers SET label = CAST(x'ff' AS TEXT) WHERE id = '{ID}'", "cannot be read"),
    "names": (f"DELETE FROM names WHERE record LIKE '{ID}%'", "its ids no longer find it"),
    "abstract": (f"UPDATE papers SET abstract = 'Other words.' WHERE id = '{ID}'", "not what its records say"),
    "quote": ("UPDATE papers SET findings = replace(findings, 'cuBLAS', 'cuDNN')", "the quote 'cuDNN' is not at"),
    "claims": (f"DELETE FROM claims WHERE paper = '{ID}'", "claims"),
    "uses": ("DELETE FROM uses WHERE entity = 'hardware/h100'", "list of entities"),
}


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    library = build(tmp_path_factory.mktemp("damage") / "library", WEFT, LOOM)
    library.fix(f"reject {ID} Triton")
    return library


def damaged(pristine, folder, *statements):
    library = Library(shutil.copytree(pristine.path, folder / "library"))
    with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
        for statement in statements:
            database.execute(statement)
    return library


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_repaired(pristine, tmp_path, capsys, kind):
    statement, problem = DAMAGE[kind]
    library = damaged(pristine, tmp_path, statement)
    checked = run(capsys, "check", "--library", library.path)
    assert checked.status == 1 and f"{ID}: " in checked.out and problem in checked.out and "--repair" in checked.out
    assert library.repair().repaired == [ID]
    assert library.check().problems == []
    assert exported(library) == exported(pristine)


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        ("record cut short", ["add", "FILE"]),
        ("record cut short", ["refresh", "--all"]),
        ("record of other bytes", ["fix", "reject", ID, "H100"]),
        ("findings", ["show", ID]),
        ("findings", ["claims"]),
        ("findings", ["new"]),
        ("findings", ["remove", ID]),
        ("details", ["export", "OUT"]),
        *((kind, ["export", "GEXF"]) for kind in ("findings", "details", "authors")),
        ("authors", ["search", "weft"]),
        ("author", ["list", "weft:"]),
    ],
)
def test_a_command_that_meets_damage_names_it(pristine, tmp_path, capsys, kind, command):
    library = damaged(pristine, tmp_path, DAMAGE[kind][0])
    files = {"FILE": write_jsonl(tmp_path / "again.jsonl", [WEFT]), "OUT": tmp_path / "graph.ttl"}
    files["GEXF"] = tmp_path / "graph.gexf"
    ran = run(capsys, *(files.get(word, word) for word in command), "--library", library.path)
    assert ran.status == 1 and f"{ID} is damaged. `kg check --repair`" in ran.err


def test_a_paper_of_which_nothing_is_left_is_taken_out_and_can_be_added_again(pristine, tmp_path, capsys):
    library = damaged(pristine, tmp_path, DAMAGE["record cut short"][0], DAMAGE["findings"][0])
    ran = run(capsys, "check", "--repair", "--library", library.path)
    assert ran.status == 0 and f"Nothing of {ID} could be read" in ran.out
    library.add(WEFT, extractors="rules")
    assert exported(library) == exported(pristine)


def test_damage_to_the_history_stops_nothing(pristine, tmp_path):
    [addition] = damaged(pristine, tmp_path, "UPDATE adds SET inputs = '{'").history()
    assert (addition.inputs, len(addition.papers)) == ((), 2)
