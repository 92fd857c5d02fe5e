"""The public Python interface."""

import doctest

import kg
from tests.libraries import WEFT, build
from tests.support import ROOT


def test_every_public_name_loads_and_is_documented():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for name in kg.__all__:
        assert getattr(kg, name).__name__ == name
        assert f"kg.{name}" in page
    for name in dir(kg.Library):
        assert name.startswith("_") or f"`{name}" in page, name


def test_the_example_in_the_docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert results.attempted > 5 and not results.failed


def test_the_query_and_the_corrections_in_the_docs(tmp_path):
    def block(page, language):
        return (ROOT / "docs" / page).read_text(encoding="utf-8").partition(f"```{language}\n")[2].partition("```")[0]

    (tmp_path / "vocabulary").mkdir()
    (tmp_path / "vocabulary" / "hardware.csv").write_text(block("corrections.md", "csv"), encoding="utf-8")
    library = build(tmp_path, WEFT)
    assert [term.name for term in library.vocabulary.find("our big card")] == ["NVIDIA H100"]
    assert [(row["value"], row["card"]) for row in library.query(block("ontology.md", "sparql"))] == [
        (2.5, "NVIDIA H100")
    ]
    (tmp_path / "corrections.txt").write_text(block("corrections.md", "text"), encoding="utf-8")
    applied = [entry.correction.verb for entry in library.corrections() if not entry.fault]
    assert applied == ["reject", "claim", "reject-claim", "distinct-names"]


def test_analyze_finds_what_a_library_finds(tmp_path):
    stored = build(tmp_path, WEFT).paper("2401.00001").findings
    assert kg.analyze(WEFT, extractors="rules").claims == stored.claims != ()


def test_to_networkx_passes_the_selection_on(tmp_path):
    library = build(tmp_path, WEFT)
    assert 0 < len(library.to_networkx(selection=kg.Selection(kinds=("hardware",)))) < len(library.to_networkx())
