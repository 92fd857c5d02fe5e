"""Every part of a figure's row, from the store to each place that shows it."""

import csv
import io
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from kg import Library, Selection
from kg.graph.rdf.interchange import violations
from kg.vocabulary.roll_ups import is_gpu
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.libraries import column

LATHE = "2601.00005"
SETUP = "All runs use 8 H100 GPUs and Llama-3-8B."


def drafts():
    lathe = (
        Draft(LATHE, "Lathe", "2026")
        .says("We present Lathe, in FP8 with DPX.", introduces="Lathe", usesNumberFormat="FP8", usesFeature="DPX")
        .says(SETUP, usesHardware="H100", evaluatedOn="Llama-3-8B")
        .says("Its time to\nfirst token is 2x lower than half precision.")
        .claim("2x", 2, rival=("half precision", "precision", "FP16"), on="H100", gpus=8, workload="Llama-3-8B",
               measure="time to\nfirst token", whose="own")
        .says("It is a projected 40x faster than a \\textbf{32-core} Xeon.")
        .claim("40x", 40, rival=("a \\textbf{32-core} Xeon", "cpu"), estimated=True, whose="own")
        .says("It reaches 740 TFLOPs/s, which is 75% of peak, at 80% utilization.")
        .measurement("740 TFLOPs/s", 740, "TFLOP/s", on="H100", workload="Llama-3-8B", whose="own", confidence=0.5)
        .claim("75%", 75, rival=("peak", "peak"), share=True)
        .claim("80%", 80, metric="other", share=True, direction="neutral")
        .says("Triton is 3x faster than cuBLAS.", comparesWith="cuBLAS")
        .claim("3x", 3, vs="cuBLAS", whose="other")
        .says("Lathe is 4x faster than cuDNN.", comparesWith="cuDNN")
        .claim("4x", 4, vs="cuDNN", on="H100", gpus=8, measure="faster", whose="own")
        .says("It is 5x faster than an A100.", usesHardware="A100")
        .claim("5x", 5, against="A100")
        .says("It is 6x faster than an FPGA, and 7x than dense attention.")
        .claim("6x", 6, rival=("an FPGA", "hardware"))
        .claim("7x", 7, rival=("dense attention", "plain"))
    )  # fmt: skip
    twin = Draft("twin", "Twin").says(
        "We use FP8 and DPX on an A100 and an H100.",
        usesHardware="A100, H100",
        usesNumberFormat="FP8",
        usesFeature="DPX",
    )
    return lathe, twin


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    # With enough other papers, a change replaces one paper's triples rather than the whole index.
    others = (Draft(f"other-{number}", f"Other {number}").says(f"Study {number} is plain.") for number in range(4))
    return workshop.add(tmp_path_factory.mktemp("rows") / "library", *drafts(), *others)


@pytest.fixture
def library(original, tmp_path):
    return Library(shutil.copytree(original.path, tmp_path / "library"))


def row(library, figure):
    return next(each for each in library.claims(absolute=True).claims if each.figure.startswith(figure))


def test_the_terminal_shows_whole_rows(kg):
    lines = [" ".join(line.split()) for line in kg("claims", "--absolute").out.splitlines()]
    assert lines[5:16] == [
        "2× speed better time to first token · vs half precision (FP16) · on 8× H100 · for Llama-3-8B",
        "“Its time to first token is 2x lower than half precision.”",
        f"card, workload, gpus: “{SETUP}”",
        "40× speed better vs a 32-core Xeon · estimated · no card found",
        "“It is a projected 40x faster than a 32-core Xeon.”",
        "740 TFLOP/s speed on H100 · for Llama-3-8B · the paper's own",
        "75% of peak no card found",
        "80% no card found",
        "“It reaches 740 TFLOPs/s, which is 75% of peak, at 80% utilization.”",
        "3× speed neutral vs cuBLAS · not the paper's own · no card found",
        "“Triton is 3x faster than cuBLAS.”",
    ]


@pytest.mark.parametrize(
    ("versus", "figures"),
    [
        ("cpu", ["40×"]),
        ("GPU", ["5×"]),
        ("hardware", ["5×", "6×"]),
        ("fp16", ["2×"]),
        ("peak", ["75% of peak"]),
        ("xeon,dense attention", ["40×", "7×"]),
        ("fp8", []),
    ],
)
def test_versus_takes_a_kind_a_format_or_words(original, versus, figures):
    assert [each.figure for each in original.claims(vs=versus).claims] == figures


@pytest.mark.parametrize(
    ("words", "expected"), [("strong iGPU baselines", True), ("Arc A770", True), ("prior architectures", False)]
)
def test_a_gpu_is_told_from_other_accelerators_by_its_words(original, words, expected):
    assert is_gpu(None, words, original.vocabulary) is expected


def test_absolute_figures_come_only_on_request_and_in_show(original):
    assert "740 TFLOP/s" not in [each.figure for each in original.claims().claims]
    assert [each.figure for each in original.claims(on="hopper", absolute=True).claims] == ["2×", "740 TFLOP/s", "4×"]
    for name in ("lathe", "h100"):
        assert [each.figure for each in original.show(name).measurements] == ["740 TFLOP/s"]


def test_new_columns_follow_the_released_ones(kg):
    first, *_ = rows = list(csv.DictReader(io.StringIO(kg("claims", "--format", "csv").out)))
    new = list(first)[list(first).index("extractor") + 1 :]
    assert {name: first[name] for name in new} == {
        "against": "half precision",
        "against_kind": "precision",
        "gpus": "8",
        "workload": "Llama-3-8B",
        "whose": "own",
        "measure": "time to first token",
        "estimated": "false",
        "headline": "true",
        "paper_section": "",
        "other_sentences": f"card, workload, gpus: {SETUP}",
    }
    assert (first["baseline"], rows[2]["speedup"], rows[2]["outcome"]) == ("", "", "neutral")


def test_the_graph_has_each_part_with_its_quote(original):
    assert list(violations(original.to_rdflib())) == []
    rival = "SELECT ?said { ?claim kg:against [ kg:kind 'cpu' ; rdfs:label 'a 32-core Xeon' ; kg:sentence ?said ] }"
    assert column(original, rival) == [r"It is a projected 40x faster than a \textbf{32-core} Xeon."]
    card = """SELECT ?sentence { paper:2601.00005 kg:reports ?figure . ?figure a kg:Measurement ; kg:value 740.0 ;
        kg:partQuote [ kg:part kg:measuredOn ; kg:entity hardware:h100 ; kg:sentence ?sentence ] }"""
    assert column(original, card) == [SETUP]
    assert not original.query("ASK { ?figure a kg:Measurement, kg:Claim }")
    assert column(original, "SELECT ?n { ?c kg:againstFormat format:fp16 ; kg:gpus ?n }") == [8]
    assert not original.query("ASK { format:fp16 a kg:Baseline }")


def test_only_the_papers_own_figures_beat_anything(original):
    assert [each["beats"] for each in original.query(original.query_text("who-beats-whom"))] == ["NVIDIA A100", "cuDNN"]
    network = original.to_networkx(selection=Selection(projection="beats"))
    edges = {rival: attributes for _, rival, attributes in network.edges(data=True)}
    assert edges.keys() == {"hardware/a100", "software/cudnn"}
    assert [edges["software/cudnn"][name] for name in ("gpus", "card", "measure")] == [8, "NVIDIA H100", "faster"]
    assert "figures" not in original.to_networkx().edges[f"paper/{LATHE}", "software/cublas", "comparesWith"]


@pytest.mark.parametrize("query", ["features-by-architecture", "formats-by-architecture"])
def test_nothing_is_put_under_an_architecture_that_lacks_it(original, query):
    assert [each["architecture"] for each in original.query(original.query_text(query))] == ["Hopper"]


def test_show_keeps_fp8_and_ampere_apart(original):
    assert [[each.name for each in original.show(name).formats] for name in ("hopper", "ampere")] == [["FP8"], []]
    assert [each.name for each in original.show("fp8").cards] == ["H100"]


def test_min_confidence_leaves_out_an_unsure_measurement(original):
    counts = [len(original.snapshot(least).papers[0].findings.measurements) for least in (0.5, 0.6)]
    assert counts == [1, 0]


@pytest.mark.parametrize(
    ("change", "figure", "expected"),
    [
        ("7x --vs 'cpu:32-core xeon'", "7×", {"against": ["32-core Xeon"], "against_kind": ["cpu"], "baseline": []}),
        ("7x --vs fp16,cublas", "7×", {"against": ["half precision", "cuBLAS"], "baseline": ["cuBLAS"]}),
        ("7x --against a100", "7×", {"against": ["dense attention", "A100"], "baseline": ["A100"]}),
        ("6x --against none", "6×", {"against": []}),
        ("2x --vs none --on none", "2×", {"against": [], "card": [], "gpus": 8}),
        ("2x --set gpus=none --set workload=none --set measure=none --set whose=none", "2×",
         {"gpus": None, "workload": [], "measure": None, "whose": None}),
        ("7x --set gpus=8 --set workload=llama-3-8b --set 'measure=Time to first token' --set estimated=true", "7×",
         {"gpus": 8, "workload": ["Llama-3-8B"], "measure": "time to first token", "estimated": True}),
        ("4x --set whose=other", "4×", {"outcome": "neutral", "speedup": None}),
        ("3x --set direction=worse", "3×", {"outcome": "loss", "whose": "own"}),
        ("75% --vs cublas", "75%", {"figure": "75% of cuBLAS", "speedup": 1.3333}),
        ("'740 TFLOP/s' --on a100", "740", {"card": ["A100"]}),
        ("'740 tflops/s' --set whose=other", "740", {"whose": "other"}),
        ("740 --set gpus=8", "740", {"gpus": 8}),
    ],
)  # fmt: skip
def test_each_part_can_be_set_or_cleared(kg, library, change, figure, expected):
    ran = kg("fix", "claim", "lathe", *shlex.split(change))
    assert ran.status == 0, ran.err
    corrected = row(library, figure)
    assert {name: getattr(corrected, name) for name in expected} == expected
    assert library.check(everything=True).problems == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("7x --vs 'plain:sparse attention'", "does not have the words"),
        ("7x --vs cpu", "does not have the words"),
        ("7x --vs bf16", "does not have the words"),
        ("7x --set measure=goodput", "does not have the words"),
        ("7x --set workload=BERT", "does not name"),
        ("7x --set gpus=64", "64 GPUs"),
        ("7x --set gpus=0", "gpus"),
        ("740 --vs cublas", "absolute figure"),
        ("'75 ms' --reject", "No claim"),
    ],
)
def test_what_the_paper_does_not_say_is_refused(kg, library, change, message):
    ran = kg("fix", "claim", "lathe", *shlex.split(change))
    assert ran.status and message in ran.err and library.corrections() == []


def test_a_part_that_is_set_is_quoted_and_one_that_goes_is_not(library):
    library.fix(f"claim {LATHE} 7x gpus=8")
    assert [(each.parts, each.quotes) for each in row(library, "7×").other_sentences] == [(["gpus"], ["8 H100"])]
    library.fix(f"claim {LATHE} 7x gpus=none")
    assert row(library, "7×").other_sentences == []


def test_a_rejected_card_or_workload_leaves_the_figures(library):
    library.fix(f"reject {LATHE} H100")
    library.fix(f"reject {LATHE} Llama-3-8B")
    assert [(row(library, each).card, row(library, each).workload) for each in ("2×", "740")] == [([], [])] * 2
    assert row(library, "740").other_sentences == []
    assert not library.query("ASK { ?quote a kg:PartQuote ; kg:entity ?entity }")


def test_a_merge_reaches_rivals_workloads_and_their_quotes(library):
    library.merge("cuDNN", "cuBLAS")
    library.merge("Llama-3-8B", "BERT")
    assert (row(library, "4×").baseline, row(library, "4×").against) == (["cuBLAS"], ["cuDNN"])
    assert (row(library, "740").workload, row(library, "740").other_sentences[0].parts) == (
        ["BERT"],
        ["card", "workload"],
    )
    assert library.check(everything=True).problems == []


def test_a_measurement_is_rejected_and_added(kg, library):
    assert kg("fix", "reject", "lathe", "740", "TFLOP/s").status == 0
    assert not library.query("ASK { ?figure a kg:Measurement }")
    library.fix(f'claim {LATHE} "740 TFLOPs/s" metric=speed on=H100')
    assert (row(library, "740").figure, row(library, "740").card) == ("740 TFLOPs/s", ["H100"])


def test_a_corrected_measurement_outlasts_an_extractor_that_misses_it(library):
    library.fix(f"claim {LATHE} 740 gpus=8")
    library.refresh(everything=True, extractors="names")
    assert (row(library, "740").figure, row(library, "740").gpus) == ("740 TFLOP/s", 8)


def test_a_removed_paper_leaves_no_triple(library):
    library.remove(LATHE)
    assert not library.query(f"ASK {{ ?node ?property ?value FILTER CONTAINS(STR(?node), '{LATHE}') }}")


def test_check_verifies_the_quotes_of_parts(library):
    with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
        database.execute("""UPDATE papers SET findings = replace(findings, '"text":"8 "', '"text":"9 "')""")
    assert {problem.split(" is not at")[0] for problem in library.check().problems} == {f"{LATHE}: the quote '9 '"}
