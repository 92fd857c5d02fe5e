"""The triples of one figure: its own node, one for each rival, and one for the quote of each other part.

<claim>            kg:measuredOn hardware:h100 ; kg:against <claim/rival-1> ; kg:partQuote <claim/quote-1> .
<claim/rival-1>    rdfs:label "a 32-core CPU" ; kg:kind "cpu" ; oa:exact ... ; kg:sentence ... .
<claim/quote-1>    kg:part kg:measuredOn ; kg:entity hardware:h100 ; oa:exact ... ; kg:sentence ... .
"""

from collections.abc import Iterable, Iterator, Mapping

from kg.graph.rdf.statements import NAME, Statement, boolean, decimal, entity_node, integer, text
from kg.model import Claim, Entity, Finding, Paper, PartQuote, Result, ResultField, Rival, published_fields


def result_nodes(node: str, result: Result, paper: Paper, systems: Mapping[str, str]) -> dict[str, list[Statement]]:
    nodes = {node: list(_row(result))}

    def add(predicate: str, name: str, statements: Iterable[Statement]) -> None:
        part = f"{node[:-1]}/{name}>"
        nodes[node].append((predicate, part))
        nodes[part] = list(statements)

    for number, rival in enumerate(result.against if isinstance(result, Claim) else (), 1):
        quotes = (quote for quote in result.quotes if (quote.part, quote.about) == ("against", rival.text))
        statements = [*_rival(rival, next(quotes, None), paper), system_statement(rival.entity, systems)]
        add("kg:against", f"rival-{number}", statements)
    fields = {field.name: field for field in published_fields(type(result))}
    for number, quote in enumerate((quote for quote in result.quotes if quote.part in fields), 1):
        add("kg:partQuote", f"quote-{number}", _part_quote(quote, fields[quote.part], result, paper))
    return nodes


def system_statement(entity: Entity | None, systems: Mapping[str, str]) -> Statement:
    return "kg:system", entity_node(systems[entity.id]) if entity and entity.id in systems else None


def quote_statements(quote: Finding | PartQuote, paper: Paper) -> Iterator[Statement]:
    span = quote.span
    yield "kg:field", text(span.field)
    yield "kg:page", integer(paper.page(span))
    yield "kg:section", text(paper.section(span))
    yield "oa:start", integer(span.start)
    yield "oa:end", integer(span.end)
    yield "oa:exact", text(span.text)
    yield "kg:sentence", text(quote.sentence_text(paper))


def _row(result: Result) -> Iterator[Statement]:
    yield "rdf:type", NAME["kg:Claim" if isinstance(result, Claim) else "kg:Measurement"]
    yield "rdf:type", NAME["kg:Result"]
    for field in published_fields(type(result)):
        for value in field.entities(result) if field.holds_entities else [field.shown(result)]:
            yield f"kg:{field.term}", _object(value)
    yield "kg:figure", text(result.figure)
    if isinstance(result, Claim):
        yield "kg:outcome", text(result.outcome)
        for rival in result.rivals:
            yield "kg:rival", entity_node(rival.id)
            yield "kg:beats", entity_node(rival.id) if result.outcome == "win" else None


def _rival(rival: Rival, quote: PartQuote | None, paper: Paper) -> Iterator[Statement]:
    yield "rdf:type", NAME["kg:Rival"]
    yield "rdfs:label", text(rival.label or rival.text)
    yield "kg:kind", text(rival.kind)
    yield "kg:entity", _object(rival.entity)
    if quote:
        yield from quote_statements(quote, paper)


def _part_quote(quote: PartQuote, field: ResultField, result: Result, paper: Paper) -> Iterator[Statement]:
    yield "rdf:type", NAME["kg:PartQuote"]
    yield "kg:part", NAME[f"kg:{field.term}"]
    yield from (("kg:entity", _object(entity)) for entity in field.entities(result) if entity.id == quote.about)
    yield from quote_statements(quote, paper)


def _object(value: Entity | str | float | None) -> str | None:
    match value:
        case Entity():
            return entity_node(value.id)
        case bool():
            return boolean(value)
        case int():
            return integer(value)
        case float():
            return decimal(value)
        case _:
            return text(value)
