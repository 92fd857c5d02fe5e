"""`kg search`: what is found, in which order, with which passage, and what an empty answer says."""

import csv
import io
import random
import shutil

import pytest

from kg import Library
from tests.answers import workshop
from tests.answers.workshop import Draft


def drafts():
    pager = (
        Draft("10.1234/pager", r"\textbf{Blocks} of Memory for Serving", "2023-10")
        .says("We present Pager, a serving engine.", introduces="Pager")
        .section("1 Introduction")
        .says("Requests copy their prompts. Some write to them, and so on.")
        .section("4.4 Sharing")
        .says("Beams share blocks. Pager uses copy-on-write for them. That saves memory.")
    )
    pager.fields["authors"] = ["Zoë Müller", "Wei Chen"]
    return (
        pager,
        Draft("10.1234/user", "Faster Pager Plug-ins", "2025").says(
            "We extend Pager on 8xH100.", usesFramework="Pager"
        ),
        Draft("10.1234/alias", "Attention", "2024").says("We beat FlashAttention-3 on an A100.", usesHardware="A100"),
        Draft("10.1234/short", "Short Names").says("We beat FA3.", comparesWith="FA3").says("Caches hold queries."),
        Draft("10.1234/truth", "Classifiers").says("The TMA score rises 2.4 points, in C."),
        Draft("10.1234/copies", "Async Copies").says("We use TMA in C++ with 2:4 masks.", usesFeature="TMA"),
        Draft("10.1234/apart", "Apart").says("The fusion of sensors needs a kernel. It is NOT slow, AND it is 🚀."),
        Draft("10.1234/fused", "Together").says(r"Operator fusion gives $2.7\times$ for 矩阵乘法, or 30\% more."),
    )


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return workshop.add(tmp_path_factory.mktemp("search") / "library", *drafts())


def found(library, words, **options):
    return [match.paper.removeprefix("10.1234/") for match in library.search(words, **options).matches]


@pytest.mark.parametrize(
    ("words", "papers"),
    [
        ("pager", ["pager", "user"]),  # The paper that introduced it comes before one with it in the title.
        ("kernel fusion", ["fused", "apart"]),  # An alias counts as the words in a row.
        ('"kernel fusion"', []),
        ("“copy on write”", ["pager"]),
        ('"write on copy"', []),
        ("muller serving", ["pager"]),
        ("cache query", ["short"]),
        ("it's", []),
        ("h100", ["user"]),
        ("tensor memory accelerator", ["copies"]),  # The other TMA is not that.
        ("C++", ["copies"]),
        ("2:4", ["copies"]),
        ("2.4", ["truth"]),
        ("2.7x", ["fused"]),
        ("7x", []),
        ("30%", ["fused"]),
        ("NOT AND", ["apart"]),
        ("🚀", ["apart"]),
        ("乘法", ["fused"]),
        ('sensors* -kernel "', ["apart"]),
        ("abstract:sensors", []),
    ],
)
def test_what_words_find(library, words, papers):
    assert found(library, words) == papers


def test_a_name_finds_its_aliases_unless_it_is_quoted_or_exact(library):
    for name in ("fa3", "Flash Attention 3", "flashattention3"):
        assert sorted(found(library, name)) == ["alias", "short"]
    assert "fa3 also finds FlashAttention-3" in library.search("fa3").notes[0]
    assert found(library, '"fa3"') == found(library, "fa3", exact=True) == ["short"]


def test_a_merged_name_is_an_alias(library, tmp_path):
    copy = Library(shutil.copytree(library.path, tmp_path / "library"))
    copy.merge("Pager", "vLLM")
    assert sorted(found(copy, "vllm")) == ["pager", "user"]


def test_the_passage_has_its_section_and_page(kg, library):
    [match] = library.search("copy write pager").matches
    assert (match.passage, match.quotes) == ("Pager uses copy-on-write for them.", ["Pager", "copy", "write"])
    assert "    “Pager uses copy-on-write for them.” (4.4 Sharing, page 2)\n" in kg("search", '"copy-on-write"').out
    assert "    by Zoë Müller; Wei Chen\n" in kg("search", "chen").out
    assert library.search("serving prompts").matches[0].passage == "Requests copy their prompts."
    assert library.search("plug-ins").matches[0].quotes == ["Plug-ins"]
    assert library.search('"blocks of memory"').matches[0].quotes == ["Blocks of Memory"]


def test_filters_limit_and_formats(kg, ask, library):
    assert found(library, "beat", on="ampere") == found(library, "beat", since="2024") == ["alias"]
    assert found(library, "beat", vs="flashattention") == ["short"]
    assert "Left out: 1 paper without a date." in library.search("beat", since="2024").notes
    assert [row["paper"] for row in ask("search", "pager", "--limit", 1)] == ["10.1234/pager"]
    assert "… and 1 more" in kg("search", "pager", "--limit", 1).out
    [row] = csv.DictReader(io.StringIO(kg("search", "beams", "--format", "csv").out))
    assert (row["paper"], row["passage"], row["page"]) == ("10.1234/pager", "Beams share blocks.", "2")
    assert "| Beams share blocks. | 4.4 Sharing | 2 |" in kg("search", "beams", "--format", "md").out


@pytest.mark.parametrize(
    ("words", "options", "note"),
    [
        ("sensrs", {}, "No paper has “sensrs”. Did you mean sensors?"),
        ("sensors beams", {}, "No paper has all of the words: “sensors” is in 1 paper, “beams” is in 1 paper."),
        ('"kernel fusion"', {}, "No paper has “kernel fusion”. Without the quotation marks, 2 papers match."),
        ("sensors", {"on": "a100"}, "The words are in 1 paper, which the filters leave out."),
        ("10.1234/truth", {}, "That is a paper's id: kg show 10.1234/truth"),
        ("*", {}, "There is nothing to look for: type a word or a number. Punctuation alone is passed over."),
    ],
)
def test_an_empty_answer_says_why(library, words, options, note):
    assert note in library.search(words, **options).notes


@pytest.mark.parametrize(
    "words", ["", '"', "-x", "-march=native", "--use_fast_math", "a:b", "NEAR(a b)", "\udcff", "^"]
)
def test_whatever_is_typed_is_text(kg, words):
    ran = kg("search", words)
    assert (ran.status, ran.out[:11]) == (0, "Search for ")


def test_no_text_is_a_syntax_error(library):
    pieces = [*"\"'*^:-+#%(){}[],.\\ \0\n_©é🚀矩\u0301\ufdd0", "AND", "OR", "NEAR", "c", "pager", "2", "x", "fa3"]
    chance = random.Random(1)
    for _ in range(150):
        words = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        for match in library.search(words).matches:
            assert all(quote in match.passage for quote in match.quotes), words
