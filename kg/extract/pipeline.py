"""Runs extractors in order, and keeps only findings that quote the paper."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from kg.extract.document import Document
from kg.extract.gate import fault
from kg.extract.protocol import Extractor
from kg.extract.registry import load_extractors
from kg.extract.version import BuiltIn, full_version
from kg.model import USES_HARDWARE, Claim, Findings, Link, Measurement, Paper
from kg.vocabulary import Vocabulary

_Found = TypeVar("_Found", Link, Claim, Measurement)
_GROUP_CHARACTERS = 50_000
"""The text that is worked on together: some thirty abstracts, or one whole paper."""


@dataclass(frozen=True)
class Analysis:
    findings: Findings
    failures: tuple[str, ...] = ()
    """One message for each extractor that raised. The findings of the others are kept."""
    dropped: tuple[str, ...] = ()
    """One message for each finding that did not pass the check."""


class Pipeline:
    def __init__(self, vocabulary: Vocabulary, names: Sequence[str] | None = None) -> None:
        self.vocabulary = vocabulary
        self._extractors = load_extractors(names)
        self.names = tuple(self._extractors)

    def __reduce__(self) -> tuple[type["Pipeline"], tuple[Vocabulary, tuple[str, ...]]]:
        return Pipeline, (self.vocabulary, self.names)

    @property
    def signature(self) -> str:
        """Equal signatures give equal findings."""
        versions = (f"{name}={full_version(extractor)}" for name, extractor in self._extractors.items())
        return " ".join([*versions, f"vocabulary={self.vocabulary.fingerprint}"])

    def run(self, paper: Paper) -> Analysis:
        return next(self.run_all([paper]))

    def run_all(self, papers: Iterable[Paper]) -> Iterator[Analysis]:
        """Faster than one by one, as the network reads several at once. No paper's findings depend on the others."""
        for group in _groups(papers):
            runs = [_Run(Document(paper, self.vocabulary)) for paper in group]
            for name, extractor in self._extractors.items():
                if isinstance(extractor, BuiltIn):
                    with suppress(Exception):  # The paper that is at fault fails again below, and alone.
                        extractor.prepare([run.document for run in runs])
                for run in runs:
                    run.add(name, extractor)
            for run in runs:
                yield Analysis(_without_mentions_of_used_cards(run.findings), tuple(run.failures), tuple(run.dropped))


class _Run:
    """One paper on its way through the extractors."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.findings = Findings()
        self.failures: list[str] = []
        self.dropped: list[str] = []

    def add(self, name: str, extractor: Extractor) -> None:
        try:
            found = extractor.extract(self.document, self.findings)
            checked = Findings(
                links=self._checked(found.links, name),
                claims=self._checked(found.claims, name),
                measurements=self._checked(found.measurements, name),
            )
        except Exception as error:
            self.failures.append(f"the extractor {name!r} failed: {type(error).__name__}: {error}")
        else:
            self.findings = _merged(self.findings, checked)

    def _checked(self, found: Sequence[_Found], name: str) -> tuple[_Found, ...]:
        kept = []
        for finding in found:
            if why := fault(finding, self.document.paper, self.document.vocabulary):
                self.dropped.append(f"dropped {finding.span.text[:60]!r} from the extractor {name!r}: {why}")
            else:
                kept.append(finding.model_copy(update={"extractor": name}))
        return tuple(kept)


def _groups(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    group: list[Paper] = []
    characters = 0
    for paper in papers:
        group.append(paper)
        characters += len(paper.text("title")) + len(paper.text("abstract")) + len(paper.text("body"))
        if characters >= _GROUP_CHARACTERS:
            yield group
            group, characters = [], 0
    yield group


def _merged(earlier: Findings, later: Findings) -> Findings:
    """A later extractor's finding for the same quote replaces the earlier one. One quote may give several links."""
    if not (later.links or later.results):
        return earlier
    linked = {(link.span, link.relation, link.entity.id) for link in later.links}
    figures = {result.span for result in (*later.claims, *later.measurements)}
    return Findings(
        links=(*(old for old in earlier.links if (old.span, old.relation, old.entity.id) not in linked), *later.links),
        claims=(*(old for old in earlier.claims if old.span not in figures), *later.claims),
        measurements=(*(old for old in earlier.measurements if old.span not in figures), *later.measurements),
    )


def _without_mentions_of_used_cards(findings: Findings) -> Findings:
    """A card that one extractor saw in use is not also "only mentioned"."""
    used = {link.entity.id for link in findings.links if link.relation in USES_HARDWARE}
    links = (link for link in findings.links if link.relation != "mentionsHardware" or link.entity.id not in used)
    return findings.model_copy(update={"links": tuple(links)})
