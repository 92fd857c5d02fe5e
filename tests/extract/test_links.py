import pytest


def names(findings, relation):
    return [entity.name for entity in findings.entities(relation)]


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("a Titan X (Pascal) GPU", ["NVIDIA Titan X Pascal"]),
        ("2080 NVIDIA H100 GPUs", ["NVIDIA H100"]),
        ("4096 GPUs", []),
        ("RTX 4000 series cards", []),
        ("a GB200 Grace Blackwell superchip", ["NVIDIA GB200"]),
        ("TPU v4 and v5e", ["Google TPU v4", "Google TPU v5e"]),
        ("8xH100", ["NVIDIA H100"]),
        ("four V100s", ["NVIDIA Tesla V100"]),
        ("the Apple M2 CPU", []),
        ("a GPU server with two 3090s", ["NVIDIA GeForce RTX 3090"]),
        ("an RTX~3080~Ti", ["NVIDIA GeForce RTX 3080 Ti"]),
        ("a Colab T4", ["NVIDIA Tesla T4"]),
    ],
)
def test_cards(analyze, written, cards):
    assert names(analyze(f"We run our experiments on {written}."), "usesHardware") == cards


def test_a_card_that_the_catalogue_lacks_is_marked(analyze):
    cards = analyze("We evaluate on an RTX 7090, an RTX 5090 Ti and an AMD MI900X.").entities("usesHardware")
    assert [(card.name, card.catalogued) for card in cards] == [
        ("RTX 7090", False),
        ("RTX 5090 Ti", False),
        ("MI900X", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "We solve Maxwell's equations on GPUs.",
        "We train on PASCAL VOC with one GPU.",
        "We simulate a Turing machine on the GPU.",
        "We process Rubin Observatory images on GPUs.",
        "We present Ada-MK, a compiler for NVIDIA GPUs.",
    ],
)
def test_namesakes_of_architectures(analyze, text):
    findings = analyze(text)
    assert not names(findings, "usesArchitecture") + names(findings, "mentionsHardware")


def test_a_rivals_card_is_only_mentioned(analyze):
    findings = analyze(
        "Our search takes 20 minutes on one RTX 4090, far cheaper than existing work that costs 6 H100 hours."
    )
    assert names(findings, "usesHardware") == ["NVIDIA GeForce RTX 4090"]
    assert names(findings, "mentionsHardware") == ["NVIDIA H100"]


def test_spellings_of_one_version_are_one_entity_and_versions_share_a_family(analyze):
    def rival(text):
        (entity,) = analyze(text).entities("comparesWith")
        return entity

    third = rival("Our kernel is 2x faster than FlashAttention-3.")
    assert third == rival("Our kernel is 2x faster than FlashAttention 3.")
    assert third == rival("We study FlashAttention-3 (FA3). Our kernel is 2x faster than FA3.")
    second = rival("Our kernel is 2x faster than FlashAttention-2.")
    assert second.id != third.id
    assert second.family == third.family == "FlashAttention"

    unknown = rival("We study QuillSolve-3 (QS3). Our kernel is 2x faster than QS3.")
    assert unknown.id == rival("Our kernel is 2x faster than QuillSolve v3.").id
    assert (unknown.name, unknown.family) == ("QuillSolve-3", "QuillSolve")


def test_the_papers_own_system_is_no_baseline(analyze):
    findings = analyze(r"We present {\bf Weft}, a solver. Weft is 2x faster than cuSPARSE.", title="Weft: Fast Solves")
    assert (names(findings, "introduces"), names(findings, "comparesWith")) == (["Weft"], ["cuSPARSE"])


def test_features_and_formats(analyze):
    findings = analyze("Our FP8 kernel uses TMA and tensor cores on an H100 PCIe.")
    assert {entity.id for entity in findings.entities("usesFeature")} == {"feature/tma", "feature/tensor-cores"}
    assert names(findings, "usesNumberFormat") == ["FP8"]


def test_a_short_form_that_the_paper_defines_otherwise(analyze):
    assert not names(analyze("We propose Temporal Mixing Attention (TMA) for GPUs. TMA is fast."), "usesFeature")


def test_names_in_addresses_and_longer_terms_are_no_frameworks(analyze):
    text = "We speed up Ray Tracing on a DGX Spark. Our code is at https://example.org/PyTorch/vLLM."
    assert not names(analyze(text), "usesFramework")


BODY = """1 Introduction

Earlier systems needed 512 V100 GPUs, and were written in TensorFlow.

2 Related Work

Others report results on the TPU v3 with JAX.

3 Evaluation

We run all experiments on a server with eight A100 GPUs and NVLink. Our kernels are implemented in Triton.
They are 9x faster than before. An H100 would be faster still.
"""


def test_a_body_gives_hardware_software_and_features(analyze):
    findings = analyze("We present a solver.", body=BODY, page_starts=(0, BODY.index("3 Evaluation")))
    assert names(findings, "usesHardware") == ["NVIDIA A100"]
    assert names(findings, "mentionsHardware") == ["NVIDIA Tesla V100", "Google TPU v3", "NVIDIA H100"]
    assert (names(findings, "usesFramework"), names(findings, "usesFeature")) == (["Triton"], ["NVLink"])


def test_the_body_can_show_that_a_mentioned_card_was_used(analyze):
    findings = analyze("Prior work needs 512 A100 GPUs. We present a solver.", body=BODY)
    assert names(findings, "usesHardware") == ["NVIDIA A100"]
    assert "NVIDIA A100" not in names(findings, "mentionsHardware")
