"""The labels in `labels/papers/`: whole papers, and the excerpts of them that the network learns from."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from kg.extract.candidates.figures import figures
from kg.extract.document import Document, Excerpt
from kg.extract.learned.full_text.excerpts import excerpts
from kg.extract.learned.names import RELATIONS
from kg.model import Block, Paper, Span
from kg.sources import read
from kg.vocabulary import load_vocabulary
from training.corpus import LABELS, Example, Label, read_rows

PAPERS = LABELS / "papers"
_FOR_TREES_ONE_IN = 4


def real_papers(shared: Path) -> list[Example]:
    return [Example(next(read(shared / label["file"])), label) for label in read_rows(PAPERS / "real.jsonl")]


def made_up_papers() -> list[Example]:
    """Each paragraph has the roles that it shows by itself, and the paper has them all."""
    found = []
    for label in read_rows(PAPERS / "made-up.jsonl"):
        texts = [block.get("heading") or block["text"] for block in label["blocks"]]
        starts = accumulate((len(text) + 2 for text in texts), initial=0)
        blocks = [
            Block(kind="heading", start=start, end=start + len(text), level=text.split()[0].strip(".").count(".") + 1)
            if "heading" in block
            else Block(kind="paragraph", start=start, end=start + len(text))
            for block, text, start in zip(label["blocks"], texts, starts, strict=False)
        ]
        roles = {role: [thing for block in label["blocks"] for thing in block.get(role, ())] for role in RELATIONS}
        found.append(Example(Paper(title=label["title"], body="\n\n".join(texts), blocks=tuple(blocks)), label | roles))
    return found


def for_the_network(real: Iterable[Example], made_up: Iterable[Example]) -> list[Example]:
    return [*_with_results(real), *_with_roles(each for each in made_up if not is_for_trees(each)), *_paragraphs()]


def is_for_trees(made_up: Example) -> bool:
    """The trees weigh the network's opinion of a name, so they must learn from papers whose roles it has not seen."""
    return zlib.crc32(made_up.label["id"].encode()) % _FOR_TREES_ONE_IN == 0


def _with_results(papers: Iterable[Example]) -> Iterator[Example]:
    """The excerpts that have figures. They teach no roles: a paper's label does not say which paragraph shows one."""
    for example in papers:
        label = example.label
        places = [(place_of(result, example.paper), result) for result in label["results"]]
        things = [thing for role in ("baselines", "workloads") for thing in label[role]]
        for excerpt in _excerpts(example):
            if excerpt.shared(figures) and excerpt.section not in ("caption", "footnote"):
                start, end = _extent(excerpt)
                results = [result for place, result in places if start <= place < end]
                yield Example(example.paper, {"id": label["id"], "spellings": things, "results": results}, excerpt)


def _with_roles(papers: Iterable[Example]) -> Iterator[Example]:
    """The paragraphs of made-up papers."""
    for example in papers:
        for excerpt in _excerpts(example):
            start, _ = _extent(excerpt)
            blocks = zip(example.paper.blocks, example.label["blocks"], strict=True)
            shown = next(label for block, label in blocks if block.start <= start < block.end)
            roles = {role: shown.get(role, []) for role in RELATIONS if role != "systems"}
            yield Example(example.paper, {"id": example.label["id"], **roles}, excerpt)


def _paragraphs() -> Iterator[Example]:
    for label in read_rows(PAPERS / "paragraphs.jsonl"):
        whole = Document(Paper(body=label["text"]), load_vocabulary())
        yield Example(whole.paper, label, Excerpt(whole, whole.body, "experiments", _own_names(label)))


def place_of(result: Label, paper: Paper) -> int:
    """Labels have no offsets, which change with the readers, but the words that each figure follows."""
    before, figure = (r"\W*".join(re.findall(r"\w+", result[key])) for key in ("follows", "text"))
    matches = re.finditer(rf"{before}\W*({figure})", paper.text("body"))
    places = [Span(field="body", start=match.start(1), end=match.end(1), text=match[1]) for match in matches]
    return next((place.start for place in places if paper.page(place) == result.get("page")), -1)


def _excerpts(example: Example) -> Iterable[Excerpt]:
    return excerpts(Document(example.paper, load_vocabulary()), _own_names(example.label))


def _own_names(label: Label) -> list[str]:
    return list(dict.fromkeys(spelling for system in label["systems"] for spelling in system))


def _extent(excerpt: Excerpt) -> tuple[int, int]:
    first, last = excerpt.passages[0], excerpt.passages[-1]
    return first.cleaned.original(first.starts[0], last.ends[-1])
