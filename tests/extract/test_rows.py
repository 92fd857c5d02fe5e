"""Whole rows from the default extractors: whose, of what, against what, on which cards and on which workload."""

import pytest

import kg
from kg.extract.learned.phrases import _whole_words
from kg.vocabulary import load_vocabulary

OPENING = "We present Weft, a GPU library for sparse attention. "


def rows(text):
    return kg.analyze(OPENING + text, extractors="learned").results


def names(entities):
    return [entity.name for entity in entities]


def test_a_whole_row():
    (claim,) = rows("On 8 H100 GPUs, Weft gives up to 1.8x higher throughput than FlashAttention-3 on Llama-3-8B.")
    assert (claim.value, claim.bound, claim.metric, claim.measure) == (1.8, "up_to", "speed", "throughput")
    assert (claim.whose, claim.direction, claim.gpus) == ("own", "better", 8)
    assert (names(claim.baselines), names(claim.hardware)) == (["FlashAttention-3"], ["NVIDIA H100"])
    assert [quote.span.text for quote in claim.quotes if quote.part == "workloads"] == ["Llama-3-8B"]


@pytest.mark.parametrize(
    ("rival", "text", "kind"),
    [
        ("cuSPARSE", "cuSPARSE", "named"),
        ("the serial CPU code", "serial CPU code", "cpu"),
        ("pure Python", "pure Python", "cpu"),
        ("state-of-the-art CPU-based solvers", "state-of-the-art CPU-based solvers", "cpu"),
        ("an A100", "A100", "hardware"),
        ("FP16", "FP16", "precision"),
        ("state-of-the-art methods", "state-of-the-art methods", "prior"),
        ("dense attention", "dense attention", "plain"),
    ],
)
def test_a_rival_in_the_texts_own_words(rival, text, kind):
    (claim,) = rows(f"Weft achieves a 3.1x speedup over {rival}.")
    assert [(each.text, each.kind) for each in claim.against] == [(text, kind)]


def test_a_part_from_another_sentence_has_its_own_quote():
    text = "All experiments run on an NVIDIA H100. Weft is 2x faster than cuDNN."
    (claim,) = rows(text)
    (quote,) = [quote for quote in claim.quotes if quote.part == "hardware"]
    assert names(claim.hardware) == ["NVIDIA H100"]
    assert (OPENING + text)[slice(*quote.sentence)] == "All experiments run on an NVIDIA H100."


def test_absolute_figures_and_whose_they_are():
    found = rows("On an RTX 4090, Weft cuts the rendering time from 40 s to 32 s, and needs only 11 GB of memory.")
    assert [(each.value, each.unit, each.metric, each.whose) for each in found] == [
        (40, "s", "speed", "other"),
        (32, "s", "speed", "own"),
        (11, "GB", "memory", "own"),
    ]


def test_sizes_settings_and_quality_are_no_results():
    assert not rows("We evaluate it on a 24 GB card with 90% sparsity, and it reaches 97% accuracy.")


@pytest.mark.parametrize(
    "text",
    [
        "Weft reaches 75% utilization on an H100.",
        "Weft sustains 82% of the peak memory bandwidth.",
        "Weft attains a model FLOPs utilization of 47%.",
    ],
)
def test_a_utilization_is_no_speed_and_no_win(text):
    (claim,) = rows(text)
    assert (claim.metric, claim.speedup, claim.outcome) == ("other", None, "neutral")


def test_a_range_from_zero_is_no_win():
    assert [claim.direction for claim in rows("Weft achieves speedups of 0-3x over cuBLAS.")] == ["neutral"]


def test_a_studys_finding_is_nobodys_win():
    text = "We benchmark existing serving engines on GPUs. We find that SGLang is 1.4x faster than vLLM."
    (claim,) = kg.analyze(text, extractors="learned").claims
    assert (claim.whose, claim.direction) == ("other", "neutral")


@pytest.mark.parametrize(
    "text",
    [
        "With INT4 weights, Weft is 2.2x faster vs. FP16.",
        "With INT4 weights, Weft matches FP16 accuracy.",
        "With INT4 weights, Weft needs a quarter of the memory of the FP16 baseline.",
    ],
)
def test_a_format_that_is_only_the_yardstick_is_not_used(analyze, text):
    assert names(analyze(OPENING + text).entities("usesNumberFormat")) == ["INT4"]


def test_a_link_that_data_goes_over_is_used(analyze):
    assert names(analyze(OPENING + "It moves the blocks over NVLink.").entities("usesFeature")) == ["NVLink"]


def test_a_rival_that_opens_with_our_work_is_no_win(analyze):
    claims = analyze(OPENING + "Compared with our kernel, cuBLAS achieves 1.4x higher throughput.").claims
    assert [claim.direction for claim in claims] == ["worse"]


def test_a_stated_overhead_is_a_loss_however_proudly_it_is_put():
    found = rows("Weft gives a 6x memory reduction while introducing only around 2% runtime overhead than cuDNN.")
    assert [claim.outcome for claim in found] == ["win", "loss"]


def test_a_rival_named_up_front_covers_the_whole_sentence():
    found = rows(
        "This gives speedups vs. FP16 of 3.1x per layer and 2.4x overall on B200, and of 5x and 3x on RTX 5090."
    )
    assert [[rival.text for rival in claim.against] for claim in found] == [["FP16"]] * 4


def test_a_tagged_phrase_loses_the_small_words_at_its_edges():
    (passage,) = kg.Document(kg.Paper(abstract="It is faster than the FP16 per layer."), load_vocabulary()).passages
    assert _whole_words(passage, 3, 7).text == "FP16"
