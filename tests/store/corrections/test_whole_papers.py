"""Corrections to what a body adds: the parts of a link, and figures that repeat the abstract's."""

import pytest

from kg.store.corrections import CorrectionError
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.libraries import indexed

ID = "2401.00001"
SENTENCE = "Weft is 2.5x faster than cuBLAS."


def weft(*, in_abstract=True):
    draft = Draft(ID, "Weft").says(SENTENCE, comparesWith="cuBLAS")
    if in_abstract:
        draft.claim("2.5x", 2.5, vs="cuBLAS")
    draft.section("5 Evaluation").says("We use WeftKit on an H100.", usesFramework="WeftKit", usesHardware="H100")
    draft.says("A node has eight H100 GPUs, or 2 GPUs when short.").part_of("H100", gpus=8, words="eight")
    draft.says("All of it was built with release 1.2 or v1.3.").part_of("WeftKit", version="1.2", words="1.2")
    return draft.says(SENTENCE).claim("2.5x", 2.5, vs="cuBLAS")


@pytest.fixture
def library(tmp_path):
    return workshop.add(tmp_path / "library", weft())


def setups(library):
    rows = library.query(library.query_text("setups"))
    return {row["thing"]: (row["gpus"] or row["version"], row["sentence"][:6]) for row in rows}


def scopes(library):
    return {claim.span.field: claim.scope for claim in library.paper(ID).findings.claims}


def test_parts_reach_the_graph_and_outlive_a_merge_and_a_new_link(library):
    library.fix("merge-names WeftKit Loomware")
    library.fix(f"link {ID} usesHardware H100")
    assert setups(library) == {"NVIDIA H100": (8, "A node"), "Loomware": ("1.2", "All of")}
    edges = [edge for *_, edge in library.to_networkx().edges(data=True)]
    assert {edge.get("gpus") or edge.get("version") for edge in edges} == {8, "1.2", None}
    assert library.check().problems == []


def test_parts_can_be_set_and_cleared(library):
    library.fix(f"link {ID} usesHardware H100 gpus=2")
    library.fix(f"link {ID} usesFramework WeftKit version=1.3")
    assert setups(library) == {"NVIDIA H100": (2, "A node"), "WeftKit": ("1.3", "All of")}
    library.fix(f"link {ID} usesHardware H100 gpus=none")
    assert list(setups(library)) == ["WeftKit"]
    assert not any(b"/gpus>" in line for line in indexed(library))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("usesHardware H100 gpus=16", "no words such as “16 GPUs”"),
        ("usesFramework WeftKit version=9.9", "no words such as “9.9”"),
        ("usesFramework WeftKit gpus=8", "Only hardware in use"),
    ],
)
def test_a_part_that_does_not_fit_is_refused(library, words, cause):
    with pytest.raises(CorrectionError, match=cause):
        library.fix(f"link {ID} {words}")


def test_a_repeated_figure_means_the_abstracts_unless_a_quote_says_otherwise(library):
    library.fix(f"claim {ID} 2.5x scope=kernel")
    assert scopes(library) == {"abstract": "kernel", "body": None}
    library.fix(f'claim {ID} 2.5x scope=end-to-end quote="v1.3. Weft is 2.5x"')
    assert scopes(library) == {"abstract": "kernel", "body": "end-to-end"}


def test_rejecting_twice_takes_the_abstracts_and_then_the_bodys(library):
    library.fix(f"reject-claim {ID} 2.5x")
    assert list(scopes(library)) == ["body"]
    library.fix(f"reject-claim {ID} 2.5x")
    assert (scopes(library), [each.fault for each in library.corrections()]) == ({}, [None, None])


@pytest.mark.parametrize("at_first", [True, False])
def test_a_correction_keeps_its_place_when_the_extractors_change(tmp_path, at_first):
    workshop.add(tmp_path / "library", weft(in_abstract=at_first)).fix(f"claim {ID} 2.5x scope=kernel")
    library = workshop.extracting(tmp_path / "library", weft(in_abstract=not at_first))
    library.refresh(everything=True)
    assert [field for field, scope in scopes(library).items() if scope] == ["abstract" if at_first else "body"]


@pytest.mark.parametrize("found", [(True, True), (False, True), (True, False)])
def test_a_figure_that_was_added_stays_where_it_was_when_others_of_its_number_are_found(tmp_path, found):
    def draft(found):
        draft = Draft(ID, "Weft").says("Weft is a kernel library.").section("5 Evaluation")
        for sentence, is_found in zip(("It takes 3.7x less energy.", "It is 3.7x faster."), found, strict=True):
            draft.says(sentence)
            if is_found:
                draft.claim("3.7x", 3.7)
        return draft

    workshop.add(tmp_path / "library", draft((False, False))).fix(f"claim {ID} 3.7x metric=energy")
    library = workshop.extracting(tmp_path / "library", draft(found))
    library.refresh(everything=True)
    paper = library.paper(ID)
    of_energy = [claim.sentence_text(paper.paper) for claim in paper.findings.claims if claim.metric == "energy"]
    assert (of_energy, [each.fault for each in library.corrections()]) == (["It takes 3.7x less energy."], [None])


def test_a_refusal_lists_only_the_first_of_many_figures(tmp_path):
    draft = weft()
    for value in range(3, 23):
        draft.says(f"It is {value}x faster.").claim(f"{value}x", value)
    with pytest.raises(CorrectionError, match=r"Its claims: 2\.5x, 3x, .* 16x and 6 more\.$"):
        workshop.add(tmp_path / "library", draft).fix(f"reject-claim {ID} 99x")
