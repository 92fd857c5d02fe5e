"""A whole paper's set-up and results, with the default extractors. The papers are made up."""

import pytest

from kg.extract import Pipeline
from kg.extract.record import as_record
from kg.model import Paper
from kg.vocabulary import load_vocabulary

ABSTRACT = "We present Weft, a serving system. It has up to 2.7× higher throughput than state-of-the-art systems."
BODY = """1 Introduction

Serving engines such as Orca [3] batch requests, and many are written in TensorFlow.
Llama 3 was trained on H100 GPUs [2].

4 Implementation

Weft is implemented in PyTorch 2.3.1, and uses NCCL for its collectives.

5 Evaluation

5.1 Experimental Setup

Testbed. We run all experiments on 4 nodes, each with eight NVIDIA A100 GPUs.

Workloads. We serve OPT-13B and OPT-66B, with requests from the ShareGPT dataset [7].

Baselines. We compare Weft with two systems, vLLM [4] and Loomserve [5]. Weft-NoFuse is Weft without fusion.

5.2 Comparison with Prior Work

On ShareGPT, Weft achieves up to 2.7× higher throughput than Loomserve, and 1.4× higher throughput than vLLM.

Weft is 1.3× faster than Weft-NoFuse.

Acknowledgments

We thank the authors of Triton and JAX for their help.
"""


@pytest.fixture(scope="module")
def read():
    pipeline = Pipeline(load_vocabulary(), ["learned"])

    def read(body, abstract=ABSTRACT):
        starts = (0, body.index("5 Evaluation"))
        paper = Paper(title="Weft: Fused Serving", abstract=abstract, body=body, page_starts=starts)
        analysis = pipeline.run(paper)
        assert not analysis.failures + analysis.dropped
        return as_record(paper, analysis.findings, pipeline.vocabulary)

    return read


def evaluation(text):
    return f"5 Evaluation\n\n{text}\n"


def names(items):
    return {item["name"] for item in items}


def test_roles(read):
    paper = read(BODY)
    assert {each["name"]: each.get("version") for each in paper["frameworks"]} == {"PyTorch": "2.3.1", "NCCL": None}
    assert names(paper["baselines"]) == {"vLLM", "Loomserve"}
    assert {name.partition("-")[0] for name in names(paper["workloads"])} == {"OPT", "ShareGPT"}
    assert len(paper["workloads"]) == 2
    assert [(card["model"], card["gpus"]) for card in paper["hardware"] if card["role"] == "used"] == [("A100", 32)]


@pytest.mark.parametrize(
    "text",
    [
        "Baselines. We compare with these systems:\n\n• Loomserve [5]. We use Loomserve with the llama.cpp backend.",
        "We use the original implementation in Hugging Face Transformers as the baseline.",
        "We compare with vLLM. We use vLLM v0.2.5 and its default server. Weft is 2× faster than vLLM.",
        "We count FLOPs by the usual formula, following Megatron-LM [16].",
        "Weft supports the Megatron-LM style of parallelism.",
    ],
)
def test_what_a_paper_is_not_built_on(read, text):
    assert read(evaluation(text))["frameworks"] == []


def test_a_baselines_variant_in_brackets_is_no_baseline(read):
    text = (
        "Baselines. We compare Weft with Orca (Oracle), which knows each length.\n\n"
        "Weft is 1.7× faster than Orca (Oracle). On long prompts, Weft is 2.2× faster than Orca (Oracle)."
    )
    assert names(read(evaluation(text))["baselines"]) == {"Orca"}


def test_the_abstracts_figure_gets_its_card_and_rival_with_their_own_quotes(read):
    (claim,) = (claim for claim in read(BODY)["claims"] if claim["field"] == "abstract")
    assert (claim["hardware"], claim["baselines"], claim["direction"]) == (["A100"], ["Loomserve"], "better")
    quotes = {quote["part"]: quote for quote in claim["quotes"]}
    assert quotes["against"]["start"] == BODY.index("Loomserve, and")
    assert quotes["hardware"]["text"].endswith("A100")
    assert quotes["hardware"]["page"] == 2


def test_the_bodys_figures(read):
    claims = [claim for claim in read(BODY)["claims"] if claim["field"] == "body"]
    assert [(claim["value"], claim["baselines"]) for claim in claims] == [
        (2.7, ["Loomserve"]),
        (1.4, ["vLLM"]),
        (1.3, []),
    ]
    assert all(claim["hardware"] == ["A100"] for claim in claims[:2])


def test_a_number_that_is_given_for_two_rivals_names_neither(read):
    body = BODY.replace("1.4× higher", "2.7× higher")
    assert read(body)["claims"][0]["baselines"] == []


def test_the_same_number_for_another_metric_names_no_rival(read):
    body = BODY.replace("achieves up to 2.7× higher throughput than", "uses 2.7× less memory than")
    assert read(body)["claims"][0]["baselines"] == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Loomserve achieves 15% higher throughput than Weft on short prompts.",
        "On long prompts Weft is ahead, and Loomserve achieves 15% higher throughput on short ones.",
        "The hand-written kernel shows a speedup over our approach: up to 3.3× on short prompts.",
        "Offloading in Weft reduces the training throughput by up to 1.2× for small models.",
        "Loomserve is 1.9× faster than vLLM.",
        "vLLM, Loomserve and Weft raise throughput by 10%, 20% and 30%, respectively.",
    ],
)
def test_what_is_no_win(read, sentence):
    body = BODY.replace("Weft is 1.3× faster than Weft-NoFuse.", sentence)
    start = body.index(sentence)
    assert not [claim for claim in read(body)["claims"] if claim["start"] >= start and claim["direction"] == "better"]


def row_of(read, sentence):
    body = BODY.replace("Weft is 1.3× faster than Weft-NoFuse.", sentence)
    start = body.index(sentence)
    return next((claim for claim in read(body)["claims"] if claim["field"] == "body" and claim["start"] >= start), None)


@pytest.mark.parametrize(
    ("sentence", "direction"),
    [
        ("Loomserve is 1.3× faster than Weft on short prompts.", "worse"),
        ("Weft is 1.3× slower than Loomserve on short prompts.", "worse"),
        ("The vendor library beats our kernel by 1.45× in throughput.", "worse"),
        ("Loomserve is over 2× slower than achieved in our code.", "better"),
    ],
)
def test_who_is_ahead(read, sentence, direction):
    assert row_of(read, sentence)["direction"] == direction


@pytest.mark.parametrize(
    "sentence",
    [
        "Weft fails to reach a 2× speedup over vLLM.",
        "We could not reproduce the 5.2× speedup over vLLM.",
        "We expect a further 2.2× speedup on B200 GPUs.",
        "Kim et al. report a 3.6× speedup over vLLM.",
        "Weft profiles the running time of each kernel twice.",
    ],
)
def test_what_was_not_measured(read, sentence):
    assert row_of(read, sentence) is None


def test_a_rival_that_the_sentence_qualifies_keeps_its_words(read):
    row = row_of(read, "Weft is 2.8× faster than a baseline without vLLM.")
    assert row["baselines"] == []


def test_each_figure_gets_the_card_of_its_own_clause(read):
    text = "We test on a V100 and an H100.\n\nWeft is 1.1× faster than vLLM on the V100 and 1.2× faster on the H100."
    claims = (claim for claim in read(evaluation(text))["claims"] if claim["field"] == "body")
    assert [(claim["value"], claim["hardware"]) for claim in claims] == [(1.1, ["V100"]), (1.2, ["H100"])]


def test_a_figure_on_another_device_does_not_get_the_set_ups_card(read):
    assert row_of(read, "The CPU implementation of Weft is 6.5× faster than vLLM.")["hardware"] == []


def test_a_figure_on_a_simulated_card_is_estimated(read):
    body = BODY.replace("4 nodes, each with eight NVIDIA A100 GPUs", "Accel-Sim, configured as an NVIDIA A100")
    assert {claim["estimated"] for claim in read(body)["claims"] if claim["hardware"]} == {True}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("We train on 64 A100 GPUs, and test on a single T4.", {"A100": 64, "T4": 1}),
        ("We use a server with 8×H100 GPUs.", {"H100": 8}),
        ("Each node has four V100 GPUs. We scale to 256 nodes.", {"V100": 1024}),
        ("We use up to 4 machines, each of which has 8 H100 GPUs.", {"H100": 32}),
        ("We use A100 GPUs. Figure 3 shows runs on up to 16 GPUs.", {"A100": 16}),
        ("We transfer 1024 blocks between 2 H100 GPUs.", {"H100": 2}),
        ("We launch two GPU kernels on an A100.", {"A100": None}),
        ("We run on an A100. The full model would need 16 GPUs.", {"A100": None}),
        ("The site contains 512 A100 GPUs. We use eight A100 GPUs.", {"A100": 8}),
        (
            "Our nodes each have 8 H100 GPUs.\n\nWe also test an A100.\n\nWe scale to 64 GPUs.",
            {"H100": None, "A100": None},
        ),
        ("Our cluster has 64 nodes, each with 8 A100 GPUs. All experiments use a single GPU.", {"A100": 1}),
        ("We use 4 H100 GPUs. We serve Llama-3, which was trained on 16,384 H100 GPUs.", {"H100": 4}),
        ("We use an A100. Kim and Rubin use NVIDIA's tools, as do Hopper et al.", {"A100": None}),
        ("We rent VMs, each equipped with 4 A100 GPUs.", {"A100": None}),
        ("We use 30 A40 GPUs with 48 GB of memory each.", {"A40": 30}),
        ("We use A2 instances with four NVIDIA A100 GPUs (see Appendix A.2 for the GPU).", {"A100": 4}),
    ],
)
def test_how_many_cards(read, text, counts):
    assert {card["model"]: card.get("gpus") for card in read(evaluation(text))["hardware"]} == counts


@pytest.mark.parametrize(
    ("written", "version"),
    [
        ("CUDA 12.4", "12.4"),
        ("CUDA v12.4.1", "12.4.1"),
        ("the CUDA Toolkit version 12.1", "12.1"),
        ("CUDA [3] (version 11)", "11"),
        ("CUDA-10.1", "10.1"),
        ("version 11.8 of CUDA", "11.8"),
        ("CUDA 12 and an A100", "12"),
        ("CUDA [12]", None),
        ("CUDA (2)", None),
        ("CUDA 231, counted in lines", None),
        ("CUDA 11.0 or later, and measure with CUDA 12.4", "12.4"),
        ("CUDA 2.5× faster", None),
    ],
)
def test_versions(read, written, version):
    frameworks = read(evaluation(f"We implement Weft with {written}."))["frameworks"]
    assert [(each["name"], each.get("version")) for each in frameworks] == [("CUDA", version)]
