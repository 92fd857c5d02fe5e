"""`kg show`: a system's lineage and uptake, and a paper's set-up and citations."""

from kg.model import Reference
from tests.answers import workshop
from tests.answers.workshop import ANVIL, BELLOWS, CHISEL, DRILL, Draft


def test_lineage_and_uptake_of_a_system(library):
    shown = library.show("bellows")
    assert [row.paper for row in shown.introduces] == [BELLOWS]
    assert [(row.relation, row.name) for row in shown.lineage] == [
        ("usesFramework", "CUDA"),
        ("usesFramework", "Triton"),
        ("comparesWith", "Anvil"),
        ("comparesWith", "cuBLASLt"),
    ]
    assert [(row.paper, row.outcome) for row in shown.comparesWith] == [(CHISEL, "win")]
    assert [(row.paper, row.reference) for row in shown.cited_by] == [
        (DRILL, f"arXiv:{BELLOWS}"),
        (CHISEL, "Bellows: Fused low-bit kernels. 2024."),
    ]
    assert [dict(row) for row in shown.by_year] == [
        {"year": 2025, "build_on": 1, "compare": 1, "ahead": 1, "behind": 0, "both": 0, "cite": 2, "in_library": 2}
    ]


def test_citations_are_blank_without_its_paper(kg, library):
    years = library.show("cublas").by_year
    assert [(row.year, row.ahead, row.behind, row.cite) for row in years] == [
        (2023, 1, 0, None),
        (2024, 1, 0, None),
        (2025, 0, 1, None),
    ]
    assert "    its figures behind\n" in kg("show", "cublas").out


def test_a_family_counts_the_citations_of_its_versions_and_not_of_offshoots(tmp_path):
    def citing(paper_id, cited):
        draft = Draft(paper_id, f"Study {paper_id}", "2025").says(f"{paper_id} uses cuBLAS and FA2.",
                                                                 usesFramework="cuBLAS, FA2")  # fmt: skip
        draft.section("1 Introduction").says("It is plain.")
        draft.fields["references"] = [Reference(text=f"arXiv:{cited}")]
        return draft

    library = workshop.add(
        tmp_path,
        Draft("2301.00001", "Version", "2023").says("We give FlashAttention-2.", introduces="FlashAttention-2"),
        Draft("2301.00002", "Offshoot", "2023").says("We give cuBLAS-Tuner.", introduces="cuBLAS-Tuner"),
        citing("2501.00001", "2301.00001"),
        citing("2501.00002", "2301.00002").says("And cuBLAS-Tuner.", usesFramework="cuBLAS-Tuner"),
    )
    assert [row.paper for row in library.show("flashattention").cited_by] == ["2501.00001"]
    assert library.show("cublas").cited_by == []


def test_a_paper_has_its_citations_both_ways(library):
    assert [row.paper for row in library.show(CHISEL).cites] == [BELLOWS, ANVIL]
    assert [row.paper for row in library.show(ANVIL).cited_by] == [CHISEL]


def test_a_paper_opens_with_its_set_up(kg, tmp_path):
    draft = (
        Draft("2601.00001", "Saw")
        .says("It runs on an H100.", usesHardware="H100")
        .section("5 Set-up")
        .says("We use 8 H100 and PyTorch 2.3.1.", confidence=0.7, usesHardware="H100", usesFramework="PyTorch")
    )
    draft.links[1:] = [
        draft.links[1].model_copy(update={"gpus": 8}),
        draft.links[2].model_copy(update={"version": "2.3.1"}),
    ]
    out = kg("show", "2601.00001", "--library", workshop.add(tmp_path, draft).path).out
    assert out.startswith("Saw\n  cards     8× H100\n  software  PyTorch 2.3.1\n")
    assert "“We use 8 H100 and PyTorch 2.3.1.” (5 Set-up, page 1)" in out
