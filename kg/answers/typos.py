"""Names in a query that the graph lacks. To SPARQL they are no mistake: they just match nothing."""

import re
from collections import Counter
from difflib import get_close_matches
from urllib.parse import unquote

from kg.graph.rdf import lexer
from kg.graph.rdf.namespaces import PREFIXES, VOCABULARIES
from kg.resources import ONTOLOGY
from kg.store.database import Database
from kg.store.queries import papers, uses

_MOST_IDS = 200


def unknown_terms(sparql: str) -> list[str]:
    """A warning for each `kg:` name that the ontology does not define, and for a near miss of a borrowed one."""
    defined = re.findall(r"^kg:(\w+)", _read("kg.ttl"), re.M)
    warnings = []
    for prefix, local in _names(sparql):
        if prefix == "kg" and local not in defined:
            warnings.append(f"The ontology has no kg:{local}.{_advice('kg:{}', local, defined)}")
        elif prefix != "kg" and prefix in VOCABULARIES:
            borrowed = re.findall(rf"\b{prefix}:(\w+)", _read("kg.ttl") + _read("shapes.ttl"))
            if (
                local not in borrowed
                and prefix not in ("rdf", "xsd")
                and (advice := _advice(f"{prefix}:{{}}", local, borrowed))
            ):
                warnings.append(f"The graph does not use {prefix}:{local}.{advice}")
    return warnings


def unknown_values(sparql: str) -> list[str]:
    """A hint for each text that is nearly one of the graph's fixed values, such as "sped" or "Win"."""
    fixed = re.findall(r'"(.+?)"', " ".join(re.findall(r"sh:in \((.*?)\)", _read("shapes.ttl"), re.S)))
    texts = dict.fromkeys(token.text.strip("\"'") for token in lexer.tokens(sparql) if token.kind == "string")
    advice = {text: _advice('"{}"', text, fixed) for text in texts if text not in fixed}
    return [f'"{text}" is none of the graph\'s fixed values.{near}' for text, near in advice.items() if near]


def lone_variables(sparql: str) -> list[str]:
    """A hint for each variable that stands only once, and is spelled much like another."""
    counts = Counter(token.text[1:] for token in lexer.tokens(sparql) if token.kind == "variable")
    hints = []
    for name in [name for name, count in counts.items() if count == 1]:
        if advice := _advice("?{}", name, [other for other in counts if other != name]):
            hints.append(f"?{name} stands only once.{advice}")
    return hints


def unused_entities(database: Database, sparql: str) -> list[str]:
    """A hint for each entity, such as `hardware:h10`, that no paper links to."""
    from kg.store import records  # It loads the models, which only a query that found nothing should pay for.

    hints = []
    for prefix, local in _names(sparql):
        if prefix == "paper":
            if not records.papers_named(database, unquote(local)):
                near = papers.ids_starting_with(database, local[:-2])[:_MOST_IDS]
                hints.append(f"No paper has the id {local}.{_advice('paper:{}', local, near)}")
        elif prefix not in VOCABULARIES:
            named = [each.partition("/")[2] for each in uses.ids_of_kind(database, prefix)]
            if local not in named:
                hints.append(f"{prefix}:{local} itself was found in no paper.{_advice(prefix + ':{}', local, named)}")
    return hints


def _names(sparql: str) -> list[tuple[str, str]]:
    """The names with a predeclared prefix."""
    redeclared = {prefix for prefix, iri in lexer.declared_prefixes(sparql).items() if PREFIXES.get(prefix) != iri}
    ours = PREFIXES.keys() - redeclared
    names = [(prefix, local) for prefix, local, _ in lexer.prefixed_names(sparql) if local and prefix in ours]
    return list(dict.fromkeys(names))


def _read(name: str) -> str:
    return (ONTOLOGY / name).read_text(encoding="utf-8")


def _advice(form: str, typed: str, known: list[str]) -> str:
    """The nearest of `known`, written in a form such as "kg:{}", or nothing."""
    folded = {each.lower(): each for each in known}
    near = get_close_matches(typed.lower(), folded, n=1, cutoff=0.75)
    return f" Did you mean {form.format(folded[near[0]])}?" if near else ""
