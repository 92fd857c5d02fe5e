"""The blocks and references of a whole paper, and what the rules make of them."""

import pytest

import kg
from tests.sources.pdfs import ABSTRACT, Drawn, Text, one_page, paper_pdf, paragraph, pdf, prose, table

ROWS = [("System", "GPU", "Time (ms)"), ("Fuse", "H100 SXM", "1.5"), ("Older", "A100", "4.0")]
LEGEND = [Text(100, 360, "Ours", 7), Text(200, 360, "cuBLAS 12.1", 7), Text(100, 420, "0 1 2 3", 7)]


def blocks(paper):
    return [(block.kind, paper.body[block.start : block.end]) for block in paper.blocks]


def cells(paper):
    return {(c.row, c.column): paper.body[c.start : c.end] for block in paper.blocks for c in block.cells}


@pytest.mark.parametrize("columns", [1, 2])
def test_the_blocks_are_the_whole_body(load, columns):
    paper = load(paper_pdf(columns=columns)).paper
    assert "\n\n".join(text for _, text in blocks(paper)) == paper.body
    assert {kind for kind, _ in blocks(paper)} == {"heading", "paragraph"}
    assert [entry.label for entry in paper.references] == ["1", "2", "3", "4"]
    assert paper.references[3].text == "C. Other. Tuning the V100, part 4. A Journal, 2019. doi:10.1000/other4"


@pytest.mark.parametrize(
    "levels",
    [
        {"2.1 Set-up": 2, "2.1.1 Cards": 3, "3 Conclusion": 1, "Acknowledgements": 1, "A.2 More": 2},
        {"II. DESIGN": 1, "A. Tiles": 2, "III. RESULTS": 1, "B. Cards": 2},
    ],
)
def test_the_levels_of_headings(load, levels):
    lower = []
    for index, name in enumerate(levels):
        lower += [Text(60, 350 + 60 * index, name, 11, True), *prose(365 + 60 * index, ABSTRACT)]
    paper = load(pdf([one_page(*lower)])).paper
    found = {paper.body[block.start : block.end]: block.level for block in paper.blocks if block.kind == "heading"}
    assert found == {"1 Introduction": 1, "2 Evaluation": 1, **levels}


@pytest.mark.parametrize(
    "line",
    [
        Text(60, 350, "8 Function forward", 9, True),
        Text(60, 350, "1 MAX_DT2"),
        Text(60, 350, "RD2", 11),
        Text(60, 350, "This appendix has all of the scripts that we ran", 10),
    ],
    ids=["code", "row", "formula", "sentence"],
)
def test_what_only_looks_like_a_heading(load, line):
    paper = load(pdf([one_page(line, *prose(370, ABSTRACT))])).paper
    assert [text for kind, text in blocks(paper) if kind == "heading"] == ["1 Introduction", "2 Evaluation"]


def test_a_subsection_in_plain_type_is_known_by_its_number(load):
    name = "2.1 Choosing the size of a tile for each of the cards in the machine"
    paper = load(pdf([one_page(Text(60, 350, name), *prose(370, ABSTRACT))])).paper
    assert ("heading", name) in blocks(paper)


@pytest.mark.parametrize("caption", [345, 410], ids=["above", "below"])
@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_and_its_cells(load, caption, by_column):
    drawn = sorted(table(365, ROWS), key=lambda text: text.x if by_column else text.y)
    paper = load(pdf([one_page(*drawn, Text(60, caption, "Table 1: Times"), *prose(450, paragraph(3)))])).paper
    assert cells(paper) == {(r, c): cell for r, row in enumerate(ROWS) for c, cell in enumerate(row)}
    assert ("caption", "Table 1: Times") in blocks(paper)
    assert blocks(paper)[-1] == ("paragraph", paragraph(3))


@pytest.mark.parametrize("placed", [False, True])
def test_a_legend_is_in_a_figure_and_nothing_is_built_on_it(load, placed):
    plot = [Drawn("/Figure Do")] if placed else LEGEND
    footnote = Text(60, 720, "@Older cards need CUDA 9.2 instead.", 7, splice="/F0 5 Tf 3 Ts (1) Tj")
    text = prose(490, "We implement all of it in Triton, and run it on one card of the machine in our room.")
    thanks = [Text(60, 540, "Acknowledgements", 11, True)]
    thanks += prose(555, "We thank all the people who have implemented it in JAX and sent their comments to us.")
    page = one_page(*plot, Text(60, 450, "Figure 1: Times."), *text, *thanks, footnote)
    paper = load(pdf([page], figure=LEGEND)).paper
    assert [block for block in blocks(paper) if block[0] not in ("heading", "paragraph")] == [
        ("figure", "Ours | cuBLAS 12.1\n0 1 2 3"),
        ("caption", "Figure 1: Times."),
        ("footnote", "1 Older cards need CUDA 9.2 instead."),
    ]
    assert [entity.name for entity in kg.analyze(paper, extractors="rules").entities("usesFramework")] == ["Triton"]


@pytest.mark.parametrize(
    ("heading", "text", "built_on"),
    [
        ("3 Implementation", "It utilizes NCCL for all of the traffic between the nodes.", ["NCCL"]),
        ("3 Results", "It utilizes NCCL for all of the traffic between the nodes.", []),
        ("3 Results", "Our kernel is competitive with the implementations in cuBLAS.", []),
    ],
)
def test_a_heading_tells_whose_software_is_meant(load, heading, text, built_on):
    paper = load(pdf([one_page(Text(60, 350, heading, 11, True), Text(60, 365, text))])).paper
    assert [entity.name for entity in kg.analyze(paper, extractors="rules").entities("usesFramework")] == built_on


ENTRIES = [f"Other, C. and Else, D. Tuning kernels for cards of kind {n} by hand. In Proceedings, 2019." for n in "ABC"]


@pytest.mark.parametrize(
    ("labels", "indent", "room"),
    [
        (("1. ", "2. ", "3. "), 0, 0),
        (("[OE19a] ", "[OE19b] ", "[OE19c] "), 0, 0),
        (("",) * 3, 12, 0),
        (("",) * 3, 0, 7),
    ],
    ids=["numbered", "named", "hanging", "spaced"],
)
def test_each_reference_is_one_entry(load, labels, indent, room):
    lower = [Text(60, 350, "References", 11, True)]
    for index, (label, entry) in enumerate(zip(labels, ENTRIES, strict=True)):
        y = 370 + (22 + room) * index
        lower += [Text(60, y, label + entry.removesuffix(" 2019.")), Text(60 + indent, y + 11, "2019.")]
    paper = load(pdf([one_page(*lower)])).paper
    assert [(entry.label or "", entry.text) for entry in paper.references] == [
        (label.strip("[]. "), entry) for label, entry in zip(labels, ENTRIES, strict=True)
    ]
    assert "Proceedings" not in paper.body


def test_a_whole_paper_in_markdown(load):
    text = (
        f"# Fuse\n\n## Abstract\n\n{ABSTRACT}\n\n## 1 Introduction\nIt is slow today.\n\n"
        "### Cards\n\nTable 1: Times.\n\n"
        "| GPU | Time |\n|---|--:|\n| A100 | 3 ms |\n\n```\n# launch\n\nrun()\n```\n\n[^1]: On a good day.\n\n"
        "## References\n\n[1] C. Other. Tiles.\n2019.\n[2] D. Else. Warps. 2020.\n"
    )
    paper = load(text, "fuse.md").paper
    assert blocks(paper) == [
        ("heading", "1 Introduction"),
        ("paragraph", "It is slow today."),
        ("heading", "Cards"),
        ("caption", "Table 1: Times."),
        ("table", "GPU | Time\nA100 | 3 ms"),
        ("figure", "```\n# launch\n\nrun()\n```"),
        ("footnote", "[^1]: On a good day."),
    ]
    assert [block.level for block in paper.blocks if block.level] == [1, 2]
    assert cells(paper)[1, 1] == "3 ms"
    assert [(entry.label, entry.text) for entry in paper.references] == [
        ("1", "C. Other. Tiles. 2019."),
        ("2", "D. Else. Warps. 2020."),
    ]
