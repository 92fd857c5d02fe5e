"""References find the library's papers by id or title, in any style and in any order of adding."""

import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from kg import Paper
from kg.model import Reference
from kg.store.citations.matching import Citable, Entry, Match
from tests.libraries import build, exported, indexed

TITLE = "Weft: Fused Attention Kernels for Long Contexts"
WEFT = Paper(
    arxiv_id="2401.00001",
    doi="10.1145/3600006.3613165",
    title=TITLE,
    authors=("Ada Müller", "Bo Li"),
    abstract="We present Weft, a library of fused attention kernels.",
)


def match(text, title=TITLE, authors=WEFT.authors):
    entry, paper = Entry(text), Citable.of([WEFT.arxiv_id, WEFT.doi], title, authors, 2024)
    return entry.match(paper) if entry.keys & paper.keys else None


@pytest.mark.parametrize(
    "text",
    [
        "Ada Müller and Bo Li. 2024. Weft: fused attention kernels for long contexts. In PPoPP. 1–12.",
        "A. Muller and B. Li, “Weft: Fused attention kernels for long contexts,” in Proc. SC, 2024.",
        "Müller, A., Li, B.: Weft: fused attention kernels for long contexts. In: Euro-Par (2024)",
        "Müller A, Li B (2024) Weft: fused attention kernels for long contexts. J Comput 3:1–9",
        "A. Müller, B. Li, Weft: Fused attention kernels for long contexts, J. Comput. 3 (2024) 1–9.",
        "Müller, A. and Li, B. Weft: Fused attention kernels for long contexts, 2024a.",
        "A. M¨ uller et al. {Weft}: Fused at- tention kernels for long contexts (2024).",
        "A. Müller. Weft: Fused attention kernels for long contexts.In SC, 2024.",
        "Weft Team. Weft: Fused attention kernels for long contexts. Report.",
        f"Ada Müller. {TITLE}",
    ],
)
def test_a_title_is_found_in_any_style(text):
    assert match(text) is Match.TITLE


@pytest.mark.parametrize(
    "text",
    [
        "A. Müller. An earlier name of the work. arXiv preprint arXiv:2401.00001v2, 2024.",
        "arXiv:2401.00001",
        "A. Müller. Kernels. CoRR abs/2401. 00001 (2024).",
        "A. Müller. 2024. Kernels. https://doi.org/10.1145/3600006. 3613165",
        "A. Müller. 2024. Kernels. doi:10. 1145/3600006.3613165.",
    ],
)
def test_an_id_is_found_even_across_a_line_break(text):
    assert match(text) is Match.ID


@pytest.mark.parametrize(
    "text",
    [
        "A. Müller. Weft-2: Fused attention kernels for long contexts. 2025.",
        "A. Müller. Weft++: Fused attention kernels for long contexts. 2025.",
        "A. Müller. Beyond Weft: Fused attention kernels for long contexts. 2025.",
        "A. Müller. Weft: Fused kernels. 2025.",
        "A. Müller. Weft: A loom for weaving compilers. 2025.",
        "C. Other and D. Else. Weft: Fused attention kernels for long contexts. 2019.",
        "C. Other and D. Else. Sorting strings on a vector machine of old. arXiv:2401.00001, 2024.",
        "A. Müller. Kernels. arXiv:2401.000012.",
    ],
)
def test_other_papers_are_not_taken_for_it(text):
    assert match(text) is None


@pytest.mark.parametrize(
    ("text", "title", "authors", "found"),
    [
        ("A. Müller. Deep learning. 2015.", "Deep Learning", ("Ada Müller",), True),
        ("C. Other. Deep learning. 2015.", "Deep Learning", ("Ada Müller",), False),
        ("C. Other. Deep learning. 2015.", "Deep Learning", (), False),
        ("C. Other. Deep learning. 2024.", "Deep Learning", (), False),
        ("C. Other. Looms of experts. 2025.", "Looms of Experts", (), True),
        ("C. Other. Looms of experts. 1991.", "Looms of Experts", (), False),
        ("Weft Team. Weft2 report. 2024.", "Weft2 Report", ("Bo Li",), True),
        ("A. Müller. Deep learning on GPUs. 2015.", "Deep Learning", ("Ada Müller",), False),
        ("A. Müller. Loom: Deep learning. 2015.", "Deep Learning", ("Ada Müller",), False),
        ("C. Other. Efﬁcient sorting & merging on GPUs. 2015.", "Efficient Sorting and Merging on GPUs", (), True),
        ("B. Li. Fast, exact sums in 𝑂(𝑛^2) memory. 2021.", "Fast, Exact Sums in $O(n^2)$ Memory", ("Bo Li",), True),
        ("B. Li. Weft: Fused kernels for attention over very long contexts. 2024.", TITLE, ("Bo Li",), True),
        ("B. Li. E cient sorting on GPUs. 2024.", "Efficient Sorting on GPUs", ("Bo Li",), True),
        ("B. Li. Fused attention kernels for long contexts. 2024.", TITLE, ("Bo Li",), True),
        ("C. Other. Fused attention kernels for long contexts. 2024.", TITLE, ("Bo Li",), False),
        (f"B. Li. {TITLE}. 2024.", TITLE.removeprefix("Weft: "), ("Bo Li",), True),
        ("B. Li. Sorting on GPUs, part II. 2024.", "Sorting on GPUs, Part I", ("Bo Li",), False),
    ],
)
def test_short_titles_need_their_authors_and_typesetting_does_not_count(text, title, authors, found):
    assert bool(match(text, title, authors)) is found


def citing(*texts):
    references = [Reference(text=text, label=str(number)) for number, text in enumerate(texts, 1)]
    return Paper(arxiv_id="2502.00002", title="Loom: A Serving Engine", body="We serve.", references=references)


ENTRY = f"A. Müller and B. Li. {TITLE}. In SC, 2024."
LOOM = citing("C. Other. Sorting. 1990.", ENTRY, "Loom: A serving engine. arXiv:2502.00002")
OTHERS = [Paper(arxiv_id=f"2503.0000{n}", title=f"Study {n}", abstract=f"On topic {n}.") for n in range(8)]
CITES = "SELECT ?a ?b WHERE { ?p kg:cites ?q . ?p kg:id ?a . ?q kg:id ?b }"


def cites(library):
    return sorted((row["a"], row["b"]) for row in library.query(CITES))


def test_the_graph_is_the_same_whichever_came_first(tmp_path):
    graphs = []
    for number, order in enumerate(permutations([WEFT, LOOM])):
        library = build(tmp_path / str(number), *OTHERS)
        for paper in order:
            library.add(paper, extractors="rules")
        assert cites(library) == [("2502.00002", "2401.00001")]
        graphs.append((exported(library), indexed(library)))
    assert graphs[0] == graphs[1]
    assert library.check().problems == []
    [row] = library.query(library.query_text("citations"))
    assert (row["matched_by"], row["reference"]) == ("title", ENTRY)
    assert library.to_networkx().edges["paper/2502.00002", "paper/2401.00001", "cites"]["quote"] == ENTRY


def test_citations_follow_a_join_a_correction_and_a_removal(tmp_path):
    library = build(tmp_path / "library", LOOM, WEFT.model_copy(update={"arxiv_id": None}), *OTHERS)
    assert cites(library) == [("2502.00002", WEFT.doi)]
    library.add(WEFT, extractors="rules")
    library.fix("link 2401.00001 usesFramework attention")
    assert cites(library) == [("2502.00002", "2401.00001")]
    library.remove("2401.00001")
    assert indexed(library) == indexed(build(tmp_path / "fresh", LOOM, *OTHERS))


def test_an_id_decides_between_two_papers_of_one_title(tmp_path):
    twin = WEFT.model_copy(update={"arxiv_id": "2402.00009", "doi": None})
    library = build(tmp_path / "library", citing(f"{ENTRY} arXiv:2401.00001"), twin, WEFT, *OTHERS)
    assert cites(library) == [("2502.00002", "2401.00001")]


def test_check_finds_a_lost_citation_and_repair_brings_it_back(tmp_path):
    library = build(tmp_path / "library", WEFT, LOOM)
    with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
        database.execute("DELETE FROM reference_matches")
    assert library.check().problems == ["2502.00002: its citations do not match its references"]
    library.repair()
    assert (library.check().problems, cites(library)) == ([], [("2502.00002", "2401.00001")])
