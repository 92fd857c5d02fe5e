"""Each question gets the same rows from the command, Python, SPARQL, the Gephi file and the page."""

import csv
import io
import re

import networkx as nx
import pytest

from kg import Library, Selection
from kg.graph.rdf import saved
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.explorer.browsers import browser, load, tab  # noqa: F401

# Each figure has a value of its own, by which the five answers are compared.
CUBLAS, CUBLASLT, TUNED, SOLVER, CARD, ROCBLAS, MIXED, CORRECTED, MERGED = 2, 3, 4, 5, 6, 7, 1.5, 30, 8


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    weft = Draft("2401.00001", "Weft").says("We present Weft.", introduces="Weft")
    for value, rival in {CUBLAS: "cuBLAS", CUBLASLT: "cuBLASLt", TUNED: "cuBLASLt-Tuned", SOLVER: "cuSolverDx"}.items():
        weft.says(f"It is {value}x faster than {rival}.", comparesWith=rival).claim(f"{value}x", value, vs=rival)
    weft.says("It is 6x faster than an A100.", usesHardware="A100").claim("6x", CARD, against="A100")
    loom = Draft("2401.00002", "Loom").says("We present Loom.", introduces="Loom")
    loom.says("It is 7x slower than rocBLAS.", comparesWith="rocBLAS")
    loom.claim("7x", ROCBLAS, vs="rocBLAS", direction="worse")
    loom.says("It runs at 0.5-1.5x of rocBLAS.").claim("1.5x", MIXED, low=0.5, vs="rocBLAS")
    loom.says("It takes 30% less time than Heddle.", comparesWith="Heddle")
    loom.claim("30%", CORRECTED, vs="Heddle", change="decrease", direction="neutral")
    reed = Draft("2401.00003", "Reed").says("It is 8x faster than GreenBlas.", comparesWith="GreenBlas")
    reed.claim("8x", MERGED, vs="GreenBlas")
    library = workshop.add(tmp_path_factory.mktemp("one-meaning") / "library", weft, loom, reed)
    library.fix("claim 2401.00002 30% direction=better")
    library.merge("GreenBlas", "cuBLAS")
    return library


@pytest.fixture
def page(tab, library, tmp_path):  # noqa: F811
    [file] = library.export(tmp_path / "page.html")

    def open_at(state):
        load(tab, f"{file.as_uri()}#{state}")
        tab.wait_for_selector("body[data-ready]")
        return tab

    return open_at


def saved_csv(page):
    with page.expect_download() as saving:
        page.get_by_text("Save CSV").click()
    return list(csv.DictReader(io.StringIO(saving.value.path().read_text(encoding="utf-8-sig"))))


def sparql(kg, *arguments):
    ran = kg("query", *arguments, "--format", "csv")
    assert ran.status == 0, ran.err
    return list(csv.DictReader(io.StringIO(ran.out)))


def gephi(library, tmp_path, **selection):
    return nx.read_gexf(library.export(tmp_path / "graph.gexf", selection=Selection(**selection))[0])


def figures(edge):
    """The value and outcome of each figure on an edge."""
    found = re.findall(r"([\d.]+)[×%] \(\w+, (\w+)\)", edge.get("figures", ""))
    return [(float(value), outcome) for value, outcome in found]


def values(rows):
    return sorted(float(row["value"]) for row in rows)


@pytest.mark.parametrize(
    ("name", "on_page", "expected"),
    [
        ("cublas", "software/cublas", [CUBLAS, CUBLASLT, TUNED, MERGED]),
        ("greenblas", "software/cublas", [CUBLAS, CUBLASLT, TUNED, MERGED]),
        ("cublaslt", "software/cublaslt", [CUBLASLT]),
        ("ampere", "architecture/ampere", [CARD]),
        ("nvidia", "NVIDIA", [CUBLAS, CUBLASLT, TUNED, SOLVER, CARD, MERGED]),
    ],
)
def test_figures_against_a_name(kg, ask, library, page, tmp_path, name, on_page, expected):
    whole, without = (gephi(library, tmp_path, projection="beats", around=name, hide=hide) for hide in ((), name))
    against = (edge for _, rival, edge in whole.edges(data=True) if rival not in without)
    assert {
        "command": values(ask("claims", "--vs", name)),
        "python": sorted(row.value for row in library.claims(vs=name).claims),
        "sparql": values(sparql(kg, "claims-against", f"baseline={name}")),
        "gephi": sorted(value for edge in against for value, _ in figures(edge)),
        "page": values(saved_csv(page(f"view=claims&baseline={on_page}"))),
    } == dict.fromkeys(["command", "python", "sparql", "gephi", "page"], expected)


def test_a_saved_query_needs_no_resolver_for_its_default(library):
    assert values(library.query(saved.load("claims-against").text)) == [CUBLAS, CUBLASLT, TUNED, MERGED]


def test_the_page_knows_merged_names_and_versions(page):
    opened = page("view=claims")
    opened.locator("#search").fill("Green Blas")
    assert opened.get_by_role("option").filter(has_text="Software").locator("span.clip").all_inner_texts() == ["cuBLAS"]
    assert "4 claims against it" in page("view=claims&node=software/cublas").locator("#panel").inner_text()


def test_who_beats_whom(kg, ask, library, page, tmp_path):
    edges = [edge for *_, edge in gephi(library, tmp_path, projection="beats").edges(data=True)]
    arrows = page("view=beats").locator(".diagram .arrow .figure b").all_inner_texts()
    expected = [CUBLAS, CUBLASLT, TUNED, SOLVER, CARD, MERGED, CORRECTED]
    assert {
        "command": values(row for row in ask("claims") if row["outcome"] == "win"),
        "python": sorted(row.value for row in library.claims().claims if row.outcome == "win"),
        "sparql": values(sparql(kg, "who-beats-whom")),
        "gephi": sorted(value for edge in edges for value, outcome in figures(edge) if outcome == "win"),
        "page": sorted(float(arrow[:-1]) for arrow in arrows),
    } == dict.fromkeys(["command", "python", "sparql", "gephi", "page"], expected)


def test_what_is_no_win(kg, ask, library, page, tmp_path):
    edges = [edge for _, rival, edge in gephi(library, tmp_path).edges(data=True) if rival == "software/rocblas"]

    def outcomes(rows):
        return {float(row["value"]): row["outcome"] for row in rows}

    assert {
        "command": outcomes(ask("claims", "--vs", "amd")),
        "python": outcomes(map(dict, library.claims(vs="amd").claims)),
        "sparql": outcomes(sparql(kg, "claims-against", "baseline=amd")),
        "gephi": dict(figure for edge in edges for figure in figures(edge)),
        "page": outcomes(saved_csv(page("view=claims&baseline=AMD"))),
    } == {way: {ROCBLAS: "loss", MIXED: "mixed"} for way in ("command", "python", "sparql", "gephi", "page")}


def test_a_corrected_claims_speedup(kg, ask, library, page, tmp_path):
    edges = gephi(library, tmp_path, projection="beats").in_edges("name/heddle", data=True)
    assert {
        "command": [row["speedup"] for row in ask("claims", "--vs", "heddle")],
        "python": [row.speedup for row in Library(library.path).claims(vs="heddle").claims],
        "sparql": [float(row["speedup"]) for row in sparql(kg, "claims-against", "baseline=heddle")],
        "gephi": [edge["speedup"] for *_, edge in edges],
        "page": [float(row["speedup"]) for row in saved_csv(page("view=claims&baseline=name/heddle"))],
    } == {way: [1.4286] for way in ("command", "python", "sparql", "gephi", "page")}
