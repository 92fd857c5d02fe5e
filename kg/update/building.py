"""From records to papers. Every change to a library ends here, which is why the order of changes never shows."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from kg.extract.llm.tally import Tally
from kg.model import Findings, LibraryPaper, Paper, Reply
from kg.store import entities, papers, records, replies
from kg.store.corrections import DistinctPapers, MergePapers
from kg.store.corrections.in_library import LibraryCorrections
from kg.store.database import Database
from kg.store.identity.grouping import Group, group
from kg.store.papers import Extraction, StoredPaper
from kg.text import clean
from kg.update.extraction import BATCH, Extractors, Job

log = logging.getLogger(__name__)

_LABEL_WORDS = 10
_LABEL_CHARACTERS = 100


@dataclass
class BuiltPaper:
    """A paper, as it comes out of its records."""

    group: Group
    added_in: int
    before: list[StoredPaper]
    """The papers that its records were in until now."""
    replies: list[Reply] = field(default_factory=list)
    """What language models have answered about those."""
    extraction: Extraction | None = None
    extracted: bool = False

    @property
    def keys(self) -> list[str]:
        return [record.key for record in self.group.records]

    @property
    def has_changed(self) -> bool:
        """Whether it was in the library, and said something else."""
        return any(old.shown.paper != self.group.paper for old in self.before)


@dataclass(frozen=True)
class Reextraction:
    """A demand that findings come from today's extractors, and not merely from the same text."""

    chosen: str | None
    """None keeps each paper's own choice of extractors."""
    on_extracted: Callable[[int], None] = lambda done: None


class PaperBuilder:
    def __init__(self, database: Database, extractors: Extractors, corrections: LibraryCorrections) -> None:
        self.database = database
        self.extractors = extractors
        self.corrections = corrections
        self.tally = Tally()

    def apply_corrections(self, corrections: LibraryCorrections) -> None:
        """Make the papers follow these corrections, all at once."""
        self.corrections, database = corrections, self.database
        concerned = sorted(corrections.papers_concerned(database))
        with database.transaction():
            for start in range(0, len(concerned), BATCH):
                self.build(key for each in concerned[start : start + BATCH] for key in records.keys_of(database, each))
            database.set_setting("corrections", corrections.digest)

    def build(self, keys: Iterable[str], reextraction: Reextraction | None = None) -> list[BuiltPaper]:
        """Regroup these records and all that they touch, extract and correct the papers, and save them.

        Findings are kept while a paper's text is the same. Call this within a transaction.
        """
        database, corrections, asked = self.database, self.corrections, set(keys)
        joined, apart = (corrections.key_pairs(database, kind) for kind in (MergePapers, DistinctPapers))
        paired = [[*first, *second] for first, second in (*joined, *apart)]
        stored = {key: records.get(database, key) for key in sorted(records.neighbours(database, asked, paired))}
        old = {each: papers.get(database, each) for each in {entry.paper_id for entry in stored.values()} if each}
        built = []
        for each in group((entry.record for entry in stored.values()), joined, apart):
            entries = [stored[record.key] for record in each.records]
            former_ids = sorted({entry.paper_id for entry in entries if entry.paper_id})
            before = [was for paper_id in former_ids if (was := old[paper_id])]
            answered = replies.of_papers(database, former_ids)
            built.append(BuiltPaper(each, min(entry.added_in for entry in entries), before, answered))
            records.assign(database, (entry.record.key for entry in entries if entry.paper_id != each.id), each.id)

        for gone in sorted(old.keys() - {paper.group.id for paper in built}):
            papers.delete(database, gone)
            replies.attach(database, gone, ())
        lines, exempt = corrections.lines_by_paper(database), corrections.exempt_lines(database)
        paired_keys = {key for together in paired for key in together}
        for paper in self._extracted(built, asked, reextraction):
            paper.extraction = self._with_replies(paper)
            paper_id, extracted = paper.group.id, paper.extraction.findings
            findings = corrections.corrector.apply(paper.group.paper, extracted, lines[paper_id], exempt).findings
            corrected = findings != extracted or not paired_keys.isdisjoint(paper.keys)
            new = StoredPaper(_shown(paper.group, findings), paper.extraction, paper.added_in, corrected)
            if new != old.get(paper_id):
                papers.put(database, new, old.get(paper_id))
        return built

    def _with_replies(self, paper: BuiltPaper) -> Extraction:
        """A model's findings are made anew from the replies that the paper has. No request is sent."""
        assert paper.extraction
        findings = paper.extraction.findings.without_model()
        if paper.replies:
            from kg.extract.llm.grounding import with_replies

            replies.attach(self.database, paper.group.id, paper.replies)
            findings = with_replies(paper.group.paper, findings, paper.replies, self.extractors.vocabulary, self.tally)
            had = max((_count_by_model(old.extraction.findings) for old in paper.before), default=0)
            if paper.has_changed and (left := _count_by_model(findings)) < had:
                message = "%s has a new text, and keeps %d of a model's %d findings. `--extractors llm` asks again."
                log.warning(message, paper.group.id, left, had)
        return replace(paper.extraction, findings=findings)

    def _extracted(
        self, built: list[BuiltPaper], asked: set[str], reextraction: Reextraction | None
    ) -> Iterator[BuiltPaper]:
        """Each paper as soon as it has its findings, so that it is saved while the workers go on."""
        waiting: dict[str, list[BuiltPaper]] = defaultdict(list)
        for paper in built:
            wanted = paper.before[0].extraction.extractors if paper.before else ""
            renewing = reextraction is not None and not asked.isdisjoint(paper.keys)
            if reextraction and renewing and reextraction.chosen is not None:
                wanted = reextraction.chosen
            paper.extraction = self._reusable(paper, wanted if renewing else None)
            if paper.extraction is None:
                waiting[wanted].append(paper)
            else:
                yield paper
        done = count(1)
        for wanted, batch in waiting.items():
            jobs = [Job(paper.group.paper, paper.group.id) for paper in batch]
            for paper, extraction in zip(batch, self.extractors.run(wanted, jobs), strict=True):
                paper.extraction, paper.extracted = extraction, True
                if reextraction:
                    reextraction.on_extracted(next(done))
                yield paper

    def _reusable(self, paper: BuiltPaper, wanted: str | None) -> Extraction | None:
        for earlier in paper.before:
            found = earlier.extraction
            if _text(earlier.shown.paper) != _text(paper.group.paper):
                continue
            if wanted is None:
                return found
            if found.signature == self.extractors.signature(wanted) and not found.failed:
                return Extraction(found.findings, wanted, found.signature)
        return None


def _count_by_model(findings: Findings) -> int:
    return sum(each.is_by_model for each in (*findings.links, *findings.results))


def _shown(group: Group, findings: Findings) -> LibraryPaper:
    return LibraryPaper(
        id=group.id,
        identifiers=group.identifiers,
        label=label(group.paper, findings) or group.id,
        paper=group.paper,
        findings=entities.own_systems(group.id, findings),
    )


def _text(paper: Paper) -> tuple[object, ...]:
    return paper.title, paper.abstract, paper.body, paper.blocks, paper.page_starts


def label(paper: Paper, findings: Findings) -> str:
    """Its title, else its system's name, else its first words."""
    if paper.title and (title := " ".join(clean(paper.title).text.split())):
        return title
    if systems := [link for link in findings.links if link.relation == "introduces"]:
        return min(systems, key=lambda link: (-round(link.confidence, 1), link.span.start)).entity.name
    words = clean((paper.abstract or paper.body or "")[:1000]).text.split()
    opening = " ".join(words[:_LABEL_WORDS])[:_LABEL_CHARACTERS]
    return opening if opening == " ".join(words) else f"{opening.rstrip(',.;:')}…"
