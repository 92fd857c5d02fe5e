"""arXiv's HTML pages, written as LaTeXML writes them."""

import pytest

from tests.sources.latex_sources import ABSTRACT, TITLE, blocks, cells

STAMP = '<div id="watermark-tr">arXiv:2401.01234v2 [cs.DC] 05 Mar 2024</div>'


def page(body="", *, head="", stamp=STAMP, abstract=ABSTRACT):
    return f"""<!DOCTYPE html><html><head><title>Chrome</title>{head}<script>chrome()</script></head><body>
<nav class="ltx_TOC">Chrome</nav><div class="package-alerts ltx_document">Chrome</div>{stamp}
<article class="ltx_document"><div class="ltx_para"><p class="ltx_p">Chrome</p></div>
<h1 class="ltx_title ltx_title_document">{TITLE}</h1><button class="sr-only">Chrome</button>
<div class="ltx_authors"><span class="ltx_creator"><span class="ltx_personname">Ada Example<sup>1</sup>
<br class="ltx_break">Stanford Online <br class="ltx_break">&amp;Bo Writer</span>
<span class="ltx_author_notes">Chrome</span></span></div>
<div class="ltx_abstract"><h6 class="ltx_title ltx_title_abstract">Abstract</h6><p class="ltx_p">{abstract}</p></div>
{body}<!-- Chrome --></article><footer>Chrome <a href="/html/2401.09999">next</a></footer></body></html>"""


def test_front_matter_and_no_chrome(load):
    paper = load(page()).paper
    assert (paper.title, paper.abstract, paper.authors) == (TITLE, ABSTRACT, ("Ada Example", "Bo Writer"))
    assert (paper.arxiv_id, paper.arxiv_version, paper.date) == ("2401.01234", 2, "2024-03-05")
    assert "Chrome" not in paper.model_dump_json()


@pytest.mark.parametrize(
    ("head", "arxiv_id"),
    [('<meta property="og:url" content="https://ar5iv.labs.arxiv.org/html/2401.01234">', "2401.01234"), ("", None)],
)
def test_without_a_stamp_only_the_pages_own_address_gives_an_id(load, head, arxiv_id):
    paper = load(page(head=head, stamp="")).paper
    assert (paper.arxiv_id, paper.date) == (arxiv_id, None)


@pytest.mark.parametrize(
    ("mathml", "printed"),
    [
        ("<mrow><mn>2.7</mn><mo>×</mo></mrow>", "2.7×"),
        ("<msup><mn>10</mn><mrow><mo>−</mo><mn>3</mn></mrow></msup>", "10^−3"),
        ("<mrow><mn>2</mn><mo>\u2062</mo><mfrac><mn>1</mn><msub><mi>𝐧</mi><mi>k</mi></msub></mfrac></mrow>", "2 1/n_k"),
    ],
)
def test_a_formula_is_given_once(load, mathml, printed):
    again = '<annotation-xml><cn>9</cn></annotation-xml><annotation encoding="application/x-tex">\\tex</annotation>'
    formula = f'<math alttext="\\tex"><semantics>{mathml}{again}</semantics></math>'
    assert load(page(abstract=f"It is {formula} faster.")).paper.abstract == f"It is {printed} faster."


BODY = """<section class="ltx_section">
<h2 class="ltx_title ltx_title_section"><span class="ltx_tag">5 </span>Evaluation</h2>
<div class="ltx_para"><p class="ltx_p">Heddle <cite class="ltx_cite">[<a href="#bib.bib2">7</a>]</cite> takes 2.7<span
class="ltx_note ltx_role_footnote"><sup class="ltx_note_mark">1</sup><span class="ltx_note_content"><span
class="ltx_tag ltx_tag_note">1</span>At 300 W.</span></span> ms
<cite>[<span class="ltx_missing_citation">k</span>]</cite>.
<span class="ltx_note ltx_role_todo">Rerun</span></p></div>
<figure class="ltx_table"><figcaption class="ltx_caption">Table 1: Times.</figcaption><table class="ltx_tabular"><thead>
<tr class="ltx_tr"><th class="ltx_td" rowspan="2">GPU</th><th class="ltx_td" colspan="2">Time</th></tr></thead>
<tr class="ltx_tr"><td class="ltx_td"></td><td class="ltx_td"><span class="ltx_tabular"><span class="ltx_tr"><span
class="ltx_td">Ours</span></span><span class="ltx_tr"><span class="ltx_td">(ms)</span></span></span></td></tr>
</table></figure></section>
<section class="ltx_bibliography"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul>
<li class="ltx_bibitem" id="bib.bib1"><span class="ltx_tag_bibitem">[1]</span>
<span class="ltx_bibblock">Shuttle.</span></li>
<li class="ltx_bibitem" id="bib.bib2"><span class="ltx_tag_bibitem">Reed [2024]</span><span class="ltx_bibblock">Cy
Reed.</span><span class="ltx_bibblock">Heddle.</span></li></ul></section>"""


def test_blocks_cells_and_references(load):
    paper = load(page(BODY)).paper
    assert blocks(paper) == [
        ("heading", "5 Evaluation"),
        ("paragraph", "Heddle [7] takes 2.7 ms."),
        ("footnote", "At 300 W."),
        ("caption", "Table 1: Times."),
        ("table", "GPU | Time\nOurs (ms)"),
    ]
    assert cells(paper) == {"GPU": (0, 0, 2, 1), "Time": (0, 1, 1, 2), "Ours (ms)": (1, 2, 1, 1)}
    assert [(each.label, each.text) for each in paper.references] == [("1", "Shuttle."), ("7", "Cy Reed. Heddle.")]


@pytest.mark.parametrize("start", ["\ufeff", "<!-- saved from url=(0014)about:internet -->\n", '<?xml version="1.0"?>'])
def test_as_browsers_save_it(load, start):
    assert load(start + page()).paper.title == TITLE


def test_a_cut_page_says_so(load):
    assert "cut short" in load(page(BODY).partition("<figure")[0]).notes


@pytest.mark.parametrize("content", ["<html><p>Sign in.</p></html>", "<p>About ltx_document</p>"])
def test_any_other_page_is_refused(load, content):
    assert "not arXiv's HTML of a paper" in load(content, "page.html").refusal.message


def test_only_text_that_can_be_seen(load):
    hidden = ['style="color:#FFFFFF;"', 'style="display:none"', "hidden", 'class="ltx_text ltx_ulem_sout"']
    spans = "".join(f"<span {how}>V100</span>" for how in hidden)
    seen = '<span style="background-color:#000000;"><span style="color:#FFFFFF;">well</span></span>'
    assert load(page(f'<div class="ltx_para">It ran {spans}{seen}.</div>')).paper.body == "It ran well."


def test_a_saved_page_has_its_id_in_the_browsers_comment(load):
    comment = "<!-- saved from url=(0035)https://arxiv.org/html/2401.01234v1 -->"
    assert load(page(stamp="").replace("<html>", f"{comment}<html>")).paper.arxiv_id == "2401.01234"
