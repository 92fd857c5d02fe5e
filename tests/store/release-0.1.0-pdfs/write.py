"""How this folder was written, by release 0.1.0 (commit 8ac56cf). Never run it with a later one.

`library` is what that release made of the invented PDFs in `papers`.
"""

import os
import runpy
import shutil
from pathlib import Path

from kg import Library

os.chdir(Path(__file__).parent)
typeset = runpy.run_path("../../sources/pdfs.py")
Text, prose = typeset["Text"], typeset["prose"]

WEFT = "Weft: Fused Attention Kernels for Long Contexts"
PAPERS = {
    "papers/weft/paper.pdf": (
        WEFT,
        "We present Weft, a library of fused attention kernels written in Triton for very long inputs. "
        "On an NVIDIA H100, Weft is up to 2.5x faster than cuBLAS, and it needs no tuning by its users.",
        "C. Other. Sorting strings on a vector machine. A Journal, 1990.",
    ),
    "papers/loom/paper.pdf": (
        "Loom: An Engine That Serves Sparse Models",
        "We propose Loom, a serving engine built on PyTorch that exploits the sparsity of large models. "
        "We evaluate it on an NVIDIA A100, where Loom is 1.4x faster than vLLM on every trace that we tried.",
        f"A. Author and B. Writer. {WEFT}. In PPoPP, 2024.",
    ),
}
for name, (title, abstract, reference) in PAPERS.items():
    page = [Text(60, 70, title, 16, True), Text(200, 92, "Ann Author, B. Writer", 11)]
    page += [Text(60, 120, "Abstract", 11, True), *prose(135, abstract)]
    page += [Text(60, 190, "1 Introduction", 11, True), *prose(205, typeset["paragraph"](1))]
    page += [Text(60, 300, "2 Evaluation", 11, True), *prose(315, typeset["paragraph"](2))]
    page += [Text(60, 410, "References", 11, True), *prose(425, f"[1] {reference}")]
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(typeset["pdf"]([page]))

library = Library("library")
library.add("papers", extractors="rules")
weft = library.papers("fused")[0].id
library.fix(f"reject {weft} Triton")
library.fix(f"claim {weft} 2.5x scope=kernel")
shutil.rmtree(library.path / "index")
(library.path / "writer.lock").unlink(missing_ok=True)
