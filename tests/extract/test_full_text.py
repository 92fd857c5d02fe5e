"""What a paper's body shows that it used, told from what it only discusses. The sentences are made up."""

import pytest

from kg.extract import Pipeline
from kg.model import Paper
from kg.vocabulary import load_vocabulary

INTRODUCTION, BACKGROUND, DESIGN = "1 Introduction", "2 Background and Motivation", "3 Design"
SET_UP, RESULTS = "5 Evaluation\n\n5.1 Experimental Setup", "5 Evaluation\n\n5.3 End-to-End Speed"
RELATED, CONCLUSION, THANKS = "6 Related Work", "7 Conclusion", "Acknowledgments"
APPENDIX = "7 Conclusion\n\nIt works.\n\nB Hyperparameters"
# So that no case passes merely because its card is the only one.
KNOWN = "4 Implementation\n\nWe ran the unit tests on an AMD MI210 GPU."


@pytest.fixture(scope="module")
def found(pipeline):
    def found(body, relation="usesHardware"):
        analysis = pipeline.run(Paper(title="Fuse: A Solver", abstract="We present Fuse, a solver.", body=body))
        assert not analysis.failures + analysis.dropped
        return {entity.name.split()[-1] for entity in analysis.findings.entities(relation)}

    return found


@pytest.mark.parametrize(
    ("section", "text", "used"),
    [
        (SET_UP, "All experiments are conducted on a single NVIDIA A100 80GB GPU.", "A100"),
        (SET_UP, "Hardware. A server with two Xeon CPUs and four H100 GPUs, connected by NVLink.", "H100"),
        (SET_UP, "If not stated otherwise, we use one A100.", "A100"),
        (SET_UP, "All reported numbers were measured on an RTX 4090.", "4090"),
        (SET_UP, "Following prior work [12], we train on 8 V100 GPUs.", "V100"),
        (SET_UP, "Following Kim et al. (2023), all models are trained on 8 V100 GPUs.", "V100"),
        (SET_UP, "We test on several generations, e.g., V100, A100 and H100.", "V100 A100 H100"),
        (SET_UP, "We evaluate on consumer cards such as the RTX 3090.", "3090"),
        (SET_UP, "The testbed comprises 16 machines, each holding eight H800 GPUs.", "H800"),
        (SET_UP, "The GPU is an NVIDIA L40S with 48 GB of memory.", "L40S"),
        (SET_UP, "Table 2: The platform.\n\nCPU EPYC 7763 GPU NVIDIA A40 Memory 512 GB OS Ubuntu 22.04", "A40"),
        (SET_UP, "• Machine B: 4× NVIDIA RTX A6000, 256 GB of DRAM.", "A6000"),
        (SET_UP, "We rent p4d.24xlarge instances, which come with eight A100 GPUs.", "A100"),
        (SET_UP, "Frontier's nodes hold four MI250X accelerators.", "MI250X"),
        (SET_UP, "For a fair comparison, we rerun all existing methods on the same A100.", "A100"),
        (SET_UP, "We use their released code and run it on our V100 cluster.", "V100"),
        (SET_UP, "The baselines [3, 7] and Fuse all run on one H100.", "H100"),
        (SET_UP, "We model a GPU like the V100 in Accel-Sim.", "V100"),
        (SET_UP, "We use an A100, since we have no access to an H100.", "A100"),
        (SET_UP, "We run on an A100 rather than an H100.", "A100"),
        (SET_UP, "We use the H800, a variant of the H100 with slower links.", "H800"),
        (SET_UP, "We use an RTX 4090, whose throughput is comparable to an A100.", "4090"),
        (SET_UP, "We use an A100, while the original paper used a V100.", "A100"),
        (SET_UP, "Unlike Kim et al., who used a V100, we run on an A100.", "A100"),
        (SET_UP, "We use an H100, which has twice the bandwidth of the A100.", "H100"),
        (SET_UP, "The numbers for Loom are taken from its paper, where it ran on a V100.", ""),
        (SET_UP, "We chose these GPUs: Titan V, a desktop card; and GeForce GTX 1650, a cheap one.", "V 1650"),
        (SET_UP, "The phones are a Galaxy S25 (eight CPU cores, Adreno 830 GPU) and an older one.", "830"),
        (SET_UP, "The traces provided by Loom were profiled on a cluster of 64 T4 GPUs.", ""),
        (BACKGROUND, "We know of no such attack on deployed GPUs (e.g., A100).", ""),
        (SET_UP, "Their results were obtained on a P100.", ""),
        (SET_UP, "We do not evaluate on the H100.", ""),
        (SET_UP, "The H100 was not available to us.", ""),
        (SET_UP, "We assume a price of two dollars an hour for an H100.", ""),
        (SET_UP, "Unless otherwise specified, results are for H100 SXM5.", "H100"),
        (SET_UP, "All methods, including existing approaches, are timed on the same RTX 3090.", "3090"),
        (SET_UP, "We could not test on H100 GPUs and used the A800 instead.", "A800"),
        (SET_UP, "We measure latency on an A10G with a batch size that would be typical.", "A10G"),
        (RESULTS, "In contrast, Megatron reached 52% utilization on 3072 A100 GPUs [21].", ""),
        (RESULTS, "For context, GPT-3 was trained on V100 GPUs.", ""),
        (RESULTS, "The gap is likely to widen on the B200.", ""),
        (RESULTS, "Note that Loom requires an H100, so we exclude it.", ""),
        (DESIGN, "In [12], a GTX 580 is used to accelerate the solver.", ""),
        (INTRODUCTION, "Previous experiments on the K20 showed little gain.", ""),
        (CONCLUSION, "We have not yet tuned our kernels for the H100.", ""),
        (RESULTS, "On the H100, Fuse is 1.8× faster than the library.", "H100"),
        (RESULTS, "For example, on an A100 Fuse reaches 210 TFLOPS.", "A100"),
        (RESULTS, "The gain shrinks to 1.2× on the RTX 3090.", "3090"),
        (RESULTS, "Figure 7: Decoding latency (L40S, batch size 1).", "L40S"),
        (RESULTS, "Training takes about three days on 8 A100 GPUs.", "A100"),
        (RESULTS, "Without fusion, the model does not fit on the A100.", "A100"),
        (RESULTS, "We could train the largest model on a single RTX 4090.", "4090"),
        (RESULTS, "Our accelerator is 12× more efficient than the V100.", "V100"),
        (RESULTS, "An H100 would be faster still.", ""),
        (RESULTS, "We expect larger gains on the B200.", ""),
        (RESULTS, "Kim et al. [4] report 31 ms on a V100.", ""),
        (RESULTS, "Loom [4] was trained on 64 TPU v3 chips.", ""),
        (RESULTS, "For reference, the A100 has a peak of 312 TFLOPS.", ""),
        (RESULTS, "This is similar to the trend reported for the P100 in [9].", ""),
        (RESULTS, "Table 5: Published results.\n\nLoom [4] V100 31.0 2.1 Weft [9] P100 55.2 1.0", ""),
        (DESIGN, "We profile the kernel on an A100 and find that it stalls.", "A100"),
        (DESIGN, "The model is trained for 100 epochs on four RTX 3090 GPUs.", "3090"),
        (DESIGN, "Figure 3: Time of each stage on an H100.", "H100"),
        (DESIGN, "Our H100 kernel reaches 600 TFLOPS.", "H100"),
        (DESIGN, "For example, an A100 has 108 SMs.", ""),
        (DESIGN, "We use the A100 as an example to explain the memory hierarchy.", ""),
        (DESIGN, "We use asynchronous copies, which were introduced with the A100.", ""),
        (DESIGN, "Our design also applies to other GPUs, such as the MI300X.", ""),
        (DESIGN, "Figure 2: The architecture of the A100.", ""),
        (DESIGN, "We run threads T1, T2, T3 and T4 on the GPU.", ""),
        (INTRODUCTION, "We evaluate Fuse on A100 and H100 GPUs.", "A100 H100"),
        (INTRODUCTION, "Fuse achieves a 2.1× speedup on an RTX 4090.", "4090"),
        (INTRODUCTION, "Figure 1: Throughput of Fuse and the library on an A100.", "A100"),
        (INTRODUCTION, "Llama 3 was trained on 16,000 H100 GPUs [2].", ""),
        (INTRODUCTION, "Training GPT-3 takes 34 days on 1,024 A100 GPUs.", ""),
        (INTRODUCTION, "Serving such a model requires at least five A100 GPUs, which motivates our work.", ""),
        (INTRODUCTION, "From the V100 to the H100, compute grew 8×, as we show in Table 1.", ""),
        (INTRODUCTION, "Figure 1: Peak FLOPS and bandwidth of the P100, V100 and A100 over the years.", ""),
        (BACKGROUND, "To see why, we measured a decoding step on an A10 GPU.", "A10"),
        (BACKGROUND + "\n\n2.2 Performance Limits", "Models are run on the A100 in most clouds.", ""),
        (BACKGROUND, "Table 1: Specifications.\n\nV100 900 125 A100 2039 312 H100 3350 989", ""),
        (RELATED, "Kim et al. evaluated their solver on a K40.", ""),
        (RELATED, "Experiments on a K40 showed a 3× speedup.", ""),
        (RELATED, "The authors ran the experiments on a GTX 1080.", ""),
        (RELATED, "Loom [4] reaches 2 TFLOPS on a V100, whereas we focus on sparse inputs.", ""),
        (RELATED, "Their results on the P100 agree with ours.", ""),
        ("VI. RELATED WORK\n\nA. Performance Models", "The model was validated on a K20 GPU.", ""),
        (DESIGN, "Related work. The solver was evaluated on a K40.", ""),
        (CONCLUSION, "We plan to evaluate Fuse on the H100.", ""),
        (CONCLUSION, "We leave experiments on the MI300X to future work.", ""),
        (CONCLUSION, "Porting our kernels to the B200 is future work.", ""),
        (THANKS, "We thank NVIDIA for donating the Tesla K40 used for this research.", "K40"),
        (THANKS, "We thank the Hopper team and the H100 architects for discussions.", ""),
        (APPENDIX, "Each run takes 12 hours on one A100.", "A100"),
        (APPENDIX, "Fine-tuning used 32 H100 GPUs.", "H100"),
        (APPENDIX, "In total, the project consumed about 2,000 A100 GPU hours.", "A100"),
        ("Materials and Methods", "Simulations were performed on an NVIDIA Quadro RTX 8000.", "8000"),
        ("IV. NUMERICAL EXAMPLES", "The solver needs 4 s on a Tesla P100.", "P100"),
        ("4 E XPERIMENTS", "The solver needs 4 s on a Tesla P100.", "P100"),
    ],
)
def test_cards_that_ran_the_experiments(found, section, text, used):
    assert found(f"{KNOWN}\n\n{section}\n\n{text}\n") == {"MI210", *used.split()}


def test_a_card_that_was_not_used_is_mentioned(found):
    body = f"{SET_UP}\n\nWe use an A100, while the original paper used a V100."
    assert found(body, "mentionsHardware") == {"V100"}


def test_a_machine_that_is_described_only_as_background(found):
    body = f"{BACKGROUND}\n\nA node has six V100 GPUs. Each V100 has 16 GB. The V100 GPUs share a link."
    assert found(body) == {"V100"}


def test_a_bare_timing_counts_only_if_no_set_up_is_given(found):
    timing = f"{DESIGN}\n\nOne step takes 3 ms on an A100."
    assert (found(timing), found(f"{timing}\n\n{KNOWN}")) == ({"A100"}, {"MI210"})


def test_a_table_of_cards_that_the_set_up_points_to(found):
    body = f"{SET_UP}\n\nTable 1 lists the GPUs that we use.\n\nTable 1: GPUs.\n\nV100 900 125 A100 2039 312"
    assert found(body) == {"V100", "A100"}


def test_the_set_up_is_the_evidence():
    body = f"{INTRODUCTION}\n\nFuse is 2x faster on an A100.\n\n{SET_UP}\n\nWe run all experiments on an A100."
    paper = Paper(title="Fuse: A Solver", body=body)
    [link] = [link for link in Pipeline(load_vocabulary(), ["rules"]).run(paper).findings.links if link.span.start > 9]
    assert link.sentence_text(paper) == "We run all experiments on an A100."


@pytest.mark.parametrize(
    ("section", "text", "built_on", "rivals"),
    [
        (SET_UP, "Software: PyTorch 2.3, CUDA 12.1 and NCCL 2.20.", "PyTorch CUDA NCCL", ""),
        (DESIGN, "Fuse is built on top of vLLM, with kernels written in Triton.", "vLLM Triton", ""),
        (DESIGN, "Our implementation extends CUTLASS.", "CUTLASS", ""),
        (DESIGN, "We use an idea that is similar to that of Halide.", "", ""),
        (DESIGN, "Frameworks such as TensorFlow are built on cuDNN.", "", ""),
        (SET_UP, "We compare Fuse with vLLM [3], SGLang [9], and TensorRT-LLM.", "", "vLLM SGLang TensorRT-LLM"),
        (SET_UP, "Our baselines are cuBLAS 12.1 and cuSPARSE.", "", "cuBLAS cuSPARSE"),
        (RESULTS, "Figure 4: Evaluation of Fuse and MXNet.\n\nFuse outperforms MXNet.", "", "MXNet"),
        (SET_UP, "We implement Fuse in Triton and compare it with cuBLAS.", "Triton", "cuBLAS"),
        (RELATED, "Loom [4] is implemented in JAX and is faster than TensorFlow.", "", ""),
        (CONCLUSION, "We plan to implement Fuse in SYCL.", "", ""),
    ],
)
def test_software(found, section, text, built_on, rivals):
    body = f"{section}\n\n{text}"
    assert (found(body, "usesFramework"), found(body, "comparesWith")) == (set(built_on.split()), set(rivals.split()))


@pytest.mark.parametrize(
    ("section", "text", "used"),
    [
        (SET_UP, "The GPUs are connected by NVLink.", "NVLink"),
        (DESIGN, "Fuse keeps the tiles in shared memory.", "memory"),
        (DESIGN, "Our kernel issues its products to the tensor cores.", "cores"),
        (DESIGN, "We do not use NVLink.", ""),
        (BACKGROUND, "Recent servers are equipped with NVLink.", ""),
    ],
)
def test_features(found, section, text, used):
    assert found(f"{section}\n\n{text}", "usesFeature") == set(used.split())
