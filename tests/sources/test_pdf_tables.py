"""Which cell of a printed table each text belongs to."""

import random

import pytest

from kg.sources.documents.pdf import tables
from kg.sources.documents.pdf.lines import line_of
from kg.sources.documents.pdf.words import Rule, Word
from tests.sources.pdfs import Text, one_page, paragraph, pdf, prose, rule, table

ROWS = [("System", "GPU", "Time (ms)"), ("Fuse", "H100 SXM", "1.5"), ("Older", "A100", "4.0")]


@pytest.fixture
def read(load):
    def read(*drawn):
        return load(pdf([one_page(Text(60, 345, "Table 1: Times."), *drawn)])).paper

    return read


def cells(paper):
    """Each text with its row, its column, and how many of either it spans."""
    found = (cell for block in paper.blocks for cell in block.cells)
    return {paper.body[cell.start : cell.end]: (cell.row, cell.column, cell.rows, cell.columns) for cell in found}


def centred(x, y, text):
    return Text(x - 2.4 * len(text), y, text, 8)


def row(y, *texts):
    return [centred(100 + 70 * column, y, text) for column, text in enumerate(texts) if text]


def test_an_empty_cell_stays_empty(read):
    found = cells(read(*table(365, [*ROWS, ("", "L4", "9.0"), ("Newer", "", "2.0")])))
    assert (found["Older"], found["L4"], found["2.0"]) == ((2, 0, 1, 1), (3, 1, 1, 1), (4, 2, 1, 1))


def test_a_cell_that_wraps(read):
    found = cells(read(*table(365, [*ROWS, ("with tiles", "", ""), ("Newer", "L4", "2.0")])))
    assert (found["Older with tiles"], found["Newer"]) == ((2, 0, 1, 1), (3, 0, 1, 1))


def test_a_cell_whose_lines_are_centred_on_its_row(read):
    found = cells(read(*table(365, ROWS), *table(406, [("", "L4", "9.0")]), *table(400, [("Tiled",), ("kernel",)])))
    assert (found["Tiled kernel"], found["9.0"]) == ((3, 0, 1, 1), (3, 2, 1, 1))


def test_a_label_beside_several_rows(read):
    numbers = [("", "L4", "1.0"), ("", "T4", "2.0"), ("", "A10", "3.0"), ("", "A30", "4.0")]
    found = cells(read(*table(365, [ROWS[0], *numbers]), Text(80, 383, "Fuse", 8), Text(80, 407, "Older", 8)))
    assert (found["Fuse"], found["Older"], found["A10"]) == ((1, 0, 2, 1), (3, 0, 2, 1), (3, 1, 1, 1))


@pytest.mark.parametrize("rules", [[], [rule(145, 265, 369), rule(285, 405, 369)]], ids=["centred", "ruled"])
def test_headings_over_several_columns(read, rules):
    head = [
        centred(205, 365, "Time"),
        centred(345, 365, "Speedup over"),
        *row(378, "Model", "Old", "New", "TVM", "XLA"),
    ]
    body = [*row(392, "BERT", "4.0", "2.0", "1.5", "1.7"), *row(404, "ViT", "6.0", "3.0", "1.2", "1.9")]
    found = cells(read(*head, *body, *rules, rule(70, 410, 383)))
    assert (found["Time"], found["Speedup over"]) == ((0, 1, 1, 2), (0, 3, 1, 2))
    assert (found["Model"], found["XLA"], found["1.9"]) == ((0, 0, 2, 1), (1, 4, 1, 1), (3, 4, 1, 1))


def test_a_heading_of_two_lines(read):
    head = [*row(365, "", "Batch", "Time"), *row(375, "Model", "size", "(ms)")]
    found = cells(read(*head, *row(390, "BERT", "8", "2.0"), *row(402, "ViT", "16", "3.0")))
    assert (found["Batch size"], found["Time (ms)"], found["8"]) == ((0, 1, 1, 1), (0, 2, 1, 1), (1, 1, 1, 1))


def test_a_number_between_two_rows_leaves_the_table_as_text(read):
    paper = read(*table(365, [*ROWS, ("Newer", "L4", "2.0")]), Text(300, 383, "7.5", 8))
    assert not cells(paper)
    assert paper.blocks[-1].kind == "table"
    assert "1.5\n7.5\nOlder | A100 | 4.0" in paper.body


def test_notes_and_text_after_a_table_are_not_its_rows(read):
    rules = [rule(70, 400, y) for y in (355, 368, 393)]
    note = "* Measured on a machine that was shared with others."
    paper = read(*table(365, ROWS), *rules, Text(80, 402, note, 7), *prose(425, paragraph(3)))
    assert len(cells(paper)) == 9
    after = [(block.kind, paper.body[block.start : block.end]) for block in paper.blocks[-2:]]
    assert after == [("footnote", note), ("paragraph", paragraph(3))]


def test_text_at_any_places_is_all_kept_once():
    chance = random.Random(1)
    texts = ["Time", "(ms)", "1.5", "20", "with,", "A100", "tiles-"]
    for _ in range(400):
        places = {(chance.randrange(8), chance.randrange(14)) for _ in range(chance.randrange(2, 30))}
        words = [
            Word(chance.choice(texts), 30 * x, 30 * x + chance.choice([10, 20, 27]), 5 * y, 8, "F") for x, y in places
        ]
        rules = [Rule(0, chance.choice([60, 250]), y, y) for y in chance.sample(range(70), 3)]
        lines = [line_of([word], 0) for word in words]
        if rows := tables.grid(lines, rules):
            kept = "".join(cell.text for row in rows for cell in row)
            assert sorted("".join(kept.split())) == sorted("".join(word.text for word in words))
