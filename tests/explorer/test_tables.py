"""Claims, who beats whom, the heat map and the papers, in Chromium."""

import csv
import io

from playwright.sync_api import expect

from kg import Measurement, Rival
from kg.model import PartQuote
from tests.graph.network.snapshots import Draft, entity, rivalry


def figures(page):
    return page.locator("#stage .figure")


def test_a_claim_shows_all_that_qualifies_it(explore):
    page = explore(state="view=claims")
    cells = page.locator("tbody tr", has_text="up to 2.5×").locator("td")
    expect(cells).to_contain_text(["Weft", "2024", "up to 2.5×", "speedkernel", "cuBLAS", "H100", "On an H100"])
    expect(cells.locator("u")).to_have_text(["H100", "the library"])
    cells = page.locator("tbody tr", has=page.locator(".figure", has_text="30%")).locator("td")
    expect(cells).to_contain_text(["Weft", "30%", "memory", "not found", "not foundpaper uses H100"])
    expect(figures(page)).to_have_text(["on average 1.4×", "up to 2.5×", "9× loss", "7× neutral", "30%"])
    figures(page).nth(2).click()
    expect(page.locator(".chosen blockquote > a")).to_have_text("It is 9x slower than cuBLAS.")


def test_filters_narrow_the_claims(explore):
    page = explore(state="view=claims")
    for name, value, expected in [
        ("Vendor", "AMD", ["7× neutral"]),
        ("Architecture", entity("Hopper").id, ["up to 2.5×", "30%"]),
        ("Against", entity("cuBLAS").id, ["up to 2.5×", "9× loss"]),
        ("Technique", entity("quantization").id, ["on average 1.4×", "9× loss", "7× neutral"]),
        ("Year", "2025", ["on average 1.4×", "9× loss"]),
    ]:
        page.get_by_label(name, exact=True).select_option(value)
        expect(figures(page)).to_have_text(expected)
        page.go_back()
        expect(figures(page)).to_have_count(5)
    page.get_by_label("Card found").check()
    expect(figures(page)).to_have_text(["on average 1.4×", "up to 2.5×"])
    page.get_by_label("Words in the sentence").press_sequentially("no such")
    page.locator(".empty").get_by_text("Clear filters").click()
    expect(figures(page)).to_have_count(5)


def test_figures_are_ranked_only_against_one_rival_on_one_card_and_a_loss_ranks_low(explore):
    page = explore([*rivalry(), Draft("third", "It is 3x faster.").claim("3x", 3, ["cuBLAS"])], "view=claims")
    page.get_by_role("link", name="Figure", exact=True).click()
    expect(page.locator("tbody :is(th, .figure)")).to_have_text(
        [
            *["Against cuBLAS · card not found · speed", "3×", "9× loss"],
            *["Against cuBLAS · on H100 · speed", "up to 2.5×"],
            *["Against Triton · card not found · speed", "7× neutral"],
            *["Against Weft · on RTX 5090 · speed", "on average 1.4×"],
            *["Not ranked: no named rival, or no factor", "30%"],
        ]
    )


def arrows(scope):
    return scope.locator(".diagram .arrow").evaluate_all("all => all.map(arrow => arrow.ariaLabel)")


def duel(winner, *rivals):
    draft = Draft(winner.lower(), f"{winner} is 2x faster than {', '.join(rivals)}.").link("introduces", winner)
    for rival in rivals:
        draft.link("comparesWith", rival)
    return draft.claim("2x", 2, rivals, speedup=2.0)


def test_an_arrow_needs_a_win(explore):
    page = explore(state="view=beats")
    assert sorted(arrows(page)) == ["Loom beats Weft", "Weft beats cuBLAS"]
    cublas = page.get_by_role("region", name="cuBLAS")
    expect(cublas.locator(".arrow")).to_have_text(["up to 2.5×on H100 · kernel"])
    expect(cublas.locator("footer")).to_have_text("Loom against cuBLAS9× loss")
    expect(page.get_by_role("region", name="Triton")).to_contain_text("7× neutral")
    expect(page.locator(".footnote")).to_have_text("Not shown: 1 claim for which no named rival was found.")
    cublas.get_by_role("link", name="Weft").click()
    expect(page.locator("#stage h2")).to_contain_text("Weft")
    assert arrows(page) == ["Weft beats cuBLAS", "Loom beats Weft"]


def test_wins_join_into_chains_even_when_they_run_in_a_circle(explore):
    page = explore(
        [duel("Rock", "Shears"), duel("Shears", "Sheet"), duel("Sheet", "Rock")], "view=beats&rival=name/rock"
    )
    expect(page.locator(".chains .pill")).to_have_text(["Rock", "Shears", "Sheet"])


def test_winners_that_share_a_rival_share_a_diagram_until_it_is_too_large(explore):
    crowded = [duel(f"New{number:02}", "Old", "Older") for number in range(9)]
    page = explore([duel("Ash", "Elm", "Fir"), duel("Oak", "Elm"), *crowded], "view=beats")
    assert arrows(page.get_by_role("region", name="Elm, Fir")) == ["Ash beats Fir", "Ash beats Elm", "Oak beats Elm"]
    assert len(arrows(page.get_by_role("region", name="Older"))) == 7
    page.get_by_text("2 more against Older").click()
    expect(page.locator(".single .arrow")).to_have_count(9)


def test_a_comparison_without_a_figure_is_listed_with_no_arrow(explore):
    match = Draft("match", "It matches cuBLAS.", title="Match").link("comparesWith", "cuBLAS")
    page = explore([*rivalry(), match], f"view=beats&rival={entity('cuBLAS').id}")
    assert arrows(page) == ["Weft beats cuBLAS"]
    page.locator(".names").get_by_text("Match").click()
    expect(page.locator(".chosen blockquote > a")).to_have_text("It matches cuBLAS.")


def test_a_family_has_the_papers_of_its_versions(explore):
    match = Draft("match", "It matches cuBLASLt.", title="Match").link("comparesWith", "cuBLASLt")
    page = explore([*rivalry(), match], "view=beats&rival=software/cublas&node=software/cublas")
    expect(page.locator(".names")).to_have_text("Match")
    expect(page.locator("#panel section", has_text="Compared with it").locator(".entry").last).to_contain_text(
        "MatchNames cuBLASLt"
    )


def test_a_heat_cell_opens_its_papers(explore):
    page = explore(state="view=heat")
    # Loom names a card and a finer technique, which both roll up. It only mentions the H100.
    assert sorted(page.locator(".heat td a").evaluate_all("all => all.map(cell => cell.title)")) == [
        "Kernel fusion on Hopper: 1 of 1 paper",
        "Quantization on Blackwell: 1 of 1 paper",
        "Quantization on CDNA 3: 1 of 1 paper",
    ]
    page.get_by_label("Quantization on Blackwell").click()
    expect(page.locator("#panel .entry > a")).to_have_text(["Loom"])
    expect(page.locator("#panel mark")).to_have_text(["RTX 5090", "PTQ"])


def test_years_can_be_the_columns(explore):
    page = explore(state="view=heat&columns=year&rows=software&cells=share")
    expect(page.locator("#stage .heading")).to_contain_text("From the 2 of 3 papers that have a date")
    page.get_by_label("CUDA in 2024: 1 of 1 paper").click()
    expect(page.locator("#panel h2")).to_have_text("CUDA in 2024")
    expect(page.locator("#panel .entry > a")).to_have_text(["Weft: fused kernels"])


def test_papers_are_narrowed_by_role(explore):
    page = explore(state="view=papers")
    titles = page.locator("tbody .ticked a")
    page.get_by_label("Compared with").select_option(entity("cuBLAS").id)
    expect(titles).to_have_text(["Loom", "Weft: fused kernels"])
    page.get_by_label("Card", exact=True).select_option(entity("H100").id)  # Loom only mentions it.
    expect(titles).to_have_text(["Weft: fused kernels"])


def test_each_view_explains_why_it_is_empty(explore):
    page = explore([Draft(f"p{number}", "Nothing of note.") for number in range(9)])
    for tab, title in {
        "Claims": "No numeric claims",
        "Who beats whom": "No named rival was found",
        "Heat map": "Nothing to cross",
        "Map": "Nothing to draw",
    }.items():
        page.locator("#tabs").get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("#stage .empty strong")).to_have_text(title)


def lathe():
    draft = Draft(
        "lathe",
        "We run BERT in FP8 on 8 H100 GPUs and an A100. Its latency is 40x lower than a <b>CPU</b>. It needs 11 GB. "
        "Triton is 3x faster than cuBLAS.",
        title="Lathe",
    )
    for relation, name in [("usesHardware", "H100"), ("usesHardware", "A100"), ("usesNumberFormat", "FP8")]:
        draft.link(relation, name)
    card, place = entity("H100"), draft._evidence("H100")
    quote = PartQuote(part="hardware", about=card.id, span=place["span"], sentence=place["sentence"])
    draft.claim("40x", 40, on=["H100"], gpus=8, workloads=[entity("BERT")], measure="latency", estimated=True)
    draft.claims[0] = draft.claims[0].replace(against=[Rival(text="a <b>CPU</b>", kind="cpu")], quotes=[quote])
    draft.claim("3x", 3, against=["cuBLAS"], whose="other")
    memory = Measurement(value=11, unit="GB", metric="memory", hardware=[card], **draft._evidence("11 GB"))
    draft.measurements.append(memory)
    return [draft]


def test_a_whole_row_has_its_other_sentence(explore):
    page = explore(lathe(), "view=claims")
    cells = page.locator("tbody tr", has_text="40×").locator("td")
    expect(cells).to_contain_text(["40× estimated", "speedlatency", "a <b>CPU</b>", "H100", "8", "BERT"])
    expect(cells.locator("blockquote.other u")).to_have_text(["H100"])
    expect(figures(page)).to_have_text(["40× estimated", "3× not its own"])


def test_absolute_figures_are_in_the_table_on_request_and_in_the_panels(explore):
    page = explore(lathe(), "view=claims&node=paper/lathe")
    expect(page.locator("#panel .figure").last).to_have_text("11 GB")
    page.get_by_label("Absolute figures (1)").check()
    expect(figures(page)).to_have_count(3)
    with page.expect_download() as saving:
        page.get_by_text("Save CSV").click()
    rows = {row["figure"]: row for row in csv.DictReader(io.StringIO(saving.value.path().read_text("utf-8-sig")))}
    assert [rows["40×"][name] for name in ("against", "against_kind", "gpus", "workload")] == [
        "a <b>CPU</b>",
        "cpu",
        "8",
        "BERT",
    ]
    assert [rows["11 GB"][name] for name in ("outcome", "against", "card")] == ["", "", "NVIDIA H100"]
    page = explore(lathe(), "view=claims&node=hardware/h100")
    expect(page.locator("#panel .figure")).to_have_text(["40× estimated", "11 GB"])


def test_the_heat_map_puts_nothing_under_an_architecture_that_lacks_it(explore):
    page = explore(lathe(), "view=heat&rows=format")
    titles = page.locator(".heat td a").evaluate_all("all => all.map(cell => cell.title)")
    assert titles == ["FP8 on Hopper: 1 of 1 paper"]
