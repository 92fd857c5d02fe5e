"""A whole paper gives many figures. Answers lead with its headline ones, and it counts once."""

import pytest

from kg.errors import UsageError
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.libraries import column


def drafts():
    mill = (
        Draft("mill", "Mill", "2025")
        .says("Mill is 2x faster than cuBLAS.", introduces="Mill", comparesWith="cuBLAS")
        .claim("2x", 2, vs="cuBLAS")
        .section("5.1 Set-up")
        .says("We use 8 H100 GPUs and Llama-3-8B.", usesHardware="H100", evaluatedOn="Llama-3-8B")
        .section("5.2 Results")
        .says("On small inputs it is 1.1x slower than cuBLAS.")
        .claim("1.1x", 1.1, vs="cuBLAS", direction="worse")
        .says("It is 3x, 4x, 5x and 6x faster than cuDNN.", comparesWith="cuDNN")
        .claim("3x", 3, vs="cuDNN").claim("4x", 4, vs="cuDNN").claim("5x", 5, vs="cuDNN")
        .claim("6x", 6, vs="cuDNN", on="H100", gpus=8, workload="Llama-3-8B")
        .says("A step takes 40 ms.").measurement("40 ms", 40, "ms")
    )  # fmt: skip
    press = (
        Draft("press", "Press", "2024")
        .says("Press is fast.")
        .section("3 Results")
        .says("Triton is 900x faster than cuBLAS.", comparesWith="cuBLAS")
        .claim("900x", 900, vs="cuBLAS", whose="other")
        .says("Press gains 7x.").claim("7x", 7)
        .says("It is 500x faster than a Python loop.").claim("500x", 500, rival=("a Python loop", "cpu"))
        .says("It takes 75% less memory than cuBLAS on 2 A100.", usesHardware="A100")
        .claim("75%", 75, vs="cuBLAS", metric="memory", change="decrease", on="A100", gpus=2)
        .says("Again, it is 500x faster than the loop.").claim("500x", 500, rival=("the loop", "cpu"))
    )  # fmt: skip
    return mill, press


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return workshop.add(tmp_path_factory.mktemp("headlines") / "library", *drafts())


def figures(library, **options):
    return [row.figure for row in library.claims(**options).claims]


def test_the_abstract_leads_or_else_the_best_of_the_body(library):
    assert figures(library) == figures(library, absolute=True) == ["2×", "7×", "500×", "75%"]
    assert sorted(column(library, "SELECT ?figure { ?r kg:headline true ; kg:figure ?figure }")) == sorted(
        figures(library)
    )


def test_the_rest_is_counted_and_one_flag_away(kg, library):
    assert library.claims().more == 7
    assert "--all adds 7 more figures from the full text." in kg("claims").out
    assert figures(library, all=True)[6:] == ["7×", "500×", "75%", "900×", "500×"]
    assert "--all" not in kg("claims", "--all").out


def test_the_best_few_stand_in_when_only_the_body_fits(library):
    assert figures(library, vs="cudnn") == ["3×", "4×", "6×"]
    assert figures(library, outcome="losses") == ["1.1×"]


def test_a_paper_counts_once(library):
    assert "Counting each paper once: 1 ahead, 1 both." in library.claims(vs="cublas,cudnn").notes


def test_a_paper_shows_its_headline_figures_and_the_rest_on_request(kg, library):
    shown = library.show("paper:mill")
    assert ([row.figure for row in shown.claims], shown.measurements) == (["2×"], [])
    assert "--all adds 6 more figures" in shown.notes[0]
    out = kg("show", "paper:mill", "--all").out
    assert out.index("2×") < out.index("40 ms") < out.index("Links (")


def test_an_entity_lists_a_few_figures_of_each_paper_and_its_outcome_over_all(library):
    assert len(library.show("cudnn").claims_against) == 3
    assert len(library.show("cudnn", all=True).claims_against) == 4
    assert [(row.title, row.outcome) for row in library.show("cublas").comparesWith] == [
        ("Mill", "mixed"),
        ("Press", "win"),
    ]


def test_quotes_have_their_section_and_page(kg):
    out = kg("claims", "--gpus", "8").out
    assert "“It is 3x, 4x, 5x and 6x faster than cuDNN.” (5.2 Results, page 2)" in out
    assert "card, workload, gpus: “We use 8 H100 GPUs and Llama-3-8B.” (5.1 Set-up, page 1)" in out


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"gpus": 8}, ["6×"]),
        ({"gpus": "2+"}, ["6×", "75%"]),
        ({"gpus": "1 - 4"}, ["75%"]),
        ({"workload": "llama"}, ["6×"]),
        ({"sort": "oldest"}, ["7×", "500×", "75%", "2×"]),
        ({"sort": "largest"}, ["500×", "7×", "75%", "2×"]),  # 75% less is a factor of 4.
        ({"sort": "smallest", "all": True, "limit": 2}, ["1.1×", "2×"]),
    ],
)
def test_filters_and_orders(library, options, expected):
    assert figures(library, **options) == expected


@pytest.mark.parametrize("options", [{"gpus": "0"}, {"gpus": "8-2"}, {"gpus": "many"}, {"sort": "best"}])
def test_a_wrong_count_or_order_is_named(library, options):
    with pytest.raises(UsageError, match=f"--{next(iter(options))} takes"):
        library.claims(**options)


def test_an_empty_answer_names_the_filter_in_the_way(library):
    notes = library.claims(vs="cpu", gpus=8, metric="speed").notes
    assert [note for note in notes if note.startswith("Without")] == [
        "Without --vs, 1 figure fits.",
        "Without --gpus, 2 figures fit.",
    ]
    assert "Left out: 2 figures for which no GPU count was found." in notes
