import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import UsageError
from kg.extract import Pipeline, version
from kg.model import Findings, Paper, Rival
from kg.resources import DATA
from kg.vocabulary import load_vocabulary

PIECES = [
    *"(),.;:/-$\\{}%×~\n😀ß", " ", " ", " ", "We ", "present ", "Weft", "cuBLAS", "H100", "RTX ", "4090",
    "T4", "2", "0", "1.5x", "100%", "faster ", "than ", "less time ", "by ", "and ", "on ", "respectively",
    "kernel fusion", "TMA", "half", "10^9",
    " ms", " GB", " per second", "from ", " to ", "8 GPUs", "±", "1e99", "10⁴", " million",
]  # fmt: skip


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=60))
def test_any_text_gives_findings_that_quote_it(pipeline, text):
    paper = Paper(title=text[:20], abstract=text, body=text)
    analysis = pipeline.run(paper)
    assert not analysis.failures + analysis.dropped
    for finding in (*analysis.findings.links, *analysis.findings.results):
        assert paper.text(finding.span.field)[finding.span.start : finding.span.end] == finding.span.text
        assert finding.span.text in finding.sentence_text(paper)


def test_a_long_text_is_read_to_its_end(analyze):
    findings = analyze(
        "We study solvers. " + "The method is simple. " * 800 + "It is 2x faster than cuBLAS on an H100."
    )
    (claim,) = findings.claims
    assert (claim.baselines[0].name, claim.hardware[0].name) == ("cuBLAS", "NVIDIA H100")


def test_the_learned_extractors_are_the_default_and_take_their_rules_places():
    vocabulary = load_vocabulary()
    assert Pipeline(vocabulary).names == Pipeline(vocabulary, ["rules", "learned"]).names
    assert "learned-names" in Pipeline(vocabulary).names
    assert "names" not in Pipeline(vocabulary).names
    assert not [name for name in Pipeline(vocabulary, ["rules"]).names if "learned" in name]


def test_an_unknown_extractor_is_named_with_the_choices():
    with pytest.raises(UsageError, match=r"'rulez'.*rules, learned"):
        Pipeline(load_vocabulary(), ["rulez"])


def test_the_weights_are_small_and_plain_numbers():
    assert sum(path.stat().st_size for path in (DATA / "models").iterdir()) <= 10_000_000
    with np.load(DATA / "models" / "network.npz", allow_pickle=False) as stored:
        assert {stored[name].dtype.kind for name in stored.files} <= set("iuf")


@pytest.mark.parametrize(
    ("changed", "rules_change", "learned_change"),
    [
        ("kg/extract/rules/stance.py", True, True),
        ("kg/text/cleaning.py", True, True),
        ("data/claim-words.toml", True, True),
        ("kg/extract/learned/parts.py", False, True),
        ("data/models/network.npz", False, True),
        ("data/hardware.csv", False, False),
    ],
)
def test_a_version_is_a_hash_of_code_data_and_weights(changed, rules_change, learned_change, tmp_path, monkeypatch):
    def versions():
        return [version.our_version.__wrapped__(learned=learned) for learned in (False, True)]

    before = versions()
    for name, folder in (("_PACKAGE", "kg"), ("DATA", "data")):
        monkeypatch.setattr(version, name, shutil.copytree(getattr(version, name), tmp_path / folder))
    assert versions() == before
    with (tmp_path / changed).open("ab") as file:
        file.write(b" ")
    assert [old != new for old, new in zip(before, versions(), strict=True)] == [rules_change, learned_change]


def run_after_the_rules(change):
    class Later:
        def extract(self, document, earlier):
            return Findings(claims=(change(earlier.claims[0]),))

    pipeline = Pipeline(load_vocabulary(), ["rules"])
    pipeline._extractors["later"] = Later()
    return pipeline.run(Paper(abstract="Our kernel is 2x faster than cuBLAS on an H100."))


def test_a_later_extractors_row_for_the_same_figure_replaces_the_earlier():
    (claim,) = run_after_the_rules(lambda claim: claim.replace(scope="kernel")).findings.claims
    assert (claim.extractor, claim.scope) == ("later", "kernel")


@pytest.mark.parametrize(
    "invented",
    [
        lambda claim: {"measure": "time to first token"},
        lambda claim: {"against": (Rival(text="the serial code", kind="cpu"),)},
        lambda claim: {"quotes": (claim.quotes[0].model_copy(update={"sentence": (0, 3)}),)},
    ],
)
def test_a_row_with_a_part_that_is_not_in_the_paper_is_dropped(invented):
    analysis = run_after_the_rules(lambda claim: claim.model_copy(update=invented(claim)))
    assert len(analysis.dropped) == 1
    assert [claim.extractor for claim in analysis.findings.claims] == ["claims"]
