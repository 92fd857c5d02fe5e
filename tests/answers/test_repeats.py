"""A figure that a paper gives in its abstract, introduction, evaluation and conclusion is one row."""

import pytest

from kg import Findings
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.libraries import column


def lathe():
    return (
        Draft("lathe", "Lathe", "2025")
        .says("Lathe is 13.9x faster than cuBLAS on an A100.", comparesWith="cuBLAS", usesHardware="A100")
        .claim("13.9x", 13.9, vs="cuBLAS", on="A100")
        .section("1 Introduction")
        .says("It is 13.9x faster than prior work.").claim("13.9x", 13.9, rival=("prior work", "prior"))
        .section("5 Evaluation")
        .says("On Llama-3-8B it is 13.9x faster than cuBLAS.", evaluatedOn="Llama-3-8B")
        .claim("13.9x", 13.9, vs="cuBLAS", workload="Llama-3-8B")
        .section("7 Conclusion")
        .says("Llama-3-8B runs 13.9x faster.").claim("13.9x", 13.9, workload="Llama-3-8B")
    )  # fmt: skip


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return workshop.add(tmp_path_factory.mktemp("repeats") / "library", lathe())


def test_only_a_mention_that_adds_a_part_is_listed_or_counted_again(library):
    for rows in (library.claims(all=True).claims, library.show("paper:lathe", all=True).claims):
        assert [row.paper_section for row in rows] == [None, "5 Evaluation"]
    assert library.stats().claims == len(column(library, "SELECT ?claim { ?paper kg:claims ?claim }")) == 2
    assert len(library.claims(workload="llama").claims) == 1
    assert len(library.paper("lathe").findings.claims) == 4
    assert library.check().problems == []


@pytest.mark.parametrize(
    ("value", "first", "second", "rows"),
    [
        (2, {"vs": "cuBLAS"}, {"vs": "cuBLAS"}, 1),
        (2, {"vs": "cuBLAS"}, {"vs": "cuDNN"}, 2),
        (2, {"vs": "cuBLAS"}, {}, 2),
        (2, {"vs": "cuBLAS"}, {"vs": "cuBLAS", "direction": "worse"}, 2),
        (2, {"vs": "cuBLAS"}, {"vs": "cuBLAS", "extractor": "user"}, 2),
        (1.9, {"vs": "cuBLAS", "measure": "latency"}, {"vs": "cuBLAS", "measure": "throughput"}, 2),
        (1.9, {"measure": "tail latency"}, {"measure": "latency"}, 1),
        (13.9, {"vs": "cuBLAS"}, {"rival": ("a CPU", "cpu")}, 2),
        (13.9, {"bound": "up_to"}, {"bound": "average"}, 2),
        (13.9, {"extractor": "llm:model"}, {}, 1),
    ],
)
def test_what_makes_a_repeat(value, first, second, rows):
    draft = Draft("lathe", "Lathe").section("5 Evaluation")
    for fields in (first, second):
        draft.says(f"Against a CPU it is {value}x.")
        draft.claim(f"{value}x", value, **{name: each for name, each in fields.items() if name != "extractor"})
        draft.claims[-1] = draft.claims[-1].model_copy(update={"extractor": fields.get("extractor", "by-hand")})
    kept = Findings(claims=draft.claims).distinct.claims
    assert len(kept) == rows and not any(claim.is_by_model for claim in kept)


def test_equal_figures_of_one_sentence_are_a_list():
    draft = Draft("lathe", "Lathe").section("5 Evaluation").says("It gains 1.25x and 1.250x.")
    draft.claim("1.25x", 1.25).claim("1.250x", 1.25)
    assert len(Findings(claims=draft.claims).distinct.claims) == 2
