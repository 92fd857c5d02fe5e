"""A folder with a whole paper for each reader. All but Weft cite Weft."""

import shutil

from tests.sources import latex_sources, test_html
from tests.support import ROOT

RELEASED = ROOT / "tests/store/release-0.1.0-pdfs"
_ENTRY = "A. Author and B. Writer. Weft: Fused Attention Kernels for Long Contexts. In PPoPP, 2024."

_LATEX = rf"""\documentclass{{article}}
\title{{Shuttle: Moving Tiles Between Cards}}
\begin{{document}}\maketitle
\begin{{abstract}}We present Shuttle, which moves tiles between cards and is 3$\times$ faster than NCCL.\end{{abstract}}
\section{{Evaluation}}
We run all experiments on eight NVIDIA H100 GPUs. Shuttle is 1.8$\times$ faster than Weft~\cite{{weft}}.
\begin{{table}}\caption{{Time of a step.}}\begin{{tabular}}{{lr}}System & ms\\ Shuttle & 5\\\end{{tabular}}\end{{table}}
\begin{{thebibliography}}{{1}}\bibitem{{weft}} {_ENTRY}\end{{thebibliography}}
\end{{document}}"""
_HTML = f"""<section class="ltx_section"><h2 class="ltx_title ltx_title_section">1 Results</h2>
<div class="ltx_para"><p class="ltx_p">We run all experiments on an AMD MI300X GPU.</p></div></section>
<section class="ltx_bibliography"><ul class="ltx_biblist"><li class="ltx_bibitem">
<span class="ltx_tag ltx_tag_bibitem">[1]</span><span class="ltx_bibblock">{_ENTRY}</span></li></ul></section>"""


def write(folder):
    shutil.copytree(RELEASED / "papers", folder)
    (folder / "shuttle.tar.gz").write_bytes(latex_sources.archive({"main.tex": _LATEX}))
    (folder / "page.html").write_text(test_html.page(_HTML), encoding="utf-8")
    return folder


def assert_whole(library):
    """So that two libraries cannot be equal merely because both lost the same thing."""
    snapshot = library.snapshot()
    assert [bool(paper.paper.blocks) for paper in snapshot.papers] == [True] * 4
    assert any(block.cells for paper in snapshot.papers for block in paper.paper.blocks)
    assert any(link.span.field == "body" for paper in snapshot.papers for link in paper.findings.links)
    assert len(snapshot.citations) == 3
