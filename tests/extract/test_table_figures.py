"""Speedups are read from a table only where it is certain whose they are, and over whom."""

import pytest

from kg.extract import gate
from kg.extract.document import Document
from kg.extract.rules.full_text.table_figures import table_claims
from kg.model import Paper
from kg.sources.documents.body import BodyBuilder, TableCell
from kg.vocabulary import load_vocabulary

NAMES = [
    ("introduces", "Weft"),
    ("comparesWith", "cuBLAS"),
    ("comparesWith", "TVM"),
    ("usesHardware", "H100"),
    ("evaluatedOn", "BERT"),
]
OWN = "Table 1: Speedup of Weft."


def claims(caption, *rows):
    body = BodyBuilder()
    body.add("paragraph", text := " ".join(name for _, name in NAMES))
    body.add("caption", caption)
    body.add_table(row.split("|") if isinstance(row, str) else row for row in rows)
    record = body.record({})
    paper = Paper(id="weft", abstract="We present Weft.", body=record.fields["body"], blocks=record.blocks)
    document = Document(paper, load_vocabulary())
    links = [document.link(how, name, "body", text.index(name), text.index(name) + len(name)) for how, name in NAMES]
    found = table_claims(document, links)
    assert not any(gate.fault(claim, paper, document.vocabulary) for claim in found)
    return found


def figures(caption, *rows):
    return [f"{claim.figure} {claim.against[0].text}" for claim in claims(caption, *rows)]


def test_a_whole_row_with_its_quotes():
    (claim,) = claims("Table 1: Speedup of Weft on an H100.", "Model|Speedup over cuBLAS", "BERT|1.5×")
    assert (claim.span.text, claim.whose, claim.outcome, claim.speedup) == ("1.5×", "own", "win", 1.5)
    quoted = {quote.part: quote.span.text for quote in claim.quotes}
    assert quoted == {"against": "cuBLAS", "hardware": "H100", "workloads": "BERT", "metric": "Speedup over cuBLAS"}


def test_the_average_stands_for_the_table():
    head = [TableCell("Model", rows=2), TableCell("Speedup vs.", columns=2)]
    rows = ["cuBLAS [3]|TVM", "BERT|1.5|3.0", "ViT|0.5|2.0", "Geomean|0.9|2.4"]
    assert figures(OWN, head, *rows) == ["on average 0.9× cuBLAS", "on average 2.4× TVM"]
    assert [claim.outcome for claim in claims(OWN, head, *rows)] == ["loss", "win"]


def test_a_long_table_gives_its_best():
    rows = [f"Input {size}|1.{size}×" for size in range(1, 9)]
    assert figures(OWN, "Input|Speedup over TVM", *rows) == ["up to 1.8× TVM"]


def test_of_several_systems_only_the_papers_own():
    rows = ["System|Speedup over cuBLAS", "TVM|1.1×", "Weft w/o tiles|1.2×", "Weft (ours)|1.7×"]
    assert figures("Table 1: Results.", *rows) == ["1.7× cuBLAS"]


def test_speedups_in_a_row():
    assert figures(OWN, "Model|BERT|ViT", "Time|2|3", "Speedup over TVM|1.5×|2.5×") == ["1.5× TVM", "2.5× TVM"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Model|TVM (ms)|cuBLAS (ms)|Weft (ms)|Speedup", "BERT|3.0|9.0|2.0|1.5", "ViT|8.0|9.0|4.0|2.0"],
        ["Model|TVM tokens/s|Ours tokens/s", "BERT|200|300 (1.5×)", "ViT|400|800 (2.0×)"],
    ],
)
def test_the_numbers_show_the_rival(rows):
    assert figures("Table 1: Results.", *rows) == ["1.5× TVM", "2× TVM"]


@pytest.mark.parametrize(
    ("caption", "rows"),
    [
        pytest.param("Table 1: Results.", ["Model|Speedup over TVM", "BERT|1.5×"], id="whose"),
        pytest.param(OWN, ["Model|Speedup", "BERT|1.5×"], id="over whom"),
        pytest.param(OWN, ["Model|Speedup over TVM fusion", "BERT|1.5×"], id="a variant of the rival"),
        pytest.param(OWN, ["Model|Memory vs. TVM", "BERT|1.5×"], id="another quantity"),
        pytest.param(OWN, ["Model|Speedup over TVM (%)", "BERT|15"], id="a percentage"),
        pytest.param(OWN, ["Step|Speedup over TVM", "Baseline|1.1×", "+ tiles|1.5×"], id="an ablation"),
        pytest.param(
            "Table 1: Time.", ["Model|TVM|Weft|Speedup", "BERT|2|3|1.5×", "ViT|4|8|2×"], id="the rival's speedup"
        ),
        pytest.param("Table 1: Results.", ["Model|TVM|Weft|Speedup", "BERT|3|2|1.5×", "ViT|8|4|2×"], id="of what"),
    ],
)
def test_nothing_is_read_where_there_is_doubt(caption, rows):
    assert not claims(caption, *rows)
