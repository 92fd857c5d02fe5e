"""`kg.Library`'s answers: the commands' options as keywords, and a pydantic model back."""

import pytest

from kg import KgError
from tests.answers.workshop import ANVIL, BELLOWS, CHISEL, DRILL


def test_claims_are_typed_rows(library):
    answer = library.claims(vs="cublas", on=["ampere", "hopper"], metric="throughput")
    [row] = answer.claims
    assert (row.paper, row.figure, row.value, row.outcome) == (ANVIL, "up to 2×", 2, "win")
    assert (row.baseline, row.card, row.scope) == (["cuBLAS"], ["A100"], "kernel")
    assert [row.paper for row in answer.card_not_found] == [DRILL]


def test_a_limit_cuts_the_rows_and_not_the_totals(library):
    answer = library.claims(limit=2)
    assert (len(answer.claims), answer.totals["claims"], len(library.claims(limit=0).claims)) == (2, 10, 10)
    assert library.claims(scope="kernel").left_out == {"scope": 7, "figure": 2}


def test_show_gives_an_entity_or_a_paper(library):
    card, paper = library.show("h100"), library.show("drill")
    assert (card.kind, card.memory_gb, [row.paper for row in card.usesHardware]) == ("card", 80, [BELLOWS])
    assert (card.definition, card.limitedBy) == (None, [])
    assert (paper.kind, paper.id, len(paper.claims)) == ("paper", DRILL, 4)


def test_new_stats_and_review(library):
    assert [row.paper for row in library.new(watch="fp4").watched] == [CHISEL]
    assert library.stats(limit=1).top_cards[0].model_dump() == {"name": "A100", "papers": 2}
    assert library.review().unsure_links == []
    assert library.review(below=1).unsure_links[0].keep.endswith(f"--library {library.path}")


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("claims", {}),
        ("show", {"name": "nvidia"}),
        ("new", {}),
        ("stats", {}),
        ("review", {"below": 1}),
        ("brief", {"on": "nvidia"}),
    ],
)
def test_an_answer_survives_json(library, method, options):
    answer = getattr(library, method)(**options)
    assert type(answer).model_validate_json(answer.model_dump_json()).model_dump() == answer.model_dump()
    assert type(answer).model_json_schema()["properties"].keys() >= answer.lists().keys()


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("claims", {"limit": -1}, "cannot be -1"),
        ("claims", {"since": 2025}, "Write it as"),
        ("claims", {"vs": "cublass2"}, "Did you mean"),
        ("new", {"adds": 0}, "cannot be 0"),
        ("review", {"below": 60}, "from 0 to 1"),
    ],
)
def test_mistakes_are_explained(library, method, options, message):
    with pytest.raises(KgError, match=message):
        getattr(library, method)(**options)
