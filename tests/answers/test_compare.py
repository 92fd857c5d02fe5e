"""`kg compare`."""

import csv
import io

import pytest

from kg import KgError, Library, Paper
from tests.answers import workshop
from tests.answers.workshop import ANVIL, BELLOWS, CHISEL, DRILL, STUDY, Draft


def beating_cublas(name, card, value, workload=None):
    sentence = f"{name} is {value}x faster than cuBLAS on an {card} for {workload}."
    return (
        Draft(name.lower(), f"{name}: Kernels", "2026")
        .says(sentence, introduces=name, comparesWith="cuBLAS", usesHardware=card, evaluatedOn=workload)
        .claim(f"{value}x", value, vs="cuBLAS", on=card, workload=workload)
    )


@pytest.fixture(scope="module")
def rivals(tmp_path_factory):
    drafts = [("Awl", "H100", 2, "BERT"), ("Brace", "A100", 9, "BERT"), ("Clamp", "H100", 3, "GPT-2")]
    return workshop.add(tmp_path_factory.mktemp("rivals"), *(beating_cublas(*each) for each in drafts))


def sheet(ran):
    return {(row["aspect"], row["name"]): row for row in csv.DictReader(io.StringIO(ran.out))}


def test_each_side_has_its_set_up_and_figures_with_their_quotes(library):
    anvil, bellows = library.compare("Anvil", "Bellows").sides
    assert (anvil.paper, bellows.paper, anvil.url) == (ANVIL, BELLOWS, f"https://arxiv.org/abs/{ANVIL}")
    assert [each.name for each in bellows.statements if each.relation == "usesHardware"] == ["RTX 4090", "H100"]
    assert [row.figure for row in anvil.figures] == ["up to 2×", "40 ms"]
    for side in (anvil, bellows):
        abstract = library.paper(side.paper).paper.abstract
        for row in (*side.statements, *side.figures):
            assert row.paper == side.paper and row.quote in row.sentence and row.sentence in abstract


def test_what_is_in_common_rolls_up_only_where_it_must(library):
    shared = {each.name: each.sides for each in library.compare("Anvil", "Bellows").in_common}
    assert shared.keys() == {"cuBLAS", "CUDA", "Kernel fusion", "Tiling", "Tensor cores", "Memory bandwidth limit"}
    assert shared["cuBLAS"] == {"Anvil": ["cuBLAS"], "Bellows": ["cuBLASLt"]}
    assert "cuBLAS" not in [each.name for each in library.compare("Anvil", "Bellows", exact=True).in_common]
    assert [each.name for each in library.compare("Anvil", "Drill").in_common] == ["A100", "cuBLAS"]
    assert "Blackwell" in [each.name for each in library.compare("Chisel", "Drill").in_common]


def test_head_to_head_is_told_by_the_paper_that_measured_it(library):
    found = library.compare("Chisel", "Bellows", "Drill").head_to_head
    assert [(each.side, each.against, each.figure.figure, each.figure.outcome) for each in found] == [
        ("Chisel", "Bellows", "3×", "win"),
        ("Drill", "Chisel", "0.8–1.3×", "mixed"),
    ]


def test_ratios_are_never_ranked_and_say_why_they_differ(kg, rivals):
    for names in (["Awl", "Brace"], ["Brace", "Awl"]):
        answer = rivals.compare(names)
        [same] = answer.same_rival
        assert [side.name for side in answer.sides] == list(same.figures) == names
    assert "Not comparable: different cards" in kg("compare", "Awl", "Brace", "--library", rivals.path).out
    same_card = kg("compare", "Awl", "Clamp", "--library", rivals.path).out
    assert "The same cards, but not like for like" in same_card and "different workloads" in same_card


@pytest.mark.parametrize(
    "typed",
    [CHISEL, f"arXiv:{CHISEL}v2", f"https://arxiv.org/pdf/{CHISEL}v1.pdf", f"paper:{CHISEL}", "chisel", "four bits"],
)
def test_a_paper_goes_by_many_names(library, typed):
    assert [side.paper for side in library.compare(typed, f"https://doi.org/{STUDY}").sides] == [CHISEL, STUDY]


def test_a_full_text_goes_by_its_file_and_gives_its_pages(kg, tmp_path):
    body = "We begin here. " * 3 + "All our experiments run on an NVIDIA A100 GPU."
    whole = Paper(title="A Whole Paper", abstract="We use CUDA.", body=body, page_starts=(0, 30), source="Whole.pdf")
    Library(tmp_path).add(whole, Paper(title="Froe: Splitting", abstract="It splits."), extractors="rules")
    rows = sheet(kg("compare", "papers/whole.pdf", "Froe", "--format", "csv", "--library", tmp_path))
    assert rows["cards", "A100"]["A Whole Paper: page"] == "2"
    assert Library(tmp_path).show("papers/whole.pdf").title == "A Whole Paper"


def test_the_title_says_that_the_figures_are_filtered(library):
    assert library.compare("Anvil", "Chisel", vs="cublas").title.endswith("Chisel (figures against cuBLAS)")


def test_a_name_in_two_roles_heads_its_quote_once(kg, tmp_path):
    both = Draft("adze", "Adze").says("We build on Triton and beat it.", usesFramework="Triton", comparesWith="Triton")
    workshop.add(tmp_path, both, Draft("froe", "Froe").says("It splits."))
    assert "Quotes for Adze\n  Triton\n" in kg("compare", "paper:adze", "paper:froe", "--library", tmp_path).out


def test_a_system_is_its_papers_though_that_paper_also_builds_on_it(tmp_path):
    def introducing(paper_id, name):
        return Draft(paper_id, f"On {paper_id}").says(f"{paper_id} presents {name}.", introduces=name)

    own = introducing("2601.00001", "Weft").says("We build on Weft.", usesFramework="Weft")
    library = workshop.add(tmp_path, own, introducing("2601.00002", "Warp9"), introducing("2601.00003", "Warp9"))
    assert [side.paper for side in library.compare("Weft", "vs", "2601.00002").sides] == ["2601.00001", "2601.00002"]
    assert library.compare("2601.00002", "2601.00003").sides[1].name == "Warp9 (2601.00003)"
    with pytest.raises(KgError, match="fits 2 papers"):
        library.compare("Weft", "Warp9")


def test_a_system_without_a_paper_is_shown_as_others_measured_it(library):
    answer = library.compare("cuBLAS", "Anvil")
    side = answer.sides[0]
    assert side.paper is None and {row.paper for row in side.figures} == {ANVIL, BELLOWS, DRILL}
    assert [(each.name, each.paper) for each in side.statements] == [("A100", ANVIL)]
    assert [(each.side, each.against) for each in answer.head_to_head] == [("Anvil", "cuBLAS")]
    assert "0 papers build on it, and 3 compare with it" in answer.notes[0]
    # One paper's run is no common ground between that paper and its baseline.
    assert answer.in_common == []


def test_filters_choose_among_the_figures(library):
    answer = library.compare("Bellows", "Chisel", metric="memory")
    assert [[row.figure for row in side.figures] for side in answer.sides] == [["30%"], []]
    assert "No figure of Chisel passes the filters." in answer.notes
    assert [len(side.figures) for side in library.compare("Bellows", "Chisel", limit=1).sides] == [1, 1]


def test_the_spreadsheet_has_a_column_for_each_side_and_no_formula(kg):
    ran = kg("compare", "Anvil", "Drill", STUDY, "--format", "csv")
    header, *rows = csv.reader(io.StringIO(ran.out))
    assert header[:4] == ["aspect", "name", "Anvil", "Drill"] and {len(row) for row in rows} == {len(header)}
    assert not any(cell.startswith("=") for row in (header, *rows) for cell in row)
    card = sheet(ran)["cards", "A100"]
    assert (card["Anvil"], card["Drill"], card["in common"]) == ("A100", "A100", "Anvil; Drill")
    assert (card["Drill: paper"], card["Drill: quote"]) == (
        f"arXiv:{DRILL}",
        "On an RTX 5090 it is 2.5x faster than on an A100.",
    )


def test_counts_and_versions_are_shown_with_their_own_quotes(kg, tmp_path):
    draft = beating_cublas("Awl", "H100", 2, "BERT").says("We use CUDA 12.4 and 8 GPUs.", usesFramework="CUDA")
    for at, link in enumerate(draft.links):
        if link.relation == "usesHardware":
            draft.links[at] = link.model_copy(update={"gpus": 8, "quotes": (draft._part("gpus", "8", "8 GPUs"),)})
        elif link.relation == "usesFramework":
            quotes = (draft._part("version", "12.4", "12.4"),)
            draft.links[at] = link.model_copy(update={"version": "12.4", "quotes": quotes})
    where = ("--library", workshop.add(tmp_path, draft, beating_cublas("Brace", "H100", 3, "BERT")).path)
    rows = sheet(kg("compare", "Awl", "Brace", "--format", "csv", *where))
    card = rows["cards", "H100"]
    assert (card["Awl"], card["Brace"], rows["software", "CUDA"]["Awl"]) == ("8× H100", "H100", "CUDA 12.4")
    assert card["Awl: quote"].endswith("We use CUDA 12.4 and 8 GPUs.")
    assert [each.text for each in Library(tmp_path).compare("CUDA", "Brace").sides[0].statements] == ["CUDA 12.4"]


def test_an_answer_survives_json(library):
    answer = library.compare("Anvil", "Bellows", "cuDNN")
    assert type(answer).model_validate_json(answer.model_dump_json()) == answer


def test_markdown_keeps_a_title_text(kg):
    assert r"=SUM(A1) and \*Other\* \[Studies\]" in kg("compare", "Anvil", STUDY, "--format", "md").out


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Anvil"], "at least two"),
        (["Anvil", ANVIL], "both mean Anvil"),
        (["Anvil", "Belows"], "Did you mean Bellows"),
        (["Anvil", "vLLM"], "vLLM was found in no paper"),
        (["Anvil", "fused"], "fits 2 papers"),
        (["H100", "A100"], "kg brief --on H100"),
        (["Anvil", "2999.00001"], "No paper has the id"),
        (["Anvil", " "], "empty"),
    ],
)
def test_mistakes_are_explained(library, names, message):
    with pytest.raises(KgError, match=message):
        library.compare(names)


def test_a_whole_paper_leads_with_its_headline_figures_here_and_in_a_brief(tmp_path):
    whole = beating_cublas("Awl", "H100", 2, "BERT").section("5 Evaluation")
    for value in range(3, 9):
        whole.says(f"One kernel is {value}x faster than Brace on an H100.", comparesWith="Brace")
        whole.claim(f"{value}x", value, vs="Brace", on="H100")
    library = workshop.add(tmp_path, whole, beating_cublas("Brace", "A100", 9, "BERT"))
    answer = library.compare("Awl", "Brace")
    assert ([row.figure for row in answer.sides[0].figures], len(answer.head_to_head)) == (["2×"], 3)
    assert "Awl: 1 of 7 figures (--all shows all)." in answer.notes
    everything = library.compare("Awl", "Brace", all=True)
    assert (len(everything.sides[0].figures), len(everything.head_to_head)) == (7, 6)
    assert [row.figure for row in library.brief("h100").figures] == ["2×"]
