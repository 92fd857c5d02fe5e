"""Five invented papers with fixed findings, so that no extractor can change the right answers."""

from kg import Claim, Findings, Library, Link, Paper, Span
from kg.extract.pipeline import Analysis
from kg.model import RELATION_KINDS, Block, Measurement, PartQuote, Reference, Rival
from kg.vocabulary import load_vocabulary
from kg.vocabulary.entities import entity_for

ANVIL, BELLOWS, CHISEL, DRILL, STUDY = "2301.00001", "2402.00002", "2503.00003", "2504.00004", "10.1234/study"


class Draft:
    """A paper, written a sentence at a time together with what each sentence says."""

    def __init__(self, paper_id, title, date=None):
        self.fields = {"id": paper_id, "title": title, "date": date}
        self.text, self.links, self.claims, self.measurements = "", [], [], []
        self.sentences = []
        self.field = "abstract"

    def section(self, heading):
        """From here on, the sentences are the body's. Each section starts a page."""
        if self.field == "abstract":
            self.fields |= {"abstract": self.text.strip(), "blocks": [], "page_starts": []}
            self.field, self.text, self.sentences = "body", "", []
        self.text += "\n\n" if self.text else ""
        self.fields["blocks"].append(Block(kind="heading", start=len(self.text), end=len(self.text) + len(heading)))
        self.fields["page_starts"].append(len(self.text))
        self.text += f"{heading}\n\n"
        return self

    def says(self, sentence, confidence=0.9, **relations):
        self.sentence = (len(self.text), len(self.text) + len(sentence))
        self.sentences.append(self.sentence)
        self.text += f"{sentence} "
        for relation, names in relations.items():
            for name in names.split(", "):
                entity = _entity(name, relation)
                self.links.append(Link(relation=relation, entity=entity, confidence=confidence, **self._at(name)))
        return self

    def part_of(self, name, *, words, **part):
        """Gives the last link to a name its count of GPUs or its version."""
        place = max(at for at, link in enumerate(self.links) if link.span.text == name)
        quotes = tuple(self._part(field, str(value), words) for field, value in part.items())
        self.links[place] = self.links[place].model_copy(update={**part, "quotes": quotes})
        return self

    def cites(self, *entries):
        self.fields["references"] = [Reference(text=entry) for entry in entries]
        return self

    def claim(self, quote, value, *, vs=None, against=None, rival=None, **fields):
        """`rival` is its words, its kind and, for a number format, its name."""
        fields = {"unit": quote[-1], "direction": "better"} | self._row(quote, value, **fields)
        if rival:
            words, kind, *name = rival
            entity = _entity(name[0], "usesNumberFormat") if name else None
            fields["against"] = [Rival(text=words, kind=kind, entity=entity)]
            fields["quotes"].append(self._part("against", words, words))
        self.claims.append(
            Claim(
                **fields,
                baselines=[_entity(vs, "comparesWith")] if vs else (),
                against_hardware=[_entity(against, "usesHardware")] if against else (),
            )
        )
        return self

    def measurement(self, quote, value, unit, **fields):
        self.measurements.append(Measurement(unit=unit, **self._row(quote, value, **fields)))
        return self

    def _row(self, quote, value, *, on=None, workload=None, gpus=None, **fields):
        row = {"metric": "speed", "value": value, "quotes": [], **fields, **self._at(quote)}
        for part, name, relation in (("hardware", on, "usesHardware"), ("workloads", workload, "evaluatedOn")):
            if name:
                row[part] = [_entity(name, relation)]
                row["quotes"].append(self._part(part, row[part][0].id, name))
        if gpus:
            row["gpus"] = gpus
            row["quotes"].append(self._part("gpus", str(gpus), f"{gpus} "))
        return row

    def _part(self, part, about, words):
        """It quotes the last place that has these words."""
        start = self.text.rindex(words)
        span = Span(field=self.field, start=start, end=start + len(words), text=words)
        sentence = next(each for each in self.sentences if each[0] <= start < each[1])
        return PartQuote(part=part, about=about, span=span, sentence=sentence)

    def _at(self, quote):
        start = self.text.index(quote, self.sentence[0])
        span = Span(field=self.field, start=start, end=start + len(quote), text=quote)
        return {"span": span, "sentence": self.sentence, "extractor": "by-hand"}

    @property
    def paper(self):
        return Paper(**self.fields, **{self.field: self.text.strip()})


def _entity(name, relation):
    return entity_for(name, load_vocabulary(), RELATION_KINDS[relation])


def extracting(path, *drafts):
    """The library at a path, in which the drafts' findings stand in for those of the extractors."""
    found = {draft.paper.abstract: Findings.of(draft.links, draft.claims + draft.measurements) for draft in drafts}

    class ByHand:
        def __init__(self, pipeline):
            self.pipeline = pipeline

        def analyze(self, papers):
            return (
                Analysis(found[each.abstract]) if each.abstract in found else self.pipeline.run(each) for each in papers
            )

        def close(self):
            pass

    return Library(path, executor=ByHand)


def add(path, *drafts):
    extracting(path, *drafts).add([draft.paper for draft in drafts], extractors="rules")
    return Library(path)


def earlier():
    anvil = (
        Draft(ANVIL, "Anvil: Fused Matrix Kernels", "2023-01-10")
        .says("We present Anvil, written in CUDA.", introduces="Anvil", usesFramework="CUDA")
        .says("It eases memory-bound work.", limitedBy="memory-bound")
        .says("It uses kernel fusion and tiling.", usesTechnique="kernel fusion, tiling")
        .says("It runs ResNet-50 in FP16.", evaluatedOn="ResNet-50", usesNumberFormat="FP16")
        .says("It keeps Tensor Cores busy.", usesFeature="Tensor Cores")
        .says("Its kernel is up to 2x faster than cuBLAS on an A100.", comparesWith="cuBLAS", usesHardware="A100")
        .claim("2x", 2, vs="cuBLAS", on="A100", bound="up_to", scope="kernel", speedup=2)
        .says("A batch takes 40 ms.")
        .measurement("40 ms", 40, "ms", on="A100", workload="ResNet-50", whose="own")
    )
    bellows = (
        Draft(BELLOWS, "Bellows: Fused Low-Bit Kernels", "2024-02-01")
        .says("We present Bellows, in CUDA and Triton.", introduces="Bellows", usesFramework="CUDA, Triton")
        .says("It eases memory-bound work on an RTX 4090.", limitedBy="memory-bound", usesHardware="RTX 4090")
        .says("It uses kernel fusion, tiling and quantization.", usesTechnique="kernel fusion, tiling, quantization")
        .says("That is weight-only quantization.", usesTechnique="weight-only quantization")
        .says("It feeds FP8 to Tensor Cores.", usesNumberFormat="FP8", usesFeature="Tensor Cores")
        .says("Its kernel is 1.5x faster than Anvil on an H100.", comparesWith="Anvil", usesHardware="H100")
        .claim("1.5x", 1.5, vs="Anvil", on="H100", scope="kernel", speedup=1.5)
        .says("It needs 30% less memory than cuBLASLt.", comparesWith="cuBLASLt")
        .claim("30%", 30, vs="cuBLASLt", metric="memory")
    )
    study = (
        Draft(STUDY, "=SUM(A1) and *Other* [Studies]")
        .says("We study sparse attention on Hopper.", usesTechnique="sparse attention", usesArchitecture="Hopper")
        .says("We also try a Jetson AGX Orin, but no Intel GPUs.", usesHardware="Jetson AGX Orin")
        .says("We match FlashAttention-2.", comparesWith="FlashAttention-2")
        .part_of("Jetson AGX Orin", gpus=1, words="a Jetson")
    )
    return anvil, bellows, study


def latest():
    chisel = (
        Draft(CHISEL, "Chisel: Guessing Tokens in Four Bits", "2025-03")
        .says("We build Chisel on Bellows and Triton.", introduces="Chisel", usesFramework="Bellows, Triton")
        .says("Large models run out of memory.", limitedBy="out of memory")
        .says(
            "It uses weight-only quantization in NVFP4.",
            usesTechnique="weight-only quantization",
            usesNumberFormat="NVFP4",
        )
        .says("It adds speculative decoding.", usesTechnique="speculative decoding")
        .says("End to end it is 3x faster than Bellows on a B200.", comparesWith="Bellows", usesHardware="B200")
        .claim("3x", 3, vs="Bellows", on="B200", scope="end-to-end", speedup=3)
        .says("It is 1.2x slower than FA3 on an MI300X.", comparesWith="FA3", usesHardware="MI300X")
        .claim("1.2x", 1.2, vs="FA3", on="MI300X", direction="worse", speedup=0.8333)
        .says("Caching gives another 1.4x.")
        .claim("1.4x", 1.4, speedup=1.4)
        .says("It keeps up with cuDNN.", comparesWith="cuDNN")
        .cites("Bellows: Fused low-bit kernels. 2024.", f"arXiv:{ANVIL}")
    )
    drill = (
        Draft(DRILL, "Drill: Decoding at Home", "2025-04-20")
        .says("Drill is speculative decoding.", introduces="Drill", usesTechnique="speculative decoding")
        .says("Few people own an H100.", mentionsHardware="H100")
        .says("It runs at 0.8-1.3x the speed of Chisel.", comparesWith="Chisel")
        .claim("0.8-1.3x", 1.3, low=0.8, vs="Chisel", speedup=1.3)
        .says("It reaches 90% of cuBLAS.", comparesWith="cuBLAS")
        .claim("90%", 90, vs="cuBLAS", share=True, speedup=0.9)
        .says("It is at 1.0x of cuDNN.", comparesWith="cuDNN")
        .claim("1.0x", 1, vs="cuDNN", direction="neutral")
        .says("On an RTX 5090 it is 2.5x faster than on an A100.", usesHardware="RTX 5090, A100")
        .claim("2.5x", 2.5, on="RTX 5090", against="A100", speedup=2.5)
        .cites(f"arXiv:{BELLOWS}")
    )
    return chisel, drill
