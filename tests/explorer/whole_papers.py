"""Two invented papers with a full text, whole rows and a set-up."""

from tests.answers.workshop import Draft

EMERY, FILE = "2505.00010", "2506.00020"


def emery():
    draft = Draft(EMERY, "Emery: Grinding Attention Down", "2025-05-02")
    authors = ("Ada Stone", "Bo Flint", "Cy Quartz", "Zoë Garnet-Ångström")
    draft.fields |= {"arxiv_id": EMERY, "authors": authors, "source": "emery_final (2).pdf", "abstract_page": 1}
    draft.says("We present Emery, with kernel fusion.", introduces="Emery", usesTechnique="kernel fusion")
    draft.says("It is 2.2x faster than Bellows.", comparesWith="Bellows").claim("2.2x", 2.2, vs="Bellows", whose="own")
    draft.section("1 Introduction").says("Attention is slow.")
    draft.section("4.1 Set-up").says("We run on an H100.", usesHardware="H100")
    draft.says("Each node has 8 of them.").says("We use CUDA 12.4.", usesFramework="CUDA")
    card, cuda = draft.links[-2:]
    draft.links[-2:] = [
        card.model_copy(update={"gpus": 8, "quotes": (draft._part("gpus", "8", "8 of them"),)}),
        cuda.model_copy(update={"version": "12.4"}),
    ]
    draft.says("The model is BERT.", evaluatedOn="BERT").section("4.2 Results")
    for value in (3.1, 3.2, 3.3, 3.4):
        draft.says(f"One shape is {value}x faster than cuBLASLt.", comparesWith="cuBLASLt")
        draft.claim(f"{value}x", value, vs="cuBLASLt", on="H100", workload="BERT", gpus=8, whose="own")
    draft.says("It is 3.5x faster than a tuned cuBLAS call.").claim("3.5x", 3.5, rival=("a tuned cuBLAS call", "plain"))
    draft.says("It is 40x faster than a 32-core CPU.").claim("40x", 40, rival=("a 32-core CPU", "cpu"), whose="own")
    draft.says("It needs 1.9x less memory than FP16.")
    draft.claim("1.9x", 1.9, rival=("FP16", "precision", "FP16"), metric="memory")
    draft.says("With 2 devices, vLLM is 1.7x faster than cuDNN.", comparesWith="cuDNN")
    draft.claim("1.7x", 1.7, vs="cuDNN", gpus=2, whose="other")
    return draft.says("It peaks at 610 TFLOP/s.").measurement("610 TFLOP/s", 610, "TFLOP/s", on="H100", whose="own")


def file():
    draft = Draft(FILE, "File: Smoothing Kernels", "2025-06-11")
    draft.fields |= {"arxiv_id": FILE, "authors": ("Bo Flint",), "source": "file.pdf"}
    draft.says("We present File, in CUDA.", introduces="File", usesFramework="CUDA").section("Evaluation")
    draft.says("On an H200 it is 1.1x faster than Emery.", usesHardware="H200", comparesWith="Emery")
    draft.cites(f"A. Stone. Emery. arXiv:{EMERY}, 2025.")
    draft.claim("1.1x", 1.1, vs="Emery", on="H200", whose="own")
    draft.says("It is 4.4x faster than cuBLASLt.", comparesWith="cuBLASLt").claim("4.4x", 4.4, vs="cuBLASLt")
    draft.says("It is 5.5x faster than a TPU v4.", usesHardware="TPU v4")
    return draft.claim("5.5x", 5.5, against="TPU v4")
