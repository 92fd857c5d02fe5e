"""One paper as the page knows it: its texts, and its links and figures with their places in them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from kg.answers.compare.common import SET_UP
from kg.answers.statements import leading_links, short_name, with_details
from kg.explorer.passages import Passages, readable
from kg.graph.network.subgraph import Subgraph
from kg.model import (
    Claim,
    Entity,
    Finding,
    LibraryPaper,
    Link,
    Paper,
    Result,
    Rival,
    by_prominence,
    describe_rival,
    describe_setup,
    published_fields,
)
from kg.vocabulary import Vocabulary
from kg.vocabulary.roll_ups import is_gpu

Json = dict[str, Any]


def present(**fields: object) -> Json:
    """The fields that have a value. The page takes the others for empty."""
    return {name: value for name, value in fields.items() if value or type(value) in (int, float)}


@dataclass(frozen=True)
class PageEntities:
    """What papers refer to."""

    subgraph: Subgraph
    vocabulary: Vocabulary
    number: Mapping[str, int]
    """The place of each node in the page's list."""
    names_in: Mapping[str, list[str]]
    """See `rival_words.py`."""

    def numbers(self, entities: Iterable[Entity]) -> list[int]:
        return list(dict.fromkeys(self.number[self.subgraph.nodes[entity.id].id] for entity in entities))

    def short_label(self, entity: Entity) -> str:
        return self.subgraph.nodes[entity.id].short_label


def ordered_links(paper: LibraryPaper, subgraph: Subgraph) -> tuple[list[Link], list[Link]]:
    """The best evidence for each entity in each role, and the other links."""
    links = [link for link, _ in subgraph.links(paper)]
    leading = leading_links(links)
    chosen = set(map(id, leading))
    return leading, [link for link in links if id(link) not in chosen]


def findings_by_key(paper: LibraryPaper, subgraph: Subgraph) -> dict[str, Finding]:
    """By the keys that `scripts/library.js` gives them, which an address has after `at=`."""
    leading, others = ordered_links(paper, subgraph)
    figures = {f"figure{place}": figure for place, figure in enumerate(by_prominence(paper.findings.distinct.results))}
    return {**figures, **{f"link{place}": link for place, link in enumerate(leading + others)}}


class PaperContent:
    def __init__(self, paper: LibraryPaper, entities: PageEntities) -> None:
        self._paper, self._entities = paper, entities
        self._passages = Passages(paper.paper)

    def json(self) -> Json:
        paper, record = self._paper, self._paper.paper
        leading, others = ordered_links(paper, self._entities.subgraph)
        links = [self._link(link) for link in leading + others]
        is_headline = paper.findings.headline_test()
        listed = by_prominence(paper.findings.distinct.results)
        results = [self._result(each, is_headline(each)) for each in listed]
        return present(
            id=paper.id,
            identifiers=[name for name in paper.identifiers if name != paper.id],
            label=not record.title and readable(paper.label),
            short=readable(short_name(paper)),
            date=record.date,
            authors=[readable(author) for author in record.authors],
            venue=record.venue,
            source=record.source,
            web=_web_links(record),
            hasBody=bool(record.body),
            # After the findings, which add the sentences that they quote.
            texts=self._passages.texts,
            sections=self._passages.sections,
            links=links,
            statements=len(leading),
            results=results,
        )

    def _link(self, link: Link) -> list[object]:
        row: list[object] = [*self._entities.numbers([link.entity]), link.relation, self._evidence(link)]
        if link.gpus or link.version:
            text = with_details(self._entities.short_label(link.entity), link.gpus, link.version)
            row.append({"text": text, "quotes": self._quotes(link)})
        return row

    def _result(self, result: Result, is_headline: bool) -> Json:
        numbers = self._entities.numbers
        found = {
            field.column: numbers(field.entities(result)) if field.holds_entities else field.shown(result)
            for field in published_fields(type(result))
            if field.column
        }
        return present(
            **found,
            **self._comparison(result) if isinstance(result, Claim) else {},
            figure=result.figure,
            setup=describe_setup(result, self._entities.short_label),
            headline=is_headline,
            ofOthers=result.is_of_others,
            possibleCards=numbers(self._paper.possible_hardware(result)),
            evidence=self._evidence(result),
            quotes=self._quotes(result),
        )

    def _comparison(self, claim: Claim) -> Json:
        system = self._paper.claimant(claim)
        return {
            "outcome": claim.outcome,
            "factor": claim.factor,
            "by": self._entities.numbers([system])[0] if system else None,
            "rivals": self._entities.numbers(claim.rivals),
            "against": [self._rival(rival) for rival in claim.against],
            "setUpKeys": claim.rivals and [" ".join(sorted(map(str, part(claim)))) for part in SET_UP.values()],
        }

    def _rival(self, rival: Rival) -> Json:
        entities, entity = self._entities, rival.entity
        is_a_gpu = rival.kind == "hardware" and is_gpu(entity.id if entity else None, rival.label, entities.vocabulary)
        return present(
            words=describe_rival(rival, entities.short_label),
            kinds=[rival.kind, "gpu"] if is_a_gpu else [rival.kind],
            entity=entities.numbers([entity])[0] if entity else None,
            names=not entity and entities.names_in.get(rival.label),
        )

    def _evidence(self, finding: Finding) -> list[object]:
        return [*self._passages.locate(finding), round(finding.confidence * 100), finding.extractor]

    def _quotes(self, finding: Finding) -> list[list[int]]:
        return [self._passages.locate(part) for part in finding.quotes]


def _web_links(paper: Paper) -> dict[str, str]:
    """Where to read on, by link text. Only http(s) addresses get through."""
    addresses = {
        "arXiv": paper.arxiv_id and f"https://arxiv.org/abs/{quote(paper.arxiv_id)}",
        "DOI": paper.doi and f"https://doi.org/{quote(paper.doi)}",
        "Code": paper.code_url,
    }
    if paper.url and not any(known and known in paper.url.lower() for known in (paper.arxiv_id, paper.doi)):
        addresses["Web page"] = paper.url
    return {name: url for name, url in addresses.items() if url and re.match(r"https?://", url, re.IGNORECASE)}
