"""Findings as one line of `kg extract`."""

from typing import Any

from kg.model import Claim, Entity, Finding, Findings, Link, Paper, Relation, Result, Rival, Span, published_fields
from kg.vocabulary import Vocabulary

_LISTS: dict[Relation, str] = {
    "introduces": "systems",
    "usesHardware": "hardware",
    "usesArchitecture": "hardware",
    "mentionsHardware": "hardware",
    "usesFramework": "frameworks",
    "comparesWith": "baselines",
    "evaluatedOn": "workloads",
    "usesTechnique": "techniques",
    "limitedBy": "bottlenecks",
    "usesFeature": "features",
    "usesNumberFormat": "formats",
}


def as_record(paper: Paper, findings: Findings, vocabulary: Vocabulary) -> dict[str, Any]:
    record: dict[str, Any] = {
        "id": paper.id or paper.arxiv_id or paper.doi,
        "title": paper.title,
        "abstract": paper.abstract,
        **paper.model_dump(
            mode="json", exclude={"id", "title", "abstract", "blocks", "references"}, exclude_defaults=True
        ),
        **{name: [] for name in _LISTS.values()},
    }
    for link in findings.links:
        record[_LISTS[link.relation]].append(_link(link, vocabulary) | _evidence(link, paper) | _set_up(link, paper))
    is_headline = findings.headline_test()
    for name, results in (("claims", findings.claims), ("measurements", findings.measurements)):
        record[name] = [
            _result(each, vocabulary) | {"headline": is_headline(each)} | _evidence(each, paper) | _quotes(each, paper)
            for each in results
        ]
    return record


def _link(link: Link, vocabulary: Vocabulary) -> dict[str, Any]:
    entity = link.entity
    item: dict[str, Any] = {"id": entity.id.partition("/")[2], "name": entity.name, "catalogued": entity.catalogued}
    if entity.family:
        item["family"] = entity.family
    if _LISTS[link.relation] == "hardware":
        item["model"] = _model(entity, vocabulary)
        item["role"] = "mentioned" if link.relation == "mentionsHardware" else "used"
    if link.relation == "usesTechnique":
        item["core"] = [vocabulary.terms[key].slug for key in vocabulary.core(entity.id)]
    return item


def _set_up(link: Link, paper: Paper) -> dict[str, Any]:
    """A card's count or a framework's version, where the paper gives it."""
    given = link.model_dump(include={"gpus", "version"}, exclude_none=True)
    return given and given | _quotes(link, paper)


def _result(result: Result, vocabulary: Vocabulary) -> dict[str, Any]:
    item: dict[str, Any] = {}
    for field in published_fields(type(result)):
        if field.holds_entities:
            item[field.name] = [_model(entity, vocabulary) for entity in field.entities(result)]
        else:
            item[field.name] = field.value(result)
    if isinstance(result, Claim):
        item["against"] = [_rival(rival, vocabulary) for rival in result.against]
    return item


def _rival(rival: Rival, vocabulary: Vocabulary) -> dict[str, str]:
    name = {"name": _model(rival.entity, vocabulary)} if rival.entity else {}
    return {"text": rival.text, "kind": rival.kind, **name}


def _quotes(finding: Finding, paper: Paper) -> dict[str, Any]:
    return {"quotes": [{"part": each.part, "about": each.about, **_place(each.span, paper)} for each in finding.quotes]}


def _model(entity: Entity, vocabulary: Vocabulary) -> str:
    """A card's name without its vendor. Anything else keeps its name."""
    term = vocabulary.terms.get(entity.id)
    return term.model if term and term.model else entity.name


def _evidence(finding: Finding, paper: Paper) -> dict[str, Any]:
    return {**_place(finding.span, paper), "extractor": finding.extractor, "confidence": finding.confidence}


def _place(span: Span, paper: Paper) -> dict[str, Any]:
    where = {"page": paper.page(span), "section": paper.section(span)}
    return span.model_dump() | {name: value for name, value in where.items() if value}
