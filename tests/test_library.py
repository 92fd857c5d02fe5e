"""The public Python interface."""

import kg
from tests.libraries import WEFT, build


def test_every_public_name_loads():
    assert [getattr(kg, name).__name__ for name in kg.__all__] == kg.__all__


def test_analyze_finds_what_a_library_finds(tmp_path):
    stored = build(tmp_path, WEFT).paper("2401.00001").findings
    assert kg.analyze(WEFT, extractors="rules").claims == stored.claims != ()


def test_to_networkx_passes_the_selection_on(tmp_path):
    library = build(tmp_path, WEFT)
    assert 0 < len(library.to_networkx(selection=kg.Selection(kinds=("hardware",)))) < len(library.to_networkx())
